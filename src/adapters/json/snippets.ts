import type { SnippetVar } from '../../core/snippets/vars.ts'
import type { ListedSnippet } from '../../operations/snippets/list.ts'
import type { removeSnippet } from '../../operations/snippets/remove.ts'
import type { SaveSnippetResult } from '../../operations/snippets/save.ts'
import type { SearchResult } from '../../operations/snippets/search.ts'
import { type MessageText, type OperationResult, pickKeys } from './mapping.ts'

interface VarJson {
  name: string
  run: string | undefined
  file: string | undefined
  skill: string | undefined
  diff: 'staged' | 'worktree' | 'branch' | undefined
  choices: { label: string; text: string | undefined }[] | undefined
  base: string | undefined
  exclude: readonly string[] | undefined
  timeout: number | undefined
  default: string | undefined
  optional: boolean | undefined
  trailing: 'whole' | 'word' | undefined
  description: string | undefined
}

const toVarJson = (variable: SnippetVar): VarJson => ({
  ...pickKeys(variable, 'name', 'run', 'file', 'skill', 'diff', 'base', 'exclude'),
  choices: variable.choices?.map((choice) => pickKeys(choice, 'label', 'text')),
  ...pickKeys(variable, 'default', 'optional', 'trailing', 'timeout', 'description'),
})

interface SnippetJson {
  tag: string
  aliases: string[]
  description: string
  body: string
  prepend: string | undefined
  append: string | undefined
  vars: VarJson[] | undefined
  shadowed: string[] | undefined
}

const toSnippetJson = (snippet: SearchResult['entry']): SnippetJson => ({
  ...pickKeys(snippet, 'tag', 'aliases', 'description', 'body', 'prepend', 'append'),
  vars: snippet.vars?.map(toVarJson),
  shadowed: snippet.shadowed,
})

export interface ListedSnippetJson extends SnippetJson {
  library: string
}

export const toListedSnippetJson = (snippet: ListedSnippet): ListedSnippetJson => ({
  library: snippet.library,
  ...toSnippetJson(snippet),
})

export interface SearchResultJson {
  entry: SnippetJson
  library: string
  score: number
}

export const toSearchResultJson = (result: SearchResult): SearchResultJson => ({
  entry: toSnippetJson(result.entry),
  ...pickKeys(result, 'library', 'score'),
})

export interface SavedSnippetJson {
  file: string
  library: string
  tag: string
  action: 'created' | 'updated' | 'unchanged'
  placeholders: string[]
  warnings: MessageText[]
}

export const toSavedSnippetJson = (result: SaveSnippetResult): SavedSnippetJson =>
  pickKeys(result, 'file', 'library', 'tag', 'action', 'placeholders', 'warnings')

export interface SaveToolJson {
  library: string
  tag: string
  action: 'created' | 'updated' | 'unchanged'
  warnings: MessageText[]
  placeholders: string[] | undefined
}

export const toSaveToolJson = (result: SaveSnippetResult): SaveToolJson => ({
  ...pickKeys(result, 'library', 'tag', 'action', 'warnings'),
  placeholders: result.placeholders.length > 0 ? result.placeholders : undefined,
})

export interface RemovedSnippetJson {
  removed: boolean
  message: MessageText
  warnings: MessageText[]
}

export const toRemovedSnippetJson = (result: OperationResult<typeof removeSnippet>): RemovedSnippetJson =>
  pickKeys(result, 'removed', 'message', 'warnings')
