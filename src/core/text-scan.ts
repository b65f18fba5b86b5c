/** Searches for `needle` at non-decreasing offsets, so that no part of `text` is scanned twice. */
export class SubstringFinder {
  private readonly text: string
  private readonly needle: string
  private matchOffset = -1

  constructor(text: string, needle: string) {
    this.text = text
    this.needle = needle
  }

  /** Returns the first occurrence at or after `startOffset`, or `text.length`. */
  findNext(startOffset: number): number {
    if (this.matchOffset < startOffset) this.matchOffset = indexOfOrEnd(this.text, this.needle, startOffset)
    return this.matchOffset
  }
}

/** Like `indexOf`, but returns `text.length` for a miss, so that results compare as offsets. */
export function indexOfOrEnd(text: string, needle: string, startOffset: number): number {
  const offset = text.indexOf(needle, startOffset)
  return offset < 0 ? text.length : offset
}

/** Whether the sticky `pattern` matches at `offset`. After a match, `pattern.lastIndex` is its end. */
export function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset
  return pattern.test(text)
}

/** Like `matchesAt`, but returns the match with its groups, at the cost of an allocation. */
export function execAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset
  return pattern.exec(text)
}

/** Returns the end of the match of the sticky `pattern` at `offset`, or -1. A global one matches from `offset` on. */
export function findMatchEnd(pattern: RegExp, text: string, offset: number): number {
  return matchesAt(pattern, text, offset) ? pattern.lastIndex : -1
}

/** Returns the lengths of the common prefix and the common suffix of `a` and `b`. The two may overlap. */
export function measureCommonAffixes(
  a: ArrayLike<string>,
  b: ArrayLike<string>,
): [prefixLength: number, suffixLength: number] {
  const minLength = Math.min(a.length, b.length)
  let [prefixLength, suffixLength] = [0, 0]
  while (prefixLength < minLength && a[prefixLength] === b[prefixLength]) prefixLength++
  while (suffixLength < minLength && a[a.length - 1 - suffixLength] === b[b.length - 1 - suffixLength]) suffixLength++
  return [prefixLength, suffixLength]
}

/** A range of offsets. `end` is exclusive. */
export interface TextRange {
  start: number
  end: number
}
