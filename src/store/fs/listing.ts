import type { Dirent } from 'node:fs'
import { join } from 'node:path'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { type Pausable, runSynchronously } from '../pausable.ts'
import { findConflictCopies } from './conflict-copies.ts'
import { statIfExists } from './files.ts'
import { StatCache } from './stat-cache.ts'
import { walkDirectories } from './walk.ts'

const MAX_ENTRIES = 10_000
/** The subdirectories of a Steno directory that contain no snippets. */
const RESERVED_DIRECTORIES = /^(?:glossary|state)$/i
const IGNORED_DIRECTORIES = /^(?:\.|node_modules$)/

/** Whether symlinks to directories are followed. A project's are not, because they can point anywhere. */
export type RecursionMode = 'follow-symlinks' | 'skip-symlinks'

/** Selects the files of a directory listing. */
export interface FileSelector {
  /** The cache key of `accepts` and `selectEntries`. It must be unique for each pair of them. */
  id: string
  accepts(name: string): boolean
  /** Returns the `entries` of `directory` that are listed. The default is all of them. */
  selectEntries?: (directory: string, entries: Dirent[], isRoot: boolean) => Dirent[]
  /** If set, Markdown files in subdirectories are listed too. */
  recursionMode?: RecursionMode | undefined
  /** No subdirectory name is reserved, and `accepts` alone selects the files in subdirectories. */
  listsWholeTree?: true
}

interface DirectoryListing {
  /** Highest priority first. */
  files: string[]
  /** The files that the selector rejected, except hidden ones. */
  otherFiles: string[]
  diagnostics: Diagnostic[]
}

const listingCache = new StatCache<DirectoryListing>(500)

/**
 * Lists `rootDirectory`. The result is cached until a directory's stats change, as when a file is added, renamed or
 * removed.
 */
export function listDirectory(rootDirectory: string, selector: FileSelector): DirectoryListing {
  const key = `${selector.id}\0${selector.recursionMode}\0${rootDirectory}`
  return runSynchronously(listingCache.getOrCompute(key, () => readListing(rootDirectory, selector)))
}

function* readListing(
  rootDirectory: string,
  selector: FileSelector,
): Pausable<{ value: DirectoryListing; visitedPaths: string[] }> {
  const listing: DirectoryListing = { files: [], otherFiles: [], diagnostics: [] }
  const visitedPaths: string[] = []
  let entryCount = 0
  for (const { directory, readEntries, enqueue } of walkDirectories(rootDirectory)) {
    yield
    visitedPaths.push(directory)
    const isRoot = directory === rootDirectory
    const hasReservedNames = isRoot && !selector.listsWholeTree
    const acceptsAnyExtension = isRoot || selector.listsWholeTree === true
    try {
      const entries = selector.selectEntries?.(directory, readEntries(), isRoot) ?? readEntries()
      if (!isRoot && (entryCount += entries.length) > MAX_ENTRIES) {
        listing.diagnostics.push({
          severity: 'error',
          file: directory,
          message: createMessage('use.too-many', { max: MAX_ENTRIES }),
        })
        break
      }
      const names: string[] = []
      for (const entry of entries.toSorted((a, b) => compareLoadOrder(a.name, b.name))) {
        const path = join(directory, entry.name)
        const isLink = selector.recursionMode === 'follow-symlinks' && entry.isSymbolicLink()
        // A directory with a library's file name is listed as a file, so that reading it reports a diagnostic.
        const canDescend = selector.recursionMode && !selector.accepts(entry.name)
        if (!canDescend || !(isLink ? statIfExists(path) : entry)?.isDirectory()) names.push(entry.name)
        else if (!IGNORED_DIRECTORIES.test(entry.name) && !(hasReservedNames && RESERVED_DIRECTORIES.test(entry.name)))
          enqueue(entry)
      }
      addFilesToListing(
        listing,
        directory,
        names,
        (name) => selector.accepts(name) && (acceptsAnyExtension || isMarkdownFile(name)),
      )
    } catch (error) {
      if (isRoot || !(error instanceof FileError)) throw error
      listing.diagnostics.push(error.diagnostic)
    }
  }
  return { value: listing, visitedPaths }
}

/** Sorts `core.yaml` first, and the other files by name. */
function compareLoadOrder(a: string, b: string): number {
  const getSortKey = (name: string): string => `${/^core\.ya?ml$/i.test(name) ? 0 : 1}${name.toLowerCase()}\0${name}`
  return getSortKey(a) < getSortKey(b) ? -1 : 1
}

/** Adds the files of `directory` to a listing. Conflict copies sort after all originals. */
function addFilesToListing(
  { files, otherFiles, diagnostics }: DirectoryListing,
  directory: string,
  allNames: string[],
  accepts: FileSelector['accepts'],
): void {
  const names = allNames.filter(accepts)
  const copies = findConflictCopies(names)
  const loadedNames = names.filter((name) => !copies.has(name))
  for (const [name, { original, isCertain }] of copies) {
    // A copy of the general glossary would load as a task glossary, which has priority regardless of the file order.
    const wouldOverrideOriginal = /^general\.md$/i.test(original)
    if (!wouldOverrideOriginal) loadedNames.push(name)
    diagnostics.push({
      severity: isCertain || wouldOverrideOriginal ? 'warning' : 'note',
      file: join(directory, name),
      message: createMessage(wouldOverrideOriginal ? 'file.copy-not-loaded' : 'file.copy', { original }),
    })
  }
  for (const name of allNames) {
    const intendedName = name.replace(/\.txt$/i, '')
    if (intendedName !== name && accepts(intendedName) && !names.includes(intendedName))
      diagnostics.push({
        severity: 'warning',
        file: join(directory, name),
        message: createMessage('file.txt-ending', { meant: intendedName }),
      })
  }
  for (const name of loadedNames) files.push(join(directory, name))
  for (const name of allNames) if (!accepts(name) && !name.startsWith('.')) otherFiles.push(join(directory, name))
}
