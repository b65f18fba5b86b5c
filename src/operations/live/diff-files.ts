// Collects the files of a diff var, and decides which files' content is omitted.
import { findGeneratedDirectory, hasGeneratedMarker, isGeneratedPath, isLockFile } from '../../core/diff/file-kinds.ts'
import { isCredentialFile } from '../../core/secrets/credential-files.ts'
import { collectTableSecrets, mayStartInsideTable } from '../../core/secrets/tables.ts'
import type { DiffRequest } from '../../core/snippets/vars.ts'
import type { ChangedFile } from '../../formats/git/diff.ts'
import type { OmissionReason } from '../../i18n/model.ts'
import {
  type Comparison,
  createTooManyFilesError,
  type FileAttributes,
  listChangedFiles,
  listMatchingPaths,
  listUntrackedPaths,
  MAX_CHANGED_FILES,
  readAttributes,
  readPatches,
} from '../../store/git/changes.ts'
import { isUnchangedLfsFile } from '../../store/git/lfs.ts'
import type { Repository } from '../../store/git/repository.ts'
import { readUntrackedFile } from '../../store/git/untracked.ts'

/** A patch has at least its two header lines, a hunk header and one changed line. */
const MIN_PATCH_CHARS = 60
/** Limit on the total text retained from untracked files. Beyond it, large files only have their lines counted. */
const MAX_RETAINED_CHARS = 8_000_000
/** Limits on the patch that is read to find the table headers outside a file's hunks. */
const TABLE_CONTEXT_LINES = 10_000
const MAX_TABLE_PATCH_CHARS = 2_000_000

export interface DiffFile extends ChangedFile {
  omission?: OmissionReason | undefined
  /** Absent if the file is omitted, or was not read because smaller ones fill the budget. */
  hunks?: string | undefined
  /** The values of the file's secret table cells, if a hunk starts inside a table. */
  tableSecrets?: ReadonlySet<string>
  /** For an untracked directory of dependencies or build output, which is listed as one entry. */
  fileCount?: number
}

const countLines = ({ added = 0, removed = 0 }: ChangedFile): number => added + removed

function groupUntrackedPaths(paths: readonly string[]): DiffFile[] {
  const groups = Map.groupBy(paths, (path) => findGeneratedDirectory(path) ?? path)
  return Array.from(groups, ([path, members]) =>
    members.length > 1 ? { status: '?', path, fileCount: members.length } : { status: '?', path: members[0] ?? path },
  )
}

function findOmission(file: DiffFile, attributes: FileAttributes, isExcluded: boolean): OmissionReason | undefined {
  const { status, path, oldPath = path, added, fileCount } = file
  if (isCredentialFile(path) || isCredentialFile(oldPath)) return 'credentials'
  if (status === 'D') return 'deleted'
  if (status === 'U') return 'unmerged'
  if (isExcluded) return 'excluded'
  if (fileCount !== undefined) return 'generated'
  if (path.endsWith('/')) return 'repository'
  if (attributes.isGenerated !== false && isLockFile(path)) return 'lock'
  if (attributes.isGenerated ?? isGeneratedPath(path)) return 'generated'
  if (attributes.isFiltered) return 'filtered'
  return status !== '?' && added === undefined ? 'binary' : undefined
}

/** Reads the patches of the smallest `files`, skipping those that cannot fit in `budget`. */
async function loadPatches(repository: Repository, comparison: Comparison, files: DiffFile[], budget: number) {
  let minimumChars = 0
  const candidates = files
    .filter((file) => countLines(file) > 0)
    .toSorted((a, b) => countLines(a) - countLines(b))
    .filter(({ path }) => (minimumChars += MIN_PATCH_CHARS + 2 * path.length) <= Math.max(budget, 1000))
  for (const [file, hunks] of await readPatches(repository, comparison, candidates, budget))
    Object.assign(file, { hunks })
  await loadTableSecrets(repository, comparison, candidates)
}

/** Sets `tableSecrets` on the `files` that need it, from patches with enough context to include the table headers. */
async function loadTableSecrets(repository: Repository, comparison: Comparison, files: DiffFile[]): Promise<void> {
  const tableFiles = files.filter(({ hunks = '' }) => mayStartInsideTable(hunks))
  const patches = await readPatches(repository, comparison, tableFiles, MAX_TABLE_PATCH_CHARS, TABLE_CONTEXT_LINES)
  for (const [file, hunks] of patches) Object.assign(file, { tableSecrets: collectTableSecrets(hunks) })
}

async function loadUntrackedFiles(repository: Repository, files: DiffFile[], budget: number): Promise<void> {
  let retainedChars = 0
  for (const file of files) {
    const content = await readUntrackedFile(repository, file.path, budget)
    if ('omission' in content) {
      file.omission ??= content.omission
      continue
    }
    Object.assign(file, { added: content.lineCount, removed: 0 })
    if (file.omission || (retainedChars > MAX_RETAINED_CHARS && content.hunks.length > 1000)) continue
    file.hunks = content.hunks
    retainedChars += content.hunks.length
  }
}

/** Lists the files in `scope` that differ from `baseCommit`, with the hunks that may fit in `budget`. */
export async function collectDiffFiles(
  repository: Repository,
  { scope, exclude }: DiffRequest,
  baseCommit: string,
  budget: number,
): Promise<DiffFile[]> {
  const comparison = { staged: ['--cached', baseCommit], worktree: [baseCommit], branch: [baseCommit, 'HEAD'] }[scope]
  const [changedFiles, untrackedPaths, excludedPaths] = await Promise.all([
    listChangedFiles(repository, comparison),
    scope === 'worktree' ? listUntrackedPaths(repository) : [],
    listMatchingPaths(repository, comparison, exclude),
  ])
  const untrackedFiles = groupUntrackedPaths(untrackedPaths)
  const listedFiles = [...changedFiles, ...untrackedFiles]
  if (listedFiles.length === 0) return []
  if (listedFiles.length > MAX_CHANGED_FILES) throw createTooManyFilesError()

  const attributes = await readAttributes(
    repository,
    listedFiles.map(({ path }) => path),
  )
  const trackedFiles: DiffFile[] = []
  for (const file of changedFiles) {
    const mayBeUnchanged = scope === 'worktree' && attributes.get(file.path)?.isFiltered
    if (!(mayBeUnchanged && (await isUnchangedLfsFile(repository, file)))) trackedFiles.push(file)
  }
  const files = [...trackedFiles, ...untrackedFiles]
  for (const file of files)
    file.omission = findOmission(file, attributes.get(file.path) ?? {}, excludedPaths.has(file.path))
  await Promise.all([
    loadPatches(
      repository,
      comparison,
      trackedFiles.filter(({ omission }) => !omission),
      budget,
    ),
    loadUntrackedFiles(
      repository,
      untrackedFiles.filter(({ path, omission }) => !path.endsWith('/') && omission !== 'credentials'),
      budget,
    ),
  ])
  for (const file of files) {
    const isGenerated = attributes.get(file.path)?.isGenerated ?? hasGeneratedMarker(file.hunks ?? '')
    if (isGenerated && !file.omission) Object.assign(file, { omission: 'generated', hunks: undefined })
  }
  return files
}
