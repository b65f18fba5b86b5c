// Determines the owner and the permissions of a source. No other module derives ownership from a path or a list.
import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join, posix, relative } from 'node:path'
import { parsePackAddress, redactSourceCredentials } from '../../formats/packs/address.ts'
import { expandTilde, getPersonalDirectory, isPathInside, resolveRealPath, toPosixPath } from '../fs/paths.ts'
import type { ProjectTrust } from '../state/trust.ts'
import type { SavedEntrySet, SerializedEntry } from './entry-fingerprints.ts'

/** The directories that decide which files apply. */
export interface WorkspacePaths {
  cwd: string
  /** The git root, else the working directory. */
  root: string
  /** From `cwd` up to `root`. */
  directories: string[]
  /** dsh's home. */
  home: string
}

/**
 * The kinds of source, highest priority first. A `directory` is loaded without a `use` list: a project's `.dsh/steno`,
 * the personal directory, or a path that the user listed. An `entry` is an entry of a `use` list.
 */
const SOURCE_KINDS = ['project-directory', 'project-entry', 'user-directory', 'user-entry'] as const

export interface Provenance {
  readonly kind: (typeof SOURCE_KINDS)[number]
  /** The mechanism that found the path. It is for reports; use the other fields for decisions. */
  readonly origin: 'config' | 'environment' | 'project' | 'personal'
  /**
   * Who controls the content. The project also owns a file inside it that the user listed. It selects the scope of approvals.
   */
  readonly owner: 'user' | 'project'
  /** The project, not the user, decided that these files are loaded. */
  readonly isSelectedByProject: boolean
  /** Someone other than the user may have written the content, so its live values require approval. */
  readonly isThirdParty: boolean
  /** Its names may shadow the user's. */
  readonly isTrusted: boolean
  /** The entries that are trusted although their source is not, because the user saved them. */
  readonly savedEntries?: SavedEntrySet | undefined
  /** The key of its approvals: `scope:location` for an entry of a `use` list, else `DIRECTORY_SOURCE_ID`. */
  readonly sourceId: string
  readonly isWritable: boolean
  /** Its symlinks must resolve inside the project. */
  readonly isConfinedToProject: boolean
}

/** The scope of a `use` list, its settings file, and the base directory of its relative paths. */
export interface SourceListLocation {
  scope: 'personal' | 'project'
  settingsFile: string
  baseDirectory: string
}

export const DIRECTORY_SOURCE_ID = 'project:.dsh/steno'

function createDirectoryProvenance(
  origin: Provenance['origin'],
  owner: Provenance['owner'],
  isTrusted: boolean,
): Provenance {
  const isSelectedByProject = origin === 'project'
  return {
    kind: isSelectedByProject ? 'project-directory' : 'user-directory',
    origin,
    owner,
    isSelectedByProject,
    isThirdParty: owner === 'project',
    isTrusted,
    sourceId: DIRECTORY_SOURCE_ID,
    isWritable: true,
    isConfinedToProject: isSelectedByProject,
  }
}

/**
 * Returns `'project'` if `path` is inside the project and outside the personal directory. `directory` holds its files.
 */
function resolvePathOwner(path: string, directory: string, paths: WorkspacePaths): Provenance['owner'] {
  if (paths.directories.length === 0 || !isPathInside(paths.root, path)) return 'user'
  const personalDirectory = getPersonalDirectory(paths.home)
  return isPathInside(personalDirectory, path) ||
    isPathInside(resolveRealPath(personalDirectory), resolveRealPath(directory))
    ? 'user'
    : 'project'
}

/** Returns whether `directory` resolves to the personal directory, as the `.dsh/steno` of a project at `~` does. */
export function isPersonalDirectory(directory: string, { home }: WorkspacePaths): boolean {
  return resolveRealPath(directory) === resolveRealPath(getPersonalDirectory(home))
}

/** Returns the provenance of the personal directory or of a path that the user listed. Both are always trusted. */
export function resolveUserPathProvenance(
  { path, isDirectory }: { path: string; isDirectory: boolean },
  origin: Exclude<Provenance['origin'], 'project'>,
  paths: WorkspacePaths,
): Provenance {
  return createDirectoryProvenance(origin, resolvePathOwner(path, isDirectory ? path : dirname(path), paths), true)
}

/** Returns the provenance of a path in a project's `.dsh/steno`. It is untrusted unless `isLoadable`. */
export function resolveProjectDirectoryProvenance(isLoadable: boolean, trust: ProjectTrust): Provenance {
  const provenance = createDirectoryProvenance('project', 'project', isLoadable && trust.isTrusted)
  return isLoadable ? withSavedEntries(provenance, trust) : provenance
}

