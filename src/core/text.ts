import { matchesAt } from './text-scan.ts'

/** Replaces line breaks and control characters with spaces, to prevent line and terminal escape injection. */
export function toSingleLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
}

/** Folds letter case and character width, for comparison. */
export function foldText(text: string): string {
  return (/^[ -~]*$/.test(text) ? text : text.normalize('NFKC')).toLowerCase()
}

/** Truncates `text` to `maxLength` characters, including the final ellipsis. */
export function truncateText(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** Quotes at most 70 characters of user input for use in a message. */
export function quoteExcerpt(text: string): string {
  return JSON.stringify(truncateText(text, 70))
}

/** Escapes `text` so that it cannot open or close a `<steno-…>` or `<system-reminder>` element. */
export function escapeWrapperTags(text: string): string {
  return text.replace(/<(?=\s{0,9}\/?\s{0,9}(?:steno-|system-reminder))/gi, '&lt;')
}

/** Returns a function from an offset in `text` to its 1-based line number. `lineBreak` must have the `g` flag. */
export function createLineNumberLookup(text: string, lineBreak = /\r\n?|\n/g): (offset: number) => number {
  const lineStarts: number[] = []
  return (offset) => {
    // Only the lines up to `offset` are scanned. The line after the last one starts at `Infinity`.
    for (let start = lineStarts.at(-1) ?? 0; start <= offset; lineStarts.push(start))
      start = matchesAt(lineBreak, text, start) ? lineBreak.lastIndex : Infinity
    let low = 0
    for (let high = lineStarts.length; low < high;) {
      const middle = (low + high) >> 1
      if ((lineStarts[middle] ?? 0) <= offset) low = middle + 1
      else high = middle
    }
    return low + 1
  }
}

/** Returns a short non-cryptographic hash of `text`. Callers must tolerate rare collisions. */
export function computeFingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, text.length]
  for (let offset = 0; offset < text.length; offset++) {
    a = Math.imul(a ^ text.charCodeAt(offset), 0x01000193)
    b = Math.imul(b + text.charCodeAt(offset), 0x9e3779b1) ^ (b >>> 15)
  }
  return (a >>> 0).toString(36) + ((b >>> 0) % 1296).toString(36)
}

/** Returns the short form of a commit id, as git prints it. */
export const abbreviateCommit = (commit = ''): string => commit.slice(0, 7)
