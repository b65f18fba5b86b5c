import { basename, dirname, extname, join } from 'node:path'
import { normalizeTag } from '../../core/tags.ts'
import { findSnippetEntry } from '../../formats/libraries/edit.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists } from '../../store/fs/files.ts'
import { getPersonalDirectory, getProjectStenoDirectory } from '../../store/fs/paths.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { resolveNewFileProvenance } from '../../store/sources/provenance.ts'
import { isLibraryFileName, listConfiguredLibraries, resolveConfiguredPath } from '../../store/sources/sources.ts'
import {
  requireWritablePath,
  type TargetResolver,
  resolveProjectPath,
  requireSingleFile,
  findLoadingSource,
} from '../target.ts'
import type { Workspace } from '../workspace.ts'
import { createMissingLibraryError } from './lookup.ts'

/** Creates the resolver that selects a snippet's target library. */
export function createLibraryResolver(workspace: Workspace): TargetResolver {
  const { sources, catalog, paths } = workspace
  const librariesByFile = new Map(catalog.libraries.map((library) => [library.file, library]))
  const hasTag = (file: string, tag: string): boolean => {
    const library = librariesByFile.get(file)
    return library ? findSnippetEntry(library, tag) !== undefined : mayContainTag(workspace, file, tag)
  }
  return {
    workspace,
    sources,
    findFilesContaining(tag) {
      const files = sources.flatMap((source) => source.files.map((file) => ({ file, provenance: source.provenance })))
      const starterFiles = new Set(
        catalog.entries.flatMap((entry) =>
          entry.isStarter && normalizeTag(entry.tag) === normalizeTag(tag) ? entry.library.file : [],
        ),
      )
      const activeFiles = files
        .filter(({ file }) => hasTag(file, tag))
        .toSorted((a, b) => Number(starterFiles.has(a.file)) - Number(starterFiles.has(b.file)))
      const skippedFiles = files.filter(({ file }) =>
        findSnippetEntry({ entries: librariesByFile.get(file)?.skipped ?? [] }, tag),
      )
      return [...activeFiles, ...skippedFiles]
    },
    resolveReference(reference, isProject) {
      // A name resolves to a personal library in preference to a project library.
      const personalFile = isProject ? undefined : findPersonalLibrary(workspace, reference)
      if (personalFile !== undefined) return personalFile
      const files = resolveLibraryFiles(
        workspace,
        reference,
        paths.cwd,
        isProject ? getProjectStenoDirectory(paths.root) : undefined,
      )
      const isEligible = (file: string): boolean =>
        !isProject || resolveNewFileProvenance(file, paths).owner === 'project'
      const [readOnlyFile] = files.filter((file) => librariesByFile.get(file)?.provenance.isWritable === false)
      return readOnlyFile ?? requireSingleFile(files.filter(isEligible), reference)
    },
    getDefaultFile: (isProject) =>
      isProject
        ? (sources
            .flatMap(({ provenance, files }) => (provenance.owner === 'project' && provenance.isWritable ? files : []))
            .find((file) => !isMarkdownFile(file)) ?? resolveProjectPath(workspace, 'core.yaml'))
        : resolveDefaultLibrary(workspace),
    projectOnlyCode: 'snippet.projects-own',
  }
}

function listLibraryFiles({ sources }: Workspace): string[] {
  return sources.flatMap((source) => source.files)
}

/** Returns whether the unparsable `file` may define `tag`. Targeting it then fails instead of creating a duplicate. */
function mayContainTag(workspace: Workspace, file: string, tag: string): boolean {
  if (findLoadingSource(workspace, file, workspace.sources)?.path !== file) return false
  if (isMarkdownFile(file)) return normalizeTag(basename(file, extname(file))) === normalizeTag(tag)
  try {
    const tags = (readTextIfExists(file) ?? '').matchAll(/\btag["']? ?[:：] ?["'#]{0,2}([^\s"',}]+)/gi)
    for (const [, name = ''] of tags) if (normalizeTag(name) === normalizeTag(tag)) return true
    return false
  } catch (error) {
    if (error instanceof FileError) return false
    throw error
  }
}

/** Returns the path of the library `name` in the personal or project directory. The file need not exist. */
export function resolveLibraryPath(workspace: Workspace, name: string, isProject: boolean | undefined): string {
  const file = `${name}.yaml`
  const path = isProject ? resolveProjectPath(workspace, file) : join(getPersonalDirectory(workspace.paths.home), file)
  return requireWritablePath(workspace, path, workspace.sources)
}

