import z from '@deepseek-ai/schemastery'
import { estimateTokens } from '../../core/usage/token-estimate.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import type { UsageCounts } from '../../store/usage/counts.ts'
import { listSentInstructionFiles } from '../../store/usage/dsh-instructions.ts'
import type { Operation } from '../operation.ts'
import { listDshSkills } from '../skills/list.ts'
import type { Workspace } from '../workspace.ts'
import { type CountedEntry, ENTRY_LISTERS, type EntryDescription, type UsageKind } from './entries.ts'

export interface EntryUsage {
  /** For a guard, the number of calls that it denied or held for approval. */
  uses: number
  totalTokens: number
  /** An ISO 8601 time. */
  lastUsed: string | null
  /** It has no counted use, and a session record from before counting started names it. */
  wasUsedEarlier: boolean
  /** Set only if `uses` is 0. */
  uncountedUse: LocalizedMessage | undefined
}

export interface RankedEntry {
  entry: CountedEntry
  usage: EntryUsage
}

export type UsageRow = EntryDescription & EntryUsage

export interface InstructionFileCost {
  file: string
  tokens: number
  /** dsh drops or truncates the file. `tokens` counts only the part that it sends. */
  isOverBudget: boolean
}

export interface SkillCatalogCost {
  count: number
  tokens: number
}

export interface UsageReport {
  since: string | null
  /** `count` includes the rows above the limit, but not the `omittedUnusedCount` unused rows. */
  sections: Record<UsageKind, { rows: UsageRow[]; count: number; omittedUnusedCount: number }>
  instructionFiles: InstructionFileCost[]
  skillCatalog: SkillCatalogCost
}

/** dsh's default for `catalogDescriptionMaxLength`. */
const MAX_SKILL_DESCRIPTION_CHARS = 500
/** The rows with an `uncountedUse` in each section of a summary. Another tool's directory can have thousands. */
const MAX_UNCOUNTED_ROWS = 10

const toIsoTime = (time: number | undefined): string | null => (time ? new Date(time).toISOString() : null)

/** Formats `time` as a local date, such as `2026-03-01`. `Intl` is too slow for 10,000 rows. */
export function formatLocalDate(time: string | number): string {
  const date = new Date(time)
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-')
}

export const isUnused = ({ uses, wasUsedEarlier, uncountedUse }: EntryUsage): boolean =>
  uses === 0 && !wasUsedEarlier && !uncountedUse

/** Returns `entries` with their counts, highest `sortKey` first. Equal entries stay in priority order. */
export function rankEntries(
  entries: readonly CountedEntry[],
  counts: UsageCounts,
  { unused, sortKey }: { unused: boolean; sortKey: 'uses' | 'totalTokens' },
): RankedEntry[] {
  const earlierKeys = new Set(counts.earlierKeys)
  return entries
    .map((entry): RankedEntry => {
      const { uses = 0, tokens: totalTokens = 0, time } = counts.entries[entry.key] ?? {}
      const wasUsedEarlier =
        uses === 0 && earlierKeys.size > 0 && (entry.listEarlierKeys?.().some((key) => earlierKeys.has(key)) ?? false)
      const uncountedUse = uses === 0 ? entry.uncountedUse : undefined
      return { entry, usage: { uses, totalTokens, lastUsed: toIsoTime(time), wasUsedEarlier, uncountedUse } }
    })
    .filter(({ usage }) => !unused || isUnused(usage))
    .toSorted(({ usage: a }, { usage: b }) => b[sortKey] - a[sortKey] || b.uses - a.uses)
}

export const listInstructionCosts = ({ paths }: Workspace): InstructionFileCost[] =>
  listSentInstructionFiles(paths).map(({ file, text, isOverBudget }) => ({
    file,
    tokens: estimateTokens(text),
    isOverBudget,
  }))

export const describeInstructionTotal = (files: readonly InstructionFileCost[]): LocalizedMessage =>
  createMessage('stats.instructions', { tokens: files.reduce((sum, { tokens }) => sum + tokens, 0) })

/** Estimates the lines that Steno's skills add to dsh's skill catalog, which is part of every request. */
export function estimateSkillCatalogCost(workspace: Workspace): SkillCatalogCost {
  const lines = listDshSkills(workspace)
    .filter(({ isModelInvocable }) => isModelInvocable)
    .map(({ name, description }) => `- \`${name}\`: ${description.slice(0, MAX_SKILL_DESCRIPTION_CHARS)}\n`)
  return { count: lines.length, tokens: estimateTokens(lines.join('')) }
}

export const describeSkillCatalog = ({ count, tokens }: SkillCatalogCost): LocalizedMessage[] =>
  count > 0 ? [createMessage('stats.skills', { count, tokens })] : []

/** Returns the notes that qualify every figure: the period that was counted, and that tokens are estimates. */
export const describeCounting = (since: string | number | null | undefined): LocalizedMessage[] => [
  since ? createMessage('stats.since', { date: formatLocalDate(since) }) : createMessage('stats.not-started'),
  createMessage('stats.estimates'),
]

/**
 * Reports the uses and tokens of the entries that apply in the workspace. `limit` applies to each kind. A `summary`
 * only counts the unused entries.
 */
export const getUsageReport: Operation<{ unused: boolean; summary?: boolean; limit?: number }, UsageReport> = {
  input: z.object({ unused: z.boolean().default(false), summary: z.boolean(), limit: z.natural() }),
  async run(workspace, { unused, summary: isSummary, limit }, context) {
    const counts = workspace.runtime.usage.read()
    async function createSection(kind: UsageKind): Promise<UsageReport['sections'][UsageKind]> {
      const entries = rankEntries(await ENTRY_LISTERS[kind](workspace, context), counts, { unused, sortKey: 'uses' })
      const listedEntries = isSummary ? entries.filter(({ usage }) => !isUnused(usage)) : entries
      const maxUncountedRows = isSummary && kind !== 'guard' ? MAX_UNCOUNTED_ROWS : Infinity
      let uncountedRowCount = 0
      const rows = listedEntries
        .filter(({ usage }) => !usage.uncountedUse || ++uncountedRowCount <= maxUncountedRows)
        .slice(0, limit)
        .map(({ entry, usage }) => Object.assign(entry.describe(), usage))
      return { rows, count: listedEntries.length, omittedUnusedCount: entries.length - listedEntries.length }
    }
    return {
      since: toIsoTime(counts.since),
      sections: {
        snippet: await createSection('snippet'),
        term: await createSection('term'),
        rule: await createSection('rule'),
        guard: await createSection('guard'),
      },
      instructionFiles: unused ? [] : listInstructionCosts(workspace),
      skillCatalog: unused ? { count: 0, tokens: 0 } : estimateSkillCatalogCost(workspace),
    }
  },
}
