import { basename } from 'node:path'
import { truncateText, toSingleLine } from '../../core/text.ts'
import type { ImportNote } from '../../formats/external/reader.ts'
import { type Language, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { renderMessage } from '../../i18n/render.ts'
import { groupNotesByCause } from '../../operations/import/note-groups.ts'
import { formatGroupedRows, type CommandOutput } from './command.ts'

/** Maximum number of report rows without `--verbose`. */
const MAX_ROWS = 14
const NOTE_KIND_ORDER = ['skipped', 'renamed', 'changed']
const NOTE_CODES = {
  skipped: 'import.report-skipped',
  renamed: 'import.report-renamed',
  changed: 'import.report-changed',
} as const
const CAUSE_CODES = {
  skipped: 'import.cause-skipped',
  renamed: 'import.cause-renamed',
  changed: 'import.cause-changed',
} as const

/** Counts `notes` by cause. Skipped entries sort first, then the most frequent causes. */
function countNotesByCause(notes: readonly ImportNote[]): { first: ImportNote; count: number }[] {
  return NOTE_KIND_ORDER.flatMap((kind) => {
    const notesOfKind = notes.filter((note) => note.kind === kind)
    return groupNotesByCause(notesOfKind, 1).flatMap(({ count, first: [first] }) => (first ? { first, count } : []))
  })
}

/**
 * Formats all `notes` grouped by file if they fit `MAX_ROWS` or `isVerbose` is set. Otherwise formats a count and an
 * example for each cause.
 */
export function formatImportReport(
  notes: readonly ImportNote[],
  isVerbose: boolean,
  language: Language,
  reader: ReaderKind,
): CommandOutput['lines'] {
  const formatNote = ({ kind, line, name, reason }: ImportNote): string =>
    (line === undefined ? '' : renderMessage(createMessage('import.on-line', { line }), language)) +
    truncateText(renderMessage(createMessage(NOTE_CODES[kind], { name, why: reason }), language, reader), 500)
  if (isVerbose || notes.length + new Set(notes.map(({ file }) => file)).size <= MAX_ROWS)
    return formatGroupedRows(notes, ({ file }) => file, formatNote)
  const causes = countNotesByCause(notes)
  const rows = causes.slice(0, MAX_ROWS).map(({ first: { kind, file, line, name, reason }, count }) => {
    const location = truncateText(basename(file), 40) + (line === undefined ? '' : `:${line}`)
    const example = line === undefined || name === '' ? location : `${location} ${truncateText(name, 20)}`
    const cause = createMessage(CAUSE_CODES[kind], {
      count,
      example,
      why: truncateText(renderMessage(reason, language, reader), 160),
    })
    return toSingleLine(renderMessage(cause, language))
  })
  const omittedCount = causes.slice(MAX_ROWS).reduce((sum, cause) => sum + cause.count, 0)
  return [
    ...rows,
    omittedCount > 0
      ? createMessage('import.more-causes', { count: omittedCount })
      : createMessage('import.see-verbose'),
  ]
}