/** Returns the personal library that matches `reference`. The `core` library need not exist. */
function findPersonalLibrary(workspace: Workspace, reference: string): string | undefined {
  const { sources, paths } = workspace
  const personalFiles = sources.flatMap(({ provenance, files }) => (provenance.kind === 'user-directory' ? files : []))
  const matches = filterFilesByName(
    workspace,
    reference,
    personalFiles.filter((file) => !isMarkdownFile(file)),
  )
  if (matches.length > 0) return requireSingleFile(matches, reference)
  const corePath = join(getPersonalDirectory(paths.home), 'core.yaml')
  return /^core(?:\.yaml)?$/i.test(reference) && findLoadingSource(workspace, corePath, sources) ? corePath : undefined
}

function resolveDefaultLibrary(workspace: Workspace): string {
  const { config, paths, sources } = workspace
  if (config.defaultLibrary) {
    // A cloned repository may have a library with the same name as the personal one, which need not exist yet.
    const personalFile = findPersonalLibrary(workspace, config.defaultLibrary)
    if (personalFile !== undefined) return personalFile
    if (isLibraryFileName(config.defaultLibrary) && basename(config.defaultLibrary) === config.defaultLibrary) {
      return resolveNewLibraryPath(workspace, config.defaultLibrary, paths.root, getPersonalDirectory(paths.home))
    }
    if (config.defaultLibrary !== 'core')
      return requireSingleFile(resolveLibraryFiles(workspace, config.defaultLibrary, paths.root), config.defaultLibrary)
  }
  const [firstConfigured] = config.defaultLibrary ? [] : listConfiguredLibraries(config.libraries)
  const path =
    firstConfigured === undefined ? getPersonalDirectory(paths.home) : resolveConfiguredPath(firstConfigured, paths)
  const firstFile = sources.find((source) => source.path === path)?.files.find((file) => !isMarkdownFile(file))
  if (firstFile !== undefined && (firstConfigured !== undefined || /^core\.ya?ml$/i.test(basename(firstFile))))
    return firstFile
  return isLibraryFileName(basename(path)) ? path : join(path, 'core.yaml')
}

/** Filters `files` by library `name:`. Falls back to the file name, which also matches an unparsable library. */
function filterFilesByName({ catalog }: Workspace, reference: string, files: string[]): string[] {
  const matchesReference = (name: string): boolean => normalizeTag(name) === normalizeTag(reference)
  const candidateFiles = new Set(files)
  const matches = catalog.libraries
    .filter(({ name, file }) => matchesReference(name) && candidateFiles.has(file))
    .map(({ file }) => file)
  return matches.length > 0
    ? matches
    : files.filter(
        (file) =>
          (!isMarkdownFile(file) && matchesReference(basename(file, extname(file)))) ||
          matchesReference(basename(file)),
      )
}

/**
 * Resolves the file name `name` against `baseDirectory` if a source would load it there, otherwise against
 * `defaultDirectory`.
 */
function resolveNewLibraryPath(
  workspace: Workspace,
  name: string,
  baseDirectory: string,
  defaultDirectory: string,
): string {
  return join(
    findLoadingSource(workspace, join(baseDirectory, name), workspace.sources) ? baseDirectory : defaultDirectory,
    name,
  )
}

const isPath = (reference: string): boolean => /[/\\]|\.(?:ya?ml|md)$/i.test(reference)

/** Returns whether `reference` is a path or the name of an existing library. */
export function isLibraryReference(workspace: Workspace, reference: string): boolean {
  return isPath(reference) || filterFilesByName(workspace, reference, listLibraryFiles(workspace)).length > 0
}

/** Resolves `reference`, a library name or a path relative to `baseDirectory`, to library files. */
export function resolveLibraryFiles(
  workspace: Workspace,
  reference: string,
  baseDirectory = workspace.paths.cwd,
  defaultDirectory = getPersonalDirectory(workspace.paths.home),
): string[] {
  const matches = filterFilesByName(workspace, reference, listLibraryFiles(workspace))
  if (matches.length > 0) return matches
  if (!isPath(reference)) throw createMissingLibraryError(workspace, reference)
  if (basename(reference) === reference)
    return [resolveNewLibraryPath(workspace, reference, baseDirectory, defaultDirectory)]
  return [resolveConfiguredPath(reference, { ...workspace.paths, root: baseDirectory })]
}

/** Returns the path of a Markdown snippet renamed to `tag`. The directory is unchanged if `tag` keeps its prefix. */
export function resolveRenamedMarkdownPath(
  workspace: Workspace,
  { library, tag: oldTag, short: shortName }: CatalogEntry,
  tag: string,
): string {
  const prefix = shortName ? oldTag.slice(0, -shortName.length) : ''
  const isSameDirectory = tag.startsWith(prefix) && tag !== prefix
  const file = isSameDirectory
    ? join(dirname(library.file), `${tag.slice(prefix.length)}.md`)
    : join(library.parentSource.path, `${tag}.md`)
  if (statIfExists(file)) throw new StenoError('refused', createMessage('snippet.taken', { tag, file }))
  return requireWritablePath(workspace, file, workspace.sources)
}
