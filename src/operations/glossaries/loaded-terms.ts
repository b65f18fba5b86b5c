import type { Term } from '../../core/glossaries/terms.ts'
import type { Glossary } from '../../formats/glossaries/glossary.ts'
import { type LocalizedMessage, createMessage, diagnosticToMessage } from '../../i18n/message.ts'

const MAX_LISTED_NAMES = 20
const MAX_SKIPPED_LINES = 5
const SKIPPED_LINE_CODES = new Set<LocalizedMessage['code']>([
  'glossary.read-as-label',
  'glossary.read-as-maintenance',
  'glossary.read-as-prose',
  'glossary.read-as-section',
])

/** Lists the names of `terms` from an external file, so that the user can detect prose headings parsed as terms. */
export function describeLoadedTerms(terms: readonly Term[]): LocalizedMessage[] {
  const names = terms.slice(0, MAX_LISTED_NAMES).map(({ name }) => name)
  return names.length === 0 ? [] : [createMessage('glossary.terms-read', { names, more: terms.length - names.length })]
}

/** Lists the lines of `glossaries` that resemble a term but were read as a label or a title. */
export function describeSkippedLines(glossaries: readonly Glossary[]): LocalizedMessage[] {
  const notes = glossaries.flatMap(({ diagnostics }) =>
    diagnostics.filter(({ message }) => SKIPPED_LINE_CODES.has(message.code)),
  )
  const count = notes.length - MAX_SKIPPED_LINES
  return [
    ...notes.slice(0, MAX_SKIPPED_LINES).map(diagnosticToMessage),
    ...(count > 0 ? [createMessage('glossary.more-skipped', { count })] : []),
  ]
}
