import { existsSync, rmdirSync } from 'node:fs'
import { dirname } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { ignoreSystemErrors } from '../fs/files.ts'
import { isPathInside } from '../fs/paths.ts'
import { StateFile } from '../state/state-file.ts'
import type { FileChange } from './record.ts'

const CREATED_PATHS_SCHEMA = z.object({ paths: z.array(z.string().required()) })

type PathChange = Pick<FileChange, 'file' | 'kind' | 'before' | 'madeFolder'>

/** Returns the directories that `change` created, and its file if that is a new rule file or settings file. */
function listCreatedPaths({ file, kind, before, madeFolder: outermostDirectory }: PathChange): string[] {
  const paths = before === '' && (kind === 'rules' || kind === 'settings') ? [file] : []
  if (outermostDirectory !== undefined)
    for (let directory = dirname(file); isPathInside(outermostDirectory, directory); directory = dirname(directory))
      paths.push(directory)
  return paths
}

/**
 * The real paths that Steno created, and may therefore remove when they become empty. They are stored separately from
 * the history records, which expire. A caller that modifies the store must hold the history lock.
 */
export class CreatedPathStore {
  private readonly file: StateFile<{ paths: string[] }>
  private readonly listRecordedChanges: () => FileChange[]

  /** `listRecordedChanges` supplies the paths until the store is first written. */
  constructor(home: string, listRecordedChanges: () => FileChange[]) {
    this.file = new StateFile(home, 'history', 'created-paths.json', CREATED_PATHS_SCHEMA)
    this.listRecordedChanges = listRecordedChanges
  }

  has(realPath: string): boolean {
    return this.readPaths().includes(realPath)
  }

  /** Adds the paths that `changes` created, and drops the paths that no longer exist. */
  update(changes: readonly PathChange[] = []): void {
    // The user's file is already saved. Without this store, an empty file is only retained.
    ignoreSystemErrors(() => {
      const storedPaths = this.file.read().paths
      const paths = [...new Set([...this.readPaths(), ...changes.flatMap(listCreatedPaths)])].filter(existsSync)
      if (paths.join('\0') !== storedPaths.join('\0')) this.file.updateWhileLocked(() => ({ paths }))
    })
  }

  /** Removes the parent directories of the deleted `file` that Steno created and that are empty. */
  removeEmptyParents(file: string): void {
    // rmdir fails on a non-empty directory, which ends the loop.
    ignoreSystemErrors(() => {
      for (let directory = dirname(file); this.has(directory); directory = dirname(directory)) rmdirSync(directory)
    })
  }

  private readPaths(): string[] {
    return existsSync(this.file.path) ? this.file.read().paths : this.listRecordedChanges().flatMap(listCreatedPaths)
  }
}
