import { type Dirent, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { withFileErrors } from './files.ts'
import { resolveRealPath } from './paths.ts'

interface VisitedDirectory {
  directory: string
  realDirectory: string
  /** The path segments from the root to `directory`. */
  parentNames: string[]
  /** Throws a `FileError` if `directory` cannot be read. */
  readEntries: () => Dirent[]
  /** Schedules a visit to the subdirectory `entry`. */
  enqueue: (entry: Dirent) => void
}

/**
 * Yields `rootDirectory` and every enqueued directory, breadth first. Each real path is visited once, so symlink cycles
 * end.
 */
export function* walkDirectories(rootDirectory: string): Generator<VisitedDirectory> {
  const queue = new Map([[resolveRealPath(rootDirectory), { directory: rootDirectory, parentNames: [] as string[] }]])
  for (const [realDirectory, { directory, parentNames }] of queue)
    yield {
      directory,
      realDirectory,
      parentNames,
      readEntries: () => withFileErrors(directory, () => readdirSync(directory, { withFileTypes: true })),
      enqueue(entry) {
        const path = join(directory, entry.name)
        const realPath = entry.isSymbolicLink() ? resolveRealPath(path) : join(realDirectory, entry.name)
        if (!queue.has(realPath)) queue.set(realPath, { directory: path, parentNames: [...parentNames, entry.name] })
      },
    }
}
