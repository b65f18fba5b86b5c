import { type DisposableTempDir, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isAbsolute, join, relative } from 'node:path'
import { isCredentialFile } from '../../core/secrets/credential-files.ts'
import { FileError } from '../../i18n/error.ts'
import { statIfExists } from '../fs/files.ts'
import { isPathInside, resolveRealPath } from '../fs/paths.ts'
import { isNotGitIgnored } from '../rules/rule-files.ts'

const GIT_PATH = /(?:^|[\\/])\.git(?:[\\/]|$)/i

/**
 * Returns whether `path` is inside `.git` or is a credential file. A personal snippet would read those in every
 * project.
 */
const isPrivateFile = (path: string): boolean => GIT_PATH.test(path) || isCredentialFile(path)

/**
 * Returns the real path of `path` relative to `root`, or `undefined` unless it is a non-private file in the project.
 */
function resolveProjectFile(root: string, path: string): string | undefined {
  try {
    if (isAbsolute(path) || !statIfExists(join(root, path))?.isFile()) return undefined
    const realPath = resolveRealPath(join(root, path))
    const relativePath = relative(root, realPath)
    const isInProject = isPathInside(root, realPath) && !path.split(/[\\/]/).includes('..')
    return isInProject && !isPrivateFile(path) && !isPrivateFile(relativePath) ? relativePath : undefined
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}

/** Creates an empty repository, so that git can evaluate `.gitignore` files in a directory that is not a repository. */
function createEmptyRepository(): DisposableTempDir {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'steno-'))
  for (const name of ['objects', 'refs']) mkdirSync(join(directory.path, name))
  writeFileSync(join(directory.path, 'HEAD'), 'ref: refs/heads/main\n')
  return directory
}

/** Returns the `paths` that are files in the project and that git does not ignore. A path is omitted if git fails. */
export async function findAttachableFiles(projectRoot: string, paths: Iterable<string>): Promise<Set<string>> {
  const root = resolveRealPath(projectRoot)
  const files = [...new Set(paths)].flatMap((path) => {
    const relativePath = resolveProjectFile(root, path)
    return relativePath === undefined ? [] : { path, relativePath }
  })
  const attachable = new Set<string>()
  if (files.length === 0) return attachable
  const isRepository = statIfExists(join(root, '.git'))?.isFile() || statIfExists(join(root, '.git', 'HEAD'))
  using emptyRepository = isRepository ? undefined : createEmptyRepository()
  const options = emptyRepository ? ['--git-dir', emptyRepository.path, '--work-tree', root] : []
  for (const { path, relativePath } of files)
    if (await isNotGitIgnored(root, `./${relativePath}`, options)) attachable.add(path)
  return attachable
}
