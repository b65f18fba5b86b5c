import type { Stats } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists } from './files.ts'
import { resolveRealPath } from './paths.ts'
import { areStatsEqual, isRecentlyChanged } from './stat-cache.ts'

/** Parses the `text` of `file`. Throws a `FileError` if the whole file is unusable. */
export type FileParser<T> = (text: string, file: string) => T

/** The result of loading a file. `read` returns the same object while the file is unchanged. */
export interface FileState<T> {
  /** If `failure` is set, this is the last valid value, if any. */
  value: T | undefined
  failure: Diagnostic | undefined
}

/** Caches a parsed file. Each use costs one `stat`, and the file is parsed again only if its text has changed. */
export class CachedFile<T> {
  readonly path: string
  /** `path` with its symlinks resolved, as of the last `refresh`. */
  realPath: string
  private readonly parser: FileParser<T>
  private parsed: { text: string; value: T } | undefined
  private stats: Stats | undefined
  private isStale = true
  private state: FileState<T> = { value: undefined, failure: undefined }

  constructor(path: string, parser: FileParser<T>) {
    this.path = this.realPath = path
    this.parser = parser
  }

  /** Updates the stats without reading the file. Returns `false` if `path` does not exist. */
  refresh(): boolean {
    try {
      const stats = statIfExists(this.path)
      if (stats && this.stats && areStatsEqual(stats, this.stats)) return true
      this.stats = stats
      this.isStale = stats !== undefined
      if (stats) this.realPath = resolveRealPath(this.path)
      else if (this.state.value || this.state.failure) this.clearState()
      return stats !== undefined
    } catch (error) {
      this.stats = undefined
      this.isStale = false
      this.recordFailure(error)
      return true
    }
  }

  /** Returns the state of the file as of the last `refresh`. */
  read(): FileState<T> {
    if (!this.isStale || !this.stats) return this.state
    this.isStale = isRecentlyChanged(this.stats)
    try {
      const value = this.parse(readTextIfExists(this.path, this.stats) ?? '')
      if (value !== this.state.value || this.state.failure) this.state = { value, failure: undefined }
    } catch (error) {
      this.recordFailure(error)
    }
    return this.state
  }

  /** Parses `text` as this file. The last result is cached, so a text that a save has validated is not parsed again. */
  parse(text: string): T {
    if (this.parsed?.text !== text) this.parsed = { text, value: this.parser(text, this.path) }
    return this.parsed.value
  }

  private clearState(): void {
    this.parsed = undefined
    this.state = { value: undefined, failure: undefined }
  }

  private recordFailure(error: unknown): void {
    if (!(error instanceof FileError)) throw error
    const { value, failure } = this.state
    const { diagnostic } = error
    const nextFailure =
      value === undefined
        ? diagnostic
        : { ...diagnostic, message: createMessage('file.last-good-copy', { problem: diagnostic.message }) }
    if (!isDeepStrictEqual(failure, nextFailure)) this.state = { value, failure: nextFailure }
  }
}
