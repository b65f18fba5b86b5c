// The client records the origin of each `#` in a draft. The marks are one character for each `#`, in order.
// They are indexed by `#`, not by offset, so they apply equally to the editor's text, the draft and the prompt.

import { findMatchEnd, measureCommonAffixes } from '../text-scan.ts'

export const HASH_MARKS = {
  /** Its origin is unknown or a single-line paste. The tag classifier decides. */
  unknown: '?',
  /** The user typed it. */
  typed: 't',
  /** It is from a paste of several lines. */
  pasted: 'p',
  /** It starts a paste of several lines, which is a saved prompt if this is a known tag. */
  pasteStart: 's',
  /** It is from the paste of the nearest `pasteStart` before it. */
  pasteRest: 'r',
  /** The user chose to expand it. */
  expanded: 'x',
  /** It is part of a snippet's text that was expanded in place. */
  literal: 'l',
} as const

const HASHES = /[#＃]/g

export function countHashes(text: string): number {
  return text.match(HASHES)?.length ?? 0
}

/** Returns the offset of each `#` in `text`. */
export function findHashOffsets(text: string): number[] {
  const offsets: number[] = []
  for (let end = findMatchEnd(HASHES, text, 0); end >= 0; end = findMatchEnd(HASHES, text, end)) offsets.push(end - 1)
  return offsets
}

/** Whether `mark` is that of a `#` inside a paste of several lines. */
export function isPastedMark(mark: string | undefined): boolean {
  return mark === HASH_MARKS.pasted || mark === HASH_MARKS.pasteRest
}

/** An edit that replaced `removed`, at `start`, with `inserted`. */
export interface TextChange {
  start: number
  removed: string
  inserted: string
}

/** Returns the single change from `before` to `after`. `pastedText` locates a paste that resembles its surroundings. */
export function findTextChange(before: string, after: string, pastedText = ''): TextChange {
  const minLength = Math.min(before.length, after.length)
  const [commonPrefixLength, commonSuffixLength] = measureCommonAffixes(before, after)
  const createChange = (start: number, suffixLength: number): TextChange => ({
    start,
    removed: before.slice(start, before.length - suffixLength),
    inserted: after.slice(start, after.length - suffixLength),
  })

  const pasteStart = pastedText === '' ? -1 : after.lastIndexOf(pastedText, commonPrefixLength)
  const pasteSuffixLength = after.length - pasteStart - pastedText.length
  if (pasteStart >= 0 && pasteSuffixLength <= Math.min(commonSuffixLength, before.length - pasteStart))
    return createChange(pasteStart, pasteSuffixLength)

  // Deleting the line `#a` above `#b` also reads as deleting `a\n#`. The reading that starts at a line is preferred,
  // and then the one that starts at a `#`, so that a tag does not get the mark of its neighbour.
  const earliestStart = Math.max(0, minLength - commonSuffixLength)
  const lineStart = commonPrefixLength > 0 ? before.lastIndexOf('\n', commonPrefixLength - 1) + 1 : 0
  const hashOffset = findHashOffsets(before.slice(earliestStart, commonPrefixLength)).at(-1)
  const tagStart = hashOffset === undefined ? commonPrefixLength : earliestStart + hashOffset
  const start = earliestStart <= lineStart ? lineStart : tagStart
  return createChange(start, Math.min(commonSuffixLength, minLength - start))
}

/** Returns the marks of newly `inserted` text. */
export function markInsertion(inserted: string, isPaste: boolean): string {
  const hashCount = countHashes(inserted)
  if (hashCount === 0) return ''
  const isMultiline = inserted.trim().includes('\n')
  if (!isMultiline) return (isPaste ? HASH_MARKS.unknown : HASH_MARKS.typed).repeat(hashCount)
  if (!isPaste) return HASH_MARKS.unknown.repeat(hashCount)
  return /^\s*[#＃]/.test(inserted)
    ? HASH_MARKS.pasteStart + HASH_MARKS.pasteRest.repeat(hashCount - 1)
    : HASH_MARKS.pasted.repeat(hashCount)
}
