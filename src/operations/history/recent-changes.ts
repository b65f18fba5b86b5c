import { basename } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { isPathInside, resolveRealPath } from '../../store/fs/paths.ts'
import type { FileChange, HistoryRecord } from '../../store/history/record.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { toListedChange, type ListedChange, listWorkspaceHistory, revertChange } from './undo.ts'

/** Returns an ID that changes on each undo or redo of the record, so that a stale client cannot revert it. */
const computeChangeId = ({ number, step }: HistoryRecord): string => `${number}.${step}`

export interface ChangeRow extends ListedChange {
  id: string
  /** The project name, or an empty string if no project file was changed. */
  project: string
}

function toChangeRow({ paths }: Workspace, record: HistoryRecord): ChangeRow {
  const [root, home] = [resolveRealPath(paths.root), resolveRealPath(paths.home)]
  const isProjectFile = ({ file }: FileChange): boolean =>
    isPathInside(root, file) && !(isPathInside(root, home) && isPathInside(home, file))
  const project = paths.directories.length > 0 && record.changes.some(isProjectFile) ? basename(paths.root) : ''
  return { ...toListedChange(record), id: computeChangeId(record), project }
}

/** Returns the change that `undo` would revert, or `null`. */
export const getLastChange: Operation<object, ChangeRow | null> = {
  input: z.object({}),
  async run(workspace) {
    const record = (await listWorkspaceHistory(workspace)).find(({ undone }) => !undone)
    return record ? toChangeRow(workspace, record) : null
  },
}

/** Lists changes, newest first. An undone change keeps its index, so that rows do not shift under the pointer. */
export const listRecentChanges: Operation<object, ChangeRow[]> = {
  input: z.object({}),
  run: async (workspace) =>
    (await listWorkspaceHistory(workspace))
      .map((record) => toChangeRow(workspace, record))
      .toSorted((a, b) => b.number - a.number),
}

/** Undoes the change `id` that the client displays, regardless of later changes. Throws if `id` is stale. */
export const undoChangeById: Operation<{ id: string }, { summary: LocalizedMessage }> = {
  input: z.object({ id: z.string().max(100).required() }),
  async run(workspace, { id }, context) {
    const record = (await listWorkspaceHistory(workspace)).find(
      (candidate) => !candidate.undone && computeChangeId(candidate) === id,
    )
    if (!record) throw new StenoError('refused', createMessage('undo.stale'))
    return revertChange(workspace, context, record)
  },
}
