import { dirname, join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { FileError, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { INSTRUCTION_FILES } from '../../store/agents/instruction-files.ts'
import { resolveRealPath, getPersonalSettingsFile } from '../../store/fs/paths.ts'
import { isBoundToDirectory } from '../../store/glossaries/glossaries.ts'
import type { HistoryRecord } from '../../store/history/record.ts'
import { createRevertEdits } from '../../store/history/revert.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import { loadRuleTargets } from '../rules/targets.ts'
import type { Workspace } from '../workspace.ts'
import { applyChange } from './change.ts'

export interface ListedChange {
  number: number
  summary: LocalizedMessage
  files: string[]
  /** ISO 8601 timestamp, or `null` for a legacy record without one. */
  time: string | null
  undone: boolean
}

export function toListedChange({ number, summary, changes, time, undone: isUndone }: HistoryRecord): ListedChange {
  return {
    number,
    summary,
    files: changes.map(({ file }) => file),
    time: time === undefined ? null : new Date(time).toISOString(),
    undone: isUndone,
  }
}

/** Returns a predicate that tests whether `workspace` reads a real path, or would read it if the file existed. */
async function createWorkspaceFileFilter(workspace: Workspace): Promise<(file: string) => boolean> {
  const { paths, sources, glossarySources, glossaries } = workspace
  const ruleFileTargets = await loadRuleTargets(workspace, { host: {} })
  const sourcePaths = new Set(
    [
      getPersonalSettingsFile(paths.home),
      ...[...sources, ...glossarySources].flatMap(({ path, files }) => [path, ...files]),
      ...INSTRUCTION_FILES.map((name) => join(paths.root, name)),
      // A rejected rule file may be a symlink into another project.
      ...ruleFileTargets
        .filter(({ diagnostic, path, realPath }) => !diagnostic || path === realPath)
        .map(({ realPath }) => realPath),
    ].map(resolveRealPath),
  )
  const unboundFiles = new Set(
    glossaries.all
      .filter((glossary) => !isBoundToDirectory(glossary, paths.cwd))
      .map(({ file }) => resolveRealPath(file)),
  )
  return (file) => !unboundFiles.has(file) && (sourcePaths.has(file) || sourcePaths.has(dirname(file)))
}

/** Lists the records that were created in `workspace` or affect only its files, most recently modified first. */
export async function listWorkspaceHistory(workspace: Workspace): Promise<HistoryRecord[]> {
  const records = (await workspace.runtime.writer.getRecoveredHistory())
    .listRecords()
    .filter(({ changes }) => changes.length > 0)
  const isFromWorkspace = ({ cwd }: HistoryRecord): boolean => cwd === workspace.paths.cwd
  if (records.every(isFromWorkspace)) return records
  const isWorkspaceFile = await createWorkspaceFileFilter(workspace)
  return records.filter(
    (record) => isFromWorkspace(record) || record.changes.every(({ file }) => isWorkspaceFile(file)),
  )
}

/** Undoes `record`, or redoes it if it is undone. */
export async function revertChange(
  workspace: Workspace,
  context: RequestContext,
  record: HistoryRecord,
): Promise<ListedChange> {
  const { changed: hasChanged } = await applyChange(workspace, context, {
    summary: createMessage(record.undone ? 'did.redo' : 'did.undo', { summary: record.summary }),
    edits: createRevertEdits(workspace.runtime.writer.history, record),
    reverts: record,
  })
  const change = toListedChange(record)
  // The record is retained, since another branch may have the change.
  if (!hasChanged)
    throw new StenoError(
      'refused',
      createMessage(record.undone ? 'redo.already-applied' : 'undo.not-applied', {
        summary: change.summary,
        files: change.files,
      }),
    )
  return { ...change, undone: !record.undone }
}

/** Throws if a record after `afterNumber` is corrupt, since it may be the change that the user intends to undo. */
function assertNoCorruptRecord({ runtime }: Workspace, afterNumber: number): void {
  const { history } = runtime.writer
  const numbers = history.listRecordNumbers()
  const validNumbers = new Set(history.listRecords().map(({ number }) => number))
  const corruptNumber = numbers.find((number) => number > afterNumber && !validNumbers.has(number))
  if (corruptNumber !== undefined)
    throw new FileError(history.getRecordPath(corruptNumber), undefined, createMessage('undo.damaged'))
}

/** Throws if the user changed the project's trust after the last write, since that is what they intend to undo. */
function assertTrustIsNotLastChange({ trust: { lastChange } }: Workspace, records: readonly HistoryRecord[]): void {
  if (!lastChange || records.some(({ step }) => step > lastChange.step)) return
  const reason = createMessage(lastChange.isTrusted ? 'trust.undo-trust' : 'trust.undo-untrust')
  const record = records.find(({ undone }) => !undone)
  throw new StenoError(
    'refused',
    record ? createMessage('trust.undo-earlier', { reason, number: record.number, summary: record.summary }) : reason,
  )
}

const REVERT_CODES = {
  undo: { nothingToRevert: 'undo.nothing', alreadyReverted: 'undo.already' },
  redo: { nothingToRevert: 'redo.nothing', alreadyReverted: 'redo.already' },
} as const

function createRevertOperation(action: 'undo' | 'redo'): Operation<{ number?: number }, ListedChange> {
  const isUndone = action === 'redo'
  return {
    input: z.object({ number: z.natural() }),
    async run(workspace, { number }, context) {
      const records = await listWorkspaceHistory(workspace)
      const record = records.find((candidate) =>
        number === undefined ? candidate.undone === isUndone : candidate.number === number,
      )
      if (number === undefined && !isUndone) {
        assertNoCorruptRecord(workspace, record?.number ?? 0)
        assertTrustIsNotLastChange(workspace, records)
      }
      if (!record) {
        const reason =
          number === undefined
            ? createMessage(REVERT_CODES[action].nothingToRevert)
            : createMessage('undo.unknown', { number })
        throw new StenoError('not-found', reason)
      }
      if (record.undone !== isUndone)
        throw new StenoError('refused', createMessage(REVERT_CODES[action].alreadyReverted, { number: record.number }))
      return revertChange(workspace, context, record)
    },
  }
}

export const undoChange = createRevertOperation('undo')
export const redoChange = createRevertOperation('redo')

export const listChanges: Operation<object, { changes: ListedChange[] }> = {
  input: z.object({}),
  run: async (workspace) => ({
    changes: (await listWorkspaceHistory(workspace)).map(toListedChange).toSorted((a, b) => b.number - a.number),
  }),
}
