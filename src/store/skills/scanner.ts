import type { Dirent } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ImportNote } from '../../formats/external/reader.ts'
import { allowsImplicitInvocation } from '../../formats/external/skill.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { FileError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../fs/files.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { isProjectContent } from '../fs/symlink-policy.ts'
import { walkDirectories } from '../fs/walk.ts'
import { MAX_CHARACTERS, MAX_ENTRIES, readNormalizedText } from '../import/list-files.ts'
import type { Pausable } from '../pausable.ts'
import { canContainSkills } from './layout.ts'

export interface PluginLocation {
  name: string
  root: string
}

/** A skill or a plugin's command, before it has a name. */
export interface ScannedFile {
  kind: 'skill' | 'command'
  file: string
  text: string
  /** The directory names between a plugin's command directory and the file. */
  directories: string[]
  plugin: PluginLocation | undefined
  /** The skill's Codex policy forbids implicit invocation, or cannot be read. */
  isExplicitOnly: boolean
}

/** A real path that every path must resolve inside, or `undefined` if symlinks may point anywhere. */
export type Boundary = string | undefined

interface ScannedDirectory {
  directory: string
  parentNames: string[]
  entries: Dirent[]
}

/** The file access and the results of one search for skills and plugins. */
export class ComponentScanner {
  readonly files: ScannedFile[] = []
  readonly notes: ImportNote[] = []
  /** The subset of `notes` for paths that could not be read. */
  readonly readErrors: ImportNote[] = []
  readonly visitedPaths = new Set<string>()
  private readonly seenRealPaths = new Set<string>()
  private entryCount = 0
  private charCount = 0

  reportSkipped(file: string, reason: LocalizedMessage, name = ''): void {
    this.notes.push({ kind: 'skipped', file, name, reason })
  }

  /** Returns the result of `operation`. If it throws a `FileError`, that is recorded and the search continues. */
  catchFileError<T>(operation: () => T): T | undefined {
    try {
      return operation()
    } catch (error) {
      this.recordFileError(error)
      return undefined
    }
  }

  /** Rethrows `error` unless it is a `FileError`. */
  private recordFileError(error: unknown): void {
    if (!(error instanceof FileError)) throw error
    const { file, line, message: reason } = error.diagnostic
    for (const list of [this.notes, this.readErrors]) list.push({ kind: 'skipped', file, line, name: '', reason })
  }

  /** Returns the stats of `path`. A later change of `path`, or its creation, invalidates the search. */
  statPath(path: string): ReturnType<typeof statIfExists> {
    this.visitedPaths.add(path)
    return this.catchFileError(() => statIfExists(path))
  }

  /** Throws a `FileError` if `file` cannot be read or resolves outside `boundary`. */
  readText(file: string, boundary: Boundary): string {
    this.visitedPaths.add(file)
    const realPath = resolveRealPath(file)
    // A symlink in a cloned repository could otherwise expose any file, such as `.env`.
    if (boundary && !(isProjectContent(boundary, realPath) && isMarkdownFile(realPath) === isMarkdownFile(file)))
      throw new FileError(file, undefined, createMessage('skill.bad-link'))
    const text = readNormalizedText(file)
    this.charCount += text.length
    return text
  }

  *addFile(scannedFile: Omit<ScannedFile, 'text' | 'isExplicitOnly'>, boundary: Boundary): Pausable<void> {
    yield
    const { kind, file } = scannedFile
    const realPath = resolveRealPath(file)
    if (this.seenRealPaths.has(realPath) || this.charCount > MAX_CHARACTERS) return
    this.seenRealPaths.add(realPath)
    this.catchFileError(() => {
      const text = this.readText(file, boundary)
      if (this.charCount > MAX_CHARACTERS)
        throw new FileError(file, undefined, createMessage('import.too-much-text', { max: MAX_CHARACTERS }))
      if (text.trim() === '') this.reportSkipped(file, createMessage('import.empty-file'))
      else
        this.files.push({
          ...scannedFile,
          text,
          isExplicitOnly: kind === 'skill' && this.isExplicitOnly(file, boundary),
        })
    })
  }

  private isExplicitOnly(skillFile: string, boundary: Boundary): boolean {
    const file = join(dirname(skillFile), 'agents', 'openai.yaml')
    if (!this.statPath(dirname(file))?.isDirectory() || !this.statPath(file)) return false
    return !this.catchFileError(() => allowsImplicitInvocation(this.readText(file, boundary), file))
  }

  /** Calls `visit` for `rootDirectory`, and for the subdirectories of each directory for which it returns `true`. */
  *walk(
    rootDirectory: string,
    boundary: Boundary,
    visit: (directory: ScannedDirectory) => Pausable<boolean>,
  ): Pausable<void> {
    for (const { directory, realDirectory, parentNames, readEntries, enqueue } of walkDirectories(rootDirectory)) {
      if (this.entryCount > MAX_ENTRIES) return
      yield
      this.visitedPaths.add(directory)
      if (boundary && !isProjectContent(boundary, realDirectory)) {
        this.reportSkipped(directory, createMessage('skill.bad-link'))
        continue
      }
      try {
        const entries = readEntries().toSorted((a, b) => (a.name < b.name ? -1 : 1))
        if ((this.entryCount += entries.length) > MAX_ENTRIES)
          throw new FileError(directory, undefined, createMessage('use.too-many', { max: MAX_ENTRIES }))
        if (!(yield* visit({ directory, parentNames, entries }))) continue
        for (const entry of entries) {
          const target = entry.isSymbolicLink() ? this.statPath(join(directory, entry.name)) : entry
          if (target?.isDirectory() && canContainSkills(directory, entry.name, parentNames.length === 0)) enqueue(entry)
        }
      } catch (error) {
        this.recordFileError(error)
      }
    }
  }
}
