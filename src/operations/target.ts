import { basename, dirname, join } from 'node:path'
import { isMarkdownFile } from '../formats/libraries/front-matter.ts'
import { StenoError } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import { statIfExists } from '../store/fs/files.ts'
import { getPersonalDirectory, getProjectStenoDirectory, resolveRealPath } from '../store/fs/paths.ts'
import { validateProjectFile } from '../store/fs/symlink-policy.ts'
import { isPersonalDirectory, type Provenance, resolveNewFileProvenance } from '../store/sources/provenance.ts'
import { LIBRARY_FILES, type Source } from '../store/sources/sources.ts'
import { assertSafeSymlinks } from './symlink-guard.ts'
import type { Workspace } from './workspace.ts'

/** The parameters that select the target file of a save or removal. */
export interface TargetRequest {
  /** The snippet's tag, or the term's name. */
  name: string
  /** The name or path of a library or glossary. */
  file?: string | undefined
  project?: boolean | undefined
}

/** Resolves the target library or glossary of a change. */
export interface TargetResolver {
  workspace: Workspace
  sources: Source[]
  /** Returns the files that define `name`, highest priority first. */
  findFilesContaining(name: string): { file: string; provenance: Provenance }[]
  resolveReference(reference: string, isProject: boolean): string
  /** Returns the default file for a new entry. */
  getDefaultFile(isProject: boolean): string
  /** The error message code for a name that only the project defines. */
  projectOnlyCode: 'snippet.projects-own' | 'term.projects-own'
}

/**
 * Returns the requested `file`, or the highest-priority writable file that defines `name`. A project file must be
 * requested explicitly.
 */
export function findExistingTarget(
  resolver: TargetResolver,
  { name, file, project: isProject = false }: TargetRequest,
): string | undefined {
  if (file) return requireWritablePath(resolver.workspace, resolver.resolveReference(file, isProject), resolver.sources)
  const candidates = resolver.findFilesContaining(name).filter(({ provenance }) => provenance.isWritable)
  // A user-configured file is eligible regardless of its location.
  const preferred = candidates.find(({ provenance }) =>
    isProject ? provenance.owner === 'project' : !provenance.isSelectedByProject,
  )
  const [projectCandidate] = preferred || isProject ? [] : candidates
  if (projectCandidate && projectCandidate.file !== resolver.getDefaultFile(false))
    throw new StenoError('refused', createMessage(resolver.projectOnlyCode, { name, file: projectCandidate.file }))
  const candidate = preferred ?? projectCandidate
  return candidate && requireWritablePath(resolver.workspace, candidate.file, resolver.sources)
}

/** Returns the target file for `request`: the existing target, or the default file. */
export function resolveSaveTarget(resolver: TargetResolver, request: TargetRequest): string {
  return (
    findExistingTarget(resolver, request) ??
    requireWritablePath(resolver.workspace, resolver.getDefaultFile(request.project ?? false), resolver.sources)
  )
}

/** Returns whether a source has priority over the user's files, so that only a copy in the project overrides it. */
export const requiresProjectCopy = ({ isSelectedByProject, isTrusted, isWritable }: Provenance): boolean =>
  isSelectedByProject && isTrusted && !isWritable

/** Resolves `name` against the project's `.dsh/steno` directory. Throws if there is no project. */
export function resolveProjectPath({ paths }: Workspace, name: string): string {
  const directory = getProjectStenoDirectory(paths.root)
  if (paths.directories.length > 0 && !isPersonalDirectory(directory, paths)) return join(directory, name)
  throw new StenoError('refused', createMessage('target.no-project', { folder: getPersonalDirectory(paths.home) }))
}

export function requireSingleFile(files: string[], name: string): string {
  const [file, secondFile] = files
  if (file === undefined) throw new StenoError('refused', createMessage('target.not-projects', { name }))
  if (secondFile !== undefined) throw new StenoError('refused', createMessage('target.ambiguous', { name, files }))
  return file
}

/** Returns the source that loads or would load `file`, and the path under which it is loaded. */
export function findLoadingSource(
  { paths }: Workspace,
  file: string,
  sources: readonly Source[],
): { path: string; source: Source } | undefined {
  const resolvedPath = resolveRealPath(file)
  for (const source of sources) {
    const { path, kind, files, fileKind } = source
    if (
      source.provenance.isConfinedToProject &&
      !source.conversion &&
      validateProjectFile(resolveRealPath(paths.root), resolvedPath, fileKind)
    )
      continue
    const isListedFile = kind === 'missing' && fileKind.accepts(basename(path))
    const existingPath = files.includes(file)
      ? file
      : (isListedFile ? [path] : files).find((candidate) => resolveRealPath(candidate) === resolvedPath)
    if (existingPath !== undefined) return { path: existingPath, source }
    if (isListedFile || kind === 'file' || !fileKind.accepts(basename(resolvedPath))) continue
    if (resolveRealPath(path) === dirname(resolvedPath)) return { path: join(path, basename(resolvedPath)), source }
    // A Markdown snippet may be created in a subdirectory that already contains one.
    if (fileKind.isRecursive && isMarkdownFile(file) && files.some((other) => dirname(other) === dirname(file)))
      return { path: file, source }
  }
  return undefined
}

const INVALID_WINDOWS_NAME = /[<>:"|?*]|^(?:con|prn|aux|nul|com\d|lpt\d)\./i

/** Returns the path under which `file` is loaded. Throws if no source loads it or it is not writable. */
export function requireWritablePath(workspace: Workspace, file: string, sources: readonly Source[]): string {
  if (INVALID_WINDOWS_NAME.test(basename(file)) && !statIfExists(file))
    throw new StenoError('usage', createMessage('target.windows-name', { name: basename(file) }))
  assertSafeSymlinks(workspace, file, (sources[0]?.fileKind ?? LIBRARY_FILES).name)
  const match = findLoadingSource(workspace, file, sources)
  if (match?.source.provenance.isWritable) return match.path
  if (match) throw new StenoError('refused', createMessage('target.read-only', { file }))
  const setting = (sources[0]?.fileKind ?? LIBRARY_FILES).setting
  const writablePaths = sources.flatMap(({ path, provenance }) => (provenance.isWritable ? path : []))
  throw new StenoError('refused', createMessage('target.not-loaded', { file, places: writablePaths, setting }))
}

/** Returns whether `file` belongs to the project, and not to the user. */
export const isProjectOwnedFile = ({ paths }: Workspace, file: string): boolean =>
  resolveNewFileProvenance(file, paths).owner === 'project'
