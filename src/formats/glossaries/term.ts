import { parseTermNames } from '../../core/glossaries/names.ts'
import {
  TERM_FIELD_KEYS,
  getTermField,
  isKnownField,
  splitAliases,
  TERM_STATUSES,
  parseTermStatus,
  type Term,
  type TermField,
  toTermKey,
} from '../../core/glossaries/terms.ts'
import { normalizeTag } from '../../core/tags.ts'
import { findIntendedKey } from '../../core/typos.ts'
import { createMessage } from '../../i18n/message.ts'
import { MAX_TERM_NAME_LENGTH, type GlossaryParseContext, type ParsedTerm } from './glossary.ts'

export const CORE_FIELD_IDS = Object.keys(TERM_FIELD_KEYS).filter((id) => id !== 'note' && id !== 'avoid')

export const hasDefinition = (term: Term): boolean =>
  Boolean(getTermField(term, 'definition') || getTermField(term, 'refers to'))

export function parseNameVariants(rawName: string): string[] {
  if (rawName.length > MAX_TERM_NAME_LENGTH) return []
  const { name, aliases } = parseTermNames(rawName)
  return [name, ...aliases].filter((termName) => termName !== '')
}

/** Adds `names` as aliases that are implied by the term's layout rather than listed in a field. */
export function addImplicitAliases(term: ParsedTerm, names: readonly string[]): void {
  term.heading.aliases = [...new Set([...names, ...term.heading.aliases])]
  term.aliases = [...new Set([...term.heading.aliases, ...term.aliases])]
}

/** Derives the aliases, fields and active state of a term from its `rawFields`, for any layout. */
export function createParsedTerm(
  { name, line, start, end, heading, rawFields, shape }: Omit<ParsedTerm, 'aliases' | 'fields' | 'active'>,
  { report, limitCounter }: GlossaryParseContext,
): ParsedTerm {
  const aliases = [...heading.aliases]
  const fields: TermField[] = []
  let isActive = true
  const seenIds = new Set<string>()
  for (const { id, key, value, line: fieldLine } of rawFields) {
    if (id === 'aliases') {
      limitCounter.countMatches('aliases', `${value},`)
      for (const alias of splitAliases(value)) aliases.push(...(shape ? parseNameVariants(alias) : [alias]))
      continue
    }
    if (seenIds.has(id) && isKnownField(id) && !shape)
      report('warning', fieldLine, createMessage('glossary.repeated-field', { key, name }))
    seenIds.add(id)
    fields.push({ id, key, value })
    const suggestedKey = isKnownField(id) || id.length < 5 || shape ? undefined : findIntendedKey(id, CORE_FIELD_IDS)
    if (suggestedKey)
      report('warning', fieldLine, createMessage('glossary.misspelt-field', { key, intended: suggestedKey }))
    else if (id === 'status' && value !== '') {
      const status = parseTermStatus(value)
      if (status === 'retired') isActive = false
      if (!status && !shape)
        report(
          'warning',
          fieldLine,
          createMessage('glossary.unknown-status', { value, name, statuses: Object.entries(TERM_STATUSES).flat() }),
        )
    } else if (id === 'inject' && value !== '') {
      if (/^(?:no?\b|false|off|never|否|不)/.test(normalizeTag(value))) isActive = false
      else if (!/^(?:y(?:es)?\b|true|on|是)/.test(normalizeTag(value)))
        report('warning', fieldLine, createMessage('glossary.not-yes-or-no', { value }))
    }
  }
  return {
    name,
    aliases:
      aliases.length === 0
        ? aliases
        : [...new Set(aliases)].filter(
            (alias) => toTermKey(alias) !== toTermKey(name) && alias.length <= MAX_TERM_NAME_LENGTH,
          ),
    fields,
    active: isActive,
    line,
    start,
    end,
    heading,
    rawFields,
    shape,
    isProse: shape !== undefined,
  }
}
