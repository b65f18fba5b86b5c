import type { TextRange } from '../text-scan.ts'
import { foldText } from '../text.ts'
import { skipSpacesForward, skipSpacesBackward } from './fences.ts'
import { PLACEHOLDER_NAME } from './placeholders.ts'
import type { SnippetVar } from './vars.ts'

/** `{{#name}}` or `{{^name}}`, optionally with a comparison. Its range is removed if the section is included. */
export interface SectionToken extends TextRange {
  kind: 'section'
  snippetVar: SnippetVar
  /** `=text` or `>number`. Without it, the condition is that the value is not empty. */
  comparison: string | undefined
  /** The section is included if its condition is false. */
  isInverted: boolean
  /** No text is between its markers. */
  isEmpty: boolean
  /** The range that is removed if the section is omitted. */
  fullRange: TextRange
}

/** `{{/name}}`. */
export interface SectionEndToken extends TextRange {
  kind: 'section-end'
  opener: SectionToken
}

/** The source of a pattern for the comparison in a section marker. */
export const SECTION_COMPARISON = String.raw`=[^{}#＃\n]{0,200}|> ?-?\d{1,15}(?:\.\d{1,15})? ?`

const SECTION_MARKER = new RegExp(
  String.raw`(?<!\\)\{\{ *([#^/]) *(${PLACEHOLDER_NAME}) *(${SECTION_COMPARISON})?\}\}`,
  'gu',
)

/** Returns whether `value` satisfies a section's `comparison`. Equality ignores letter case, as a choice does. */
export function evaluateCondition(value: string, comparison: string | undefined): boolean {
  const text = foldText(value).trim()
  if (comparison === undefined) return text !== ''
  const operand = foldText(comparison.slice(1)).trim()
  return comparison.startsWith('=') ? text === operand : text !== '' && Number(text) > Number(operand)
}

/** Extends a `range` that covers whole lines over its line break, so that removing it leaves no blank line. */
function extendToWholeLines(body: string, range: TextRange): TextRange {
  const start = skipSpacesBackward(body, range.start, 0)
  const end = skipSpacesForward(body, range.end)
  const coversWholeLines = (start === 0 || body[start - 1] === '\n') && (end === body.length || body[end] === '\n')
  return coversWholeLines ? { start, end: Math.min(end + 1, body.length) } : range
}

/** `unpaired` lists the markers of declared names that have no counterpart. They remain literal text. */
export function parseConditionalSections(
  body: string,
  vars: readonly SnippetVar[],
): { tokens: (SectionToken | SectionEndToken)[]; unpaired: string[] } {
  const tokens: (SectionToken | SectionEndToken)[] = []
  const unpaired: string[] = []
  const openMarkers: (TextRange & { text: string; name: string; sign: string; comparison: string | undefined })[] = []
  for (const { 0: text, 1: sign = '', 2: name, 3: comparison, index: start } of body.matchAll(SECTION_MARKER)) {
    const snippetVar = vars.find((candidate) => candidate.name === name)
    if (!snippetVar) continue
    const end = start + text.length
    if (sign !== '/') {
      openMarkers.push({ start, end, text, name: snippetVar.name, sign, comparison })
      continue
    }
    const opener = openMarkers.at(-1)?.name === name ? openMarkers.pop() : undefined
    if (!opener) {
      unpaired.push(text)
      continue
    }
    const fullRange = extendToWholeLines(body, { start: opener.start, end })
    const isInverted = opener.sign === '^'
    const marker = extendToWholeLines(body, { start: opener.start, end: opener.end })
    const endMarker = extendToWholeLines(body, { start, end })
    const section: SectionToken = {
      kind: 'section',
      ...marker,
      snippetVar,
      comparison: opener.comparison,
      isInverted,
      isEmpty: marker.end >= endMarker.start,
      fullRange,
    }
    tokens.push(section, { kind: 'section-end', ...endMarker, opener: section })
  }
  return { tokens, unpaired: [...unpaired, ...openMarkers.map(({ text }) => text)] }
}
