// Terminal colour codes, which a file contains if it was saved from a command's output.
import { applyFileSplices, type Splice } from '../core/splices.ts'

/** A control sequence, or the character set reset of `tput sgr0`. `node:util` can strip them, but gives no offsets. */
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\u001b(?:\[[\d;:?]*[A-Za-z]|\(B)/g

export const stripTerminalCodes = (text: string): string => text.replace(TERMINAL_CODE, '')

/** Applies `splices`, whose offsets are those of `stripTerminalCodes(source)`. Codes outside a splice are preserved. */
export function applyPlainTextSplices(source: string, splices: readonly Splice[]): string {
  const codes = [...source.matchAll(TERMINAL_CODE)]
  const toSourceOffset = (plainOffset: number, skipsAdjacentCodes: boolean): number => {
    let offset = plainOffset
    for (const { index, 0: code } of codes)
      if (index < offset || (skipsAdjacentCodes && index === offset)) offset += code.length
    return offset
  }
  return applyFileSplices(
    source,
    splices.map(({ start, end, text }) => ({
      start: toSourceOffset(start, true),
      end: toSourceOffset(end, start === end),
      text,
    })),
  )
}
