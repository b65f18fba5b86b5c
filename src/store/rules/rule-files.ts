import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readTextIfExists } from '../fs/files.ts'
import { resolveRealPath } from '../fs/paths.ts'
import type { ChangeMetadata } from '../history/history.ts'
import type { FileEdit } from '../history/writer.ts'

/** Accesses rule files: on the local disk, or through dsh's file service, which may be remote. */
export interface RuleFiles {
  exists(path: string): Promise<boolean>
  resolveRealPath(path: string): Promise<string>
  read(path: string): Promise<string | undefined>
}

/** Adds writes through dsh. Operations never call `write` directly; they write through the workspace. */
export interface HostRuleFiles extends RuleFiles {
  /** Applies `edits`, whose files must be real paths. Returns whether any file changed. */
  write(metadata: ChangeMetadata, edits: readonly FileEdit[]): Promise<boolean>
}

export const localRuleFiles: RuleFiles = {
  exists: async (path) => existsSync(path),
  resolveRealPath: async (path) => resolveRealPath(path),
  read: async (path) => readTextIfExists(path),
}

/** Returns whether `root` is a git repository that does not ignore `name`. */
export function isTrackableByGit(root: string, name: string): Promise<boolean> {
  return existsSync(join(root, '.git')) ? isNotGitIgnored(root, name) : Promise.resolve(false)
}

/**
 * Returns whether git reports `name` as not ignored, and `false` if git fails. The repository's `fsmonitor` is
 * disabled.
 */
export function isNotGitIgnored(root: string, name: string, options: readonly string[] = []): Promise<boolean> {
  const { execFile } = process.getBuiltinModule('node:child_process')
  return new Promise((resolve) => {
    const args = ['-C', root, ...options, '-c', 'core.fsmonitor=false', 'check-ignore', '--quiet', '--', name]
    // Windows searches the working directory first, where a cloned repository could supply its own git.
    execFile('git', args, { cwd: dirname(process.execPath), timeout: 2000 }, (error) => resolve(error?.code === 1))
  })
}
