// The stored form of usage counts. A key is a hash, so a file contains no name and no text.
import z from '@deepseek-ai/schemastery'
import { isRecord } from '../../formats/settings/config.ts'

/** Exceeds 10,000 snippets plus 5,000 terms. */
export const MAX_COUNTED_ENTRIES = 20_000

interface EntryCount {
  uses: number
  /** The estimated tokens of all uses. */
  tokens: number
  /** The time of the last use, in milliseconds since the epoch. */
  time: number
}

export interface UsageCounts {
  /** An entry without a count has not been used since this time. Undefined until counting starts. */
  since?: number | undefined
  entries: Record<string, EntryCount>
  /** The keys of the names that were used before counting started. */
  earlierKeys: string[]
}

/** The maximum time of a `Date`. */
const MAX_TIME = 8.64e15

const isNatural = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= MAX_TIME
const isEntryCount = (value: unknown): value is EntryCount =>
  isRecord(value) && isNatural(value['uses']) && isNatural(value['tokens']) && isNatural(value['time'])

/** Omits the invalid rows of `value`. A schema for each row would take several times as long as parsing the file. */
function parseEntryCounts(value: unknown): UsageCounts['entries'] {
  const entries: UsageCounts['entries'] = {}
  for (const [key, count] of isRecord(value) ? Object.entries(value) : []) if (isEntryCount(count)) entries[key] = count
  return entries
}

export const USAGE_COUNT_FIELDS = {
  since: z.natural().max(MAX_TIME),
  entries: z.transform(z.any(), parseEntryCounts, true).default({}),
  earlierKeys: z.array(z.string().required()),
}

/** Adds `count` to the count of `key` in `entries`. */
export function addEntryCount(entries: UsageCounts['entries'], key: string, count: EntryCount): void {
  const { uses = 0, tokens = 0, time = 0 } = entries[key] ?? {}
  entries[key] = { uses: uses + count.uses, tokens: tokens + count.tokens, time: Math.max(time, count.time) }
}

/** Returns the sum of `totals` and `batches`. */
export function sumCounts(totals: UsageCounts, batches: readonly UsageCounts[]): UsageCounts {
  if (batches.length === 0) return totals
  const entries = { ...totals.entries }
  for (const batch of batches)
    for (const [key, count] of Object.entries(batch.entries)) addEntryCount(entries, key, count)
  const startTimes = batches.flatMap(({ since }) => since ?? [])
  return {
    since: totals.since ?? (startTimes.length > 0 ? Math.min(...startTimes) : undefined),
    entries,
    earlierKeys: [...new Set([totals, ...batches].flatMap(({ earlierKeys }) => earlierKeys))],
  }
}

/** Drops the least recently used entries above the limit. `since` moves to the last use of a dropped entry. */
export function evictOldCounts({ since = 0, entries, earlierKeys }: UsageCounts): UsageCounts {
  const rows = Object.entries(entries)
  const sortedRows = rows.length > MAX_COUNTED_ENTRIES ? rows.toSorted(([, a], [, b]) => b.time - a.time) : rows
  return {
    since: Math.max(since, sortedRows[MAX_COUNTED_ENTRIES]?.[1].time ?? 0) || undefined,
    entries: sortedRows === rows ? entries : Object.fromEntries(sortedRows.slice(0, MAX_COUNTED_ENTRIES)),
    earlierKeys: earlierKeys.slice(0, MAX_COUNTED_ENTRIES),
  }
}
