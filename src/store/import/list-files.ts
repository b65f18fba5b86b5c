import { join, sep } from 'node:path'
import { normalizeLineEndings, stripBom } from '../../formats/line-endings.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readTextIfExists, statIfExists } from '../fs/files.ts'
import { toPosixPath } from '../fs/paths.ts'
import { walkDirectories } from '../fs/walk.ts'
import { excludeComponentEntries } from '../skills/layout.ts'

export const MAX_ENTRIES = 50_000
export const MAX_CHARACTERS = 32_000_000
/** Matches the directories of other programs, and dsh-term-dict's generated records. */
const IGNORED_DIRECTORIES = /(?:^|\/)(?:node_modules|\.git|\.dsh\/steno|dict\/auto)$/

export interface ListedFile {
  file: string
  /** `file` with forward slashes. */
  posixPath: string
  /** The directory names between the root directory and the file. */
  parentNames: string[]
  /** The real path, or `undefined` if the file itself is a symlink. */
  realPath?: string | undefined
}

/**
 * Lists the files under `rootDirectory` by name. `snippet/` precedes `snippets/`, which matches opencode's priority.
 * A recursive listing omits the files of skills and plugins.
 */
export function listFiles(rootDirectory: string, isRecursive: boolean, visitedPaths: string[]): ListedFile[] {
  const files: ListedFile[] = []
  let entryCount = 0
  for (const { directory, realDirectory, parentNames, readEntries, enqueue } of walkDirectories(rootDirectory)) {
    const entries = isRecursive ? excludeComponentEntries(directory, readEntries()) : readEntries()
    visitedPaths.push(directory)
    if ((entryCount += entries.length) > MAX_ENTRIES)
      throw new StenoError(
        'refused',
        createMessage('import.too-many-files', { folder: rootDirectory, max: MAX_ENTRIES }),
      )
    const isTermDictDirectory = entries.some(({ name }) => name === 'general.md' || name === 'domains')
    const pathPrefix = join(directory, sep)
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry
      const file = pathPrefix + name
      const posixPath = toPosixPath(file)
      const realPath = entry.isSymbolicLink() ? undefined : realDirectory + sep + name
      if (!(realPath ? entry : statIfExists(file))?.isDirectory())
        files.push({ file, posixPath, parentNames, realPath })
      else if (isRecursive && !IGNORED_DIRECTORIES.test(posixPath) && !(isTermDictDirectory && name === 'auto'))
        enqueue(entry)
    }
  }
  return files
}

export function readNormalizedText(file: string): string {
  const text = readTextIfExists(file)
  if (text === undefined) throw new FileError(file, undefined, createMessage('file.dangling'))
  return normalizeLineEndings(stripBom(text))
}
