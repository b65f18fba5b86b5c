import { quoteExcerpt } from '../../core/text.ts'
import type { GLOSSARY_EN } from '../en/glossary.ts'
import type { Translation } from '../template.ts'

export const GLOSSARY_ZH: Translation<typeof GLOSSARY_EN> = {
  'glossary.bad-name': ({ name, max }) => `${quoteExcerpt(name)} 已跳过：名称的长度必须是 1 到 ${max} 个字符。请改名。`,
  'glossary.no-meaning': ({ name }) =>
    `${quoteExcerpt(name)} 没有写明含义，已跳过。请添加一行 "- 定义：…" 或 "- 默认指代：…"。`,
  'glossary.duplicate': ({ name, line }) => `${quoteExcerpt(name)} 与第 ${line} 行的术语重复，已跳过。请把两者合并。`,
  'glossary.no-terms':
    '这个文件里没有找到术语。每个术语可以写成标题加一段话、“**名称**：含义”，或放进带“术语”和“含义”两列的表格。',
  'glossary.terms-read': ({ names, more }) =>
    `读到的术语：${names.map((name) => quoteExcerpt(name)).join('、')}${more > 0 ? `，另有 ${more} 个` : ''}。`,
  'glossary.whole-names': ({ name, count }) =>
    `${quoteExcerpt(name)} 等 ${count} 个名称只能整体匹配，因为这个文件里中英并列的名称太少。如果两半各是一个名称，请把其中一半放进括号，例如“Batch（批次）”。`,
  'glossary.read-as-prose': ({ name }) =>
    `${quoteExcerpt(name)} 没有被当作术语，因为与它同级的标题都是分组。如果它是术语，请在正文开头写上“**定义**：”。`,
  'glossary.read-as-section': ({ name }) =>
    `${quoteExcerpt(name)} 没有被当作术语，因为它通常是普通章节的标题。如果它是术语，请在正文开头写上“**定义**：”。`,
  'glossary.read-as-label': ({ name }) =>
    `${quoteExcerpt(name)} 没有被当作术语，因为它通常是附注的标签。如果它是术语，请把它写成标题，并在下面加一行“- 定义：…”。`,
  'glossary.read-as-maintenance': ({ name }) =>
    `${quoteExcerpt(name)} 没有被当作术语，因为它所在的章节讲的是文件的维护。如果它是术语，请把它移到其他章节。`,
  'glossary.more-skipped': ({ count }, { program }) => `另有 ${count} 行没有被当作术语，可以用“${program} check”查看。`,
  'glossary.no-column': ({ name, key }) =>
    `${quoteExcerpt(name)} 所在的表格没有 ${quoteExcerpt(key)} 这一列。请手动加上这一列，或不填这一项。`,
  'glossary.group-is-term': ({ name }) =>
    `${quoteExcerpt(name)} 下面已经没有术语，因此它自己会被当作术语。如果不是，请把它也删掉。`,
  'glossary.no-heading': '这一行不属于任何术语，已被忽略。请在它上方写 "## 名称"。',
  'glossary.misspelt-header': ({ key }) => `${quoteExcerpt(key)} 已被忽略。请写成 "> workspace:"。`,
  'glossary.repeated-field': ({ name, key }) =>
    `${quoteExcerpt(name)} 的 ${quoteExcerpt(key)} 写了两次，以这一处为准。请把两者合并。`,
  'glossary.misspelt-field': ({ key, intended }) =>
    `${quoteExcerpt(key)} 被当作自定义字段。如果你想写的是 "${intended}"，请改正。`,
  'glossary.unknown-status': ({ value, name, statuses }) =>
    `${quoteExcerpt(value)} 不是已知的状态，${quoteExcerpt(name)} 按使用中处理。可选值：${statuses.join('、')}。`,
  'glossary.not-yes-or-no': ({ value }) => `无法识别 ${quoteExcerpt(value)}，现按“是”处理。请写“是”或“否”。`,
  'glossary.not-field': '这一行不是字段，已被忽略。如果它是上一个字段的续行，请缩进；否则请写成 "- 字段名：内容"。',
  'glossary.save-no-meaning': ({ name }) => `${quoteExcerpt(name)} 需要“定义”或“默认指代”。请至少提供一项。`,
  'glossary.edit-term': ({ name }) => `${quoteExcerpt(name)} 保存后无法按原样解析，或会改动其他术语。`,
  'glossary.edit-removal': ({ name }) => `删除 ${quoteExcerpt(name)} 会改动其他术语。`,
  'glossary.edit-header': '这个名称或工作空间保存后无法按原样解析。请不要使用逗号和括号。',
  'glossary.same-meaning': ({ name, at }) => `${quoteExcerpt(name)} 在 ${at} 也有，含义相同。可以删除其中一个。`,
  'glossary.other-meaning': ({ name, at }) =>
    `${quoteExcerpt(name)} 在 ${at} 有不同的含义，以那里为准。如需同时使用，请给其中一个改名；否则请删除一个。`,
  'glossary.name-clash': ({ name, at, other }) =>
    `名称 ${quoteExcerpt(name)} 与 ${at} 的 ${quoteExcerpt(other)} 冲突，以后者为准。请只在一个术语中使用它。`,
  'glossary.alias-clash': ({ name, at, other }) =>
    `别名 ${quoteExcerpt(name)} 与 ${at} 的 ${quoteExcerpt(other)} 冲突，以后者为准。请只在一个术语中使用它。`,
  'glossary.near-name': ({ name, at, other }) =>
    `${quoteExcerpt(name)} 与 ${at} 的 ${quoteExcerpt(other)} 只差一个字符。如果是同一个术语，请把其中一个设为别名。`,
  'glossary.partial-workspace': ({ value, cwd }) =>
    `${quoteExcerpt(value)} 只是 ${cwd} 中某个目录名的一部分。dsh-term-dict 会在这里启用此术语表，但 Steno 只匹配完整的目录名。如需启用，请写出完整名称。`,
  'glossary.unused-field': ({ key }) => `"glossary.fields" 中的 ${quoteExcerpt(key)} 没有任何术语使用。请检查拼写。`,
}
