import { quoteExcerpt } from '../../core/text.ts'
import type { IMPORT_EN } from '../en/import.ts'
import type { Translation } from '../template.ts'

export const IMPORT_ZH: Translation<typeof IMPORT_EN> = {
  'import.include-as-text': ({ name }) => `${name} 保留为文本，因为标签在代码、URL 或单词内部不会展开。`,
  'import.fixed-default': ({ name }) => `{{${name}}} 已替换为默认值，因为该位置的占位符无法带这个默认值。`,
  'import.dollar-in-code': ({ written }) => `${written} 位于代码中，保留为文本。`,
  'import.dollar-as-text': ({ written }) => `${written} 按价格处理，因为命令没有用到它的前一个参数。`,
  'import.dollar-as-argument': ({ written, place, name }) => `${written} 被当作第 ${place} 个参数，即 {{${name}}}。`,
  'import.argument-unused': ({ position, name }) =>
    `正文没有用到第 ${position} 个参数，所以 {{${name}}} 的值会附在正文之后。`,
  'import.field-constraints': ({ name, keys }) => `Steno 不检查 {{${name}}} 的这些约束：${keys.join('、')}。`,
  'import.field-name': ({ name }) => `字段 ${quoteExcerpt(name)} 的名称是保留字或不合法，已略去。请给它改名。`,
  'import.bad-fields':
    '"fields:" 不是有效的 YAML 映射，模板保留为文本。请把每个字段写成缩进的 "名称:"，设置写在它下面。',
  'import.bad-template':
    '模板不是有效的 Handlebars，或者某个条件在 <append> 之类的区块内部结束，因此保留为文本。请检查每个 {{#if}} 和区块是否按顺序闭合。',
  'import.template-as-text': ({ expression }) =>
    `Steno 没有与 ${quoteExcerpt(expression)} 对应的写法，这个 Handlebars 表达式保留为文本。`,
  'import.template-loop': ({ name }) => `{{#each ${name}}} 区块只发送一次，其中是 {{${name}}} 的完整值。`,
  'import.dropped-settings': ({ keys }) => `Steno 不使用这些设置，已略去：${keys.join('、')}。`,
  'import.not-contextive': '文件中没有 "contexts:"，不是 Contextive 术语表。',
  'import.not-followed': '"imports:" 中列出的文件不会被读取。请另外导入该文件。',
  'import.context-paths': '此上下文的术语不再只限于它的 paths。',
  'import.context-extras': '此上下文自身的愿景说明和 meta 已略去。',
  'import.image': '此匹配项插入的是图片，而片段只能包含文本。',
  'import.variables-too-long': ({ max }) => `此匹配项的变量展开后超过 ${max} 个字符。`,
  'import.cursor': '光标标记 $|$ 已略去。',
  'import.form-choices': ({ name, choices }) => `{{${name}}} 现在可以填任意文本。原来的选项：${choices.join('、')}。`,
  'import.variable-loop': ({ max }) => `此匹配项使用变量超过 ${max} 次，或存在循环引用。`,
  'import.missing-match': ({ trigger }) =>
    `此匹配项用到了 ${quoteExcerpt(trigger)}，但这些文件中都没有它。请把两个文件一起导入。`,
  'import.variable-type': ({ name, type }) =>
    `{{${name}}} 现在是需要你填写的占位符。它原来是 ${quoteExcerpt(type)} 类型的变量。`,
  'import.regex': ({ regex }) => `正则表达式 ${regex} 已改为标签，每个命名分组对应一个占位符。`,
  'import.no-trigger': '此匹配项没有触发词，Steno 为它取了一个标签。',
  'import.case': '文本不再跟随触发词的大小写。',
  'import.not-espanso': '文件中没有 "matches:"，不是 espanso 的匹配文件。',
  'import.several-documents': '文件中有多个 YAML 文档。请删除它们之间的 "---"。',
  'import.shell-as-text': '片段中的 shell 命令保留为文本，不会运行。',
  'import.inject': '<inject> 块现在会追加到消息末尾，且只追加一次。',
  'import.too-many-files': ({ folder, max }) => `${folder} 中的文件超过 ${max} 个。请指定它的某个子目录。`,
  'import.outside-project': '这个链接指向项目之外，因此未读取。如果你信任它，请直接指定它的路径来导入。',
  'import.too-much-text': ({ max }) => `一次最多导入 ${max} 个字符。请分批导入。`,
  'import.unused-glossary': ({ count, path }, { program }) =>
    `这个术语表有 ${count} 个术语，Steno 还没有使用它。运行 ${program} import "${path}" 即可把它复制到项目的 Steno 目录。`,
  'import.bad-csv': '这一行里的双引号没有闭合。请补上，或从表格软件重新导出。',
  'import.no-columns': '缺少标明术语列和含义列的表头。请在最上面加一行，例如“术语,含义”。',
  'import.missing-path': ({ path }) => `${path} 不存在。请检查路径。`,
  'import.which-tool': ({ path, tools }, { program, selectAdvice }) =>
    `${path} 可能来自以下工具之一：${tools.join('、')}。${selectAdvice(`请用“${program} import <路径> --from <工具>”指明。`, { command: '请用 --from 指明。' })}`,
  'import.unknown-tool': (_, { program, selectAdvice }) =>
    `无法判断这个文件来自哪个工具。请单独导入它，${selectAdvice(`并用“${program} import <路径> --from <工具>”指明。`, { command: '并用 --from 指明。' })}`,
  'import.escaped-include': ({ written }) => `${written} 保留为文本。如需引用你的同名片段，请删除它前面的反斜杠。`,
  'import.no-text': '此条目没有内容。',
  'import.braces': 'Steno 无法按原意写出此条目中的花括号和反斜杠。请手动添加。',
  'import.alias-not-added': ({ tag }) => `#${tag} 已有相同的内容，因此没有给它添加这个别名。`,
  'import.same-name': ({ tag }) => `这个名称转换后是 #${tag}，与该片段的另一个名称相同。`,
  'import.illegal-tag': ({ tag }) => `原名称不是有效的标签，已改为 #${tag}。`,
  'import.tag-taken': ({ wanted, tag }) => `#${wanted} 已被占用，已改为 #${tag}。`,
  'import.no-definition': '此术语没有定义。',
  'import.bad-term-name': '术语不能使用这个名称。请改名后重新导入。',
  'import.alias-taken': ({ alias }) => `别名 ${quoteExcerpt(alias)} 已被其他术语使用，已略去。`,
  'import.term-exists': ({ alias }) => `该术语已存在，因此没有添加别名 ${quoteExcerpt(alias)}。`,
  'import.term-marks': ({ name }) => `名称不能包含 Markdown 标记之类的符号，已改为 ${quoteExcerpt(name)}。`,
  'import.term-taken': ({ name }) => `原名称已有其他含义，已改为 ${quoteExcerpt(name)}。`,
  'import.aliases-split': ({ list }) => `含逗号的别名已被拆开。现在的别名：${list}`,
  'import.file-mentions': ({ paths }) =>
    `以下内容保留为文本，因为它们不是本项目中可以安全附带的文件：${paths.join('、')}。`,
  'import.file-attached': ({ file }) => `文件 ${file} 现在会随此片段一起发送。`,
  'import.skill': ({ skill }) => `此片段现在会从 dsh 加载 skill ${quoteExcerpt(skill)}。如果 dsh 中还没有，请先安装。`,
  'import.runs-command': ({ name }) => `此匹配项要为 {{${name}}} 运行 shell 命令。批准命令后才能导入。`,
  'import.runs-script': ({ name }) => `此匹配项要为 {{${name}}} 运行脚本。请手动添加，并使用 "run" 变量。`,
  'import.other-shell': ({ shell }) =>
    `此匹配项的命令是为 ${quoteExcerpt(shell)} 写的，而只有 sh 或 bash 命令可以导入。请手动添加。`,
  'import.command-needs-tool': ({ command, variable }) =>
    `命令 ${quoteExcerpt(command)} 不会运行，因为 $${variable} 只有原来的工具才会设置。请手动添加。`,
  'import.command-value': ({ command }) =>
    `命令 ${quoteExcerpt(command)} 不会运行，因为 Steno 无法把值作为纯文本传给它。请手动添加。`,
  'import.commands-added': ({ tag }) => `#${tag} 之前已导入，现在会运行其中的命令。`,
  'import.commands-listed': '这些文件包含以下命令。请先阅读；如需批准，请加上 --allow-commands 重新导入。',
  'import.commands-allowed': '使用 --allow-commands 后，以下每条命令都会在你使用对应片段时运行。',
  'import.commands-changed': '命令在列出之后有了变化。请返回并重新打开导入页面，查看新的列表。',
  'import.bad-vars': ({ vars, choices, command }) =>
    `一个片段最多有 ${vars} 个变量，每个列表最多 ${choices} 个选项，每条命令最多 ${command} 个字符且不能含占位符。此条目不符合要求，请手动添加。`,
  'import.argument-attached': ({ name }) => `如果 {{${name}}} 是项目中未被 git 忽略的文件，该文件会随此片段一起发送。`,
  'import.editor-variable': ({ written, name }) => `${written} 原本由编辑器提供，现在是需要你填写的 {{${name}}}。`,
  'import.editor-references': ({ references }) =>
    `以下内容保留为文本，不会给消息附加工具或文件：${references.join('、')}。`,
  'import.open-brace': '有一个 "!{" 或 "@{" 没有闭合，因此保留为文本。请补上 "}"。',
  'import.bad-toml': '文件不是有效的 TOML。请检查这一行的引号和反斜杠。',
  'import.not-gemini': '文件中没有 "prompt" 文本，不是 Gemini 命令。',
  'import.no-prompt-columns': '缺少标明名称列和提示词列的表头。请在最上面加一行，例如“名称,提示词”。',
  'import.dropped-columns': ({ keys }) => `Steno 不使用这些列，已略去：${keys.join('、')}。`,
  'import.extra-cells': '这一行有一段文本被逗号或其他分隔符拆成了多个单元格。请用双引号把它括起来。',
  'import.entry-runs': '此片段会运行命令或读取文件。批准命令后才能导入。',
  'import.tag-taken-as-written': ({ tag, wanted }) =>
    `#${wanted} 已被占用，已改为 #${tag}。引用 #${wanted} 的片段得到的是原有的那一个。`,
  'import.document': '这个文件是仓库的说明文档，不是提示词。',
  'import.other-markdown': '原工具不会把这个 Markdown 文件当作提示词。如果它确实是，请单独指定它。',
  'import.other-tool': (_, { program, selectAdvice }) =>
    `这个文件不是当前所读工具的格式。${selectAdvice(`请用“${program} import <路径>”单独导入它。`, { command: '请单独指定它，并且不要加 --from。' })}`,
  'import.other-kind': 'Steno 不从这类文件中读取提示词。',
  'import.empty-file': '这个文件是空的。',
  'import.terms-or-rules': '这个文件存放的是术语或规则，不是片段。如需导入术语表，请单独指定它。',
  'import.cause-skipped': ({ count, example, why }) =>
    `跳过 ${count} 项（${example}${count > 1 ? ' 等' : ''}）：${why}`,
  'import.cause-renamed': ({ count, example, why }) =>
    `改名 ${count} 项（${example}${count > 1 ? ' 等' : ''}）：${why}`,
  'import.cause-changed': ({ count, example, why }) =>
    `改动 ${count} 项（${example}${count > 1 ? ' 等' : ''}）：${why}`,
  'import.more-causes': ({ count }) => `其他原因：${count} 项。加上 --verbose 可查看全部。`,
  'import.see-verbose': '加上 --verbose 可查看全部。',
  'import.commands-counted': ({ count }) =>
    `这些文件包含 ${count} 条命令，本次导入不会批准其中任何一条。请先用 --dry-run --verbose 查看；如需批准，请加上 --allow-commands 重新导入。`,
  'import.option-allow-commands': '批准导入的片段中的命令（可用 --dry-run --verbose 查看）',
  'import.option-verbose': '显示每一条诊断信息和命令，而不是摘要',
  'import.updated': ({ tag }) => `#${tag} 之前已导入，现已更新为来源中的新内容。`,
  'import.edited': ({ tag }) => `你修改过 #${tag}，因此保持不变。如需改用来源中的内容，请先删除 #${tag} 再重新导入。`,
  'import.unrecorded': ({ tag }) =>
    `#${tag} 的内容与来源不同，可能是你修改过，因此保持不变。如需来源中的内容，请先删除或重命名 #${tag} 再重新导入。`,
  'import.commands-differ': ({ tag }) => `#${tag} 的来源中有新的命令，因此保持不变。请先阅读这些命令，批准后才能更新。`,
  'import.not-writable': ({ tag }) => `#${tag} 所在的片段库是只读的，因此没有更新。`,
  'import.updated-snippets': ({ file, count }) => `已更新 ${file} 中的 ${count} 个片段。`,
  'import.would-update-snippets': ({ file, count }) => `将更新 ${file} 中的 ${count} 个片段。`,
  'import.term-updated': ({ name }) => `术语 ${quoteExcerpt(name)} 之前已导入，现已更新为来源中的新内容。`,
  'import.term-edited': ({ name }) =>
    `你修改过术语 ${quoteExcerpt(name)}，因此它保持不变。如需采用来源中的内容，请先删除该术语再导入。`,
  'import.updated-terms': ({ file, count }) => `已更新 ${file} 中的 ${count} 个术语。`,
  'import.would-update-terms': ({ file, count }) => `将更新 ${file} 中的 ${count} 个术语。`,
  'import.kept': ({ count }) => `保持不变：${count} 个。`,
  'import.option-personal': '即使来源属于项目，也写入你的个人文件',
  'import.project-or-personal': (_, { selectAdvice }) =>
    selectAdvice('只能选择一个导入位置。', { command: '--project 和 --personal 只能选一个。' }),
  'import.library-full': ({ file, count, max }, { selectAdvice }) =>
    `${file} 将有 ${count} 个片段，而一个片段库最多容纳 ${max} 个，因此没有导入任何内容。请分批导入，并为每批指定${selectAdvice('不同的片段库', { command: '不同的 --library' })}。`,
}
