import { parseTermNames } from '../../core/glossaries/names.ts'
import {
  TERM_FIELD_KEYS,
  getTermField,
  hasChinese,
  isKnownField,
  splitAliases,
  toTermKey,
} from '../../core/glossaries/terms.ts'
import { dedentLines } from '../markdown-text.ts'
import type { GlossaryBlock } from './blocks.ts'
import { stripTrailingComment } from './fields.ts'
import type { TableColumn, GlossaryParseContext, ParsedTermField, ParsedTerm } from './glossary.ts'
import { isAnnotationField, resolveColumnFieldId, TERM_COLUMN } from './label-patterns.ts'
import type { GlossaryHeading } from './sections.ts'
import { parseTableCells, classifyColumns } from './tables.ts'
import { addImplicitAliases, parseNameVariants, createParsedTerm } from './term.ts'

/** No name is longer, including its markup, and parsing a longer text as a name would be slow. */
const MAX_RAW_NAME_LENGTH = 800

export type LabeledBlock = GlossaryBlock & { lead: NonNullable<GlossaryBlock['lead']> }

export const getBlockEnd = (block: GlossaryBlock): number => block.lines.at(-1)?.end ?? block.firstLine.end
const parseRawName = (rawName: string) => parseTermNames(rawName.slice(0, MAX_RAW_NAME_LENGTH))

/** Joins the text of `blocks` from the offset `from`, and removes the common indentation of continuation lines. */
function joinBlockText(blocks: readonly GlossaryBlock[], from: number): string {
  const lines: string[] = []
  for (const { lines: blockLines, isAttached, kind } of blocks) {
    if (lines.length > 0 && !isAttached) lines.push('')
    for (const { text, start } of blockLines) {
      const content = start < from ? text.slice(from - start) : text
      lines.push(
        kind === 'code'
          ? content.trimEnd()
          : stripTrailingComment(content).replace(kind === 'quote' ? /^\s*[>＞] ?/ : /^: +/, ''),
      )
    }
  }
  const [firstLine = ''] = lines
  return (lines.length === 1 ? firstLine : `${firstLine}\n${dedentLines(lines.slice(1)).join('\n')}`).trim()
}

/** Creates a field from `blocks`. Without a `label`, the field is the definition. */
export function createField(
  blocks: readonly GlossaryBlock[],
  label: GlossaryBlock['lead'],
  from?: number,
): ParsedTermField | undefined {
  const [firstBlock] = blocks
  const lastBlock = blocks.at(-1)
  if (!firstBlock || !lastBlock) return undefined
  const { text, start, number: lineNumber, end } = firstBlock.firstLine
  let valueStart = from ?? label?.valueStart ?? start
  const value = joinBlockText(blocks, valueStart)
  // A value that starts on the next line is edited on that line.
  if (valueStart === end && value !== '') {
    const nextLine = firstBlock.lines[1] ?? blocks[1]?.firstLine
    if (nextLine && (firstBlock.lines[1] || !blocks[1]?.bullet))
      valueStart = nextLine.start + (/^(?:: +|\s*)/.exec(nextLine.text)?.[0].length ?? 0)
  }
  const key = label?.label ?? TERM_FIELD_KEYS.definition[hasChinese(value) ? 1 : 0]
  const prefix = label ? text.slice(0, label.valueStart - start) : ''
  return {
    id: label?.id ?? 'definition',
    key,
    value,
    line: lineNumber,
    start,
    end: getBlockEnd(lastBlock),
    prefix,
    valueStart,
  }
}

/** Reads the fields in the `blocks` of one term. The text before the first label is the definition. */
function readBlockFields(
  blocks: readonly GlossaryBlock[],
  isLabel: (block: LabeledBlock) => boolean,
  { limitCounter }: GlossaryParseContext,
  from?: number,
): ParsedTermField[] {
  const startsField = (index: number, block = blocks[index]): boolean =>
    block !== undefined && isLabeledBlock(block) && (index > 0 || from === undefined) && isLabel(block)
  // A note may precede the definition.
  const hasLeadingNote =
    isAnnotationField(blocks[0]?.lead?.id ?? '') &&
    from === undefined &&
    blocks[1]?.kind === 'text' &&
    !blocks[1].bullet
  const fieldStartIndexes = blocks
    .map((_, index) => index)
    .filter((index) => startsField(index) || (hasLeadingNote && index === 1))
  limitCounter.add('fields', fieldStartIndexes.length + 1)
  const leadingField = createField(blocks.slice(0, fieldStartIndexes[0]), undefined, from)
  const proseField = leadingField?.value ? leadingField : undefined
  const labeledFields = fieldStartIndexes
    .map((blockIndex, index) =>
      createField(
        blocks.slice(blockIndex, fieldStartIndexes[index + 1]),
        startsField(blockIndex) ? blocks[blockIndex]?.lead : undefined,
      ),
    )
    .filter((field) => field !== undefined)
  // One candidate becomes the definition. The others remain custom fields.
  const definitionField =
    labeledFields.find(({ id, key }) => id === 'definition' && (!proseField || /^(?:defini|定[义義])/i.test(key))) ??
    proseField ??
    labeledFields.find(({ id }) => !isKnownField(id) && !isAnnotationField(id))
  const fields = proseField ? [proseField, ...labeledFields] : labeledFields
  for (const field of fields) {
    if (field === definitionField) field.id = 'definition'
    else if (field.id === 'definition') [field.id, field.key] = ['text', field.prefix === '' ? 'text' : field.key]
  }
  return fields
}

