import { getNodeValue, type Node } from 'jsonc-parser'

/** A list item with its comments. An empty string in `commentsAbove` is a blank line. */
interface ListRow {
  key: string
  source: string
  commentsAbove: string[]
  leadingComments: string[]
  trailingComments: string[]
}

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?\*\//g
const COMMENT_COMMA_OR_BREAK = new RegExp(`${COMMENT.source}|,|\\n`, 'g')

const createRow = (key: string, source = key): ListRow => ({
  key,
  source,
  commentsAbove: [],
  leadingComments: [],
  trailingComments: [],
})

/**
 * Returns the source of `list` with `items`, one per line, or `undefined` if `list` has no comments to preserve.
 * Comments move with their item. The comments of a removed item keep their position.
 */
export function rewriteJsonList(
  text: string,
  list: Node,
  items: readonly unknown[],
  indentUnit: string,
): string | undefined {
  const { openingRow, rows, closingRow, hasTrailingComma } = readRows(text, list)
  if ([openingRow, ...rows, closingRow].every((row) => listComments(row).every((comment) => comment === '')))
    return undefined

  const unusedRowsByKey = Map.groupBy(rows.toReversed(), ({ key }) => key)
  const matchedRows = items.map((item) => unusedRowsByKey.get(JSON.stringify(item))?.pop())
  const retainedRows = new Set(matchedRows)
  const newRows = items.map((item, index) => {
    const matchedRow = matchedRows[index]
    if (matchedRow) return matchedRow
    // An item that is replaced at the same index keeps its comments, as a property value does.
    const oldRow = rows[index]
    const row = oldRow && !retainedRows.has(oldRow) ? oldRow : createRow('')
    retainedRows.add(row)
    return Object.assign(row, { source: JSON.stringify(item) })
  })
  let orphanedComments: string[] = []
  for (const row of [...rows, closingRow]) {
    if (row !== closingRow && !retainedRows.has(row)) orphanedComments.push(...listComments(row))
    else [row.commentsAbove, orphanedComments] = [[...orphanedComments, ...row.commentsAbove], []]
  }

  const getLineIndent = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? ''
  const listIndent = getLineIndent(list.offset)
  const itemIndent = getLineIndent(list.children?.at(-1)?.offset ?? list.offset)
  const indentLine = (line: string): string =>
    line && (itemIndent === listIndent ? listIndent + indentUnit : itemIndent) + line
  const lines = newRows.flatMap(({ commentsAbove, leadingComments, source, trailingComments }, index) => [
    ...commentsAbove,
    [
      ...leadingComments,
      source + (hasTrailingComma || index < newRows.length - 1 ? ',' : ''),
      ...trailingComments,
    ].join(' '),
  ])
  return [
    ['[', ...openingRow.trailingComments].join(' '),
    ...[...lines, ...closingRow.commentsAbove].map(indentLine),
    `${listIndent}]`,
  ].join(text.includes('\r\n') ? '\r\n' : '\n')
}

function listComments({ commentsAbove, leadingComments, trailingComments }: ListRow): string[] {
  return [...commentsAbove, ...leadingComments, ...trailingComments]
}

/** Treats the brackets as rows, because comments can follow the opening one and precede the closing one. */
function readRows(
  text: string,
  list: Node,
): { openingRow: ListRow; rows: ListRow[]; closingRow: ListRow; hasTrailingComma: boolean } {
  const [openingRow, closingRow] = [createRow('['), createRow(']')]
  const rows: ListRow[] = []
  let previousEnd = list.offset + 1
  for (const item of list.children ?? []) {
    const row = createRow(JSON.stringify(getNodeValue(item)), text.slice(item.offset, item.offset + item.length))
    attachComments(text.slice(previousEnd, item.offset), rows.at(-1) ?? openingRow, row)
    rows.push(row)
    previousEnd = item.offset + item.length
  }
  const trivia = text.slice(previousEnd, list.offset + list.length - 1)
  attachComments(trivia, rows.at(-1) ?? openingRow, closingRow)
  closingRow.commentsAbove.push(...closingRow.leadingComments)
  return { openingRow, rows, closingRow, hasTrailingComma: trivia.replaceAll(COMMENT, '').includes(',') }
}

/** Attaches each comment in `trivia` to the row on the same line, or else to `nextRow`. */
function attachComments(trivia: string, previousRow: ListRow, nextRow: ListRow): void {
  const lineComments: string[] = []
  let isFirstLine = true
  for (const [token] of trivia.matchAll(COMMENT_COMMA_OR_BREAK)) {
    if (token !== ',' && token !== '\n') lineComments.push(token)
    else if (isFirstLine) previousRow.trailingComments.push(...lineComments.splice(0))
    else if (token === '\n') nextRow.commentsAbove.push(lineComments.splice(0).join(' '))
    if (token === '\n') isFirstLine = false
  }
  nextRow.leadingComments = lineComments
}
