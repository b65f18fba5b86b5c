import { dirname, join, relative } from 'node:path'
import { FileError } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import { isPathInside, getPersonalDirectory, resolveRealPath } from '../store/fs/paths.ts'
import { isProjectJson, validateProjectFile } from '../store/fs/symlink-policy.ts'
import { GLOSSARY_FILES } from '../store/glossaries/glossaries.ts'
import { type FileKind, LIBRARY_FILES } from '../store/sources/sources.ts'
import type { Workspace } from './workspace.ts'

/** Returns whether the unresolved path `file` is inside the project and outside the personal directory. */
function isProjectPath({ paths: { root, home, directories } }: Workspace, file: string): boolean {
  return directories.length > 0 && isPathInside(root, file) && !isPathInside(getPersonalDirectory(home), file)
}

/** Throws if the project path `file` resolves to a disallowed symlink target. User-configured paths are exempt. */
export function assertSafeSymlinks(workspace: Workspace, file: string, kind: FileKind['name']): void {
  const { root } = workspace.paths
  if (!isProjectPath(workspace, file)) return
  const [resolvedRoot, resolvedPath] = [resolveRealPath(root), resolveRealPath(file)]
  if (resolvedPath === join(resolvedRoot, relative(root, file))) return
  if (!validateProjectFile(resolvedRoot, resolvedPath, kind === 'library' ? LIBRARY_FILES : GLOSSARY_FILES)) return
  const sources = kind === 'library' ? workspace.sources : workspace.glossarySources
  if (
    sources.some(({ provenance, path }) => provenance.kind === 'user-directory' && [file, dirname(file)].includes(path))
  )
    return
  throw new FileError(file, undefined, createMessage('link.refused', { file: resolvedPath }))
}

/** Throws if `file`, a project's settings or lock file, resolves to a disallowed symlink target. */
export function assertSafeJsonSymlinks(workspace: Workspace, file: string): void {
  if (!isProjectPath(workspace, file)) return
  const resolvedPath = resolveRealPath(file)
  if (!isProjectJson(resolveRealPath(workspace.paths.root), resolvedPath))
    throw new FileError(file, undefined, createMessage('link.refused', { file: resolvedPath }))
}
