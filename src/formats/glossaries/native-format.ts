import { ALIASES_IN_BRACKETS, NUMBERING_PREFIX } from '../../core/glossaries/names.ts'
import { toFieldId, isKnownField, splitAliases, stripNameDelimiters } from '../../core/glossaries/terms.ts'
import type { MarkdownFileLine } from '../../core/markdown/file-lines.ts'
import { findIntendedKey } from '../../core/typos.ts'
import { FIELD_LINE, readNativeFields, THEMATIC_BREAK } from './fields.ts'
import type { GlossaryParseContext, ParsedTerm } from './glossary.ts'
import type { GlossaryHeading, GlossarySection } from './sections.ts'
import { CORE_FIELD_IDS, createParsedTerm } from './term.ts'

const BOLD_NAME_LINE = /^\s*(?:[-*+] +)?\*\*[^*]+\*\*[:：]?\s*$/

const matchFieldLine = ({ text, enclosedBy }: MarkdownFileLine): RegExpExecArray | null =>
  enclosedBy ? null : FIELD_LINE.exec(text)
const getMatchedFieldId = (match: RegExpExecArray | null): string => toFieldId(match?.[3]?.trim() ?? '')
const isUnindentedText = ({ text, enclosedBy }: MarkdownFileLine): boolean =>
  !enclosedBy && /^[^\s>＞]/.test(text) && !THEMATIC_BREAK.test(text)

export function isDefinitionLine(line: MarkdownFileLine): boolean {
  const id = getMatchedFieldId(matchFieldLine(line))
  return id === 'definition' || id === 'refers to'
}

/** Returns whether a section is a heading followed by `- definition:` or `- refers to:`. */
export function isNativeTermSection({ heading, body }: GlossarySection): boolean {
  const definitionIndex = heading && heading.level > 1 ? body.findIndex(isDefinitionLine) : -1
  const definitionLine = body[definitionIndex]
  if (!heading || !definitionLine || NUMBERING_PREFIX.test(heading.title) || /\]\(|《|<a |\{#/.test(heading.title))
    return false
  if (
    definitionIndex > 0 &&
    body
      .slice(0, definitionIndex)
      .some((line) => BOLD_NAME_LINE.test(line.text) && !isKnownField(getMatchedFieldId(matchFieldLine(line))))
  )
    return false
  // Team formats also use bold keys, but with other text between them.
  const [prefix = '', , bullet] = matchFieldLine(definitionLine) ?? []
  return !prefix.includes('**') || (bullet !== undefined && body.filter(isUnindentedText).every(isFieldLine))
}

function isFieldLine(line: MarkdownFileLine): boolean {
  const match = matchFieldLine(line)
  return match !== null && (match[2] !== undefined || isKnownField(getMatchedFieldId(match)))
}

/** Returns whether a section contains only fields, including a native one, and so is a term without a definition. */
export function isTermWithoutDefinition({ body }: GlossarySection): boolean {
  const lines = body.filter(isUnindentedText)
  const isNativeFieldId = (id: string): boolean =>
    isKnownField(id) || (id.length > 4 && findIntendedKey(id, CORE_FIELD_IDS) !== undefined)
  return (
    lines.every((line) => isFieldLine(line) && !line.text.includes('**')) &&
    lines.some((line) => isNativeFieldId(getMatchedFieldId(matchFieldLine(line))))
  )
}

export function readNativeTerm(
  { title, marks, number: lineNumber, start, end }: GlossaryHeading,
  body: MarkdownFileLine[],
  context: GlossaryParseContext,
): ParsedTerm {
  const { limitCounter } = context
  const aliasMatch = ALIASES_IN_BRACKETS.exec(title)
  if (aliasMatch) limitCounter.countMatches('aliases', `${title},`)
  const headingAliases = aliasMatch
    ? splitAliases(
        title
          .slice(aliasMatch.index + aliasMatch[0].length)
          .replace(/^([^()（）]*(?:[(（][^()（）]*[)）][^()（）]*){0,1000})[)）].*/, '$1'),
      )
    : []
  const name = stripNameDelimiters(title.slice(0, aliasMatch?.index))
    .replace(/[:：]$/, '')
    .replace(/\s+/g, ' ')
  const rawFields = readNativeFields(body, context)
  const heading = { start, end, marks, aliases: headingAliases }
  return createParsedTerm(
    { name, line: lineNumber, start, end: (rawFields.at(-1) ?? heading).end, heading, rawFields },
    context,
  )
}
