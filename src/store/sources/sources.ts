import { basename, join, resolve, sep } from 'node:path'
import { parsePackAddress } from '../../formats/packs/address.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { statIfExists } from '../fs/files.ts'
import { listDirectory, type FileSelector, type RecursionMode } from '../fs/listing.ts'
import { expandTilde, getPersonalDirectory, getProjectStenoDirectory, resolveRealPath } from '../fs/paths.ts'
import { type ProjectFilePolicy, validateProjectDirectory } from '../fs/symlink-policy.ts'
import { isRepositoryDocument } from '../import/detect-format.ts'
import { excludeComponentEntries, findSkillEntry, SKILL_FILE_NAME } from '../skills/layout.ts'
import type { ProjectTrust } from '../state/trust.ts'
import {
  type Provenance,
  resolveNewFileProvenance,
  resolveProjectDirectoryProvenance,
  resolveUserPathProvenance,
  type WorkspacePaths,
} from './provenance.ts'
import type { ConfiguredSource, SourceConversion } from './source-types.ts'

const LIBRARIES_VARIABLE = 'DSH_STENO_LIBRARIES'

export type { WorkspacePaths }

/** A file or directory that is searched for libraries or glossaries. */
export interface Source {
  path: string
  provenance: Provenance
  /** The `use` entry that this source comes from, if any. */
  configuredSource?: ConfiguredSource | undefined
  /** The converted files, if the source has an external format. */
  conversion?: SourceConversion
  /** The reason why `files` is empty, if `path` resolves to a location that a project may not read. */
  symlinkError?: LocalizedMessage
  fileKind: FileKind
  kind: 'file' | 'folder' | 'missing'
  /** Highest priority first. */
  files: string[]
  /** The files in the directory that `fileKind` rejects. */
  otherFiles?: string[]
}

export interface FileKind extends ProjectFilePolicy, Pick<FileSelector, 'id' | 'selectEntries' | 'listsWholeTree'> {
  /** Markdown files in subdirectories are listed too. */
  isRecursive?: true | undefined
}

/** Excludes names with a leading dot, which are the lock and metadata files of editors and macOS. */
export const isLibraryFileName = (name: string): boolean => /^[^.].*\.ya?ml$/i.test(name)
const isSnippetFileName = (name: string): boolean =>
  /^[^.].*\.md$/i.test(name) && !isRepositoryDocument(`/${name}`, false)

/** The library and snippet files of a Steno directory. */
export const LIBRARY_FILES: FileKind = {
  id: 'library',
  name: 'library',
  accepts: (name) => isLibraryFileName(name) || isSnippetFileName(name),
  setting: '"libraries"',
  isRecursive: true,
  // The root is never a skill, so a `SKILL.md` in it cannot hide the libraries.
  selectEntries(directory, entries, isRoot) {
    const skillEntry = isRoot ? undefined : findSkillEntry(directory, entries)
    return skillEntry ? [skillEntry] : entries
  },
}

/** A configured directory can be any directory, so its Markdown files are not loaded as snippets. */
const LISTED_FILES: FileKind = { id: 'listed', name: 'library', accepts: isLibraryFileName, setting: '"libraries"' }

/** The files of a `use` entry. Skills and plugins are excluded, because they are loaded separately. */
export const SOURCE_FILES: FileKind = {
  ...LIBRARY_FILES,
  id: 'source',
  accepts: (name) => LIBRARY_FILES.accepts(name) && name !== SKILL_FILE_NAME,
  selectEntries: excludeComponentEntries,
}

/** Excludes `rules.md`, which contains the pack's rules. */
export const PACK_FILES: FileKind = {
  ...SOURCE_FILES,
  id: 'pack',
  accepts: (name) => SOURCE_FILES.accepts(name) && name.toLowerCase() !== 'rules.md',
}

/** Expands `~` and `${VAR}` in `configuredPath`, and resolves it against the project root. */
export function resolveConfiguredPath(configuredPath: string, paths: WorkspacePaths): string {
  const expanded = configuredPath.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = name === 'DSH_HOME' ? paths.home : process.env[name]
    if (value) return value
    throw new FileError(configuredPath, undefined, createMessage('file.unset-variable', { name }))
  })
  return resolve(paths.root, expandTilde(expanded))
}

/**
 * Returns the library sources, highest priority first: from `libraries`, else from the environment, else by discovery.
 */
