import type { Stats } from 'node:fs'
import { LruCache } from '../../core/lru-cache.ts'
import type { Pausable } from '../pausable.ts'
import { ignoreSystemErrors, statIfExists } from './files.ts'

// Editors save by renaming, so the inode is compared too.
export function areStatsEqual(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs
}

/** Returns whether a second edit could get the same ctime. Timestamp resolution is a few ms, and 2 s on FAT. */
export function isRecentlyChanged({ ctimeMs }: Stats, now = Date.now()): boolean {
  return Math.abs(now - ctimeMs) < (ctimeMs % 1000 === 0 ? 2100 : 25)
}

const tryStat = (path: string): Stats | undefined => ignoreSystemErrors(() => statIfExists(path))

/** Caches values that are computed from files and directories. A lookup costs one `stat` for each of those paths. */
export class StatCache<T> {
  private readonly entries: LruCache<string, { value?: T; isCurrent?: () => boolean }>

  constructor(maxSize: number) {
    this.entries = new LruCache(maxSize)
  }

  /** Returns the value for `key`. It calls `compute` unless every path in the last `visitedPaths` is unchanged. */
  *getOrCompute(
    key: string,
    compute: (previousValue: T | undefined) => Pausable<{ value: T; visitedPaths: readonly string[] }>,
  ): Pausable<T> {
    const entry = this.entries.getOrCreate(key, () => ({}))
    if (entry.value !== undefined && entry.isCurrent?.()) return entry.value
    const startTime = Date.now()
    const { value, visitedPaths } = yield* compute(entry.value)
    yield
    Object.assign(entry, { value, isCurrent: createFreshnessCheck(visitedPaths, startTime) })
    return value
  }

  clear(): void {
    this.entries.clear()
  }
}

/**
 * Returns a function that checks whether `paths` are unchanged. It always returns `false` if one changed after or just
 * before `startTime`, because the stats may include that edit while the cached value does not.
 */
export function createFreshnessCheck(paths: readonly string[], startTime: number): () => boolean {
  const snapshot = paths.map((path) => [path, tryStat(path)] as const)
  const now = Date.now()
  const isReliable = snapshot.every(
    ([, stats]) =>
      !stats || !(isRecentlyChanged(stats, startTime) || (stats.ctimeMs >= startTime && stats.ctimeMs <= now + 1)),
  )
  return () =>
    isReliable &&
    snapshot.every(([path, oldStats]) => {
      const stats = tryStat(path)
      return stats && oldStats ? areStatsEqual(stats, oldStats) : stats === oldStats
    })
}
