import { diffArrays } from 'diff'
import { LINE_ENDING, BOM } from '../line-endings.ts'

/** Replaces the lines `[from, to)` of the old text with the lines `[start, end)` of the new text. */
interface Hunk {
  from: number
  to: number
  start: number
  end: number
}

type MergeResult = { hasConflict: false; text: string } | { hasConflict: true }

/** Bounds the diff time. Above this edit distance, the range from the first to the last change is one hunk. */
const MAX_CHANGED_LINES = 2000

/** Splits `text` into lines that include their line endings. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/gy) ?? []
}

export function computeHunks(oldLines: readonly string[], newLines: readonly string[]): Hunk[] {
  let [commonPrefixLength, to, end] = [0, oldLines.length, newLines.length]
  while (
    commonPrefixLength < to &&
    commonPrefixLength < end &&
    oldLines[commonPrefixLength] === newLines[commonPrefixLength]
  )
    commonPrefixLength++
  for (; commonPrefixLength < to && commonPrefixLength < end && oldLines[to - 1] === newLines[end - 1]; to--) end--
  if (commonPrefixLength === to && commonPrefixLength === end) return []
  const changes =
    commonPrefixLength < to &&
    commonPrefixLength < end &&
    diffArrays(oldLines.slice(commonPrefixLength, to), newLines.slice(commonPrefixLength, end), {
      maxEditLength: MAX_CHANGED_LINES,
    })
  if (!changes) return [{ from: commonPrefixLength, to, start: commonPrefixLength, end }]
  const hunks: Hunk[] = []
  let [from, start] = [commonPrefixLength, commonPrefixLength]
  for (const { added, removed, count } of changes) {
    const hunk = { from, start, to: added ? from : from + count, end: removed ? start : start + count }
    if (added || removed) hunks.push(hunk)
    from = hunk.to
    start = hunk.end
  }
  return shiftHunksDown(hunks, oldLines, newLines)
}

/**
 * Moves each insertion or deletion to the last of its equivalent positions among equal lines, which keeps an entry
 * contiguous. Hunks that become adjacent are joined.
 */
function shiftHunksDown(hunks: Hunk[], oldLines: readonly string[], newLines: readonly string[]): Hunk[] {
  const shiftedHunks: Hunk[] = []
  for (const [index, hunk] of hunks.entries()) {
    const nextHunk = hunks[index + 1]
    const canShift = hunk.from === hunk.to || hunk.start === hunk.end
    let shiftCount = 0
    const maxShift = canShift ? (nextHunk?.from ?? oldLines.length) - hunk.to : 0
    while (shiftCount < maxShift && oldLines[hunk.from + shiftCount] === newLines[hunk.start + shiftCount]) shiftCount++
    const [from, start] = [hunk.from + shiftCount, hunk.start + shiftCount]
    if (nextHunk?.from === hunk.to + shiftCount) Object.assign(nextHunk, { from, start })
    else shiftedHunks.push({ from, start, to: hunk.to + shiftCount, end: hunk.end + shiftCount })
  }
  return shiftedHunks
}

function parseLines(text: string) {
  const hasBom = text.startsWith(BOM)
  const rawLines = splitLines(hasBom ? text.slice(1) : text)
  const lines = rawLines.map((line) => line.replace(/\r?\n$|\r$/, ''))
  const lacksFinalNewline = rawLines.length > 0 && rawLines.at(-1) === lines.at(-1)
  return { hasBom, rawLines, lines, lacksFinalNewline, lineEnd: LINE_ENDING.exec(text)?.[0] }
}

/** Returns the indentation of `line`, or a negative depth for a Markdown heading. */
function getLineDepth(line: string): number {
  const headingMarks = /^(#{1,6})\s/.exec(line)?.[1]
  return headingMarks ? headingMarks.length - 7 : line.search(/\S/)
}

/** Returns whether `followingLines` are nested under `precedingLines`, as a field is under its entry. */
function isContinuation(precedingLines: readonly string[], followingLines: readonly string[]): boolean {
  const nonBlankLines = precedingLines.filter((line) => line.trim() !== '')
  const firstFollowingLine = followingLines.find((line) => line.trim() !== '')
  // A trailing comment is the end marker of a section.
  if (firstFollowingLine === undefined || nonBlankLines.at(-1)?.startsWith('<!--')) return false
  return nonBlankLines.some((line) => getLineDepth(line) < getLineDepth(firstFollowingLine))
}

/**
 * Performs a line-based three-way merge. A conflict occurs if both sides change the same line, or if one side's lines
 * are nested under the other's. Adjacent changes, such as two entries appended to a list, merge cleanly. `theirs` is
 * the current file, and its line endings are preserved.
 */
export function mergeThreeWay(base: string, ours: string, theirs: string): MergeResult {
  if (theirs === base) return { hasConflict: false, text: ours }
  if (ours === base || ours === theirs) return { hasConflict: false, text: theirs }
  const [baseSide, ourSide, theirSide] = [parseLines(base), parseLines(ours), parseLines(theirs)]
  const hunks = [ourSide, theirSide]
    .flatMap((side) =>
      computeHunks(baseSide.lines, side.lines).map((hunk) => ({
        ...hunk,
        side,
        lines: side.lines.slice(hunk.start, hunk.end),
      })),
    )
    .toSorted((a, b) => a.from - b.from || a.to - b.to)

  const lineEnd = theirSide.lineEnd ?? ourSide.lineEnd ?? '\n'
  const chunks: string[][] = []
  // `lineShift` maps a line index in `base` to the same line in `theirs`.
  let [copiedLineCount, lineShift] = [0, 0]
  for (const [index, hunk] of hunks.entries()) {
    const previousHunk = hunks[index - 1]
    const isDuplicate =
      previousHunk?.from === hunk.from &&
      previousHunk.to === hunk.to &&
      computeHunks(previousHunk.lines, hunk.lines).length === 0
    if (previousHunk && !isDuplicate && hunk.from <= previousHunk.to) {
      const affectedLines = [...baseSide.lines.slice(previousHunk.from, previousHunk.to), ...previousHunk.lines]
      if (hunk.from < previousHunk.to || isContinuation(affectedLines, hunk.lines)) return { hasConflict: true }
    }
    if (isDuplicate) chunks.pop()
    else chunks.push(theirSide.rawLines.slice(copiedLineCount + lineShift, hunk.from + lineShift))
    chunks.push(
      hunk.side === theirSide
        ? theirSide.rawLines.slice(hunk.start, hunk.end)
        : hunk.lines.map((line) => line + lineEnd),
    )
    if (hunk.side === theirSide) lineShift = hunk.end - hunk.to
    copiedLineCount = hunk.to
  }
  chunks.push(theirSide.rawLines.slice(copiedLineCount + lineShift))

  const mergeFlag = (flag: 'hasBom' | 'lacksFinalNewline'): boolean =>
    theirSide[flag] === baseSide[flag] ? ourSide[flag] : theirSide[flag]
  const text = chunks
    .flat()
    .map((line) => (/[\r\n]$/.test(line) ? line : line + lineEnd))
    .join('')
  return {
    hasConflict: false,
    text: (mergeFlag('hasBom') ? BOM : '') + (mergeFlag('lacksFinalNewline') ? text.replace(/\r?\n$|\r$/, '') : text),
  }
}