export function findLibrarySources(
  libraries: readonly string[],
  paths: WorkspacePaths,
  trust: ProjectTrust,
  diagnostics: Diagnostic[],
): Source[] {
  const configuredPaths = listConfiguredLibraries(libraries)
  const origin = libraries.length > 0 ? 'config' : 'environment'
  if (configuredPaths.length > 0)
    return configuredPaths.flatMap((path) => {
      if (parsePackAddress(path) && /:\/\/|@/.test(path)) {
        diagnostics.push({ severity: 'error', file: origin, message: createMessage('use.pack-in-libraries') })
        return []
      }
      const fileKind = basename(path) === 'steno' ? LIBRARY_FILES : LISTED_FILES
      return resolveUserSource(() => resolveConfiguredPath(path, paths), origin, fileKind, paths, diagnostics)
    })
  return [
    ...findProjectSources('', LIBRARY_FILES, paths, trust, diagnostics),
    ...resolveUserSource(() => getPersonalDirectory(paths.home), 'personal', LIBRARY_FILES, paths, diagnostics),
  ]
}

/** Returns a source for `.dsh/steno/<subdirectory>` in each project directory. The personal directory is excluded. */
export function findProjectSources(
  subdirectory: string,
  fileKind: FileKind,
  paths: WorkspacePaths,
  trust: ProjectTrust,
  diagnostics: Diagnostic[],
): Source[] {
  const personalDirectory = join(getPersonalDirectory(paths.home), subdirectory)
  return paths.directories
    .flatMap((directory) =>
      listSourceFiles(
        () => join(getProjectStenoDirectory(directory), subdirectory),
        'skip-symlinks',
        fileKind,
        diagnostics,
      ),
    )
    .filter(
      ({ path, kind: sourceKind }) =>
        path !== personalDirectory &&
        (sourceKind !== 'folder' || resolveRealPath(path) !== resolveRealPath(personalDirectory)),
    )
    .map((listing) => {
      const { path } = listing
      const isMissing = listing.kind === 'missing'
      const symlinkError = isMissing
        ? undefined
        : validateProjectDirectory(resolveRealPath(paths.root), resolveRealPath(path), fileKind)
      const provenance = resolveProjectDirectoryProvenance(!isMissing && !symlinkError, trust)
      return { ...listing, provenance, ...(symlinkError && { files: [], symlinkError }) }
    })
}

/** Resolves the personal directory or a path that the user listed. A listed path that is missing adds a diagnostic. */
export function resolveUserSource(
  resolvePath: () => string,
  origin: Exclude<Provenance['origin'], 'project'>,
  fileKind: FileKind,
  paths: WorkspacePaths,
  diagnostics: Diagnostic[],
): Source[] {
  return listSourceFiles(resolvePath, 'follow-symlinks', fileKind, diagnostics).map((listing) => {
    const { path, kind } = listing
    if (kind === 'missing' && origin !== 'personal') {
      const list = origin === 'config' ? fileKind.setting : LIBRARIES_VARIABLE
      diagnostics.push({ severity: 'error', file: path, message: createMessage('file.listed-missing', { list }) })
    }
    return {
      ...listing,
      provenance: resolveUserPathProvenance({ path, isDirectory: kind === 'folder' }, origin, paths),
    }
  })
}

/** Returns `libraries`, or else the paths in `DSH_STENO_LIBRARIES`. An empty result means that discovery applies. */
export function listConfiguredLibraries(libraries: readonly string[]): readonly string[] {
  if (libraries.length > 0) return libraries
  const listedPaths = process.env[LIBRARIES_VARIABLE]?.split(';') ?? []
  return listedPaths.map((path) => path.trim()).filter((path) => path !== '')
}

/** Lists the files of `fileKind` at a path. If the path cannot be read, it adds a diagnostic and returns no listing. */
export function listSourceFiles(
  resolvePath: () => string,
  recursionMode: RecursionMode,
  fileKind: FileKind,
  diagnostics: Diagnostic[],
): Omit<Source, 'provenance'>[] {
  try {
    const path = resolvePath()
    const stats = statIfExists(path)
    if (!stats) return [{ path, fileKind, kind: 'missing', files: [] }]
    if (!stats.isDirectory()) return [{ path, fileKind, kind: 'file', files: [path] }]
    const listing = listDirectory(path, { ...fileKind, recursionMode: fileKind.isRecursive && recursionMode })
    for (const diagnostic of listing.diagnostics) diagnostics.push(diagnostic)
    return [{ path, fileKind, kind: 'folder', files: listing.files, otherFiles: listing.otherFiles }]
  } catch (error) {
    if (!(error instanceof FileError)) throw error
    diagnostics.push(error.diagnostic)
    return []
  }
}

/** Creates the source for a `file` that is about to be written, and so may not be loaded yet. */
export function createFileSource(file: string, fileKind: FileKind, paths: WorkspacePaths): Source {
  return { path: file, provenance: resolveNewFileProvenance(file, paths), fileKind, kind: 'file', files: [file] }
}

/** Returns the directory names between a source's `path` and `file`. */
export function listParentNames({ path, kind }: Pick<Source, 'path' | 'kind'>, file: string): string[] {
  return kind === 'folder' && file.includes(sep, path.length + 1)
    ? file
        .slice(path.length + 1)
        .split(sep)
        .slice(0, -1)
    : []
}
