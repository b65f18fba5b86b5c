import { toSingleLine } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { listChanges, type ListedChange, redoChange, undoChange } from '../../operations/history/undo.ts'
import { toChangeListJson, toRevertJson } from '../json/history.ts'
import { type CommandTable, type CommandLineInvocation, createCommandRunner, type CommandOutput } from './command.ts'

function parseChangeNumber({ positionals: [argument] }: CommandLineInvocation): { number?: number } {
  if (argument === undefined) return {}
  const digits = argument.normalize('NFKC')
  if (!/^\d{1,12}$/.test(digits))
    throw new StenoError('usage', createMessage('undo.not-a-number', { word: toSingleLine(argument) }))
  return { number: Number(digits) }
}

function formatRevertResult(result: ListedChange): CommandOutput {
  const { summary, files, undone } = result
  const code = undone ? 'undo.done' : 'redo.done'
  return { lines: [createMessage(code, { summary, files })], value: toRevertJson(result) }
}

/** Formats `time` as `2026-03-01 14:05`. The Swedish locale produces this language-neutral format. */
const formatLocalTime = (time: string): string => new Date(time).toLocaleString('sv').slice(0, 16)

function formatChanges(result: { changes: ListedChange[] }): CommandOutput {
  const lines = result.changes.map(({ number, summary, files, time, undone }) =>
    createMessage(undone ? 'undo.row-undone' : 'undo.row', {
      number,
      summary,
      files,
      time: time ? formatLocalTime(time) : '',
    }),
  )
  return { lines: lines.length > 0 ? lines : [createMessage('undo.list-empty')], value: toChangeListJson(result) }
}

function rejectChangeNumber({ positionals }: CommandLineInvocation): object {
  if (positionals.length > 0) throw new StenoError('usage', createMessage('undo.list-or-number'))
  return {}
}

const runUndo = createCommandRunner(undoChange, parseChangeNumber, formatRevertResult)
const runListChanges = createCommandRunner(listChanges, rejectChangeNumber, formatChanges)

export const HISTORY_COMMANDS: CommandTable = {
  undo: {
    positionals: ['[number]'],
    summary: createMessage('undo.help'),
    options: { list: { help: createMessage('undo.help-list') } },
    run: (workspace, invocation) => (invocation.options['list'] ? runListChanges : runUndo)(workspace, invocation),
  },
  redo: {
    positionals: ['[number]'],
    summary: createMessage('redo.help'),
    options: {},
    run: createCommandRunner(redoChange, parseChangeNumber, formatRevertResult),
  },
}
