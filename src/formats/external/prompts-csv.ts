import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { splitIntoSegments } from '../../core/snippets/compose.ts'
import { toValidTagName } from '../../core/tags.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readExternalFiles, type ExternalReader } from './reader.ts'
import { hasSplitCell, MAX_HEADER_ROWS, parseSpreadsheetRows } from './spreadsheet.ts'
import { VarDeclarations, toPlaceholderName } from './var-declarations.ts'

/** Header patterns for each column, highest priority first. */
const COLUMN_PATTERNS = {
  prompt: [
    /^(?:(?:system)?prompts?(?:text|template|content)?|提示[词詞语語](?:内容|模板)?|咒语)$/,
    /^(?:body|template|提示|指令|模板|正文)$/,
  ],
  name: [
    /^(?:tag|act|cmd|command)$/,
    /^(?:(?:prompt)?(?:name|title)|(?:提示词)?(?:名称|标题)|名稱|標題|名字)$/,
    /^(?:role|角色|场景|标签)$/,
  ],
  description: [/^(?:description|desc|summary|描述|说明|說明|简介|用途)$/],
}
const TERM_HEADING = /^(?:terms?|术语|術語|词条)$/
/** Matches `${Position}` and `${Position:Developer}`, the placeholder syntax of prompt collections. */
const TEMPLATE_VARIABLE = /\$\{(\p{L}[\p{L}\p{Nd}_ -]{0,59})(?:[:：]([^{}\n]{0,500}))?\}/gu

function findColumnIndexes(cells: readonly string[]) {
  const normalizedHeadings = cells.map((cell) =>
    cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}]/gu, ''),
  )
  const findColumn = (patterns: RegExp[]): number =>
    patterns
      .map((pattern) => normalizedHeadings.findIndex((normalizedHeading) => pattern.test(normalizedHeading)))
      .find((index) => index >= 0) ?? -1
  const [prompt, name, description] = [
    findColumn(COLUMN_PATTERNS.prompt),
    findColumn(COLUMN_PATTERNS.name),
    findColumn(COLUMN_PATTERNS.description),
  ]
  return { prompt, name, description, hasTerms: findColumn([TERM_HEADING]) >= 0 }
}

/** Returns whether the header row of the spreadsheet `text` has a prompt column and no term column. */
export function hasPromptColumn(text: string): boolean {
  const rows = text
    .slice(0, 4000)
    .split('\n')
    .map((line) => line.split(/[,;\t，]/).filter((cell) => /\p{L}/u.test(cell)))
    .filter((cells) => cells.length > 0)
    .slice(0, MAX_HEADER_ROWS)
  const headerRow = rows
    .map(findColumnIndexes)
    .find(({ hasTerms, prompt, name }, index) => hasTerms || (prompt >= 0 && (name >= 0 || index === 0)))
  return headerRow !== undefined && !headerRow.hasTerms
}

export const readPromptsCsv: ExternalReader = (files) =>
  readExternalFiles(files, (source, { snippets, notes }) => {
    const { file } = source
    const rows = parseSpreadsheetRows(source)
    const headerCandidates = rows
      .slice(0, MAX_HEADER_ROWS)
      .map((row, index) => ({ ...row, ...findColumnIndexes(row.cells), rowIndex: index }))
    const headerRow = headerCandidates.find(({ prompt, name }) => prompt >= 0 && name >= 0)
    if (!headerRow) throw new FileError(file, rows[0]?.line, createMessage('import.no-prompt-columns'))
    const { prompt, name, description } = headerRow
    const droppedColumns = headerRow.cells.filter(
      (cell, index) => cell !== '' && ![prompt, name, description].includes(index),
    )
    if (droppedColumns.length > 0)
      notes.push({
        kind: 'changed',
        file,
        line: headerRow.line,
        name: '',
        reason: createMessage('import.dropped-columns', { keys: droppedColumns }),
      })
    for (const row of rows.slice(headerRow.rowIndex + 1)) {
      const { cells, line } = row
      const [title = '', text = ''] = [cells[name], cells[prompt]]
      if (hasSplitCell(row, headerRow, prompt)) {
        notes.push({ kind: 'skipped', file, line, name: title, reason: createMessage('import.extra-cells') })
        continue
      }
      const codeRegions = new CodeRegions(text)
      const vars = new VarDeclarations()
      const body = splitIntoSegments(text, TEMPLATE_VARIABLE, ({ 0: rawText, 1: label = '', 2: fallback, index }) => {
        if (codeRegions.containsOffset(index)) return rawText
        const placeholder = toPlaceholderName(label)
        if (fallback?.trim()) vars.declareExact({ name: placeholder, default: fallback.trim() })
        return { placeholder }
      })
      const names = [toValidTagName(title.toLowerCase(), 'prompt')]
      snippets.push({ file, line, names, description: cells[description] || title, body, vars: vars.all, changes: [] })
    }
  })
