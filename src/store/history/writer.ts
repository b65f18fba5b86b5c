import { lstatSync, mkdirSync, rmdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { MAX_FILE_BYTES } from '../../formats/limits.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists, ignoreSystemErrors } from '../fs/files.ts'
import { preserveHardLink } from '../fs/hard-link.ts'
import { withLocks } from '../fs/lock.ts'
import { isPathInside, resolveRealPath } from '../fs/paths.ts'
import { stageWrite, type StagedWrite } from '../fs/replace-file.ts'
import { hashText } from '../hash.ts'
import { ensureStateDirectory, toWriteError } from '../state/state-directory.ts'
import { ChangeHistory, type ChangeMetadata, type PlannedWrite } from './history.ts'
import type { FileRole } from './record.ts'

/** The text of a file, or `undefined` if it does not exist. */
type OptionalText = string | undefined

export type { FileRole }

export interface FileEdit {
  file: string
  kind: FileRole
  /** The hash of the text that the edit is based on. The edit is rejected if the file's current hash differs. */
  version?: string | undefined
  /**
   * Returns the new text for the `text` that was read under the lock, or throws to reject the edit. It is called again
   * after a concurrent save by an editor.
   */
  edit(text: OptionalText): OptionalText
  /** If this returns true for the new `text`, a file that Steno created is deleted instead. */
  isEmpty?: ((text: string) => boolean) | undefined
}

/** Applies `edit` to `text`. Throws if `edit.version` is stale or the result exceeds `MAX_FILE_BYTES`. */
export function applyFileEdit(edit: FileEdit, text: OptionalText): OptionalText {
  if (edit.version !== undefined && edit.version !== hashText(text ?? ''))
    throw new StenoError('changed', createMessage('write.changed', { file: edit.file }))
  const after = edit.edit(text)
  if (after !== undefined && after !== text && Buffer.byteLength(after) > MAX_FILE_BYTES)
    throw new FileError(edit.file, undefined, createMessage('write.too-large'))
  return after
}

const MAX_WRITE_ATTEMPTS = 5

export interface FileOutcome {
  file: string
  action: 'created' | 'changed' | 'deleted'
}

const changesText = ({ before, after }: PlannedWrite): boolean => before !== after

/**
 * Performs every write to the user's files: it locks, rereads, records the change for `undo`, and replaces atomically.
 */
export class FileWriter {
  readonly history: ChangeHistory
  private readonly home: string
  private queue: Promise<unknown> = Promise.resolve()

  constructor(home: string) {
    this.home = home
    this.history = new ChangeHistory(home)
  }

  /** Applies `edits` as one history record. Returns whether any file changed. */
  applyEdits(metadata: ChangeMetadata, edits: readonly FileEdit[]): Promise<boolean> {
    return this.enqueueLocked(edits[0]?.file ?? this.home, async () => {
      if (metadata.reverts) this.history.assertRecordCurrent(metadata.reverts)
      const hasChanged = (await this.applyWithFileLocks(metadata, edits)).some(changesText)
      for (const { file, madeFolder: createdDirectory } of metadata.reverts?.changes.toReversed() ?? [])
        removeEmptyDirectories(file, createdDirectory)
      const deletedFiles = hasChanged ? edits.filter(({ file }) => !statIfExists(file)) : []
      for (const { file, isEmpty } of deletedFiles)
        if (isEmpty) this.history.createdPaths.removeEmptyParents(resolveRealPath(file))
      if (deletedFiles.length > 0) this.history.createdPaths.update()
      return hasChanged
    })
  }

  /**
   * Applies `edits` with no history record or snapshot, for files that may contain credentials. Returns the files that
   * changed.
   */
  applyUnrecordedEdits(edits: readonly FileEdit[]): Promise<FileOutcome[]> {
    return this.enqueueLocked(edits[0]?.file ?? this.home, async () => {
      const { createdPaths } = this.history
      const writes = await this.applyWithFileLocks(undefined, edits)
      const outcomes = writes.filter(changesText).map(({ file, realPath, before, after }): FileOutcome => {
        if (after !== undefined) return { file, action: before === undefined ? 'created' : 'changed' }
        // If `file` is a symlink, only its target has been deleted.
        rmSync(file, { force: true })
        createdPaths.removeEmptyParents(realPath)
        return { file, action: 'deleted' }
      })
      createdPaths.update(
        writes.map(({ realPath, kind, before, createdDirectory }) => ({
          file: realPath,
          kind,
          before: hashText(before),
          madeFolder: createdDirectory,
        })),
      )
      return outcomes
    })
  }

  /** Records the external `write` for `undo`. No record is kept if it writes to another machine. */
  recordExternalWrite<T>(
    metadata: ChangeMetadata,
    plannedWrites: readonly PlannedWrite[],
    write: () => Promise<T>,
  ): Promise<T> {
    return this.enqueueLocked(plannedWrites[0]?.realPath ?? this.home, async () => {
      const record = this.history.beginWrite(metadata, plannedWrites)
      try {
        return await write()
      } finally {
        if (this.history.recoverPendingWrite()) this.history.saveSnapshots(record, plannedWrites)
      }
    })
  }

  /** Runs the external `write`, and then restores the hard links of the `files` that it replaced. */
  async withHardLinksPreserved<T>(files: readonly string[], write: () => Promise<T>): Promise<T> {
    const [firstFile = this.home] = files
    if (files.every((file) => (statIfExists(file)?.nlink ?? 0) < 2)) return write()
    const linkRestorers = await this.enqueueLocked(firstFile, async () =>
      files.flatMap((file) => preserveHardLink(file) ?? []),
    )
    try {
      return await write()
    } finally {
      await this.enqueueLocked(firstFile, async () => linkRestorers.forEach((restoreLink) => restoreLink()))
    }
  }

  /** Returns the history after recovering any pending write of a killed process. */
  async getRecoveredHistory(): Promise<ChangeHistory> {
    if (this.history.hasPendingWrite) await this.enqueueLocked(this.history.directory, async () => {})
    return this.history
  }

  /** Runs `operation` under the history lock. The operations of one process run in FIFO order. */
  private enqueueLocked<T>(errorPath: string, operation: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => this.withHistoryLock(errorPath, operation))
    this.queue = result.catch(() => {})
    return result
  }

  private async withHistoryLock<T>(errorPath: string, operation: () => Promise<T>): Promise<T> {
    try {
      return await withLocks([resolveRealPath(ensureStateDirectory(this.home, 'history'))], () => {
        this.history.recoverPendingWrite()
        return operation()
      })
    } catch (error) {
      throw toWriteError(error, this.home, errorPath)
    }
  }

  /** Returns one write for each of `edits`. Without `metadata`, nothing is recorded. */
  private async applyWithFileLocks(
    metadata: ChangeMetadata | undefined,
    edits: readonly FileEdit[],
  ): Promise<(PlannedWrite & { file: string })[]> {
    const targets = edits.map((edit) => ({
      edit,
      realPath: resolveWriteTarget(edit.file),
      createdDirectory: undefined as OptionalText,
    }))
    try {
      for (const target of targets) {
        const firstCreatedDirectory = mkdirSync(dirname(target.realPath), { recursive: true })
        target.createdDirectory = firstCreatedDirectory && resolveRealPath(firstCreatedDirectory)
      }
      return await withLocks(
        targets.map(({ realPath }) => realPath),
        () => {
          for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
            const writes = targets.map(({ edit, realPath, createdDirectory }) => {
              const before = readTextIfExists(edit.file)
              const after = applyFileEdit(edit, before)
              const shouldDelete =
                after !== undefined &&
                after !== before &&
                edit.isEmpty?.(after) &&
                this.history.createdPaths.has(realPath)
              return {
                file: edit.file,
                realPath,
                kind: edit.kind,
                createdDirectory,
                before,
                after: shouldDelete ? undefined : after,
              }
            })
            const plannedWrites = writes.filter(changesText)
            if (plannedWrites.length === 0 || this.tryCommit(metadata, plannedWrites)) return writes
          }
          throw new FileError(edits[0]?.file ?? '', undefined, createMessage('write.keeps-changing'))
        },
      )
    } finally {
      for (const { realPath, createdDirectory } of targets.toReversed())
        removeEmptyDirectories(realPath, createdDirectory)
    }
  }

  /** Commits `plannedWrites`. Returns `false`, and replaces no file, if one has changed since it was read. */
  private tryCommit(metadata: ChangeMetadata | undefined, plannedWrites: readonly PlannedWrite[]): boolean {
    const stagedWrites: StagedWrite[] = []
    try {
      for (const { realPath, after } of plannedWrites)
        stagedWrites.push(
          after === undefined ? { commit: () => rmSync(realPath), discard() {} } : stageWrite(realPath, after),
        )
      const record = metadata && this.history.beginWrite(metadata, plannedWrites)
      // Editors ignore the lock, so the files are compared again as late as possible.
      if (plannedWrites.some(({ realPath, before }) => readTextIfExists(realPath) !== before)) return false
      const linkRestorers = plannedWrites.flatMap(({ realPath }) => preserveHardLink(realPath) ?? [])
      try {
        for (const stagedWrite of stagedWrites) stagedWrite.commit()
      } finally {
        for (const restoreLink of linkRestorers) restoreLink()
      }
      if (record) {
        this.history.finishWrite(record)
        this.history.saveSnapshots(record, plannedWrites)
      }
      return true
    } finally {
      for (const stagedWrite of stagedWrites) stagedWrite.discard()
      this.history.recoverPendingWrite()
    }
  }
}

/** Returns the real path of `file`, so that a write preserves a symlink. Throws for a dangling symlink. */
function resolveWriteTarget(file: string): string {
  if (!statIfExists(file) && lstatSync(file, { throwIfNoEntry: false })) {
    throw new FileError(file, undefined, createMessage('write.dead-link'))
  }
  return resolveRealPath(file)
}

function removeEmptyDirectories(file: string, outermostDirectory: OptionalText): void {
  if (outermostDirectory === undefined) return
  // rmdir fails on a non-empty or missing directory. Checking first would miss another process's new lock.
  ignoreSystemErrors(() => {
    for (let directory = dirname(file); isPathInside(outermostDirectory, directory); directory = dirname(directory))
      rmdirSync(directory)
  })
}
