import z from '@deepseek-ai/schemastery'
import { computeHunks, splitLines } from '../../formats/history/merge.ts'

/** A reverse patch. Replacing each range `[from, to)` of the later text with `old` restores the earlier text. */
export type Delta = { from: number; to: number; old: string }[]

export const DELTA_RANGE_FIELDS = {
  from: z.natural().required(),
  to: z.natural().required(),
  old: z.string().required(),
}
export const DELTA_SCHEMA = z.array(z.object(DELTA_RANGE_FIELDS))

/** A changed range with more characters than this is diffed line by line. */
const LINE_DIFF_THRESHOLD = 2000

/**
 * Returns the delta from `after` to `before`. It stores only the differences, so 50 saves to a large library stay
 * small.
 */
export function computeReverseDelta(before: string, after: string): Delta {
  const minLength = Math.min(before.length, after.length)
  const prefixLength = findCommonLength(minLength, (start, end) => before.slice(start, end) === after.slice(start, end))
  const suffixLength = findCommonLength(
    minLength - prefixLength,
    (start, end) =>
      before.slice(before.length - end, before.length - start) ===
      after.slice(after.length - end, after.length - start),
  )
  const oldText = before.slice(prefixLength, before.length - suffixLength)
  if (oldText.length <= LINE_DIFF_THRESHOLD)
    return [{ from: prefixLength, to: after.length - suffixLength, old: oldText }]
  const [lines, oldLines] = [splitLines(after.slice(prefixLength, after.length - suffixLength)), splitLines(oldText)]
  const offsets = [prefixLength]
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length)
  return computeHunks(lines, oldLines).map(({ from, to, start, end }) => ({
    from: offsets[from] ?? 0,
    to: offsets[to] ?? 0,
    old: oldLines.slice(start, end).join(''),
  }))
}

/** Returns the greatest length up to `limit` for which `isRangeEqual` holds. It searches with decreasing step sizes. */
function findCommonLength(limit: number, isRangeEqual: (start: number, end: number) => boolean): number {
  let length = 0
  for (let step = 1 << 16; step > 0; step >>= 4)
    while (length + step <= limit && isRangeEqual(length, length + step)) length += step
  return length
}

export function applyDelta(after: string, delta: Delta): string {
  const pieces = delta.map(({ from, old: oldText }, index) => after.slice(delta[index - 1]?.to ?? 0, from) + oldText)
  return pieces.join('') + after.slice(delta.at(-1)?.to ?? 0)
}
