import z from '@deepseek-ai/schemastery'
import { resolveRealPath } from '../fs/paths.ts'
import { StateFile } from '../state/state-file.ts'

/** Increment this to update the starters in existing libraries automatically. */
const STARTERS_VERSION = 3

const MIGRATIONS_SCHEMA = z.object({ libraries: z.dict(z.natural().required()) })

/** Stores the starters version that each library was migrated to, by real path. */
export class StarterMigrationStore {
  private readonly file: StateFile<{ libraries: Record<string, number> }>

  constructor(home: string) {
    this.file = new StateFile(home, 'migrations', 'starters.json', MIGRATIONS_SCHEMA)
  }

  isMigrated(library: string): boolean {
    return (this.file.read().libraries[resolveRealPath(library)] ?? 0) >= STARTERS_VERSION
  }

  async markMigrated(paths: readonly string[]): Promise<void> {
    const added = Object.fromEntries(paths.map((path) => [resolveRealPath(path), STARTERS_VERSION]))
    await this.file.update(({ libraries }) => ({ libraries: { ...libraries, ...added } }))
  }
}
