import type { BodySegment } from '../../core/snippets/compose.ts'
import type { TextRange } from '../../core/text-scan.ts'

/** Converts each of the sorted `ranges` with `convertRange`, and the surrounding text with `convertText`, in order. */
export function convertInterleaved<T extends TextRange>(
  ranges: readonly T[],
  convertText: (start: number, end?: number) => BodySegment[],
  convertRange: (range: T) => BodySegment[],
): BodySegment[] {
  return [
    ...ranges.flatMap((range, index) => [
      ...convertText(ranges[index - 1]?.end ?? 0, range.start),
      ...convertRange(range),
    ]),
    ...convertText(ranges.at(-1)?.end ?? 0),
  ]
}
