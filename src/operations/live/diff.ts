// The value of a `diff` var: a list of every changed file, and then the patches that fit the budget.
import { fitPatches } from '../../core/diff/budget.ts'
import { countChangedLines, mapToFileLines } from '../../core/diff/hunks.ts'
import { maskOutputSecrets } from '../../core/secrets/masking.ts'
import type { DiffRequest } from '../../core/snippets/vars.ts'
import { quoteGitPath } from '../../formats/git/diff.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { DIFF_TEXTS } from '../../i18n/model.ts'
import { findMergeBase } from '../../store/git/merge-base.ts'
import { type GitAccess, openRepository } from '../../store/git/repository.ts'
import type { Workspace } from '../workspace.ts'
import { collectDiffFiles, type DiffFile } from './diff-files.ts'
import { describeDiff } from './labels.ts'
import { describeMaskedSecrets, type LiveValue } from './value.ts'

/** Maximum number of truncated files named in a notice. The diff's file list marks all of them. */
const MAX_NAMED_FILES = 40

function formatPatchHeader({ status, path, oldPath = path }: DiffFile): string {
  const isNew = status === 'A' || status === '?'
  return `--- ${isNew ? '/dev/null' : quoteGitPath(`a/${oldPath}`)}\n+++ ${quoteGitPath(`b/${path}`)}\n`
}

function formatListEntry(file: DiffFile, shownLineCount: number | undefined): string {
  const { status, path, oldPath, newMode, added, removed = 0, omission, fileCount } = file
  return [
    status,
    oldPath === undefined ? quoteGitPath(path) : `${quoteGitPath(oldPath)} -> ${quoteGitPath(path)}`,
    added !== undefined && `+${added} -${removed}`,
    newMode && DIFF_TEXTS.mode(newMode),
    fileCount !== undefined && DIFF_TEXTS.fileCount(fileCount),
    omission && DIFF_TEXTS.omitted(omission),
    shownLineCount !== undefined && DIFF_TEXTS.truncated(shownLineCount),
  ]
    .filter(Boolean)
    .join(' ')
}

function renderDiff(files: readonly DiffFile[], request: DiffRequest, budget: number): LiveValue {
  const patches = files.map((file) => ({ header: formatPatchHeader(file), hunks: file.hunks ?? '' }))
  const fittedPatches = fitPatches(patches, budget, DIFF_TEXTS.longLine)
  const [entries, texts, truncatedPaths, secretLocations]: [string[], string[], string[], string[]] = [[], [], [], []]
  for (const [index, file] of files.entries()) {
    const { path, hunks, tableSecrets, omission, added = 0, removed = 0 } = file
    const fittedHunks = fittedPatches[index] ?? ''
    const shownLineCount = countChangedLines(fittedHunks)
    const isEndTruncated = !omission && shownLineCount < added + removed
    const isTruncated = isEndTruncated || (fittedHunks !== '' && fittedHunks !== hunks)
    entries.push(formatListEntry(file, isTruncated ? shownLineCount : undefined))
    if (isTruncated) truncatedPaths.push(quoteGitPath(path))
    if (fittedHunks === '') continue
    // Truncation keeps whole lines, so it cannot split a secret.
    const { text, lines } = maskOutputSecrets(fittedHunks, { path, isDiff: true, tableSecrets })
    secretLocations.push(...mapToFileLines(fittedHunks, lines).map((line) => `${quoteGitPath(path)}:${line}`))
    texts.push(`${patches[index]?.header}${text}${isEndTruncated ? `${DIFF_TEXTS.restTruncated}\n` : ''}`)
  }

  const name = describeDiff(request)
  const omittedCount = files.filter(({ omission }) => omission).length
  const notes: LocalizedMessage[] = describeMaskedSecrets(name, secretLocations)
  if (truncatedPaths.length > 0) {
    const paths = truncatedPaths.slice(0, MAX_NAMED_FILES)
    notes.push(createMessage('diff.truncated', { name, max: budget, paths, count: truncatedPaths.length }))
  }
  const fileList = [DIFF_TEXTS.heading(request.scope, request.base, files.length), ...entries].join('\n')
  return {
    text: [fileList, ...(texts.length > 0 ? [texts.join('').replace(/\n$/, '')] : [])].join('\n\n'),
    summary: createMessage('diff.summary', {
      name,
      count: files.length,
      omittedCount,
      truncatedCount: truncatedPaths.length,
    }),
    notes,
  }
}

/** Returns the diff for `request`. Its `text` is empty outside a repository or if there are no changes. */
export async function createDiffValue(
  workspace: Workspace,
  request: DiffRequest,
  access: GitAccess,
): Promise<LiveValue> {
  const createEmptyValue = (code: 'diff.no-repository' | 'diff.no-base' | 'diff.no-changes', base = ''): LiveValue => ({
    text: '',
    summary: createMessage(code, { name: describeDiff({ ...request, base }) }),
    notes: [],
  })
  const repository = await openRepository(access, workspace.paths)
  if (!repository) return createEmptyValue('diff.no-repository')
  const needsBase = request.scope === 'branch' || request.base !== ''
  const mergeBase = needsBase ? await findMergeBase(repository, request.base) : undefined
  if (needsBase && !mergeBase) return createEmptyValue('diff.no-base')

  const budget = workspace.config.maxValueChars
  const baseCommit = mergeBase?.commit ?? repository.head ?? repository.emptyTree
  const files = await collectDiffFiles(repository, request, baseCommit, budget)
  const base = mergeBase?.name ?? ''
  return files.length > 0 ? renderDiff(files, { ...request, base }, budget) : createEmptyValue('diff.no-changes', base)
}
