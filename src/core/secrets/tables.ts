import type { TextRange } from '../text-scan.ts'
import { isRandomLooking, isSecretPlaceholder, MAX_SAMPLE_LENGTH } from './literals.ts'
import { classifyCredentialName, type CredentialNameKind } from './names.ts'
import { isPasswordLike } from './values.ts'

const PIPE = /[|│]/
/** A hunk header, or indentation with diff and blockquote markers. */
const ROW_PREFIX = /^(?:@@ [-+\d, ]+@@)?[ \t>+-]*/
/** The line between a header and the first row, after an optional line number. */
const DELIMITER_ROW = /^(?=.*(?:--|-:?\s?\||─))(?:\s*\d+\t)?[-:|+>\s\u2500-\u257f]+$/
/** A cell without its padding, code span, quotes or emphasis. */
const CELL_CONTENT = /^(\s*(?:\*\*|`)?["']?)(.*?)["']?(?:\*\*|`)?$/s
/** A row of a table that has one column, and therefore no pipes. */
const SINGLE_VALUE_ROW = /^[+-]?[ \t]*[^\s+-]\S*\s*$/
const COLUMN_NAME = /^[\p{L}_][\p{L}\w]*$/u
const MAX_NAME_LENGTH = 60
/** A column type such as `varchar(64)`, or a cell with markup. */
const TYPE_OR_MARKUP = /^\w+\([\d,]+\)$|<\/?\w+\/?>|\]\(|&\w+;/
/** A hunk whose header or first line has a pipe that is not part of `||`. */
const HUNK_IN_TABLE = /^@@ (?:.*\r?\n)??.*(?<!\|)[|│](?!\|)/m

interface Cell extends TextRange {
  content: string
}

interface Header {
  kinds: (CredentialNameKind | undefined)[]
  hasLeadingPipe: boolean
}

/** Splits `row` at its pipes. If it has a leading pipe, the first cell is empty. */
function splitCells(row: string, rowStart: number): Cell[] {
  const prefixLength = ROW_PREFIX.exec(row)?.[0].length ?? 0
  let cellStart = rowStart + prefixLength
  return row
    .slice(prefixLength)
    .split(/(?<!\\)[|│]/)
    .map((text) => {
      const [, padding = '', content = ''] = CELL_CONTENT.exec(text.trimEnd()) ?? []
      const start = cellStart + padding.length
      cellStart += text.length + 1
      return { content, start, end: start + content.length }
    })
}

const hasLeadingPipe = (cells: readonly Cell[]): boolean => cells[0]?.content === ''
const isColumnName = ({ content }: Cell): boolean => COLUMN_NAME.test(content)

const classifyCell = ({ content }: Cell): CredentialNameKind | undefined =>
  content.length > MAX_NAME_LENGTH || content.split(' ').length > 3
    ? undefined
    : classifyCredentialName(content.replaceAll(' ', '_'))

/**
 * A cell beside a credential's name is usually its type or its description, so a plain word does not count. `kind` is
 * `unknown` if the header is outside the hunk; the value must then look like a secret without a name.
 */
function isSecretCell({ content }: Cell, kind: CredentialNameKind | 'unknown'): boolean {
  const sample = content.slice(0, MAX_SAMPLE_LENGTH)
  if (!/^[!-~]{6,}$/.test(sample) || TYPE_OR_MARKUP.test(sample) || isSecretPlaceholder(sample)) return false
  if (kind === 'unknown') return isStrongPassword(sample)
  if (kind === 'password' && /^\d+$/.test(sample)) return true
  if (kind === 'key' || kind === 'token') return isRandomLooking(sample, kind === 'key' ? 20 : 12)
  return isPasswordLike(sample) || isRandomLooking(sample, 16)
}

/** Whether `value` has a digit and a symbol, or has both letter cases and several digits between letters. */
function isStrongPassword(value: string): boolean {
  if (!/^[A-Za-z\d][\w!@#$%^&*]+$/.test(value) || !/\d/.test(value) || !isPasswordLike(value)) return false
  return (
    /[!#$%^&*]|@(?!v\d)/.test(value) || (/[A-Z]/.test(value) && /[a-z]/.test(value) && /\d[a-z]+\d+[a-z]/i.test(value))
  )
}

/** Returns what to add to an index of `cells` to get its column in `header`. A leading pipe is optional in each row. */
function getColumnOffset(cells: readonly Cell[], header: Header): number {
  if (header.hasLeadingPipe) return hasLeadingPipe(cells) ? 0 : 1
  // In psql output, a row whose first value is null also starts with a pipe.
  return hasLeadingPipe(cells) && cells.length > header.kinds.length ? -1 : 0
}

function findSecretCells(cells: readonly Cell[], header: Header | undefined, isHeaderHidden: boolean): Cell[] {
  const columnOffset = header ? getColumnOffset(cells, header) : 0
  // Excludes a shell pipeline. psql's expanded output has rows of the form `name | value`.
  const isRow =
    header !== undefined || hasLeadingPipe(cells) || (cells.length === 2 && cells.slice(0, 1).every(isColumnName))
  let rowKind: CredentialNameKind | undefined
  return cells.filter((cell, index) => {
    const kind = header?.kinds[index + columnOffset] ?? rowKind ?? (isHeaderHidden ? 'unknown' : undefined)
    if (isRow) rowKind ??= classifyCell(cell)
    return kind !== undefined && isSecretCell(cell, kind)
  })
}

/**
 * Returns the secrets in the cells that are below a credential's name or after one in their row, and the cells that are
 * in `knownSecrets`. A table is in Markdown, or is the output of a database client.
 */
export function findTableSecrets(text: string, knownSecrets?: ReadonlySet<string>): TextRange[] {
  const spans: TextRange[] = []
  const lines = text.split('\n')
  let header: Header | undefined
  let isHeaderHidden = false
  let nextLineStart = 0
  for (const [index, line] of lines.entries()) {
    const lineStart = nextLineStart
    nextLineStart += line.length + 1
    if (DELIMITER_ROW.test(line)) continue
    const isHunkHeader = line.startsWith('@@ -')
    const isTableEnd = !PIPE.test(line) && !(header?.kinds.length === 1 && SINGLE_VALUE_ROW.test(line))
    if (isHunkHeader || isTableEnd) [header, isHeaderHidden] = [undefined, isHunkHeader]
    const isAboveDelimiter = DELIMITER_ROW.test(lines[index + 1] ?? '')
    if (isTableEnd && !isAboveDelimiter) continue
    const cells = splitCells(line, lineStart)
    for (const cell of findSecretCells(cells, header, isHeaderHidden && !isTableEnd)) spans.push(cell)
    for (const cell of cells) if (knownSecrets?.has(cell.content)) spans.push(cell)
    // Unaligned output, such as `id|password`, has no delimiter row.
    if (isHunkHeader || !(isAboveDelimiter || (!header && cells.every(isColumnName) && !/\s[|│]/.test(line)))) continue
    const kinds = cells.map(classifyCell)
    // A border may also follow a data row, which must not replace the header.
    if (!header || header.kinds.length === 1 || kinds.some(Boolean))
      [header, isHeaderHidden] = [{ kinds, hasLeadingPipe: hasLeadingPipe(cells) }, false]
  }
  return spans
}

/** Whether one of `hunks` may show rows of a table without its header. */
export function mayStartInsideTable(hunks: string): boolean {
  return HUNK_IN_TABLE.test(hunks)
}

/** Returns the secret values in the tables of `hunks`. The old and the new file may have different headers. */
export function collectTableSecrets(hunks: string): Set<string> {
  const lines = hunks.split('\n')
  return new Set(
    ['+', '-'].flatMap((excludedMarker) => {
      const text = lines.filter((line) => !line.startsWith(excludedMarker)).join('\n')
      return findTableSecrets(text).map(({ start, end }) => text.slice(start, end))
    }),
  )
}
