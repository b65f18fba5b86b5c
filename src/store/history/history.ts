import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { FileError, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists, ignoreSystemErrors } from '../fs/files.ts'
import { renameWithRetry, stageWrite } from '../fs/replace-file.ts'
import { hashText } from '../hash.ts'
import { readV1Record } from '../migrations/history-v1.ts'
import { getStateDirectory } from '../state/state-directory.ts'
import { CreatedPathStore } from './created-paths.ts'
import { computeReverseDelta } from './delta.ts'
import {
  type FileChange,
  type FileRole,
  type HistoryRecord,
  readHistoryRecord,
  serializeHistoryRecord,
  restoreTextBefore,
} from './record.ts'
import { SnapshotStore } from './snapshots.ts'

const MAX_RECORDS = 50

/** Describes a write for its history record. */
export interface ChangeMetadata {
  summary: LocalizedMessage
  /** The working directory of the request. */
  cwd?: string | undefined
  /** For an undo or a redo, the record whose latest write is reverted. */
  reverts?: HistoryRecord | undefined
}

/** The planned change to one file. `before` or `after` is `undefined` if the file does not exist in that state. */
export interface PlannedWrite {
  realPath: string
  kind: FileRole
  before: string | undefined
  after: string | undefined
  createdDirectory?: string | undefined
}

/** The most recent changes, each in a numbered file. A caller that modifies the history must hold its lock. */
export class ChangeHistory {
  readonly directory: string
  readonly createdPaths: CreatedPathStore
  private readonly pendingPath: string
  private readonly snapshots: SnapshotStore

  constructor(home: string) {
    this.directory = getStateDirectory(home, 'history')
    this.pendingPath = join(this.directory, 'pending.json')
    this.createdPaths = new CreatedPathStore(home, () => this.listRecords().flatMap(({ changes }) => changes))
    this.snapshots = new SnapshotStore(this.directory)
  }

  getRecordPath(number: number): string {
    return join(this.directory, `${String(number).padStart(12, '0')}.json`)
  }

  /** Returns the record numbers in descending order, including those of corrupt records. */
  listRecordNumbers(): number[] {
    const names = statIfExists(this.directory)
      ? readdirSync(this.directory).filter((name) => /^\d{12}\.json$/.test(name))
      : []
    return names.map((name) => Number(name.slice(0, 12))).toSorted((a, b) => b - a)
  }

  /** Returns the valid records, with the most recently applied, undone or redone one first. */
  listRecords(): HistoryRecord[] {
    return this.listRecordNumbers()
      .flatMap((number) => readAnyRecord(this.getRecordPath(number), number) ?? [])
      .toSorted((a, b) => b.step - a.step)
  }

  /** Whether a write has begun and not finished. */
  get hasPendingWrite(): boolean {
    return existsSync(this.pendingPath)
  }

  /**
   * Returns the text of `file` directly after a change, or `undefined` if neither a snapshot nor `currentText` yields
   * it.
   */
  findTextAfter({ file, after }: FileChange, currentText: string): string | undefined {
    const snapshotText = this.snapshots.findText(file, after)
    if (snapshotText !== undefined) return snapshotText
    // Version 1 records have no snapshot, but the deltas of later records may reconstruct the text.
    let [text, hash] = [currentText, hashText(currentText)]
    for (const change of this.listRecords().flatMap(({ changes }) => changes)) {
      if (hash === after) break
      if (change.file === file && change.after === hash)
        [text, hash] = [restoreTextBefore(change, text) ?? '', change.before]
    }
    return hashText(text) === after ? text : undefined
  }

  /** Throws if `record` has been undone, redone or removed since it was read. */
  assertRecordCurrent(record: HistoryRecord): void {
    if (readAnyRecord(this.getRecordPath(record.number), record.number)?.step !== record.step)
      throw new StenoError('refused', createMessage('undo.stale'))
  }

  /** Stores a pending record before the write starts, so that an interrupted write can still be undone. */
  beginWrite({ summary, cwd, reverts }: ChangeMetadata, plannedWrites: readonly PlannedWrite[]): HistoryRecord {
    const records = this.listRecords()
    const changes = plannedWrites.map(({ realPath, kind, before, after, createdDirectory }) => ({
      file: realPath,
      kind,
      before: hashText(before),
      after: hashText(after),
      delta: computeReverseDelta(before ?? '', after ?? ''),
      madeFolder: createdDirectory,
    }))
    const number = this.getNextNumber()
    const step = Math.max(number, (records[0]?.step ?? 0) + 1)
    const record = reverts
      ? { ...reverts, step, undone: !reverts.undone, changes }
      : { number, step, summary, cwd, time: Date.now(), undone: false, changes }
    stageWrite(this.pendingPath, serializeHistoryRecord(record), 0o600).commit()
    return record
  }

  /** Commits the pending record, and removes the records beyond `MAX_RECORDS`. */
  finishWrite({ number, changes }: HistoryRecord): void {
    renameWithRetry(this.pendingPath, this.getRecordPath(number))
    this.createdPaths.update(changes)
    for (const expiredNumber of this.listRecordNumbers().slice(MAX_RECORDS))
      ignoreSystemErrors(() => rmSync(this.getRecordPath(expiredNumber)))
  }

  /**
   * Commits the pending record if any of its changes was applied, and otherwise discards it. Returns whether any was
   * applied.
   */
  recoverPendingWrite(): boolean {
    if (!this.hasPendingWrite) return false
    const record = readAnyRecord(this.pendingPath, this.getNextNumber())
    const changes = record?.changes.filter(isChangeApplied) ?? []
    if (!record || changes.length === 0) {
      rmSync(this.pendingPath)
      return false
    }
    // An interrupted undo is not recorded as done. The next undo skips the files that are already reverted.
    if (changes.length < record.changes.length && existsSync(this.getRecordPath(record.number)))
      rmSync(this.pendingPath)
    else this.finishWrite(record)
    return true
  }

  /** Stores the snapshots that a later three-way merge needs to revert a finished write. */
  saveSnapshots({ changes }: HistoryRecord, plannedWrites: readonly PlannedWrite[]): void {
    // The file is already saved. Without its snapshot, only an undo after a later edit is refused.
    ignoreSystemErrors(() => {
      const recordedChanges = this.listRecords().flatMap((record) => record.changes)
      for (const [index, change] of changes.entries()) {
        const { before = '', after } = plannedWrites[index] ?? {}
        if (after !== undefined) this.snapshots.add(change, before, after, recordedChanges)
      }
      this.snapshots.retainOnly(
        [...new Set(recordedChanges.map(({ file }) => file))].filter((file) => existsSync(file)),
      )
    })
  }

  private getNextNumber(): number {
    return (this.listRecordNumbers()[0] ?? 0) + 1
  }
}

/** Version 1 records remain where `migrateHome` could not rewrite them, as in a read-only home. */
function readAnyRecord(path: string, number: number): HistoryRecord | undefined {
  return readHistoryRecord(path) ?? readV1Record(path, number)
}

function isChangeApplied({ file, after }: FileChange): boolean {
  try {
    return hashText(readTextIfExists(file)) === after
  } catch (error) {
    if (error instanceof FileError) return false
    throw error
  }
}
