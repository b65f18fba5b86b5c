/** A text within a size limit: either all of it in `start`, or `start` and `end` with `omittedChars` between them. */
interface TruncatedText {
  start: string
  end: string
  omittedChars: number
}

/** The maximum distance that a truncation point moves to reach a line break. */
const MAX_LINE_SNAP_CHARS = 200

/** Keeps the start and the end of a `text` that exceeds `maxChars`. */
export function truncateMiddle(text: string, maxChars: number): TruncatedText {
  if (text.length <= maxChars) return { start: text, end: '', omittedChars: 0 }
  const halfLength = Math.floor(maxChars / 2)
  let [start, end] = [text.slice(0, halfLength), text.slice(text.length - halfLength)]
  const [lastBreak, firstBreak] = [start.lastIndexOf('\n'), end.indexOf('\n')]
  start =
    lastBreak > 0 && halfLength - lastBreak < MAX_LINE_SNAP_CHARS
      ? start.slice(0, lastBreak)
      : start.replace(/[\ud800-\udbff]$/, '')
  end =
    firstBreak >= 0 && firstBreak < MAX_LINE_SNAP_CHARS
      ? end.slice(firstBreak + 1)
      : end.replace(/^[\udc00-\udfff]/, '')
  return { start, end, omittedChars: text.length - start.length - end.length }
}
