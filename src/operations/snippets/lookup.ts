import { stripTagPrefix, normalizeTag } from '../../core/tags.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import type { Workspace } from '../workspace.ts'
import { findSimilarTags, getSearchIndex } from './indexes.ts'

export function describeMissingTag({ catalog }: Workspace, input: string): LocalizedMessage {
  const tag = stripTagPrefix(input)
  const searchResults = getSearchIndex(catalog)
    .search(tag.slice(0, 100), 3)
    .filter(({ reason }) => reason !== 'body')
  const similarTags = [
    ...new Set([...findSimilarTags(catalog, tag), ...searchResults.map(({ name }) => normalizeTag(name))]),
  ].slice(0, 3)
  return createMessage('snippet.not-found', { tag, near: similarTags })
}

export function createMissingLibraryError({ catalog }: Workspace, name: string): StenoError {
  const names = [...new Set(catalog.libraries.map((library) => library.name))].slice(0, 20)
  return new StenoError('not-found', createMessage('target.no-library', { name, names }))
}

export function findEntryInFile({ catalog }: Workspace, file: string, tag: string): CatalogEntry | undefined {
  const name = normalizeTag(tag)
  return catalog.entries.find((entry) => entry.library.file === file && normalizeTag(entry.tag) === name)
}

export const formatEntryLocation = ({ library, line }: CatalogEntry): string => `${library.file}:${line}`
