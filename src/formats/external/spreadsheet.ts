import { parseTermNames } from '../../core/glossaries/names.ts'
import { isKnownField, splitAliases } from '../../core/glossaries/terms.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { lazy } from '../../lazy.ts'
import { MAX_TERM_NAME_LENGTH } from '../glossaries/glossary.ts'
import { classifyColumns } from '../glossaries/tables.ts'
import { LimitCounter } from '../limits.ts'
import type { ExternalFile, ExternalTerm, ImportNote } from './reader.ts'

/** The number of rows searched for the header row, which may follow a title. */
export const MAX_HEADER_ROWS = 5

/** Detects the delimiter. Locales with a decimal comma use semicolons, and a `.tsv` file may contain no tabs. */
function detectDelimiter({ file, text }: ExternalFile): string {
  const sample = text
    .slice(0, 2000)
    .replace(/"[^"]*"/g, '')
    .split('\n', MAX_HEADER_ROWS)
    .join('')
  if (/\.tsv$/i.test(file) && sample.includes('\t')) return '\t'
  const [mostFrequent = ','] = [',', ';', '\t'].toSorted((a, b) => sample.split(b).length - sample.split(a).length)
  return mostFrequent
}

interface SpreadsheetRow {
  cells: string[]
  untrimmedCells: string[]
  line: number
  /** The row's source text. */
  text: string
}

/** Returns whether an unquoted delimiter has split a cell of `row`, or may have split or shifted column `textIndex`. */
export function hasSplitCell(row: SpreadsheetRow, header: SpreadsheetRow, textIndex: number): boolean {
  if (row.cells.slice(header.cells.length).some((cell) => cell !== '')) return true
  // A row that omits its last cells has room for the split. In prose, a space follows the comma.
  if (header.text.includes(', ')) return false
  const cells = row.untrimmedCells.slice(Math.min(1, textIndex), textIndex + 2)
  return cells.some((cell, index) => {
    const nextCell = cells[index + 1] ?? ''
    return /^\S/.test(cell) && /^ \S/.test(nextCell) && row.text.includes(`${cell},${nextCell}`)
  })
}

export function parseSpreadsheetRows(source: ExternalFile): SpreadsheetRow[] {
  const { CsvError, parse } = lazy('csv-parse/sync')
  const { file, text } = source
  const limitCounter = new LimitCounter(file)
  const rows: SpreadsheetRow[] = []
  const sourceLines = text.split('\n')
  let line = 1
  try {
    parse(text, {
      delimiter: detectDelimiter(source),
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells: string[], { lines }) {
        limitCounter.add('entries')
        limitCounter.add('fields', cells.length - 1)
        if (cells.some((cell) => cell.trim() !== ''))
          rows.push({
            cells: cells.map((cell) => cell.trim()),
            untrimmedCells: cells,
            line,
            text: sourceLines.slice(line - 1, lines).join('\n'),
          })
        line = lines + 1
        return null
      },
    })
  } catch (error) {
    throw error instanceof CsvError ? new FileError(file, line, createMessage('import.bad-csv')) : error
  }
  return rows
}

/** Reads the terms of a CSV or TSV file. The header row determines the field of each column. */
export function readSpreadsheetTerms(source: ExternalFile, notes: ImportNote[]): ExternalTerm[] {
  const { file } = source
  const rows = parseSpreadsheetRows(source)
  for (const [rowIndex, headerRow] of rows.slice(0, MAX_HEADER_ROWS).entries()) {
    const columns = classifyColumns(
      headerRow.cells,
      rows.slice(rowIndex + 1, rowIndex + 21).map(({ cells }) => cells),
    )
    if (!columns) continue
    const definitionIndex = columns.findIndex(({ id }) => id === 'definition' || id === 'refers to')
    const delimiter = detectDelimiter(source)
    return rows.slice(rowIndex + 1).flatMap((row) => {
      const { line, untrimmedCells } = row
      let { cells } = row
      if (hasSplitCell(row, headerRow, definitionIndex)) {
        // With any other column, it is ambiguous which cell contained the delimiter.
        if (columns.length > 2 || definitionIndex !== 1) {
          const name = cells[columns.findIndex(({ id }) => id === 'name')] ?? ''
          notes.push({ kind: 'skipped', file, line, name, reason: createMessage('import.extra-cells') })
          return []
        }
        const end = cells.findLastIndex((cell) => cell !== '') + 1
        cells = cells.with(1, untrimmedCells.slice(1, end).join(delimiter).trim())
      }
      const columnValues = columns.map((column, index) => ({ ...column, value: cells[index] ?? '' }))
      const listColumnValues = (columnId: string): string[] =>
        columnValues.flatMap(({ id, value }) => (id === columnId ? value : []))
      const { name, aliases } = parseTermNames(
        listColumnValues('name')
          .join('')
          .slice(0, 2 * MAX_TERM_NAME_LENGTH),
      )
      const fieldColumns = columnValues.filter(({ id }) => id !== 'name' && id !== 'aliases')
      const fields = Object.fromEntries(fieldColumns.map(({ id, key, value }) => [isKnownField(id) ? id : key, value]))
      return {
        file,
        line,
        name,
        aliases: [...aliases, ...listColumnValues('aliases').flatMap(splitAliases)],
        context: '',
        fields,
      }
    })
  }
  throw new FileError(file, rows[0]?.line, createMessage('import.no-columns'))
}
