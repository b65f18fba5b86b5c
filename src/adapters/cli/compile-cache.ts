import { existsSync, statSync } from 'node:fs'
import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import { getStateRoot } from '../../store/fs/paths.ts'

/**
 * Enables Node's compile cache in the state directory of `home`, if that exists and only the user can write to it. Node
 * executes the cached code, so it needs the protection of the stored approvals, which a temporary directory lacks.
 */
export function enablePrivateCompileCache(home: string): void {
  const directory = getStateRoot(home)
  if (!existsSync(directory)) return
  const stats = statSync(directory)
  // Windows has neither user ids nor these mode bits.
  const isPrivate = !process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0)
  // Node reports a read-only directory in the return value, and runs without the cache.
  if (isPrivate) enableCompileCache(join(directory, 'compile-cache'))
}