export const isLabeledBlock = (block: GlossaryBlock): block is LabeledBlock => block.lead !== undefined

/** Reads a term from `heading` and its blocks, up to the first thematic break. */
export function readHeadingTerm(
  heading: GlossaryHeading,
  sectionBlocks: readonly GlossaryBlock[],
  isField: (block: LabeledBlock) => boolean,
  context: GlossaryParseContext,
): ParsedTerm {
  const thematicBreakIndex = sectionBlocks.findIndex(({ kind }, index) => kind === 'rule' && index > 0)
  const blocks = sectionBlocks
    .slice(0, thematicBreakIndex < 0 ? undefined : thematicBreakIndex)
    .filter(({ kind }) => kind !== 'rule')
  const isLabel = (block: LabeledBlock): boolean =>
    block.indent < 2 && (isField(block) || (block.bullet === '' && block.lead.style === 'bold' && block !== blocks[0]))
  const rawFields = readBlockFields(blocks, isLabel, context)
  const { title, titleStart, marks, number: lineNumber, start } = heading
  const { name, aliases } = parseRawName(title)
  const nameRange = { start: titleStart, end: titleStart + title.length, marks, aliases }
  return createParsedTerm(
    {
      name,
      line: lineNumber,
      start,
      end: rawFields.at(-1)?.end ?? heading.end,
      heading: nameRange,
      rawFields,
      shape: { kind: 'heading' },
    },
    context,
  )
}

/** Reads a term from the leading label of `firstBlock`, and its `continuationBlocks`. */
export function readLabeledTerm(
  firstBlock: LabeledBlock,
  continuationBlocks: readonly GlossaryBlock[],
  isField: (block: LabeledBlock) => boolean,
  context: GlossaryParseContext,
): ParsedTerm {
  const { lead, firstLine, bullet } = firstBlock
  const rawFields = readBlockFields([firstBlock, ...continuationBlocks], isField, context, lead.valueStart)
  const { name, aliases } = parseRawName(lead.rawText)
  const heading = { start: lead.start, end: lead.end, marks: '', aliases }
  const end = getBlockEnd(continuationBlocks.at(-1) ?? firstBlock)
  return createParsedTerm(
    { name, line: firstLine.number, start: firstLine.start, end, heading, rawFields, shape: { kind: 'lead', bullet } },
    context,
  )
}

export function readTableColumns(
  { firstLine, lines }: GlossaryBlock,
  allowTranslation = false,
): TableColumn[] | undefined {
  const listCellValues = (line: typeof firstLine): string[] => parseTableCells(line).map(({ value }) => value)
  return classifyColumns(listCellValues(firstLine), lines.slice(2, 22).map(listCellValues), allowTranslation)
}

/** Returns whether the header row of `block` explicitly names a term column and a definition column. */
export function isTermTable(block: GlossaryBlock): boolean {
  const columns = block.kind === 'table' ? (readTableColumns(block) ?? []) : []
  return (
    columns.some(({ id, key }) => id === 'name' && TERM_COLUMN.test(key.toLowerCase())) &&
    columns.some(({ key }) => resolveColumnFieldId(key, key) === 'definition')
  )
}

/** Reads one term per row of `table`. A row with only a name is a subheading and is skipped. */
export function readTableTerms(
  table: GlossaryBlock,
  context: GlossaryParseContext,
  columns = readTableColumns(table),
): ParsedTerm[] {
  if (!columns) return []
  const nameColumnIndex = columns.findIndex(({ id }) => id === 'name')
  const shape = { kind: 'row', columns } as const
  return table.lines.slice(2).flatMap((row) => {
    const cells = parseTableCells(row)
    const nameCell = cells[nameColumnIndex]
    context.limitCounter.add('entries')
    context.limitCounter.add('fields', cells.length - 1)
    if (!nameCell || cells.every((other) => other === nameCell || other.value === '')) return []
    const rawFields = cells
      .slice(0, columns.length)
      .map(({ value, start, end }, index): ParsedTermField => {
        const { id = '', key = '' } = columns[index] ?? {}
        return { id, key, value, line: row.number, start, end, prefix: '', valueStart: start }
      })
      .toSpliced(nameColumnIndex, 1)
    const { name, aliases } = parseRawName(nameCell.value)
    const heading = { start: nameCell.start, end: nameCell.end, marks: '', aliases }
    return createParsedTerm(
      { name, line: row.number, start: row.start, end: row.end, heading, rawFields, shape },
      context,
    )
  })
}

/** Reads a `table` that only translates names. The translation becomes both the definition and an alias. */
export function readTranslationTerms(table: GlossaryBlock, context: GlossaryParseContext): ParsedTerm[] {
  if (readTableColumns(table)) return []
  const terms = readTableTerms(table, context, readTableColumns(table, true))
  for (const term of terms) {
    const translation = getTermField(term, 'definition') ?? ''
    context.limitCounter.countMatches('aliases', `${translation},`)
    const names = splitAliases(translation).flatMap(parseNameVariants)
    // A single Chinese character would match inside too many words.
    addImplicitAliases(
      term,
      names.filter((name) => name.length > 1 && toTermKey(name) !== toTermKey(term.name)),
    )
  }
  return terms
}
