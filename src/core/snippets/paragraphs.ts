// Separates prompt text from the paragraphs and Markdown blocks of an adjacent snippet.

import type { Splice } from '../splices.ts'
import { execAt, matchesAt } from '../text-scan.ts'
import { skipSpacesForward, skipSpacesBackward } from './fences.ts'

const LIST_MARKER = String.raw`(?:[-*+•][ \t]|\d{1,3}(?:[.)][ \t]|、))`
/** A list item or a quote, which continues up to a blank line. The leading character class makes the scan faster. */
const CONTAINER = new RegExp(String.raw`[-*+•\d>](?<=^[ \t]*(?=${LIST_MARKER}|>).)`, 'm')
const HEADING = /^ {0,3}#{1,6}[ \t]/
/** A table row, or a rule, which can be the underline of a heading. Punctuation after it would change its meaning. */
const ROW_OR_RULE = /^[ \t]*(?:\||(?:[-=*_] ?){3,}$)/
const TABLE_DELIMITER = /^[ :|]{0,9}-[-: ]{0,200}\|[-:| ]*$/m
const NEXT_LIST_ITEM = new RegExp(String.raw`[ \t]*${LIST_MARKER}`, 'y')
/** Tried at the `#`: the line has no text before it, except for indentation, a list marker or an opening bracket. */
const AFTER_MARKER = new RegExp(String.raw`(?<=^[ \t]{0,40}(?:${LIST_MARKER}[ \t]{0,9})?[(（[*]{0,2})`, 'my')
/** The first character of any of these blocks. */
const BLOCK_INITIALS = new Set('-*+•>#|0123456789 \t')
const CLOSING_PUNCTUATION = /(?:[.,;:?!)\]*]{1,9}(?=\s|$)|[。，、；：？！）】」”]{1,9})?/y
const LINE_BREAKS = /(?:[ \t]*(\r\n?|\n))?((?:[ \t]*(?:\r\n?|\n))?)/y
const MORE_TEXT = /\s*\S/y

/** Whether `expandedText` has several lines or can be a Markdown block. Otherwise it never needs a separator. */
export function mayNeedSeparator(expandedText: string): boolean {
  return expandedText.includes('\n') || BLOCK_INITIALS.has(expandedText.charAt(0))
}

/** The last block of a snippet. A `container` absorbs the next line, and a `row` accepts no trailing punctuation. */
type LastBlock = 'paragraph' | 'container' | 'heading' | 'row'

/** Returns the block that prompt text must not join, or `undefined` if it may continue the line of `expandedText`. */
function findLastBlock(expandedText: string, isLineStart: boolean): LastBlock | undefined {
  const content = expandedText.trimEnd()
  const lineStart = content.lastIndexOf('\n') + 1
  if (lineStart === 0 && !isLineStart) return undefined
  const lastLine = content.slice(lineStart)
  const paragraph = content.includes('\n\n') ? content.slice(content.lastIndexOf('\n\n') + 1) : content
  if (ROW_OR_RULE.test(lastLine) || (lastLine.includes('|') && TABLE_DELIMITER.test(paragraph))) return 'row'
  if (lineStart > 0 && isLineStart) return 'paragraph'
  if (HEADING.test(lastLine)) return 'heading'
  const isIndented = lineStart > 0 && /^(?: {2}|\t)/.test(lastLine)
  return CONTAINER.test(paragraph) || isIndented ? 'container' : undefined
}

/** Returns the edit of `text` that starts a paragraph after `expandedText`, which replaces a tag up to `offset`. */
export function separateTextAfter(
  text: string,
  offset: number,
  expandedText: string,
  isLineStart: boolean,
): Splice | undefined {
  const block = findLastBlock(expandedText, isLineStart)
  if (!block) return undefined
  const trailingBreakCount = expandedText.endsWith('\n\n') ? 2 : Number(expandedText.endsWith('\n'))
  const punctuation =
    block === 'row' || trailingBreakCount > 0 ? '' : (execAt(CLOSING_PUNCTUATION, text, offset)?.[0] ?? '')
  const start = offset + punctuation.length
  if (!matchesAt(MORE_TEXT, text, start)) return undefined

  const [breaks = '', lineBreak, blankLine] = execAt(LINE_BREAKS, text, start) ?? []
  if (!lineBreak) return { start, end: skipSpacesForward(text, start), text: '\n\n'.slice(trailingBreakCount) }
  if (blankLine || trailingBreakCount > 0 || block === 'heading') return undefined
  if (block === 'container' && matchesAt(NEXT_LIST_ITEM, text, start + breaks.length)) return undefined
  return { start, end: skipSpacesForward(text, start), text: lineBreak }
}

/**
 * Returns the edit of `text` that ends the paragraph before the tag at `offset`, if `expandedText` has several lines
 * and starts with a Markdown block. The edit starts at `minOffset` or later.
 */
export function separateTextBefore(
  text: string,
  offset: number,
  minOffset: number,
  expandedText: string,
): Splice | undefined {
  const firstLine = expandedText.slice(0, Math.max(0, expandedText.indexOf('\n')))
  if (!CONTAINER.test(firstLine) && !HEADING.test(firstLine) && !ROW_OR_RULE.test(firstLine)) return undefined
  if (matchesAt(AFTER_MARKER, text, offset)) return undefined
  return { start: skipSpacesBackward(text, offset, minOffset), end: offset, text: '\n\n' }
}
