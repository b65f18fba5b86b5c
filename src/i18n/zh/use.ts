import { MAX_TAG_LENGTH } from '../../core/tags.ts'
import { quoteExcerpt } from '../../core/text.ts'
import type { USE_EN } from '../en/use.ts'
import type { Translation } from '../template.ts'

export const USE_ZH: Translation<typeof USE_EN> = {
  'help.use': '原地读取目录、文件或 git 共享包；不带参数则列出来源',
  'help.unuse': '不再读取某个来源；它的文件保持不变',
  'option.use-project': '写入项目的设置，供整个团队使用',
  'option.use-name': '来源的名称，用于 #名字:标签',
  'option.use-allow-commands': '批准它现有的命令',
  'option.use-verbose': '显示完整报告和每一条命令',
  'option.unuse-project': '从项目的设置里移除',
  'did.use': ({ name }) => `使用 ${name}`,
  'did.unuse': ({ name }) => `不再使用 ${name}`,
  'use.project-key': ({ key, keys }) =>
    `${quoteExcerpt(key)} 已被忽略，因为项目的设置只能包含 ${keys.join(' 和 ')}。请把它写在你自己的 settings.json 里。`,
  'use.pack-in-libraries': (_, { program }) =>
    `“libraries”只接受路径，其中的 git 地址不会被读取。请把它删掉，再运行“${program} use <地址>”。`,
  'use.too-many': ({ max }) =>
    `这里的目录共有超过 ${max.toLocaleString('en')} 个文件，其余的不会被读取。请选择小一些的目录。`,
  'use.bad-from': ({ name, format, tools }) =>
    `来源 ${quoteExcerpt(name)} 没有被读取，因为它的“from”是 ${quoteExcerpt(format)}，不是受支持的格式。可以写：${tools.join('、')}。`,
  'use.not-fetched': ({ name }, { program, selectAdvice }) =>
    `共享包 ${quoteExcerpt(name)} 还不在这台机器上。${selectAdvice(`请运行 ${program} sync 获取。`, { page: '请在“设置 → Steno → 来源”中点“拉取”。' })}`,
  'use.not-fetched-untrusted': ({ name }, { program }) =>
    `这个项目使用了共享包 ${quoteExcerpt(name)}，但它还不在这台机器上。请先运行 ${program} trust，再运行 ${program} sync 获取。`,
  'use.outside-project': ({ name }) =>
    `来源 ${quoteExcerpt(name)} 在项目之外，所以没有被读取。请把它移到项目里，或做成一个共享包。`,
  'use.missing': ({ name }, { program, selectAdvice }) =>
    `来源 ${quoteExcerpt(name)} 不存在。请恢复它，或${selectAdvice(`用“${program} unuse”把它从列表里移除。`, { page: '在“设置 → Steno → 来源”中移除它。' })}`,
  'use.import-only': ({ name }, { program }) =>
    `${quoteExcerpt(name)} 的格式不能原地读取。请用“${program} import”导入。`,
  'use.cannot-remove': ({ name, source, file }, { program }) =>
    `${name} 来自来源 ${source}，Steno 不会写入来源。请在 ${file} 里删除它，或运行“${program} unuse ${source}”。`,
  'use.cannot-remove-from-pack': ({ name, source }, { program }) =>
    `${name} 来自共享包 ${source}。请在它的仓库里删除后运行“${program} sync --update”，或运行“${program} unuse ${source}”。`,
  'use.copy-has-commands': ({ tag, source }, { program }) =>
    `#${tag} 会运行命令或读取文件，而你自己的副本这样做时不会再询问。请先用“${program} use ${source} --allow-commands”批准它们，或在设置页里编辑。`,
  'use.own-copy': ({ name, source }) =>
    `${name} 来自来源 ${source}，Steno 不会写入来源。所以现在保存的是你自己的副本，来源以后的改动不会影响它。`,
  'use.project-copy': ({ name, source }) =>
    `${name} 来自来源 ${source}，Steno 不会写入来源。所以现在保存的是项目的副本，来源以后的改动不会影响它。`,
  'use.copy-needs-project': ({ name, source, option }, { selectAdvice }) =>
    `没有保存。${name} 来自项目的来源 ${source}，它优先于你的文件，个人副本在这里不会生效。${selectAdvice('要覆盖它，请保存到项目的文件里。', { command: `要在这个项目里覆盖它，请加上 --project；要建一个自己的供其他项目使用，请加上 ${option}。`, model: '要覆盖它，请传入 project: true。' })}`,
  'use.documentation': '这是仓库的文档，不是片段。如需使用，请把它移到别的目录。',
  'use.copy-shadowed': ({ tag, own }) =>
    `在这个项目里，#${tag} 仍然是项目的内容。要用你自己的，请输入 #${own}，或把它保存到项目的片段库。`,
  'use.copy-omits-aliases': ({ names }) =>
    `原条目未受信任，所以没有复制这些别名：${names.join('、')}。如有需要，请自行添加。`,
  'use.already-read': ({ path }) => `Steno 本来就会读取 ${path}，不需要“use”。`,
  'use.not-in-project': ({ path }, { selectAdvice }) =>
    `${path} 在项目之外，队友那里不会有它。${selectAdvice('请只为自己添加', { command: '请去掉 --project' })}，或改用 git 地址。`,
  'use.bad-name': ({ name }) =>
    `名字 ${quoteExcerpt(name)} 无效。来源的名字要以文字开头，最多 ${MAX_TAG_LENGTH} 个字符，只能包含文字、数字、“-”和“_”。`,
  'use.name-taken': ({ name }) => `已经有一个来源叫 ${name}。请换个名字。`,
  'use.not-read': ({ file }, { program }) =>
    `来源已写入 ${file}，但 Steno 在这里不会读取这个文件。请运行“${program} paths”查看原因。`,
  'use.nothing-there': ({ path }, { program, selectAdvice }) =>
    `${path} 里没有找到片段或术语，所以没有使用它。如果这些是其他工具的文件，${selectAdvice(`请运行“${program} use <路径> --from <工具>”。`, { command: '请用 --from 指明。' })}`,
  'use.in-project-folder': ({ source }) =>
    `这个仓库的顶层没有片段或术语，但它有 .dsh/steno 目录。要使用那个目录，请改用地址 ${source}`,
  'use.no-source': ({ name, names }) =>
    `没有叫 ${quoteExcerpt(name)} 的来源。${names.length > 0 ? `正在使用的有：${names.join('、')}。` : ''}`,
  'use.shadowed': ({ count, names }) =>
    `它有 ${count} 个标签被优先级更高的片段遮蔽。要使用它的片段，请加上它的名称作为前缀：${names.map((name) => `#${name}`).join('、')}。`,
  'use.overlaps': ({ name, count, tag }) =>
    `另有 ${count} 个片段已由 ${name} 从相同的文件加载，因此没有计入，例如 #${tag}。`,
  'use.everywhere': ({ name }, { program, selectAdvice }) =>
    `它会在你的所有项目里生效。如果只想用于这个项目，${selectAdvice('请先移除，再把它添加到当前项目。', { command: `请运行“${program} unuse ${name}”，再加上 --project 重新使用。` })}`,
  'use.yaml-below': '只有目录顶层的片段库才会被读取。请把这个文件移到顶层。',
  'use.other-kind': ({ tool }) =>
    `这个文件没有被读取，因为项目的来源只能指向 ${tool} 存放提示词的那类文件。请改用对应的扩展名，或修正链接。`,
  'use.other-file': '这不是 .yaml 片段库，也不是 .md 片段。',
  'use.holds': ({ snippets, skills, terms, rules }) =>
    [
      ...(snippets > 0 || skills + terms + rules === 0 ? [`${snippets} 个片段`] : []),
      ...(skills > 0 ? [`${skills} 个技能`] : []),
      ...(terms > 0 ? [`${terms} 个术语`] : []),
      ...(rules > 0 ? [`${rules} 条规则`] : []),
    ]
      .join('、')
      .replace(/、(?!.*、)/, '和 '),
  'use.state-untrusted': '未信任，不能替换你的内容',
  'use.state-not-fetched': (_, { program }) => `尚未获取：请运行 ${program} sync`,
  'use.state-missing': '未找到',
  'use.in-use': '正在使用（按优先级从高到低）：',
  'use.none': (_, { program }) => `还没有使用任何来源。要添加，请运行“${program} use <目录、文件或 git 地址>”。`,
  'use.could-use': '在这台机器上找到了这些。要原地读取，请运行：',
  'use.commands-wait': ({ name, count }, { program }) =>
    `它有 ${count} 条命令或文件，Steno 会在第一次用到时请你批准。要查看，请运行“${program} use ${name} --verbose”；要全部批准，请运行“${program} use ${name} --allow-commands”。`,
  'use.added': ({ name, file, holds }) => `已开始使用 ${name}：${holds}。它记录在 ${file} 里。`,
  'use.was-used': ({ name, file, holds }) => `${name} 正在使用中：${holds}。它记录在 ${file} 里。`,
  'use.try': ({ tag }) => `可以在消息里试试 #${tag}。来源的改动会在下一条消息生效。`,
  'use.try-pack': ({ tag }, { program }) =>
    `可以在消息里试试 #${tag}。运行“${program} sync --update”之前，这个共享包会一直锁定在当前提交。`,
  'use.removed': ({ name, file }) => `已不再使用 ${name}。它已从 ${file} 里移除，它自己的文件保持不变。`,
  'use.rules-wait': (_, { program }) => `这个共享包带有规则。要查看并把它们加入 AGENTS.md，请运行“${program} sync”。`,
  'use.not-allowed': ({ what, name }, { program, selectAdvice }) =>
    `来源 ${name} 还没有获准运行或读取 ${quoteExcerpt(what)}。${selectAdvice(`要允许，请运行“${program} use ${name} --allow-commands”。`, { page: '要允许，请再发送一次这个标签，并选择“允许”。', model: '' })}`,
}
