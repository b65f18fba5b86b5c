import type { TermMuteResult } from '../../operations/glossaries/mute.ts'
import type { ListedTerm, showTerm } from '../../operations/glossaries/terms.ts'
import type { removeTerm, saveTerm } from '../../operations/glossaries/write.ts'
import { type DiagnosticJson, type MessageText, type OperationResult, pickKeys } from './mapping.ts'

export interface TermJson {
  name: string
  aliases: string[]
  fields: { id: string; key: string; value: string }[]
  active: boolean
  muted: boolean
  glossary: string
  layer: 'project' | 'task' | 'general'
  file: string
  line: number
}

export const toTermJson = (term: ListedTerm): TermJson => ({
  ...pickKeys(term, 'name', 'aliases'),
  fields: term.fields.map((field) => pickKeys(field, 'id', 'key', 'value')),
  ...pickKeys(term, 'active', 'muted', 'glossary', 'layer', 'file', 'line'),
})

export interface TermLookupJson {
  name: string
  term: TermJson | null
  near: string[]
}

export const toTermLookupJson = (result: OperationResult<typeof showTerm>): TermLookupJson => ({
  name: result.name,
  term: result.term && toTermJson(result.term),
  near: result.near,
})

export interface SavedTermJson {
  name: string
  file: string
  action: 'created' | 'updated' | 'unchanged'
  warnings: MessageText[]
}

export const toSavedTermJson = (result: OperationResult<typeof saveTerm>): SavedTermJson =>
  pickKeys(result, 'name', 'file', 'action', 'warnings')

export interface RemovedTermJson {
  name: string
  file: string
  warnings: MessageText[]
}

export const toRemovedTermJson = (result: OperationResult<typeof removeTerm>): RemovedTermJson =>
  pickKeys(result, 'name', 'file', 'warnings')

export interface TermMuteJson {
  name: string
  muted: boolean
  changed: boolean
}

export const toTermMuteJson = (result: TermMuteResult): TermMuteJson => pickKeys(result, 'name', 'muted', 'changed')

/** The model reads `text`. The other keys depend on the action. */
export type GlossaryToolJson = { text: string } & (
  | { term: TermJson | null; near: string[] }
  | { names: string[] }
  | SavedTermJson
  | { problems: DiagnosticJson[] }
  | { muted: boolean }
)
