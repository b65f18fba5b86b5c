import z from '@deepseek-ai/schemastery'
import { renderTerm } from '../../core/glossaries/injection-message.ts'
import { type Term, toTermKey } from '../../core/glossaries/terms.ts'
import { normalizeTag } from '../../core/tags.ts'
import { toSingleLine } from '../../core/text.ts'
import { findSimilarWords } from '../../core/typos.ts'
import type { LoadedGlossary, Vocabulary } from '../../store/glossaries/glossaries.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { getVocabulary, isTermMuted } from './vocabulary.ts'

export interface ListedTerm extends Term {
  muted: boolean
  glossary: string
  layer: LoadedGlossary['layer']
  file: string
}

function toListedTerm(workspace: Workspace, term: Term, { id, layer, file }: LoadedGlossary): ListedTerm {
  const { name, aliases, fields, active, line } = term
  return {
    name,
    aliases: [...aliases],
    fields: fields.map((field) => ({ ...field })),
    active,
    muted: isTermMuted(workspace, term),
    glossary: id,
    layer,
    file,
    line,
  }
}

export const listTerms: Operation<object, ListedTerm[]> = {
  input: z.object({}),
  run: (workspace, _, { session }) =>
    Array.from(getVocabulary(workspace, session).terms, ([term, glossary]) => toListedTerm(workspace, term, glossary)),
}

/** Finds the term for `name`. Exact spellings take priority over normalized ones, then names over aliases. */
export function findTermByName(vocabulary: Vocabulary, name: string): Term | undefined {
  const terms = [...vocabulary.terms.keys()]
  for (const toKey of [toTermKey, (text: string) => normalizeTag(text).replace(/[\s_-]/g, '')]) {
    const key = toKey(name.trim())
    const match =
      terms.find((term) => toKey(term.name) === key) ??
      terms.find((term) => term.aliases.some((alias) => toKey(alias) === key))
    if (match) return match
  }
  return undefined
}

export function findSimilarTermNames(vocabulary: Vocabulary, name: string): string[] {
  const query = normalizeTag(name.trim())
  const termNamesByKey = new Map(
    [...vocabulary.terms.keys()].flatMap((term) =>
      [term.name, ...term.aliases].map((spelling) => [normalizeTag(spelling), term.name]),
    ),
  )
  const overlappingKeys = [...termNamesByKey.keys()].filter(
    (key) => key.includes(query) || (key.length > 1 && query.includes(key)),
  )
  return [
    ...new Set(
      [...findSimilarWords(query, termNamesByKey.keys()), ...overlappingKeys].flatMap(
        (key) => termNamesByKey.get(key) ?? [],
      ),
    ),
  ].slice(0, 5)
}

/** Formats `term` with all its fields and its file location, for the user or the model. */
export function formatTermDetails(term: ListedTerm): string {
  return `${renderTerm(term, [...new Set(term.fields.map(({ id }) => id))])}\n${toSingleLine(`(${term.file}:${term.line})`)}`
}

export const showTerm: Operation<{ name: string }, { name: string; term: ListedTerm | null; near: string[] }> = {
  input: z.object({ name: z.string().max(500).required() }),
  run(workspace, { name }, { session }) {
    const vocabulary = getVocabulary(workspace, session)
    const term = findTermByName(vocabulary, name)
    const glossary = term && vocabulary.terms.get(term)
    return glossary
      ? { name, term: toListedTerm(workspace, term, glossary), near: [] }
      : { name, term: null, near: findSimilarTermNames(vocabulary, name) }
  },
}
