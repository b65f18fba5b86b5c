import { MAX_TAG_LENGTH } from '../../core/tags.ts'
import { truncateText, quoteExcerpt } from '../../core/text.ts'
import type { LIBRARY_EN } from '../en/library.ts'
import type { Translation } from '../template.ts'

const WHAT = { tag: '标签', alias: '别名' }

export const LIBRARY_ZH: Translation<typeof LIBRARY_EN> = {
  'library.save-no-text': ({ tag }) => `#${tag} 将没有任何内容。请提供正文，或前置、后置文本。`,
  'name.start': ({ name, what }) => `${WHAT[what]} ${quoteExcerpt(name)} 必须以字母或汉字开头。请改名。`,
  'name.characters': ({ name, what }) =>
    `${WHAT[what]} ${quoteExcerpt(name)} 只能包含字母、汉字、数字、"_" 和 "-"。请改名。`,
  'name.length': ({ name, what }) =>
    `${WHAT[what]} ${quoteExcerpt(name)} 最多只能有 ${MAX_TAG_LENGTH} 个字符。请缩短。`,
  'yaml.merge-too-deep': ({ max }) => `"<<" 嵌套超过 ${max} 层，不再展开。请直接写出这些键。`,
  'yaml.misspelt-key': ({ key, intended }) => `键 ${quoteExcerpt(key)} 已被忽略。请写成 "${intended}"。`,
  'yaml.comma-in-value': ({ text }) =>
    `${quoteExcerpt(text)} 已被忽略：在 { } 中，逗号会结束一个值。请给整个值加上引号。`,
  'yaml.unknown-key': ({ key, keys }) =>
    `键 ${quoteExcerpt(key)} 不是 ${keys.join('、')} 之一，已被忽略。如果它是正文的一部分，请增加缩进；如果是自定义的键，请加上前缀 "x-"。`,
  'yaml.invalid': ({ fault }) => `文件不是有效的 YAML，未加载。${fault}`,
  'yaml.unknown-anchor': ({ text }) =>
    `YAML 把 ${quoteExcerpt(text)} 当作引用，但没有同名的锚点。如果它是文本，请加上引号。`,
  'yaml.too-large': '文件中的 YAML 引用展开后超过 16 MiB 的上限。请改用 #标签 来引用共用的文本。',
  'yaml.control-character': '这里的文本含有控制字符（例如终端的颜色代码）。请删除它们。',
  'yaml.closing-bracket': '这个右括号缩进不够。请让它比所属的键缩进更多。',
  'yaml.title': ({ title }) => `${quoteExcerpt(title)} 这一行不是键值对。如果它是标题，请在前面加上 "# "。`,
  'yaml.wide-indent': '这一行用了制表符、全角空格或来自网页的不换行空格缩进。请改用半角空格。',
  'yaml.unclosed': '上面有引号或括号没有闭合。请闭合它；如果这一行属于其中的内容，请让它比所属的键缩进更多。',
  'yaml.text-as-syntax': ({ key }) => `YAML 把这段文本的一部分当成了语法。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'yaml.layout': '这一行或上一行的格式有误。请检查缩进、每个 "-" 和 ":" 后面的空格，以及引号和括号。',
  'yaml.escape': '双引号中的反斜杠表示转义，而这里的转义无效。请写成 "\\\\"，或改用单引号。',
  'yaml.comma': '[ ] 或 { } 中少了或多了逗号。请在各项之间放一个逗号，并闭合每个括号。',
  'yaml.too-deep': '这里的列表或映射嵌套太深。请减少层数。',
  'library.not-library': '这个文件不是片段库，未加载。请以 "entries:" 开头，并在下面列出每个 "- tag:" 和 "body:"。',
  'library.second-document': '"---" 之后的内容未加载。请把其中的条目移到第一个 "entries:" 下。',
  'library.repeated-key': ({ key }) => `第二个 "${key}:" 未加载。请把它合并到第一个中。`,
  'library.no-entries':
    '文件中没有 "entries:"，因此没有加载任何片段。请添加这个键，并在下面列出每个 "- tag:" 和 "body:"。',
  'library.entries-not-list': '"entries" 不是列表，文件未加载。每个条目请以 "- tag:" 开头，并写上 "body:"。',
  'library.duplicate-tag': ({ tag, line }) =>
    `重复的标签 ${quoteExcerpt(tag)} 已跳过：第 ${line} 行已有这个标签。请改名或删除其中一个。`,
  'library.entry-no-keys': '此条目没有任何键，已跳过。请写成 "- tag: 名称"，并在下一行写 "body:"。',
  'library.entry-repeated-key': ({ key }) =>
    `此条目有两个 "${key}"，已跳过。请让每个新条目以 "- " 开头，或删除其中一个。`,
  'library.entry-no-tag': '此条目没有标签，已跳过。请添加 "tag:" 和一个名称。',
  'library.bad-tag': ({ fault }) => `此条目已跳过。${fault}`,
  'library.bad-text': ({ tag, fault }) => `${quoteExcerpt(tag)} 已跳过。${fault}`,
  'library.no-body': ({ tag }) => `${quoteExcerpt(tag)} 没有正文，已跳过。请写上 "body: |"，并把文本缩进写在下面。`,
  'library.lost-anchor': ({ tag, key, text }) =>
    `${quoteExcerpt(tag)} 的 ${key} 中，${quoteExcerpt(text)} 被当作锚点而丢失。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.lost-brackets': ({ tag, key }) =>
    `${quoteExcerpt(tag)} 的 ${key} 中，[ ] 被当作列表语法而丢失。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.lost-comment': ({ tag, key }) =>
    `${quoteExcerpt(tag)} 的 ${key} 中，以 "#" 开头的行被当作注释而丢失。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.text-is-list': ({ key }) => `YAML 把 ${key} 当成了嵌套的列表。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.text-has-brace': ({ key }) =>
    `${key} 以 "{" 开头，YAML 把它当成了映射。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.text-has-colon': ({ key }) =>
    `${key} 中含有 ": "，YAML 把它当成了映射。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.text-has-type': ({ key, type }) =>
    `${key} 中的 ${quoteExcerpt(type)} 以 "!" 开头，YAML 把它当成了类型。请写成 "${key}: |"，并把文本缩进写在下面。`,
  'library.field-ignored': ({ key, fault }) => `${key} 已被忽略。${fault}`,
  'library.alias-not-name': ({ tag }) =>
    `${quoteExcerpt(tag)} 有一个别名不是名称，已跳过。请写成 "aliases: [one, two]"。`,
  'library.bad-alias': ({ fault }) => `已跳过一个别名。${fault}如果是多个别名，请用逗号分隔。`,
  'library.edit-reference': ({ name }) => `${quoteExcerpt(name)} 引用了别处的 YAML 锚点。`,
  'library.edit-not-portable': ({ tag }) =>
    `${quoteExcerpt(tag)} 带有注释、锚点或自定义的键，无法带到那个片段库。请手动移动。`,
  'library.edit-layout': '按这里的 YAML 写法，这次修改会连带改动其他内容。',
  'library.edit-shared': ({ anchor, line }) => `锚点 ${quoteExcerpt(anchor)} 在第 ${line} 行被引用，那里也会跟着改变。`,
  'library.hash-as-text': ({ word }) =>
    `${quoteExcerpt(word)} 不是已知的标签，可能是文本，也可能是注释，现按文本处理。请给值加上引号；如果是注释，请写成 "# "（带空格）。`,
  'library.hash-as-comment': ({ word }) =>
    `${quoteExcerpt(word)} 是已知的标签，但 YAML 在这里把它当作注释。请把它移到正文中；如果是注释，请写成 "# "（带空格）。`,
  'library.shadowed': ({ name, file, line, tag }) =>
    `#${name} 被 ${file}:${line} 的 ${quoteExcerpt(tag)} 遮蔽。如需同时使用，请给其中一个改名。`,
  'library.comment-in-text': ({ tag, key }) =>
    `${quoteExcerpt(tag)} 的 ${key} 中，从 "# " 开始的文字被当作注释，不会发送。如果它是正文，请写成 "${key}: |"，并把文本缩进写在下面；如果是注释，请把它移到这个键的上方。`,
  'library.escape-in-text': ({ tag, key, escape }) =>
    `${quoteExcerpt(tag)} 的 ${key} 写在双引号中，${escape} 被当作转义。如果你想写的是反斜杠，请改用单引号。`,
  'vars.not-mapping': '"vars" 下面每行应是一个名称，后面跟它的键。例如，请在它下面写 "diff: { run: git diff }"。',
  'vars.bad-name': ({ name, max }) =>
    `${quoteExcerpt(name)} 不能用作变量名。请使用最多 ${max} 个字母、汉字、数字、"_"、"-" 和 "."，并在名称后面写 ": "。`,
  'vars.same-name': ({ name, other }) =>
    `变量 ${quoteExcerpt(name)} 与前面的 ${quoteExcerpt(other)} 规范化后同名。请改名或删除其中一个。`,
  'vars.too-many': ({ max }) => `它的变量超过了 ${max} 个。请拆分成多个片段。`,
  'vars.no-keys': ({ name }) =>
    `变量 ${quoteExcerpt(name)} 没有说明它的值是什么。请在命令前写 "run:"，在路径前写 "file:"，在列表前写 "choices:"，或在文本前写 "default:"，例如 "${name}: { run: git diff }"。`,
  'vars.bad-diff': ({ text, scopes }) =>
    `"diff" 的值 ${quoteExcerpt(text)} 不是 ${scopes.join('、')} 之一。如需与某个分支比较，请加上 "base"。`,
  'vars.bad-exclude': ({ name, max }) =>
    `变量 ${quoteExcerpt(name)} 的 "exclude" 最多 ${max} 个模式，且不能含花括号或以 "!" 开头。请逐个列出模式。`,
  'vars.two-kinds': ({ name, kind, second }) =>
    `变量 ${quoteExcerpt(name)} 同时有 "${kind}" 和 "${second}"。请删除其中一个，或拆成两个变量。`,
  'vars.repeated-key': ({ name, key }) => `变量 ${quoteExcerpt(name)} 有两个 "${key}"。请删除其中一个。`,
  'vars.unknown-key': ({ name, key, keys }) =>
    `变量 ${quoteExcerpt(name)} 的键 ${quoteExcerpt(key)} 不是 ${keys.join('、')} 之一。请改正或删除它。`,
  'vars.loose-text': ({ name, text }) =>
    `变量 ${quoteExcerpt(name)} 中的 ${quoteExcerpt(text)} 是一个没有值的键。在 { } 中，请在每个 ":" 后面加空格，并给含逗号的值加上引号。`,
  'vars.text-is-list': ({ key }) =>
    `YAML 把 ${quoteExcerpt(key)} 当成了列表，但它必须是一段文本。请给它加上单引号，或写成 "${key}: |" 并把文本缩进写在下面。`,
  'vars.cut-at-hash': ({ key }) =>
    `在 ${quoteExcerpt(key)} 中，YAML 把从 "#" 开始的文字当成了注释。如果它是文本，请给整个值加上引号；如果是注释，请把它单独写成一行。`,
  'vars.empty': ({ key }) => `"${key}" 是空的。请填写它的值，或删除它。`,
  'vars.escape': ({ key }) => `"${key}" 写在双引号中，其中的反斜杠被当作转义。请改用单引号。`,
  'vars.one-line': ({ key }) => `"${key}" 中有换行或制表符。请把它写在一行内；如果含有反斜杠，请使用单引号。`,
  'vars.joined-lines': ({ key }) => `YAML 会把这条命令的多行合并成一行。请写成 "${key}: |"，并把各行缩进写在下面。`,
  'vars.curly-quotes': ({ key }) => `"${key}" 以中文引号开头，YAML 会把它当作文本保留。请改用英文引号。`,
  'vars.too-long': ({ key, length, max }) =>
    `"${key}" 有 ${length} 个字符，上限是 ${max} 个。请缩短它，或把较长的命令放进脚本。`,
  'vars.placeholder-in-command': ({ name, variable }) =>
    `命令中的 {{${name}}} 不会被填入。命令通过环境变量获得片段自己的值，请写成 "$${variable}"（带双引号）。`,
  'vars.bad-flag': ({ text }) => `"optional" 不能是 ${quoteExcerpt(text)}。请写 true 或 false。`,
  'vars.bad-trailing': ({ text }) => `"trailing" 不能是 ${quoteExcerpt(text)}。请写 whole 或 word。`,
  'vars.bad-timeout': ({ text, max }) =>
    `"timeout" 不能是 ${quoteExcerpt(text)}。请写一个大于 0 且不超过 ${max} 的秒数，例如 30。`,
  'vars.bad-choices': ({ name }) =>
    `${quoteExcerpt(name)} 有一个选项为空或不是文本。请写成 "choices: [one, two]"，或在 "choices:" 下面每行写一个 "名称: 文本"。`,
  'vars.same-choice': ({ name, label }) =>
    `变量 ${quoteExcerpt(name)} 的选项 ${quoteExcerpt(label)} 出现了两次。请删除其中一个。`,
  'vars.too-many-choices': ({ name, max }) => `变量 ${quoteExcerpt(name)} 的选项超过了 ${max} 个。请删除一些。`,
  'vars.unpaired': ({ tag, marker }) =>
    `#${tag} 中的 ${marker} 没有配对，会按原文发送。请用 {{#名称}} 或 {{^名称}} 开始一个区段，用 {{/名称}} 结束，并先结束内层的区段。`,
  'vars.unused': ({ tag, name }) =>
    `#${tag} 声明了变量 ${quoteExcerpt(name)}，但没有用到。请在正文中写上 {{${name}}}，或删除这个变量。`,
  'library.comment-removed': ({ comment }) => `它上方的注释也一起删除了：${comment}`,
  'vars.removed-unused': ({ tag, names }) =>
    `这些变量只有 #${tag} 原来的文本用到，已连同注释一起删除：${names.map(quoteExcerpt).join('、')}。撤销即可恢复。`,
  'vars.default-no-choice': ({ tag, name, value, choices }) =>
    `#${tag} 中，${quoteExcerpt(name)} 的默认值 ${quoteExcerpt(value)} 不在它的选项中：${truncateText(choices.join('、'), 200)}。请改用其中一个，或把它加入选项。`,
  'vars.no-effect': ({ tag, name, key }) =>
    `#${tag} 中，"${key}" 对 ${quoteExcerpt(name)} 这种变量不起作用。请删除它。`,
  'vars.model-changes': ({ tag }) =>
    `#${tag} 本身或它引用的片段会运行命令、读取文件或技能。模型不能修改、替换或删除它。用户可以在片段库文件中编辑它。`,
  'vars.model-includes': ({ tag }) =>
    `这段文本引用了 #${tag}，而它会运行命令、读取文件或技能。模型不能保存这样的片段。如需按原文保留，请写成 \\#${tag}；或者请用户自己保存。`,
  'vars.quote-value': ({ key }) =>
    `YAML 把这个值的一部分当成了语法。请给整个值加上单引号，或单独写一行 "${key}: |"，并把文本缩进写在下面。`,
  'library.matter-unclosed': '从这里开始的 front matter 没有结束。请在键和正文之间加一行 ---。',
  'library.matter-no-keys': 'front matter 里没有键。请把每行写成“键: 值”，例如“description: 审查改动”。',
  'library.matter-misplaced': 'front matter 只有写在文件开头才有效，所以这些键会被当作正文发送。请把它们移到标题上面。',
  'library.foreign-arguments': (_, { program }) =>
    `$ARGUMENTS 是其他工具的占位符，会原样发送。请改写成 {{arguments}}，或用“${program} use <目录> --from claude-code”读取这个目录。`,
  'library.markdown-one-tag': ({ tag }) =>
    `这个 Markdown 文件只能存放一个片段 #${tag}，标签来自文件名。请选择其他片段库。`,
}
