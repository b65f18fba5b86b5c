import { existsSync } from 'node:fs'
import z from '@deepseek-ai/schemastery'
import { ignoreSystemErrors, statIfExists } from '../fs/files.ts'
import { tryWithLock } from '../fs/lock.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { ensureStateDirectory, getStateDirectory } from '../state/state-directory.ts'
import { StateFile } from '../state/state-file.ts'
import { MIGRATIONS } from './migrations.ts'

const COMPLETED_SCHEMA = z.object({ ids: z.array(z.string().required()) })

/**
 * Runs the migrations that `home` has not completed. A home without a state directory is not modified.
 * A migration whose target is locked or not writable is retried at the next start.
 */
export function migrateHome(home: string): void {
  if (!existsSync(getStateDirectory(home, ''))) return
  const file = new StateFile<{ ids: string[] }>(home, 'migrations', 'completed.json', COMPLETED_SCHEMA)
  const completedIds = file.read().ids
  const newIds: string[] = []
  for (const { id, target, run } of MIGRATIONS) {
    if (completedIds.includes(id)) continue
    const path = getStateDirectory(home, target)
    ignoreSystemErrors(() => {
      if (!statIfExists(path) || tryWithLock(resolveRealPath(path), () => run(home))) newIds.push(id)
    })
  }
  if (newIds.length === 0) return
  // A skipped write only repeats idempotent migrations.
  ignoreSystemErrors(() => {
    ensureStateDirectory(home, 'migrations')
    tryWithLock(resolveRealPath(file.path), () =>
      file.updateWhileLocked(({ ids }) => ({ ids: [...new Set([...ids, ...newIds])] })),
    )
  })
}
