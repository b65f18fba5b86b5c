import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { statIfExists } from '../fs/files.ts'
import { readJsonFile } from '../fs/json.ts'
import { writeStateFile } from '../fs/replace-file.ts'
import { hashText } from '../hash.ts'
import { applyDelta, DELTA_SCHEMA, computeReverseDelta } from './delta.ts'
import { type FileChange } from './record.ts'

const MAX_OLDER_VERSIONS = 200

const SNAPSHOT_SCHEMA = z.object({
  hash: z.string().required(),
  text: z.string().required(),
  /** The earlier versions, newest first. Each delta applies to the text of the preceding element. */
  older: z.array(z.object({ hash: z.string().required(), delta: DELTA_SCHEMA })),
})

/**
 * Stores the base texts for three-way merges. Each file in the history has one snapshot: the text that Steno last
 * wrote, and reverse deltas to its earlier versions. An undo needs no snapshot if the file is unchanged since the
 * write.
 */
export class SnapshotStore {
  private readonly directory: string

  constructor(historyDirectory: string) {
    this.directory = join(historyDirectory, 'copies')
  }

  /** Returns the version of `file` whose hash is `expectedHash`, or `undefined` if it is not stored. */
  findText(file: string, expectedHash: string): string | undefined {
    const snapshot = readJsonFile(this.getSnapshotPath(file), SNAPSHOT_SCHEMA)
    if (!snapshot) return undefined
    const deltaCount =
      snapshot.hash === expectedHash ? 0 : snapshot.older.findIndex(({ hash }) => hash === expectedHash) + 1
    const text = snapshot.older
      .slice(0, deltaCount)
      .reduce((laterText, { delta }) => applyDelta(laterText, delta), snapshot.text)
    return hashText(text) === expectedHash ? text : undefined
  }

  /** Stores the texts `before` and `after` a change. `recordedChanges` has every change in the history. */
  add(change: FileChange, before: string, after: string, recordedChanges: readonly FileChange[]): void {
    const path = this.getSnapshotPath(change.file)
    const previousSnapshot = readJsonFile(path, SNAPSHOT_SCHEMA)
    const manualEdits =
      previousSnapshot && previousSnapshot.hash !== change.before
        ? [{ hash: previousSnapshot.hash, delta: computeReverseDelta(previousSnapshot.text, before) }]
        : []
    const older = [
      { hash: change.before, delta: change.delta },
      ...manualEdits,
      ...(previousSnapshot?.older ?? []),
    ].slice(0, MAX_OLDER_VERSIONS)
    const neededHashes = new Set(recordedChanges.filter(({ file }) => file === change.file).map((other) => other.after))
    older.length = older.findLastIndex(({ hash }) => neededHashes.has(hash)) + 1
    mkdirSync(this.directory, { recursive: true, mode: 0o700 })
    writeStateFile(path, JSON.stringify({ hash: change.after, text: after, older }))
  }

  /** Removes every snapshot except those of `files`. */
  retainOnly(files: readonly string[]): void {
    const retainedNames = new Set(files.map((file) => basename(this.getSnapshotPath(file))))
    for (const name of statIfExists(this.directory) ? readdirSync(this.directory) : [])
      if (!retainedNames.has(name)) rmSync(join(this.directory, name), { force: true })
  }

  private getSnapshotPath(file: string): string {
    return join(this.directory, `${hashText(file)}.json`)
  }
}
