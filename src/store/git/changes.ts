// Lists the changed files of a repository, and reads their patches.
import { devNull } from 'node:os'
import {
  type ChangedFile,
  formatPatchKey,
  parseChangedFiles,
  parsePatches,
  splitNulRecords,
} from '../../formats/git/diff.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { MAX_OUTPUT_BYTES, type Repository } from './repository.ts'

export const MAX_CHANGED_FILES = 5000
/** Windows limits a command line to 32,767 characters. */
const MAX_PATHSPEC_CHARS = 24_000
const MAX_PATCH_COMMANDS = 12

/** Each option overrides a git setting that would change the output or start a program. */
const DIFF_OPTIONS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--find-renames',
  '--submodule=short',
  '--ignore-submodules=dirty',
  '--src-prefix=a/',
  '--dst-prefix=b/',
  `-O${devNull}`,
]

/** The arguments of `git diff` that select the two states to compare. */
export type Comparison = readonly string[]

export function createTooManyFilesError(): StenoError {
  return new StenoError('refused', createMessage('diff.too-many-files', { max: MAX_CHANGED_FILES }))
}

async function readListing(repository: Repository, args: readonly string[]): Promise<string> {
  const { stdout, outputHead } = await repository.run(args)
  if (outputHead !== undefined) throw createTooManyFilesError()
  return stdout
}

export async function listChangedFiles(repository: Repository, comparison: Comparison): Promise<ChangedFile[]> {
  const args = ['diff', ...DIFF_OPTIONS, '--raw', '--no-abbrev', '--numstat', '-z', ...comparison, '--']
  return parseChangedFiles(await readListing(repository, args))
}

/** Lists the untracked files that git does not ignore. A nested repository is one path, with a final slash. */
export async function listUntrackedPaths(repository: Repository, pathspecs: readonly string[] = []): Promise<string[]> {
  return splitNulRecords(
    await readListing(repository, ['ls-files', '--others', '--exclude-standard', '-z', '--', ...pathspecs]),
  )
}

/** Lists the changed and untracked paths that match one of `patterns`. */
export async function listMatchingPaths(
  repository: Repository,
  comparison: Comparison,
  patterns: readonly string[],
): Promise<Set<string>> {
  if (patterns.length === 0) return new Set()
  // As in .gitignore, a pattern with no inner slash matches at any depth, and a directory matches its contents.
  const pathspecs = patterns.flatMap((pattern) => {
    const trimmed = pattern.replaceAll('\\', '/').replace(/\/$/, '')
    const glob = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`
    return [`:(glob)${glob}`, `:(glob)${glob}/**`]
  })
  const args = ['diff', ...DIFF_OPTIONS, '--name-only', '-z', ...comparison, '--', ...pathspecs]
  const [changed, untracked] = await Promise.all([
    readListing(repository, args),
    listUntrackedPaths(repository, pathspecs),
  ])
  return new Set([...splitNulRecords(changed), ...untracked])
}

/** The `.gitattributes` values of a file. */
export interface FileAttributes {
  isGenerated?: boolean
  /**
   * A filter such as Git LFS or git-crypt converts the file, so its work tree content differs from the committed
   * content.
   */
  isFiltered?: boolean
}

export async function readAttributes(
  repository: Repository,
  paths: readonly string[],
): Promise<Map<string, FileAttributes>> {
  const stdin = paths.map((path) => `${path}\0`).join('')
  const { stdout } = await repository.run(['check-attr', '-z', '--stdin', 'linguist-generated', 'filter'], { stdin })
  const records = splitNulRecords(stdout)
  const attributes = new Map<string, FileAttributes>()
  for (let index = 0; index < records.length; index += 6) {
    const [path = '', , generated, , , filter] = records.slice(index, index + 6)
    attributes.set(path, {
      ...(generated !== 'unspecified' && { isGenerated: generated === 'set' || generated === 'true' }),
      isFiltered: filter !== 'unspecified' && filter !== 'unset',
    })
  }
  return attributes
}

const getPaths = ({ path, oldPath }: ChangedFile): string[] => (oldPath === undefined ? [path] : [oldPath, path])

/** Returns how many of the leading `files` fit one command line. */
function countBatchSize(files: readonly ChangedFile[]): number {
  let charCount = 0
  const index = files.findIndex((file) => (charCount += getPaths(file).join("' '").length + 3) > MAX_PATHSPEC_CHARS)
  return index < 0 ? files.length : Math.max(index, 1)
}

/**
 * Reads the hunks of `files`, which are sorted by size. A patch longer than `maxChars` is truncated. A file is absent
 * from the result if its patch could not be read within the limits.
 */
export async function readPatches(
  repository: Repository,
  comparison: Comparison,
  files: readonly ChangedFile[],
  maxChars: number,
  contextLineCount = 3,
): Promise<Map<ChangedFile, string>> {
  const hunksByFile = new Map<ChangedFile, string>()
  let pending = files
  for (let commandCount = 0; commandCount < MAX_PATCH_COMMANDS && pending.length > 0; commandCount++) {
    const batch = pending.slice(0, countBatchSize(pending))
    const args = [
      'diff',
      ...DIFF_OPTIONS,
      `--unified=${contextLineCount}`,
      ...comparison,
      '--',
      ...batch.flatMap(getPaths),
    ]
    const { stdout, outputHead } = await repository.run(['--literal-pathspecs', ...args])
    const patches = parsePatches(outputHead ?? stdout)
    const [lastKey = '', lastHunks = ''] = [...patches].at(-1) ?? []
    // The output is truncated inside its last patch. That patch is read again, unless it already exceeds the limit.
    if (outputHead && patches.size > 1 && lastHunks.length < Math.min(maxChars, MAX_OUTPUT_BYTES / 4))
      patches.delete(lastKey)
    const unreadFiles = batch.filter((file) => {
      const hunks = patches.get(formatPatchKey(file))
      // A slice would keep the whole output in memory, so it is copied.
      if (hunks !== undefined)
        hunksByFile.set(file, hunks.length > maxChars ? structuredClone(hunks.slice(0, maxChars + 1)) : hunks)
      return hunks === undefined
    })
    // dsh discards the head of an output over 64 MiB. The largest file is then dropped from the retry.
    const retriedFiles = outputHead === undefined ? [] : outputHead === '' ? unreadFiles.slice(0, -1) : unreadFiles
    pending = [...retriedFiles, ...pending.slice(batch.length)]
  }
  return hunksByFile
}
