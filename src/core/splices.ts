import { measureCommonAffixes, type TextRange } from './text-scan.ts'

/** Replaces a range with `text`. */
export interface Splice extends TextRange {
  text: string
}

export const createReplacement = (start: number, end: number, text: string): Splice => ({ start, end, text })
export const createInsertion = (offset: number, text: string): Splice => createReplacement(offset, offset, text)
export const createDeletion = (start: number, end: number): Splice => createReplacement(start, end, '')

/** `splices` must be sorted by offset and must not overlap. */
export function applySortedSplices(source: string, splices: readonly Splice[]): string {
  let output = ''
  let offset = 0
  for (const { start, end, text } of splices) {
    output += source.slice(offset, start) + text
    offset = end
  }
  return output + source.slice(offset)
}

/** Applies `splices` in any order, converting their `\n` to the line ending of `source`. */
export function applyFileSplices(source: string, splices: readonly Splice[]): string {
  const eol = /\r\n?|\n/.exec(source)?.[0] ?? '\n'
  const sortedSplices = splices.toSorted((a, b) => a.start - b.start || a.end - b.end)
  return applySortedSplices(
    source,
    sortedSplices.map(({ start, end, text }) => createReplacement(start, end, text.replaceAll('\n', eol))),
  )
}

/** Returns the end of the last non-blank line before `offset`, or `undefined`. */
export function findContentEndBefore(source: string, offset: number): number | undefined {
  let end = source.slice(0, offset).trimEnd().length
  if (end === 0) return undefined
  while (end < offset && source[end] !== '\n' && source[end] !== '\r') end++
  return end
}

/** Appends `block` after a blank line. `createBlockRemovalSplice` is the exact inverse. */
export function createBlockAppendSplice(source: string, block: string): Splice {
  const end = findContentEndBefore(source, source.length)
  return end === undefined
    ? createInsertion(source.startsWith('\ufeff') ? 1 : 0, `${block}\n`)
    : createInsertion(end, `\n\n${block}`)
}

/** Removes the lines from `start` to `end`, and the blank lines before them. */
export function createBlockRemovalSplice(source: string, start: number, end: number): Splice {
  const contentEnd = findContentEndBefore(source, start)
  return contentEnd === undefined
    ? createDeletion(start, end + (/^\r?\n?/.exec(source.slice(end, end + 2))?.[0].length ?? 0))
    : createDeletion(contentEnd, end)
}

/**
 * Applies `edited`, the `\n`-only text of a textarea, to `original`. Lines before and after the change keep their
 * bytes.
 */
export function preserveLineEndings(original: string, edited: string): string {
  const bom = original.startsWith('\ufeff') ? '\ufeff' : ''
  const [originalLines = [], editedLines = []] = [original.slice(bom.length), edited].map(
    (text) => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [],
  )
  const normalizedLines = originalLines.map((line) => line.replace(/\r\n?/, '\n'))
  const [commonPrefixCount, maxSuffixCount] = measureCommonAffixes(normalizedLines, editedLines)
  const minLineCount = Math.min(originalLines.length, editedLines.length)
  const commonSuffixCount = Math.min(maxSuffixCount, minLineCount - commonPrefixCount)
  const changeStart = bom.length + originalLines.slice(0, commonPrefixCount).join('').length
  const changeEnd = original.length - originalLines.slice(originalLines.length - commonSuffixCount).join('').length
  return applyFileSplices(original, [
    {
      start: changeStart,
      end: changeEnd,
      text: editedLines.slice(commonPrefixCount, editedLines.length - commonSuffixCount).join(''),
    },
  ])
}
