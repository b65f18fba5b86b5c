import { join, resolve } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { normalizeTag } from '../../core/tags.ts'
import { findEntryIncludingSkipped, appendSnippets } from '../../formats/libraries/edit.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import { StenoError } from '../../i18n/error.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { expandTilde, getPersonalDirectory } from '../../store/fs/paths.ts'
import { readPackagedText } from '../../store/package.ts'
import { applyChange } from '../history/change.ts'
import type { Operation } from '../operation.ts'
import { findLoadingSource } from '../target.ts'
import { LibraryEditBuilder } from './library-edits.ts'
import { loadStarters, renewStarters } from './starters.ts'

/** Returns the starters that `library` lacks, without any name that it or `personalEntries` already define. */
function listMissingStarters(
  library: Library,
  personalEntries: readonly SnippetEntry[],
  language: Language,
): SnippetEntry[] {
  const existingEntries = [...library.entries, ...personalEntries]
  const existingNames = new Set(existingEntries.flatMap(({ tag, aliases }) => [tag, ...aliases].map(normalizeTag)))
  const isAvailable = (name: string): boolean =>
    !existingNames.has(normalizeTag(name)) && !findEntryIncludingSkipped(library, name)
  return loadStarters(language)
    .filter(({ tag }) => isAvailable(tag))
    .map((entry) => ({ ...entry, aliases: entry.aliases.filter(isAvailable) }))
}

/** Writes the starter snippets and an empty glossary, and updates outdated starters. Preserves user content. */
export const initializeLibrary: Operation<{ dir?: string; lang?: Language }, InitializeResult> = {
  input: z.object({ dir: z.string(), lang: z.union(['en', 'zh'] as const) }),
  async run(workspace, { dir, lang }, context) {
    const { cwd, home } = workspace.paths
    const directory = dir ? resolve(cwd, expandTilde(dir)) : getPersonalDirectory(home)
    const libraryPath = join(directory, 'core.yaml')
    const language = lang ?? context.language
    const starters = [
      { file: libraryPath, kind: 'library', starter: `${language}.yaml` },
      { file: join(directory, 'glossary', 'general.md'), kind: 'glossary', starter: `general.${language}.md` },
    ] as const
    const creationEdits = starters
      .filter(({ file }) => !statIfExists(file))
      .map(({ file, kind, starter }) => ({
        file,
        kind,
        edit: (text?: string) => text ?? readPackagedText('libs', starter),
      }))
    const personalEntries =
      directory === getPersonalDirectory(home)
        ? workspace.catalog.entries.filter(({ library }) => !library.provenance.isThirdParty)
        : []
    const edits = new LibraryEditBuilder(workspace)
    const renewedTags = new Map<string, string[]>()
    const starterFiles = personalEntries.filter(({ isStarter }) => isStarter).map((entry) => entry.library.file)
    const existingFiles = statIfExists(libraryPath) ? [libraryPath] : []
    renewStarters(edits, new Set([...existingFiles, ...starterFiles]), renewedTags)
    const extendedFiles = new Set<string>()
    for (const file of existingFiles) {
      edits.add(file, (library, parseText) => {
        const missingEntries = listMissingStarters(library, personalEntries, language)
        if (missingEntries.length === 0) return library.source
        extendedFiles.add(file)
        return appendSnippets(library, missingEntries, parseText)
      })
    }
    const { after: updatedWorkspace } = await applyChange(workspace, context, {
      summary: createMessage('did.init'),
      edits: [...edits.toFileEdits(), ...creationEdits],
    })

    const files = [...extendedFiles, ...creationEdits.map(({ file }) => file)]
    const alreadyExistsMessage = createMessage('init.exists', { file: libraryPath })
    if (files.length + renewedTags.size === 0) throw new StenoError('refused', alreadyExistsMessage)
    const isLoaded = findLoadingSource(updatedWorkspace, libraryPath, updatedWorkspace.sources) !== undefined
    const warnings = [
      ...(files.includes(libraryPath) || renewedTags.has(libraryPath) ? [] : [alreadyExistsMessage]),
      ...(isLoaded ? [] : [createMessage('init.not-loaded', { file: libraryPath })]),
    ]
    return {
      files,
      renewed: Array.from(renewedTags, ([file, tags]) => ({ file, tags })),
      language,
      loaded: isLoaded,
      warnings,
    }
  },
}

export interface InitializeResult {
  /** The files that were created or received missing starters. */
  files: string[]
  /** The outdated starters that were updated to the current text. */
  renewed: { file: string; tags: string[] }[]
  language: Language
  /** Whether a source loads the target directory. */
  loaded: boolean
  warnings: LocalizedMessage[]
}
