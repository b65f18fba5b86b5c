import z from '@deepseek-ai/schemastery'
import { BLOCK_SIDES, type Snippet } from '../../core/snippets/tokens.ts'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { StenoError } from '../../i18n/error.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import type { Operation } from '../operation.ts'
import { findLoadingSource } from '../target.ts'
import { createMissingLibraryError } from './lookup.ts'
import { resolveLibraryFiles } from './target.ts'

export interface ListedSnippet {
  library: string
  tag: string
  aliases: string[]
  description: string
  body: string
  /** `prepend`, `append` and `vars` are omitted when empty. */
  prepend?: string
  append?: string
  vars?: SnippetVar[]
  /** The names that are shadowed by earlier entries or withheld. Omitted when empty. */
  shadowed?: string[]
}

export function toListedSnippet({
  library,
  tag,
  aliases,
  description,
  body,
  prepend,
  append,
  vars,
  names,
}: CatalogEntry): ListedSnippet {
  const snippet = {
    library: library.name,
    tag,
    aliases: [...aliases],
    description,
    body,
    ...(prepend && { prepend }),
    ...(append && { append }),
    ...(vars.length > 0 && { vars: structuredClone(vars) }),
  }
  const activeNames = new Set(names)
  const shadowed = [tag, ...aliases].filter((name) => !activeNames.has(name))
  return shadowed.length > 0 ? { ...snippet, shadowed } : snippet
}

/** Formats the body of `snippet`, followed by its labelled `prepend` and `append` blocks. */
export function formatSnippetText(snippet: Snippet): string {
  const blocks = BLOCK_SIDES.flatMap((side) => (snippet[side] ? `[${side}]\n${snippet[side]}` : []))
  return [snippet.body, ...blocks].filter((text) => text !== '').join('\n\n')
}

export const listSnippets: Operation<{ library?: string }, ListedSnippet[]> = {
  input: z.object({ library: z.string().description('Library name or path') }),
  readsSnippets: true,
  run(workspace, { library }) {
    if (!library) return workspace.catalog.entries.map(toListedSnippet)
    const files = new Set(
      resolveLibraryFiles(workspace, library).map(
        (file) => findLoadingSource(workspace, file, workspace.sources)?.path,
      ),
    )
    if (!workspace.catalog.libraries.some(({ file }) => files.has(file))) {
      const diagnostic = workspace.diagnostics.find(({ file }) => files.has(file))
      throw diagnostic ? new StenoError('refused', diagnostic) : createMissingLibraryError(workspace, library)
    }
    return workspace.catalog.entries.filter((entry) => files.has(entry.library.file)).map(toListedSnippet)
  },
}
