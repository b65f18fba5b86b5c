import { findTermCommentStart } from '../../formats/glossaries/comments.ts'
import { parseGlossary } from '../../formats/glossaries/parse.ts'
import { mergeThreeWay } from '../../formats/history/merge.ts'
import { findEntryLines } from '../../formats/libraries/entry-lines.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { parseLibrary } from '../../formats/libraries/parse.ts'
import { parsePackLock, revertLockEntries } from '../../formats/packs/lock.ts'
import { revertPackRules } from '../../formats/rules/pack-section.ts'
import { parseScopedRule } from '../../formats/rules/scoped-rule.ts'
import { parseRuleFile, revertRuleChange } from '../../formats/rules/section.ts'
import { revertSettingsChange } from '../../formats/settings/revert.ts'
import { parseSettings } from '../../formats/settings/settings.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { hashText } from '../hash.ts'
import type { ChangeHistory } from './history.ts'
import { type FileChange, type FileRole, type HistoryRecord, restoreTextBefore } from './record.ts'
import type { FileEdit } from './writer.ts'

const DIAGNOSTIC_PARSERS: Record<FileRole, (text: string, file: string) => readonly (Diagnostic | undefined)[]> = {
  library: (text, file) => parseLibrary(text, file).diagnostics,
  glossary: (text, file) => parseGlossary(text, file).diagnostics,
  rules: (text, file) => [parseRuleFile(text, file).markerError],
  'scoped-rule': (text, file) => parseScopedRule(text, file, 'steno').diagnostics,
  settings: (text, file) => parseSettings(text, file).diagnostics,
  lock(text, file) {
    parsePackLock(text, file)
    return []
  },
}

function countDiagnostics({ kind, file }: FileChange, text: string): number {
  try {
    return DIAGNOSTIC_PARSERS[kind](text, file).filter((diagnostic) => diagnostic && diagnostic.severity !== 'note')
      .length
  } catch (error) {
    if (error instanceof FileError) return Infinity
    throw error
  }
}

/**
 * Returns the edits that revert the latest write of `record` and preserve later changes to other parts of its files.
 */
export function createRevertEdits(history: ChangeHistory, record: HistoryRecord): FileEdit[] {
  return record.changes.map((change) => ({
    file: change.file,
    kind: change.kind,
    edit: (text) => revertFileChange(history, record, change, text),
  }))
}

function revertFileChange(
  history: ChangeHistory,
  { number, summary, undone: isUndone }: HistoryRecord,
  change: FileChange,
  currentText: string | undefined,
): string | undefined {
  const createRevertError = (code: 'undo.overlap' | 'undo.no-copy' | 'undo.deleted'): FileError =>
    new FileError(change.file, undefined, createMessage(isUndone ? 'redo.overlap' : code, { summary }))
  const restoreOldText = (after: string | undefined): string | undefined => {
    const oldText = restoreTextBefore(change, after)
    if (hashText(oldText) !== change.before)
      throw new FileError(history.getRecordPath(number), undefined, createMessage('undo.damaged'))
    return oldText
  }

  const hash = hashText(currentText)
  if (hash === change.before) return currentText
  if (hash === change.after) return restoreOldText(currentText)
  if (currentText === undefined) throw createRevertError('undo.deleted')
  if (change.after === '') throw createRevertError('undo.overlap')
  const baseText = history.findTextAfter(change, currentText)
  if (baseText === undefined) throw createRevertError('undo.no-copy')
  const oldText = restoreOldText(baseText) ?? ''
  const mergeLines = (restoredText: string | undefined): string | undefined => {
    const merged = restoredText === undefined ? undefined : mergeThreeWay(baseText, restoredText, currentText)
    if (!merged || merged.hasConflict) return undefined
    // A clean line merge can still be invalid, as when it produces two entries with the same tag.
    const diagnosticCount = countDiagnostics(change, merged.text)
    const isInvalid =
      diagnosticCount > 0 && [currentText, oldText].every((text) => countDiagnostics(change, text) < diagnosticCount)
    return isInvalid && merged.text.trim() !== '' ? undefined : merged.text
  }
  const text =
    mergeLines(oldText) ??
    mergeLines(findNewHeader(change, oldText, baseText)) ??
    revertByEntry(change, oldText, baseText, currentText)
  if (text === undefined) throw createRevertError('undo.overlap')
  return change.before === '' && text.trim() === '' ? undefined : text
}

function findFirstTermStart(text: string, file: string): number | undefined {
  const [term] = parseGlossary(text, file).terms
  return term && findTermCommentStart(text, term.start)
}

function findFirstSnippetStart(text: string, file: string): number | undefined {
  const library = parseLibrary(text, file)
  const [entry] = library.entries
  return entry && (findEntryLines(library, entry.node) ?? entry).start
}

/**
 * Returns the text before the first entry of `baseText` and its comments, if `oldText` had no entry. Later entries
 * depend on that header, such as `entries:`, so it stays.
 */
function findNewHeader({ kind, file }: FileChange, oldText: string, baseText: string): string | undefined {
  if (kind !== 'glossary' && (kind !== 'library' || isMarkdownFile(file))) return undefined
  const findStart = kind === 'glossary' ? findFirstTermStart : findFirstSnippetStart
  try {
    const start = findStart(oldText, file) === undefined ? findStart(baseText, file) : undefined
    return start === undefined ? undefined : baseText.slice(0, baseText.lastIndexOf('\n', start) + 1)
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}

/** Reverts entry by entry after a line conflict, since overlapping lines can belong to different entries. */
function revertByEntry(
  { kind, file }: FileChange,
  oldText: string,
  baseText: string,
  currentText: string,
): string | undefined {
  if (kind === 'lock') return revertLockEntries(oldText, baseText, currentText, file)
  if (kind === 'settings') return revertSettingsChange(oldText, baseText, currentText, file)
  if (kind !== 'rules') return undefined
  return (
    revertRuleChange(parseRuleFile(oldText, file), parseRuleFile(baseText, file), parseRuleFile(currentText, file)) ??
    revertPackRules(oldText, baseText, currentText, file)
  )
}
