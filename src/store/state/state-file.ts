import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import type z from '@deepseek-ai/schemastery'
import { BOM } from '../../formats/line-endings.ts'
import { isRecord } from '../../formats/settings/config.ts'
import { diagnosticToMessage, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { CachedFile, type FileState } from '../fs/cached-file.ts'
import { parseJson } from '../fs/json.ts'
import { withLocks } from '../fs/lock.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { writeStateFile } from '../fs/replace-file.ts'
import { salvageRecords } from './salvage.ts'
import { ensureStateDirectory, getStateDirectory, toWriteError } from './state-directory.ts'

interface ParsedState<T> {
  value: T
  /** Set if part of the file is invalid. */
  notice?: LocalizedMessage
}

const MAX_LISTED_PATHS = 5

/** By home directory and then by file: the notices that the user has not seen. */
const noticesByHome = new Map<string, Map<string, LocalizedMessage>>()

/** Returns a notice for each invalid state file that was read in `home` since the last call. */
export function takeStateNotices(home: string): LocalizedMessage[] {
  const notices = [...(noticesByHome.get(home)?.values() ?? [])]
  noticesByHome.delete(home)
  return notices
}

/**
 * A small JSON state file. Invalid rows are reported and skipped, and the next write first copies the file to a backup.
 * Keys that a later version added are preserved.
 */
export class StateFile<T extends object> {
  readonly path: string
  private readonly home: string
  private readonly kind: string
  private readonly schema: z<Partial<T>, T>
  private readonly file: CachedFile<ParsedState<T>>
  private readonly emptyValue: T
  private lastState: FileState<ParsedState<T>> | undefined
  private queue: Promise<unknown> = Promise.resolve()

  constructor(home: string, kind: string, name: string, schema: z<Partial<T>, T>) {
    this.path = join(getStateDirectory(home, kind), name)
    this.home = home
    this.kind = kind
    this.schema = schema
    this.emptyValue = schema({})
    this.file = new CachedFile(this.path, (text) => this.parse(text.startsWith(BOM) ? text.slice(1) : text))
  }

  private get backupPath(): string {
    return `${this.path}.invalid`
  }

  read(): T {
    this.file.refresh()
    const state = this.file.read()
    const notice = state.failure ? diagnosticToMessage(state.failure) : state.value?.notice
    if (notice && state !== this.lastState)
      noticesByHome.set(this.home, (noticesByHome.get(this.home) ?? new Map()).set(this.path, notice))
    this.lastState = state
    return state.value?.value ?? this.emptyValue
  }

  /** Applies `getChanges` under the file's lock. The updates of one instance run in FIFO order. */
  update(getChanges: (current: T) => Partial<T>): Promise<T> {
    const result = this.queue.then(async () => {
      try {
        ensureStateDirectory(this.home, this.kind)
        return await withLocks([resolveRealPath(this.path)], () => this.updateWhileLocked(getChanges))
      } catch (error) {
        throw toWriteError(error, this.home, this.path)
      }
    })
    this.queue = result.catch(() => {})
    return result
  }

  /** The caller holds a lock that covers the file, and has created its directory. */
  updateWhileLocked(getChanges: (current: T) => Partial<T>): T {
    const current = this.read()
    const next = { version: 1, ...current, ...getChanges(current) }
    // The copy throws for an unreadable file, whose rows must not be replaced.
    if (this.lastState?.failure || this.lastState?.value?.notice) copyFileSync(this.path, this.backupPath)
    writeStateFile(this.path, JSON.stringify(next))
    return next
  }

  private parse(text: string): ParsedState<T> {
    const value = parseJson(text, this.schema)
    if (value) return { value }
    const files = { file: this.path, backup: this.backupPath }
    const data = parseJson<unknown>(text, (json) => json)
    if (!isRecord(data)) return { value: this.emptyValue, notice: createMessage('state.not-json', files) }
    const invalidPaths: string[] = []
    const validData = salvageRecords(data, this.schema, invalidPaths)
    const paths = invalidPaths.slice(0, MAX_LISTED_PATHS)
    return {
      value: this.schema(validData),
      notice: createMessage('state.invalid-rows', { ...files, paths, count: invalidPaths.length }),
    }
  }
}
