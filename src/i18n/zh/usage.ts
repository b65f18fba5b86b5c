import type { USAGE_EN } from '../en/usage.ts'
import type { Translation } from '../template.ts'

const formatTokens = (tokens: number): string => `约 ${tokens.toLocaleString('en')} token`

export const USAGE_ZH: Translation<typeof USAGE_EN> = {
  'stats.help': '显示使用次数和估算的 token 数',
  'stats.help-unused': '只列出从未使用的条目',
  'stats.since': ({ date }) => `自 ${date} 起在本机统计。未使用的条目可能在此之前用过，也可能有同事在用。`,
  'stats.not-started': '本机还没有统计到任何使用，所以条目都显示为未使用。第一次发送时开始统计。',
  'stats.estimates': 'token 数均为估算值。',
  'stats.snippets': '片段',
  'stats.terms': '术语',
  'stats.rules': '路径规则',
  'stats.guards': '拦截条件',
  'stats.column-uses': '次数',
  'stats.column-stops': '拦截次数',
  'stats.column-last-use': '最近使用',
  'stats.column-tokens': '每次 token',
  'stats.column-total': '累计 token',
  'stats.earlier': '统计之前',
  'stats.project': '项目',
  'stats.muted': '已静音',
  'stats.included': ({ tag }) => `被 #${tag} 引用`,
  'stats.external': '其他工具可能在用',
  'stats.lookup-only': '仅供查询',
  'stats.enforced': '生效中',
  'stats.over-budget': '超出 dsh 的大小上限',
  'stats.live-values': '+ 表示片段含有实时值。实时值只计入累计 token。',
  'stats.more': ({ count }) => `其余 ${count} 条见“设置 → Steno → 用量”。`,
  'stats.unused-count': ({ count }, { program }) =>
    `${count} 条未使用。要查看列表，请运行“${program} stats --unused”。`,
  'stats.skills': ({ count, tokens }) => `技能描述：Steno 提供 ${count} 个技能，每次请求${formatTokens(tokens)}`,
  'stats.no-entries': '这里没有片段、术语、路径规则或拦截条件。',
  'stats.none-unused': '没有未使用的条目。',
  'stats.instructions': ({ tokens }) => (tokens === 0 ? '指令文件：无' : `指令文件：每次请求${formatTokens(tokens)}`),
  'stats.file-summary': ({ tokens, isOverBudget }) =>
    `${isOverBudget ? '超出 dsh 的大小上限，只发送' : ''}${formatTokens(tokens)}`,
  'stats.cost': ({ tokens, hasLiveValues }) => `每次${formatTokens(tokens)}${hasLiveValues ? '，另加实时值' : ''}`,
  'stats.used-summary': ({ uses, date, cost, totalTokens }) =>
    `使用 ${uses} 次，最近一次 ${date} · ${cost} · 累计 ${totalTokens.toLocaleString('en')}`,
  'stats.earlier-summary': ({ cost }) => `开始统计之前用过 · ${cost}`,
  'stats.uncounted-summary': ({ reason, cost }) => `没有统计到使用（${reason}）· ${cost}`,
  'stats.unused-summary': ({ cost }) => `未使用 · ${cost}`,
  'stats.guard-summary': ({ uses, date }) => (uses === 0 ? '没有拦截过调用' : `拦截 ${uses} 次，最近一次 ${date}`),
}
