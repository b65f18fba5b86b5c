import type { SCOPED_RULES_EN } from '../en/scoped-rules.ts'
import type { Translation } from '../template.ts'

export const SCOPED_RULES_ZH: Translation<typeof SCOPED_RULES_EN> = {
  'scoped-rule.unclosed': 'front matter 缺少结尾的“---”行，所以这条规则没有生效。请补上这一行。',
  'scoped-rule.no-paths': 'front matter 里没有列出路径，所以这条规则没有生效。请写上 glob，例如“*.go”。',
  'scoped-rule.too-many-globs': ({ max }) => `一条规则最多有 ${max} 个 glob。请用“**”或花括号合并其中一些。`,
  'scoped-rule.bad-link': '这个链接指向的不是 Markdown 文件，所以没有被读取。请改用副本。',
  'scoped-rule.not-found': ({ file }) => `${file} 不是正在使用的路径规则。`,
  'scoped-rule.read-only': ({ file }) => `${file} 属于某个来源或其他工具，Steno 不会修改它。请直接编辑原文件。`,
  'scoped-rule.not-a-snippet': ({ file }) => `${file} 会被当作路径规则读取，所以没有被修改。请把片段保存到别的片段库。`,
  'scoped-rule.injected': ({ names }) => `规则：${names.join('、')}`,
  'scoped-rule.ended': ({ names }) => `已移除的规则：${names.join('、')}`,
  'scoped-rule.omitted': ({ names, count, max }) =>
    `有 ${count} 条规则超出了 ${max} 个字符的上限，模型只收到了文件名：${names.join('、')}${count > names.length ? '……' : ''}。请缩短规则，或调大 rules.maxChars。`,
  'scoped-rule.pack-heading': '路径规则：',
}
