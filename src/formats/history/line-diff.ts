import { structuredPatch } from 'diff'
import type { TextRange } from '../../core/text-scan.ts'

export interface LineDiff {
  lines: string[]
  /** For each of `lines`, the range in which it differs from its counterpart, if it has one. */
  ranges?: (TextRange | null)[] | undefined
}

const CONTEXT_LINE_COUNT = 3
/** Diffing is quadratic in the edit distance. Beyond this one, the diff replaces every line. */
const MAX_EDIT_LENGTH = 1000

/** Returns the changed lines with their context. Each starts with `+`, `-` or a space, and `…` separates two hunks. */
export function diffLines(oldLines: readonly string[] = [], newLines: readonly string[] = []): string[] {
  const options = { context: CONTEXT_LINE_COUNT, maxEditLength: MAX_EDIT_LENGTH }
  const patch =
    oldLines.length > 0 && newLines.length > 0
      ? structuredPatch('', '', `${oldLines.join('\n')}\n`, `${newLines.join('\n')}\n`, '', '', options)
      : undefined
  return (
    patch?.hunks.flatMap(({ lines }, index) => (index > 0 ? ['…', ...lines] : lines)) ?? [
      ...oldLines.map((line) => `-${line}`),
      ...newLines.map((line) => `+${line}`),
    ]
  )
}

/** Returns the index of the line that replaces each removed line, and vice versa, where their counts are equal. */
function pairReplacedLines(lines: readonly string[]): Map<number, number> {
  const pairs = new Map<number, number>()
  const signs = lines.map((line) => line.charAt(0)).join('')
  for (const { 1: removed = '', 2: added = '', index: start } of signs.matchAll(/(-+)(\+*)/g))
    if (removed.length === added.length)
      for (let index = start; index < start + removed.length; index++)
        pairs.set(index, index + removed.length).set(index + removed.length, index)
  return pairs
}

/** Returns the range of `line` between the prefix and the suffix that it shares with `otherLine`, ignoring the signs. */
function findDifferingRange(line: string, otherLine: string): TextRange {
  const [chars, otherChars] = [Array.from(line), Array.from(otherLine)]
  const maxLength = Math.min(chars.length, otherChars.length)
  let [prefixLength, suffixLength] = [1, 0]
  while (prefixLength < maxLength && chars[prefixLength] === otherChars[prefixLength]) prefixLength++
  while (prefixLength + suffixLength < maxLength && chars.at(-1 - suffixLength) === otherChars.at(-1 - suffixLength))
    suffixLength++
  const toOffset = (charCount: number): number => chars.slice(0, charCount).join('').length
  return { start: toOffset(prefixLength), end: toOffset(chars.length - suffixLength) }
}

/** Adds the differing ranges to the `lines` of a diff. */
export function addDifferingRanges(lines: string[]): LineDiff {
  const pairs = pairReplacedLines(lines)
  const ranges = lines.map((line, index) => {
    const otherLine = lines[pairs.get(index) ?? -1]
    return otherLine === undefined ? null : findDifferingRange(line, otherLine)
  })
  return { lines, ranges }
}
