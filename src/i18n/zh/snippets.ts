import { truncateText, quoteExcerpt } from '../../core/text.ts'
import type { SNIPPETS_EN } from '../en/snippets.ts'
import { formatPlaceholderList, formatTagList } from '../lists.ts'
import type { Translation } from '../template.ts'

export const SNIPPETS_ZH: Translation<typeof SNIPPETS_EN> = {
  'expand.loop': ({ name, loop }) => `#${name} 没有展开：片段之间循环引用（#${loop.join(' → #')}）。`,
  'expand.max-depth': ({ name, maxDepth }) => `#${name} 没有展开：片段嵌套超过 ${maxDepth} 层（maxDepth）。`,
  'expand.max-expansions': ({ name, maxExpansions }) =>
    `#${name} 没有展开：这条消息的展开次数超过 ${maxExpansions} 次（maxExpansions）。`,
  'expand.max-characters': ({ name, maxExpandedChars }) =>
    `#${name} 没有展开：片段新增的内容会超过 ${maxExpandedChars} 个字符（maxExpandedChars）。`,
  'expand.stray-bracket': ({ name }) => `#${name}(…) 后面多出一个“)”，参数值可能被提前截断。请用双引号把值括起来。`,
  'expand.missing': ({ names, example }) =>
    `${formatPlaceholderList(names, '、')} 缺少值。请写在标签后面，或写成 ${example}。`,
  'expand.held-back': ({ tags }) =>
    `以下标签像是代码或程序输出，已原样保留：${tags.map(({ name, line }) => `#${name}（第 ${line} 行）`).join('、')}。如需展开，请空一行，再把标签单独写在一行。`,
  'snippet.created': ({ tag, file }) => `已在 ${file} 中创建 #${tag}。`,
  'snippet.updated': ({ tag, file }) => `已更新 ${file} 中的 #${tag}。`,
  'snippet.unchanged': ({ tag, file }) => `没有改动：${file} 中的 #${tag} 已经是这些值。`,
  'snippet.placeholders': ({ names }) => `占位符：${formatPlaceholderList(names, '、')}。`,
  'snippet.removed': ({ tag, file }) => `已从 ${file} 中删除 #${tag}。`,
  'snippet.now-gives': ({ tag, place }) => `现在 #${tag} 对应 ${place} 的片段。`,
  'snippet.included-by': ({ tag, others }) =>
    `这些片段引用了 #${tag}，今后会把它当作普通文本发送：${formatTagList(others, '、')}。`,
  'snippet.includes-updated': ({ others }) => `这些片段已改用新名称：${formatTagList(others, '、')}。`,
  'snippet.empty': ({ tag }) => `正文为空。请写出 #${tag} 要发送的文本。`,
  'snippet.tag-is-alias': ({ tag, holder }) =>
    `#${tag} 在这里是 #${holder} 的别名，新片段会被它遮蔽。请改为保存 #${holder}，或换一个标签。`,
  'snippet.remove-alias': ({ tag, holder }) => `#${tag} 是 #${holder} 的别名。请删除那个片段，或修改它的别名。`,
  'snippet.taken': ({ tag, file }) => `${file} 里已经有 #${tag} 了。请换一个标签。`,
  'snippet.elsewhere': ({ tag, file, other }) => `#${tag} 不在 ${file} 中，而在 ${other} 中。`,
  'snippet.not-found': ({ tag, near }) =>
    `没有片段 ${quoteExcerpt(`#${tag}`)}。${near.length > 0 ? `你是不是想用 ${formatTagList(near, ' 或 ')}？` : ''}`,
  'snippet.projects-own': ({ name, file }, { selectAdvice }) =>
    `#${name} 属于项目，位于 ${file}。${selectAdvice('请在项目的片段库里修改或删除它。', { command: '要修改或删除项目里的，请加上 --project；要建一个自己的供其他项目使用，请在 add 命令后加上 --library core。', model: '要修改或删除项目里的，请传入 project: true；要建个人片段，请传入 library: "core"。' })}`,
  'snippet.shadowed': ({ name, tag, place }) =>
    `#${name} 被 ${place} 的 ${quoteExcerpt(tag)} 遮蔽，输入它时仍会得到那个片段。`,
  'snippet.shadows': ({ name, place }) => `它遮蔽了 ${place} 的 #${name}。`,
  'snippet.shadowed-name': ({ name }) => `#${name}（被遮蔽）`,
  'snippet.loop': ({ tags }) =>
    `这些片段循环引用：${truncateText(formatTagList(tags, ' → '), 300)}。请去掉其中一个标签，或把它写成 \\#tag。`,
  'snippet.near-miss': ({ word, tag, meant }) =>
    `#${tag} 正文中的 ${quoteExcerpt(`#${word}`)} 不是标签。请改成 #${meant}；如果它只是文本，请写成 \\#${word}。`,
  'snippet.spaced-name': ({ name, tag }) =>
    `#${tag} 正文中的 {{${name}}} 名称里有空格，不是占位符。请写成 {{${name.replaceAll(' ', '-')}}}；如果它只是文本，请在前面加 \\。`,
  'snippet.draft-not-savable': '草稿里花括号和反斜杠的组合无法存为片段。请修改草稿。',
  'snippet.none': (_, { program }) => `没有已加载的片段。运行“${program} init”可以生成入门片段库。`,
  'snippet.no-match': '没有匹配的片段。',
  'target.no-library': ({ name, names }) =>
    `没有片段库 ${quoteExcerpt(name)}。${names.length > 0 ? `现有的片段库：${names.map(quoteExcerpt).join('、')}。` : '当前没有加载任何片段库。'}如需新建，请给出以 .yaml 结尾的文件名。`,
  'target.no-project': ({ folder }) => `这里不是项目：${folder} 是你的个人目录。请先进入项目目录。`,
  'target.not-projects': ({ name }) => `${quoteExcerpt(name)} 不是这个项目的片段库。`,
  'target.ambiguous': ({ name, files }) =>
    `${quoteExcerpt(name)} 对应多个文件。请给出其中一个路径：${files.join('、')}`,
  'target.windows-name': ({ name }) => `Windows 不允许名为 ${quoteExcerpt(name)} 的文件。请换一个名称。`,
  'target.not-loaded': ({ file, places, setting }) =>
    `${file} 不会被加载，因此没有写入。请使用 ${places.join('、')} 中的文件，或把它加入 ${setting}。`,
  'target.read-only': ({ file }) => `Steno 只读取 ${file}，不会写入。请换一个文件。`,
  'snippet.body-elsewhere': ({ tag, place }) =>
    `#${tag} 位于 ${place}。没有正文的新片段会遮蔽它。请同时给出正文，或保存到那个片段库。`,
  'snippet.aliases-dropped': ({ names }) =>
    `这些别名已被替换，不再生效：${formatTagList(names, '、')}。如需保留，请把它们一并列出。`,
  'expand.no-such-choice': ({ name, value, choices }) =>
    `${quoteExcerpt(value)} 不是 {{${name}}} 的可选值，已原样发送。可选值：${truncateText(choices.join('、'), 300)}。`,
  'snippet.unknown-include': ({ word, tag }) =>
    `#${tag} 里的 #${word} 不是任何片段的名字，会原样发送。请添加这个片段；如果它本来就是文字，请写成 \\#${word}。`,
}
