import z from '@deepseek-ai/schemastery'
import { normalizeTag } from '../../core/tags.ts'
import { truncateText, toSingleLine } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { computeFileId, MAX_RPC_DIAGNOSTICS, PAGE_SIZE } from '../files/file-editor.ts'
import type { Operation } from '../operation.ts'
import { getSearchIndex } from './indexes.ts'
import { mapFilesToLibraryRows, type LibraryRow } from './library-rows.ts'

export interface SnippetRow {
  library: string
  /** The id of the file that defines the snippet. */
  file: string
  tag: string
  aliases: string[]
  summary: string
  /** The location of the snippet that shadows one of its names. */
  shadowedBy: { file: string; line: number } | null
  hasDiagnostics: boolean
}

export interface SnippetPage {
  libraries: LibraryRow[]
  rows: SnippetRow[]
  hasMore: boolean
  diagnostics: Diagnostic[]
}

/** Returns one page of snippets. With an empty `query`, it reads the text of only that page's snippets. */
export const listSnippetPage: Operation<{ query: string; library?: string; page: number }, SnippetPage> = {
  input: z.object({ query: z.string().max(200).default(''), library: z.string(), page: z.natural().default(0) }),
  readsSnippets: true,
  run(workspace, { query, library, page }) {
    const { catalog } = workspace
    const rowsByFile = mapFilesToLibraryRows(workspace)
    const libraries = [...new Set(rowsByFile.values())]
    const selectedLibrary = libraries.find(({ id }) => id === library)
    const isFileSelected = (file: string): boolean =>
      selectedLibrary === undefined || rowsByFile.get(file) === selectedLibrary
    const isEntrySelected = (entry: CatalogEntry): boolean => isFileSelected(entry.library.file)
    const endIndex = (page + 1) * PAGE_SIZE
    let matches: CatalogEntry[] = []
    if (query.trim() === '') {
      for (const entry of catalog.entries) if (isEntrySelected(entry) && matches.push(entry) > endIndex) break
    } else {
      // A fully shadowed snippet is not in the search index, but must be listed so that it can be renamed.
      const fullyShadowedMatches = catalog.fullyShadowedEntries.filter(
        (entry) => isEntrySelected(entry) && normalizeTag(entry.tag).includes(normalizeTag(query.trim())),
      )
      const hits = getSearchIndex(catalog).search(query, endIndex + 1, isEntrySelected)
      matches = [...new Set([...hits.map(({ item }) => item), ...fullyShadowedMatches])]
    }
    // If no snippet was loaded, the cause may be in the settings or in a library that is not selected.
    const loadErrors =
      catalog.entries.length === 0 ? workspace.loadedDiagnostics.filter(({ severity }) => severity === 'error') : []
    const libraryDiagnostics = catalog.diagnostics.filter(
      ({ severity, file }) => severity !== 'note' && isFileSelected(file),
    )
    const diagnostics = [...new Set([...loadErrors, ...libraryDiagnostics])].slice(0, MAX_RPC_DIAGNOSTICS)
    const rows = matches
      .slice(endIndex - PAGE_SIZE, endIndex)
      .map(
        ({
          library: { file, entries },
          tag,
          aliases,
          description,
          body,
          prepend,
          append,
          shadowed: [shadowedName],
          line,
        }): SnippetRow => {
          const belongsToEntry = (diagnostic: Diagnostic): boolean =>
            diagnostic.file === file && entries.findLast((entry) => entry.line <= (diagnostic.line ?? 0))?.line === line
          return {
            library: rowsByFile.get(file)?.id ?? '',
            file: computeFileId(file),
            tag,
            aliases: aliases.slice(0, 5),
            summary: toSingleLine(truncateText(description || body || prepend || append, 120)),
            shadowedBy: shadowedName
              ? { file: shadowedName.shadowingEntry.library.file, line: shadowedName.shadowingEntry.line }
              : null,
            hasDiagnostics: diagnostics.some(
              (diagnostic) => diagnostic.severity === 'warning' && belongsToEntry(diagnostic),
            ),
          }
        },
      )
    return { libraries, rows, hasMore: matches.length > endIndex, diagnostics }
  },
}
