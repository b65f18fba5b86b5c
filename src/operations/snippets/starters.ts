import { memoizeByIdentity } from '../../core/memoize.ts'
import { upsertSnippet } from '../../formats/libraries/edit.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { parseLibrary } from '../../formats/libraries/parse.ts'
import { StenoError } from '../../i18n/error.ts'
import { type Language, createMessage } from '../../i18n/message.ts'
import { getErrorCode } from '../../store/fs/files.ts'
import type { Catalog } from '../../store/libraries/catalog.ts'
import { isOutdatedStarter, isUneditedStarter, computeStarterFingerprint } from '../../store/libraries/starters.ts'
import { readPackagedText } from '../../store/package.ts'
import { applyChange } from '../history/change.ts'
import { createUserContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { LibraryEditBuilder } from './library-edits.ts'

export const loadStarters = (language: Language): SnippetEntry[] =>
  parseLibrary(readPackagedText('libs', `${language}.yaml`), 'core.yaml').entries

/** Updates the unedited starters in `files` to the current text. Preserves their aliases and descriptions. */
export function renewStarters(
  edits: LibraryEditBuilder,
  files: Iterable<string>,
  renewedTags: Map<string, string[]>,
): void {
  const currentStarters = new Map([...loadStarters('en'), ...loadStarters('zh')].map((entry) => [entry.tag, entry]))
  for (const file of files) {
    edits.add(file, (library, parseText) => {
      const changes = library.entries.filter(isUneditedStarter).flatMap((existingEntry) => {
        const { tag, body, prepend, append, vars } = currentStarters.get(existingEntry.tag) ?? existingEntry
        const change = { tag, body, prepend, append, vars }
        return computeStarterFingerprint({ ...existingEntry, ...change }) === computeStarterFingerprint(existingEntry)
          ? []
          : change
      })
      if (changes.length > 0)
        renewedTags.set(
          file,
          changes.map(({ tag }) => tag),
        )
      return changes.reduce((text, change) => upsertSnippet(parseText(text), change, parseText), library.source)
    })
  }
}

/**
 * Returns the unchecked libraries with outdated starters. The caller clears the set, so a failed write is not retried
 * on every message.
 */
const getOutdatedLibraries = memoizeByIdentity(
  ({ entries }: Catalog) =>
    new Set(entries.filter((entry) => entry.isStarter && isOutdatedStarter(entry)).map(({ library }) => library.file)),
)

/**
 * Updates the unedited starters of an earlier release, once per library, so that an undo is not reverted. Returns the
 * updated workspace. The user is notified through `runtime.pendingNotices`.
 */
export async function migrateStarters(workspace: Workspace): Promise<Workspace> {
  const { runtime } = workspace
  await workspace.preloadSnippets()
  const outdatedFiles = getOutdatedLibraries(workspace.catalog)
  if (outdatedFiles.size === 0) return workspace
  const files = [...outdatedFiles].filter((file) => !runtime.starterMigrations.isMigrated(file))
  outdatedFiles.clear()
  if (files.length === 0) return workspace

  const edits = new LibraryEditBuilder(workspace)
  const renewedTags = new Map<string, string[]>()
  renewStarters(edits, files, renewedTags)
  try {
    const { after: updatedWorkspace } = await applyChange(workspace, createUserContext('en'), {
      summary: createMessage('did.renew-starters'),
      edits: edits.toFileEdits(),
    })
    for (const [file, tags] of renewedTags) runtime.pendingNotices.push(createMessage('init.renewed', { file, tags }))
    await runtime.starterMigrations.markMigrated(files)
    return updatedWorkspace
  } catch (error) {
    // Outdated starters still work, so an unwritable library or home directory must not block the message.
    if (error instanceof StenoError)
      runtime.pendingNotices.push(createMessage('init.not-renewed', { cause: error.reason }))
    else if (getErrorCode(error) === undefined) throw error
    return workspace.reopen()
  }
}
