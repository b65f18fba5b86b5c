import { stripNameMarkup } from '../../core/glossaries/names.ts'
import { toFieldId, hasChinese } from '../../core/glossaries/terms.ts'
import type { MarkdownFileLine } from '../../core/markdown/file-lines.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { stripTrailingComment } from './fields.ts'
import type { TableColumn } from './glossary.ts'
import {
  FALLBACK_DEFINITION_COLUMN,
  NON_TERM_COLUMN,
  resolveColumnFieldId,
  SORTING_COLUMN,
  splitColumnHeader,
  TERM_COLUMN,
  TRANSLATION_COLUMN,
} from './label-patterns.ts'

/** The minimum average cell length at which a column with an unknown header contains definitions. */
const MIN_DEFINITION_LENGTH = { latin: 25, chinese: 10 }

/** The range excludes surrounding whitespace. */
interface Cell extends TextRange {
  value: string
}

export function parseTableCells({ text, start }: Pick<MarkdownFileLine, 'text' | 'start'>): Cell[] {
  const cells: Cell[] = []
  const contentOffset = /^\s*\|/.exec(text)?.[0].length ?? 0
  // In GFM, a pipe inside backticks also ends the cell, but users intend it as text.
  for (const { 1: cell = '', 2: delimiter, index } of text
    .slice(contentOffset)
    .matchAll(/((?:\\.|`[^`]{0,200}`|[^|])*)(\||$)/g)) {
    const rawText = stripTrailingComment(cell).trim()
    if (delimiter === '' && rawText === '') break
    const cellStart =
      start + contentOffset + index + (rawText === '' ? Math.min(1, cell.length) : cell.indexOf(rawText))
    const value = /^(?:[-—–/]{1,2}|n\/a)$/i.test(rawText)
      ? ''
      : rawText.replaceAll('\\|', '|').replace(/ ?<br ?\/?> ?/gi, '\n')
    cells.push({ start: cellStart, end: cellStart + rawText.length, value })
  }
  return cells
}

/**
 * Assigns a field id to each column of a table or spreadsheet. Returns `undefined` if the table defines no terms. With
 * `allowTranslation`, a translation column can serve as the definition.
 */
export function classifyColumns(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  allowTranslation = true,
): TableColumn[] | undefined {
  const columns = headings.map((heading) => {
    const key = stripNameMarkup(heading.slice(0, 200))
    const firstLine = stripNameMarkup(heading.slice(0, 200).replace(/\n.*/s, ''))
    const label = toFieldId(splitColumnHeader(firstLine).label)
    return { key, label, word: toFieldId(key), id: resolveColumnFieldId(key, firstLine) }
  })
  const nameCandidates = columns.filter(
    ({ label, id }) => id !== 'avoid' && id !== 'definition' && !/^(?:related|相关)|译/.test(label),
  )
  const termColumn =
    nameCandidates.find(({ label }) => TERM_COLUMN.test(label)) ??
    nameCandidates.find(({ word, label }) => label !== 'aliases' && TERM_COLUMN.test(word))
  const nameColumn = termColumn ?? columns.find(({ label }) => !SORTING_COLUMN.test(label)) ?? columns[0]
  if (!nameColumn || ['avoid', 'definition'].includes(nameColumn.id) || NON_TERM_COLUMN.test(nameColumn.label))
    return undefined
  const otherColumns = columns.filter((column) => column !== nameColumn)
  const hasLongCells = (column: (typeof columns)[number]): boolean => {
    const index = columns.indexOf(column)
    const text = rows.map((row) => row[index] ?? '').join('')
    return (
      column.id === column.word &&
      text.length >= rows.length * MIN_DEFINITION_LENGTH[hasChinese(text) ? 'chinese' : 'latin']
    )
  }
  // `英文(复数)` beside `英文(单数)` is in the same language.
  const isTranslationColumn = ({ word }: { word: string }): boolean =>
    TRANSLATION_COLUMN.test(word) && !nameColumn.word.startsWith(word.replace(/ ?[(（].*/, ''))
  const definitionColumn =
    otherColumns.find(({ id }) => id === 'definition') ??
    otherColumns.find(({ id }) => id === 'refers to') ??
    otherColumns.find(({ label }) => FALLBACK_DEFINITION_COLUMN.test(label)) ??
    (termColumn && otherColumns.slice(0, 20).find((column) => column.id !== 'avoid' && hasLongCells(column))) ??
    (allowTranslation ? otherColumns.find(isTranslationColumn) : undefined)
  if (!definitionColumn) return undefined
  return columns.map((column) => {
    const { key, word, id } = column
    if (column === nameColumn) return { key, id: 'name' }
    if (column === definitionColumn) return { key, id: id === 'refers to' ? id : 'definition' }
    // A second definition column must not override the first.
    return { key, id: id === 'definition' || id === 'name' ? `${word} column` : id }
  })
}
