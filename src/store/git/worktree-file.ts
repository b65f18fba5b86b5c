import { join } from 'node:path'
import type { Repository } from './repository.ts'

/** Returns the bytes of the file at `path` in the work tree, or the reason that they are not read. */
export async function readWorktreeFile(
  repository: Repository,
  path: string,
): Promise<Uint8Array | 'symlink' | 'unreadable'> {
  const { host, signal } = repository.access
  // Git returns the root as a real path. A symlink can point to any of the user's files, so none is followed.
  const file = join(repository.root, path)
  try {
    if ((await host.resolveRealPath(file)) !== file) return 'symlink'
    return (await host.readFile(file, signal)) ?? 'unreadable'
  } catch {
    // The file is too large, is not readable, or has just been removed. The diff still lists it.
    signal.throwIfAborted()
    return 'unreadable'
  }
}
