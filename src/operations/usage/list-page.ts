// The rows of the Usage tab. Their sentences are composed here, which keeps them out of the browser bundle.
import z from '@deepseek-ai/schemastery'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { PAGE_SIZE } from '../files/file-editor.ts'
import type { Operation } from '../operation.ts'
import { ENTRY_LISTERS, type RemovalRequest, USAGE_KINDS, type UsageKind } from './entries.ts'
import {
  describeCounting,
  describeInstructionTotal,
  describeSkillCatalog,
  estimateSkillCatalogCost,
  formatLocalDate,
  isUnused,
  listInstructionCosts,
  rankEntries,
  type RankedEntry,
  type UsageRow,
} from './report.ts'

export interface UsageFilter {
  kind: UsageKind
  /** The figure that orders the rows and scales their bars. A guard has only uses. */
  measure: 'uses' | 'totalTokens'
  unused: boolean
  page: number
}

export interface ChartRow {
  name: string
  file: string
  /** The length of the bar, from 0 to 1. */
  fraction: number
  /** The figures as a sentence. */
  summary: LocalizedMessage
  scope?: UsageRow['scope']
  source?: string | undefined
  isMuted?: boolean | undefined
  /** Set only for an unused entry. */
  canMute?: boolean
  removal?: RemovalRequest | undefined
}

export interface UsagePage {
  notes: LocalizedMessage[]
  rows: ChartRow[]
  hasMore: boolean
  instructions: { title: LocalizedMessage; rows: ChartRow[] }
}

function summarizeUsage(kind: UsageKind, row: UsageRow): LocalizedMessage {
  const { uses, tokens, totalTokens, lastUsed, wasUsedEarlier, uncountedUse, hasLiveValues = false } = row
  const date = lastUsed ? formatLocalDate(lastUsed) : ''
  if (kind === 'guard') return createMessage('stats.guard-summary', { uses, date })
  const cost = createMessage('stats.cost', { tokens, hasLiveValues })
  if (uses > 0) return createMessage('stats.used-summary', { uses, date, totalTokens, cost })
  if (uncountedUse) return createMessage('stats.uncounted-summary', { reason: uncountedUse, cost })
  return createMessage(wasUsedEarlier ? 'stats.earlier-summary' : 'stats.unused-summary', { cost })
}

function toChartRow(kind: UsageKind, { entry, usage }: RankedEntry, fraction: number): ChartRow {
  const row = { ...entry.describe(), ...usage }
  const { name, file, scope, source, isMuted, tokens } = row
  return {
    name: kind === 'snippet' ? `#${name}` : name,
    file,
    fraction,
    summary: summarizeUsage(kind, row),
    scope,
    source,
    isMuted,
    ...(isUnused(usage) && { canMute: kind === 'term' && !isMuted && tokens > 0, removal: entry.createRemoval?.() }),
  }
}

/** Returns one page of the entries of `kind`. The bars of all pages have one scale. */
export const listUsagePage: Operation<UsageFilter, UsagePage> = {
  input: z.object({
    kind: z.union(USAGE_KINDS).default('snippet'),
    measure: z.union(['uses', 'totalTokens'] as const).default('uses'),
    unused: z.boolean().default(false),
    page: z.natural().default(0),
  }),
  async run(workspace, { kind, measure, unused, page }, context) {
    const counts = workspace.runtime.usage.read()
    const sortKey = kind === 'guard' ? 'uses' : measure
    const entries = rankEntries(await ENTRY_LISTERS[kind](workspace, context), counts, {
      unused: unused && kind !== 'guard',
      sortKey,
    })
    const maxValue = entries[0]?.usage[sortKey] || 1
    const endIndex = (page + 1) * PAGE_SIZE
    const files = listInstructionCosts(workspace)
    const maxFileTokens = Math.max(1, ...files.map(({ tokens }) => tokens))
    return {
      notes: [...describeCounting(counts.since), ...describeSkillCatalog(estimateSkillCatalogCost(workspace))],
      rows: entries
        .slice(endIndex - PAGE_SIZE, endIndex)
        .map((ranked) => toChartRow(kind, ranked, ranked.usage[sortKey] / maxValue)),
      hasMore: entries.length > endIndex,
      instructions: {
        title: describeInstructionTotal(files),
        rows: files.map(({ file, tokens, isOverBudget }) => ({
          name: '',
          file,
          fraction: tokens / maxFileTokens,
          summary: createMessage('stats.file-summary', { tokens, isOverBudget }),
        })),
      },
    }
  },
}
