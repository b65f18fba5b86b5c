import z from '@deepseek-ai/schemastery'
import { splitBilingualName } from '../../core/glossaries/names.ts'
import { createExactSpelling } from '../../core/glossaries/spellings.ts'
import {
  toFieldId,
  getTermField,
  isUpperCase,
  isKnownField,
  type Term,
  toTermKey,
} from '../../core/glossaries/terms.ts'
import { matchesOnlyAsSubstring } from '../../core/glossaries/workspace-match.ts'
import { computeEditDistance } from '../../core/typos.ts'
import type { Glossary } from '../../formats/glossaries/glossary.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { redactFileContent } from '../../i18n/parameter-roles.ts'
import { isBoundToDirectory, type Vocabulary } from '../../store/glossaries/glossaries.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { getVocabulary } from './vocabulary.ts'

const CONFLICT_CODES = { name: 'glossary.name-clash', alias: 'glossary.alias-clash' } as const

interface LocatedTerm {
  term: Term
  file: string
}

const formatLocation = ({ term, file }: LocatedTerm): string => `${file}:${term.line}`
const getMeaningKey = (term: Term): string =>
  toTermKey(`${getTermField(term, 'definition') ?? ''}\n${getTermField(term, 'refers to') ?? ''}`).toLowerCase()

/** Reports name conflicts among the glossaries of a vocabulary, if either term satisfies `isRelevant`. */
export function lintGlossaries({ groups }: Vocabulary, isRelevant: (term: Term) => boolean = () => true): Diagnostic[] {
  const diagnostics: Diagnostic[] = []
  const addDiagnostic = (
    severity: Diagnostic['severity'],
    located: LocatedTerm,
    other: LocatedTerm,
    reason: LocalizedMessage,
  ): void => {
    if (isRelevant(located.term) || isRelevant(other.term))
      diagnostics.push({ severity, file: located.file, line: located.term.line, message: reason })
  }
  const termsByKey = new Map<string, LocatedTerm>()
  for (const located of groups.flatMap(({ terms, glossary: { file } }) => terms.map((term) => ({ term, file })))) {
    const higherPriority = termsByKey.get(toTermKey(located.term.name))
    if (!higherPriority) termsByKey.set(toTermKey(located.term.name), located)
    else if (getMeaningKey(higherPriority.term) === getMeaningKey(located.term)) {
      addDiagnostic(
        'note',
        located,
        higherPriority,
        createMessage('glossary.same-meaning', { name: located.term.name, at: formatLocation(higherPriority) }),
      )
    } else
      addDiagnostic(
        'warning',
        located,
        higherPriority,
        createMessage('glossary.other-meaning', { name: located.term.name, at: formatLocation(higherPriority) }),
      )
  }

  const termsBySpelling = new Map<string, LocatedTerm>()
  const registerName = (name: string, located: LocatedTerm, nameKind: 'name' | 'alias'): void => {
    const spellingKey = toTermKey(createExactSpelling(name.replace(/ ?[(（].*[)）]$/, '') || name).text)
    const other = termsBySpelling.get(spellingKey)
    if (!other) termsBySpelling.set(spellingKey, located)
    else if (other !== located)
      addDiagnostic(
        'warning',
        located,
        other,
        createMessage(CONFLICT_CODES[nameKind], { name, other: other.term.name, at: formatLocation(other) }),
      )
  }
  for (const located of termsByKey.values()) registerName(located.term.name, located, 'name')
  // Two names have edit distance 1 only if deleting at most one character from each makes them equal.
  const termsByVariant = new Map<string, LocatedTerm>()
  for (const [key, located] of termsByKey) {
    for (const alias of located.term.aliases) registerName(alias, located, 'alias')
    // Abbreviations such as SLA and SLO are often one letter apart.
    const variants =
      key.length < 3 || isUpperCase(key)
        ? []
        : [key, ...Array.from(key, (_, index) => key.slice(0, index) + key.slice(index + 1))]
    const similar = variants
      .map((variant) => termsByVariant.get(variant))
      .find((other) => other && computeEditDistance(key, toTermKey(other.term.name), 1) === 1)
    if (similar)
      addDiagnostic(
        'note',
        located,
        similar,
        createMessage('glossary.near-name', {
          name: located.term.name,
          other: similar.term.name,
          at: formatLocation(similar),
        }),
      )
    for (const variant of variants) termsByVariant.set(variant, located)
  }
  return diagnostics
}

/**
 * Reports bilingual names, such as `Batch 批次`, that are not split into aliases. Splitting can change as a file grows.
 */
export function lintUnsplitNames({ terms, file }: Glossary): Diagnostic[] {
  const unsplitTerms = terms.filter(({ shape, name, aliases }) => {
    const nameParts = shape ? splitBilingualName(name) : []
    return nameParts.length > 0 && !nameParts.some((part) => aliases.includes(part))
  })
  const [first, second] = unsplitTerms
  if (!first || !second) return []
  const note = createMessage('glossary.whole-names', { name: first.name, count: unsplitTerms.length })
  return [{ severity: 'note', file, line: first.line, message: note }]
}

/** Returns the glossary diagnostics that `check` reports in addition to the load diagnostics. */
export function lintWorkspaceGlossaries(workspace: Workspace): Diagnostic[] {
  const { cwd } = workspace.paths
  const partialBindingWarnings = workspace.glossaries.all.flatMap((glossary) =>
    glossary.workspaces
      .filter(({ value }) => !isBoundToDirectory(glossary, cwd) && matchesOnlyAsSubstring(value, cwd))
      .map(({ value, line }): Diagnostic => ({
        severity: 'warning',
        file: glossary.file,
        line,
        message: createMessage('glossary.partial-workspace', { value, cwd }),
      })),
  )
  const usedFieldIds = new Set(
    workspace.glossaries.all.flatMap(({ terms }) => terms.flatMap(({ fields }) => fields.map(({ id }) => id))),
  )
  const unusedFieldWarnings = workspace.config.glossary.fields
    .filter((key) => !isKnownField(toFieldId(key)) && !usedFieldIds.has(toFieldId(key)))
    .map((key): Diagnostic => ({
      severity: 'warning',
      file: 'config',
      message: createMessage('glossary.unused-field', { key }),
    }))
  return [
    ...unusedFieldWarnings,
    ...partialBindingWarnings,
    ...workspace.glossaries.all.flatMap(lintUnsplitNames),
    ...lintGlossaries(getVocabulary(workspace)),
  ]
}

/** Returns every glossary diagnostic. For the model, file content is redacted from the parse diagnostics. */
export const checkGlossaries: Operation<object, Diagnostic[]> = {
  input: z.object({}),
  run(workspace, _, { isModel }) {
    const { diagnostics } = workspace.glossaries
    return [...(isModel ? diagnostics.map(redactFileContent) : diagnostics), ...lintWorkspaceGlossaries(workspace)]
  },
}
