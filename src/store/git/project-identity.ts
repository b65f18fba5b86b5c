import { readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { ignoreSystemErrors } from '../fs/files.ts'
import { resolveRealPath } from '../fs/paths.ts'

/** The fields that bind a stored record to one project. */
export interface ProjectKey {
  /** The real path of the project. For a git worktree, it is that of its repository. */
  root: string
  /** The creation time of the repository, which distinguishes it from a later one at `root`. */
  instance?: string | undefined
}

/** Identifies a project for trust and approvals. All worktrees of a repository have the same `key`. */
export class ProjectIdentity {
  readonly key: ProjectKey
  /** The real path of the worktree that the identity was resolved from. */
  readonly worktree: string
  /** Includes the root's creation time, which a record has if it predates `git init`. */
  private readonly instances: string[]

  constructor(projectRoot: string) {
    this.worktree = resolveRealPath(projectRoot)
    const gitDirectory = findCommonGitDirectory(this.worktree) ?? join(this.worktree, '.git')
    const root = basename(gitDirectory) === '.git' ? dirname(gitDirectory) : gitDirectory
    const directoryStats = [gitDirectory, root]
      .flatMap((path) => ignoreSystemErrors(() => statSync(path, { bigint: true, throwIfNoEntry: false })) ?? [])
      .filter((stats) => stats.isDirectory())
    this.instances = directoryStats.map(({ birthtimeNs }) => String(birthtimeNs))
    // A file system that stores no creation time reports 0 or the change time.
    const { birthtimeNs = 0n, ctimeNs = 0n } = directoryStats[0] ?? {}
    this.key = { root, instance: birthtimeNs === 0n || birthtimeNs === ctimeNs ? undefined : String(birthtimeNs) }
  }

  matches({ root, instance }: ProjectKey): boolean {
    return root === this.key.root && (instance === undefined || this.instances.includes(instance))
  }

  /** Returns whether `record` belongs to an earlier repository at the same path. */
  supersedes(record: ProjectKey): boolean {
    return record.root === this.key.root && !this.matches(record)
  }
}

/**
 * Returns the git directory of the repository that has `worktree` as a linked worktree. The repository must link back
 * to it, because an unpacked archive can contain any `.git` file.
 */
function findCommonGitDirectory(worktree: string): string | undefined {
  const gitFile = join(worktree, '.git')
  const linkedDirectory = readLinkFile(gitFile, 'gitdir:')
  return linkedDirectory !== undefined &&
    basename(dirname(linkedDirectory)) === 'worktrees' &&
    readLinkFile(join(linkedDirectory, 'gitdir'), '') === gitFile
    ? dirname(dirname(linkedDirectory))
    : undefined
}

/** Returns the real path that follows `prefix` in one of git's link files. */
function readLinkFile(file: string, prefix: string): string | undefined {
  return ignoreSystemErrors(() => {
    const text = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined
    return text?.startsWith(prefix)
      ? resolveRealPath(resolve(dirname(file), text.slice(prefix.length).trim()))
      : undefined
  })
}
