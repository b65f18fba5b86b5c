// Determines the lines, comments included, that belong to one member of a collection: a list item or a key-value pair.
import { createDeletion, type Splice } from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { isBannerComment } from '../banner.ts'
import type { YamlSpans } from './spans.ts'
import type { YamlCollection, YamlNode } from './tree.ts'

/** The first line of an entry or a var that is commented out. */
const DISABLED_MEMBER = /^\s*#\s*(?:- +[{ "']{0,3}tag\b|[a-z_][\w.-]*:\s*(?:\{|$))/
const DISABLED_CONTINUATION = /^\s*#(?: {2}|\s*$)/

/**
 * Returns the start of the comment lines directly above the line at `offset`, or of that line. A blank line, a banner,
 * a commented-out member and a comment that is indented past `column` end the search.
 */
export function findLeadingCommentStart(spans: YamlSpans, offset: number, column: number): number {
  const comments: { start: number; line: string }[] = []
  for (let lineStart = spans.findLineStart(offset); lineStart > spans.findLineStart(0);) {
    lineStart = spans.findLineStart(lineStart - 1)
    const line = spans.text.slice(lineStart, spans.findLineEnd(lineStart))
    const indent = line.search(/\S/)
    if (indent > column || line[indent] !== '#' || isBannerComment(line.slice(indent + 1))) break
    if (DISABLED_MEMBER.test(line)) {
      while (DISABLED_CONTINUATION.test(comments.at(-1)?.line ?? '')) comments.pop()
      break
    }
    comments.push({ start: lineStart, line })
  }
  return comments.at(-1)?.start ?? spans.findLineStart(offset)
}

/** Returns the offset of the dash of `item` in the block `list`. */
export function findItemDash(spans: YamlSpans, list: YamlCollection, item: YamlNode): number {
  const column = spans.getColumn(list.start)
  let start = spans.findLineStart(item.start)
  while (spans.skipPattern(/ */y, start) !== start + column || spans.text[start + column] !== '-')
    start = spans.findLineStart(start - 1)
  return start + column
}

/** Returns the lines of the block member in the range, with the comments above it and those indented below it. */
export function findBlockMemberLines(spans: YamlSpans, { start, end }: TextRange, skipBlankLines = false): TextRange {
  const column = spans.getColumn(start)
  return {
    start: findLeadingCommentStart(spans, start, column),
    end: spans.findEndWithComments(end, column, skipBlankLines),
  }
}

/** Returns the lines of the flow member in the range, or `undefined` if it shares a line with other syntax. */
export function findFlowMemberLines(spans: YamlSpans, { start, end }: TextRange): TextRange | undefined {
  const lineEnd = spans.findLineEnd(end)
  return spans.skipPattern(/ */y, spans.findLineStart(start)) === start &&
    spans.skipPattern(/[ \t]*,?[ \t]*(?:#.*)?/y, end) === lineEnd
    ? { start: findLeadingCommentStart(spans, start, spans.getColumn(start)), end: lineEnd }
    : undefined
}

export const findPreviousLineEnd = (spans: YamlSpans, lineStart: number): number =>
  spans.findLineEnd(spans.findLineStart(lineStart - 1))

/** Deletes `lines` and the line ending before them. */
export const createLineDeletion = (spans: YamlSpans, lines: TextRange): Splice =>
  createDeletion(findPreviousLineEnd(spans, lines.start), lines.end)