const withSavedEntries = (provenance: Provenance, trust: ProjectTrust): Provenance =>
  provenance.isTrusted ? provenance : { ...provenance, savedEntries: trust.savedEntries }

/** Returns whether the names of `entry` may shadow the user's. */
export function isEntryTrusted<T>(
  { isTrusted, isWritable, savedEntries }: Provenance,
  entry: T,
  serializeEntry: (entry: T) => SerializedEntry,
): boolean {
  return isTrusted || (isWritable && savedEntries?.has(serializeEntry(entry)) === true)
}

/** Returns a text that differs for any two unequal provenances. */
export const getProvenanceKey = ({ savedEntries, ...fields }: Provenance): string =>
  [...Object.values(fields), savedEntries?.digest].join('\0')

/** Returns the provenance of a `file` that is about to be written, and that no loaded source may contain yet. */
export function resolveNewFileProvenance(file: string, paths: WorkspacePaths): Provenance {
  const owner = resolvePathOwner(file, dirname(file), paths)
  return createDirectoryProvenance(owner === 'project' ? 'project' : 'personal', owner, owner === 'user')
}

const isRelativeSource = (source: string): boolean => !isAbsolute(expandTilde(source)) && !source.startsWith('${')

/** Returns `Provenance.sourceId`. It omits a pack's ref, and is the same in each worktree. */
export function getSourceId(source: string, { scope, baseDirectory }: SourceListLocation, root: string): string {
  const pack = parsePackAddress(source)
  const location = pack
    ? redactSourceCredentials(pack.url) + (pack.folder === undefined ? '' : `#:${pack.folder}`)
    : scope === 'project'
      ? posix.join(toPosixPath(relative(root, baseDirectory)), toPosixPath(source))
      : source
  return `${scope}:${location}`
}

/** Returns the path or the URL in `sourceId`. */
export const getSourceLocation = (sourceId: string): string => sourceId.slice(sourceId.indexOf(':') + 1)

/** Returns the provenance of an entry of a `use` list. The project owns a relative path in the user's list too. */
export function resolveEntryProvenance(
  { source, isPack }: { source: string; isPack: boolean },
  list: SourceListLocation,
  paths: WorkspacePaths,
  trust: ProjectTrust,
): Provenance {
  const { scope, settingsFile } = list
  const isProject = scope === 'project' || (!isPack && isRelativeSource(source))
  const provenance: Provenance = {
    kind: isProject ? 'project-entry' : 'user-entry',
    origin: isProject ? 'project' : 'personal',
    owner: isProject ? 'project' : 'user',
    isSelectedByProject: isProject,
    isThirdParty: true,
    isTrusted: !isProject || trust.isSourceTrusted({ directory: dirname(settingsFile), source }),
    sourceId: getSourceId(source, list, paths.root),
    isWritable: false,
    // A pack's checkout is outside the project, and has no symlinks.
    isConfinedToProject: isProject && !isPack,
  }
  return withSavedEntries(provenance, trust)
}

/**
 * Returns the provenance of an entry that is one glossary `file`. Inside the project it is writable, whoever lists it.
 */
export function resolveGlossaryFileProvenance(
  entryProvenance: Provenance,
  file: string,
  paths: WorkspacePaths,
): Provenance {
  const isProjectFile =
    entryProvenance.owner === 'project' ||
    (resolvePathOwner(file, file, paths) === 'project' && existsSync(join(paths.root, '.git')))
  return isProjectFile ? { ...entryProvenance, owner: 'project', isWritable: true } : entryProvenance
}

/**
 * Returns a source's sort key, where 0 wins. Untrusted sources sort last, except that a missing one keeps its position.
 */
export function getSourcePriority({ kind, isTrusted }: Provenance, isMissing: boolean): number {
  return SOURCE_KINDS.indexOf(kind) + (isTrusted || isMissing ? 0 : SOURCE_KINDS.length)
}

/** Returns the name of `owner` in public output. */
export const toScopeName = ({ owner }: Provenance): 'personal' | 'project' =>
  owner === 'user' ? 'personal' : 'project'

/** Returns the provenance of the skills in a Steno directory. A skill is often copied there from a third party. */
export const resolveSkillProvenance = (directoryProvenance: Provenance): Provenance => ({
  ...directoryProvenance,
  isThirdParty: true,
  isWritable: false,
})
