// Edits terms that are not in the native format, matching the existing style of the file.

import { TERM_FIELD_KEYS, hasChinese, isKnownField, type TermField, toTermKey } from '../../core/glossaries/terms.ts'
import {
  createDeletion,
  findContentEndBefore,
  createInsertion,
  createBlockRemovalSplice,
  createReplacement,
  type Splice,
} from '../../core/splices.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { normalizeLineEndings } from '../line-endings.ts'
import { incrementBullet } from '../markdown-text.ts'
import { findTermCommentStart, replaceKeepingComments } from './comments.ts'
import { stripTrailingComment } from './fields.ts'
import type { Glossary, TermShape, ParsedTerm } from './glossary.ts'
import { resolveLabelFieldId } from './label-patterns.ts'
import { parseTableCells } from './tables.ts'

export type ShapedTerm = ParsedTerm & { shape: TermShape }

export const isShapedTerm = (term: ParsedTerm | undefined): term is ShapedTerm => term?.shape !== undefined

/** The term to save. `fields` includes the aliases. */
interface RequestedTerm {
  name: string
  fields: TermField[]
}

/** Returns the field id for `key`. The term's own labels and columns take precedence. */
export function resolveTermFieldId({ shape, rawFields }: ShapedTerm, key: string): string {
  return (
    [...rawFields, ...(shape.kind === 'row' ? shape.columns : [])].find((field) => field.key === key)?.id ??
    resolveLabelFieldId(key)
  )
}

/** Creates a field with the `aliases` that are not in `implicitAliases`. */
export function createAliasField(aliases: readonly string[], implicitAliases: readonly string[]): TermField {
  const explicitAliases = aliases.filter(
    (alias) => !implicitAliases.some((other) => toTermKey(other) === toTermKey(alias)),
  )
  return {
    id: 'aliases',
    key: 'aliases',
    value: explicitAliases.join(hasChinese(explicitAliases.join('')) ? '、' : ', '),
  }
}

function formatValueForShape({ shape }: ShapedTerm, value: string): string {
  if (shape.kind === 'row') return value.replaceAll('|', '\\|').replaceAll('\n', '<br>')
  if (shape.kind === 'heading' || (shape.kind === 'sentence' && shape.bullet === '')) return value
  // After a blank line or in a list, only indented text continues the term.
  const indent =
    shape.bullet === '' && !/\n(?:\n|[-*+] )/.test(value) ? '' : ' '.repeat(Math.max(2, shape.bullet.length))
  return value.replace(/\n(?=.)/g, `\n${indent}`)
}

/** Formats `name` with the template term's markup, but without its link, numbering or alternate names. */
function formatNameLike({ heading }: ShapedTerm, name: string, source: string): string {
  const rawName = source.slice(heading.start, heading.end)
  const [, bold = '', code = ''] = /^\[?(\*\*|__)?\[?(`|《)?/.exec(rawName) ?? []
  const colon = bold && (/([:：])(?:\*\*|__)$/.exec(rawName)?.[1] ?? '')
  const emphasis = bold || (rawName.startsWith('[') && !code ? '**' : '')
  return emphasis + code + name + (code === '《' ? '》' : code) + colon + emphasis
}

function formatFieldLine(term: ShapedTerm, { id, key, value }: TermField, source: string): string {
  const isChinese = hasChinese(source.slice(term.start, term.end))
  const label = isKnownField(id)
    ? TERM_FIELD_KEYS[id][isChinese ? 1 : 0].replace(/^./, (firstCharacter) => firstCharacter.toUpperCase())
    : key
  const colon = isChinese ? '：' : ': '
  if (term.shape.kind !== 'lead') return `\n\n**${label}**${colon}${value}`
  // After a paragraph, an unindented label could be parsed as a term.
  const indent = term.shape.bullet === '' && isKnownField(id) ? '' : ' '.repeat(Math.max(2, term.shape.bullet.length))
  return `\n${indent}${indent ? '- ' : ''}_${label}_${colon}${formatValueForShape(term, value)}`
}

function findColumnIndex(term: ShapedTerm, { id, key }: TermField, name: string, file: string): number {
  const columnIndex = term.shape.kind === 'row' ? term.shape.columns.findIndex((column) => column.id === id) : -1
  if (columnIndex < 0) throw new FileError(file, term.line, createMessage('glossary.no-column', { name, key }))
  return columnIndex
}

/** Returns the splices that update the name and fields of `term`. */
export function planShapedTermUpdate(
  { plainText: source, file }: Glossary,
  term: ShapedTerm,
  { name, fields }: RequestedTerm,
): Splice[] {
  const splices: Splice[] = []
  const isRow = term.shape.kind === 'row'
  // A sentence contains its name.
  const isNameInValue = term.shape.kind === 'sentence' && fields.some(({ id }) => id === 'definition')
  if (name !== term.name && !isNameInValue) {
    const { start, end } = term.heading
    const nameOffset = source.slice(start, end).indexOf(term.name)
    const text = formatValueForShape(term, name)
    splices.push(
      nameOffset < 0
        ? createReplacement(start, end, formatNameLike(term, text, source))
        : createReplacement(start + nameOffset, start + nameOffset + term.name.length, text),
    )
  }
  for (const field of fields) {
    const matchingFields = term.rawFields.filter(({ id }) => id === field.id)
    const effectiveField = matchingFields.findLast(({ value }) => value !== '') ?? matchingFields[0]
    const value = formatValueForShape(term, field.value)
    for (const existingField of matchingFields) {
      if (existingField === effectiveField && field.value !== '') {
        // An empty value is written before the comment on its line.
        const contentEnd =
          existingField.start + stripTrailingComment(source.slice(existingField.start, existingField.end)).length
        const start = source.slice(contentEnd, existingField.valueStart).includes('<!--')
          ? contentEnd
          : existingField.valueStart
        const space = existingField.value === '' && source[start - 1] === ':' ? ' ' : ''
        if (existingField.value !== field.value)
          splices.push(replaceKeepingComments(source, start, existingField.end, space + value))
      } else if (existingField.value !== '' && (field.value === '' || field.id === 'aliases'))
        splices.push(
          replaceKeepingComments(
            source,
            isRow || existingField.prefix === ''
              ? existingField.valueStart
              : (findContentEndBefore(source, existingField.start) ?? existingField.start),
            existingField.end,
            '',
          ),
        )
    }
    if (effectiveField || field.value === '') continue
    if (isRow) findColumnIndex(term, field, name, file)
    else splices.push(createInsertion(term.end, formatFieldLine(term, field, source)))
  }
  return splices
}

/** Returns the splice that adds a term after `lastTerm`, in the same style. */
export function planShapedTermAddition(
  { plainText: source, file, terms }: Glossary,
  lastTerm: ShapedTerm,
  { name, fields }: RequestedTerm,
): Splice {
  const { shape, heading } = lastTerm
  const nonEmptyFields = fields.filter(({ value }) => value !== '')
  if (shape.kind === 'sentence') {
    const sentence = formatValueForShape(lastTerm, nonEmptyFields[0]?.value ?? '')
    return createInsertion(lastTerm.end, `\n${incrementBullet(shape.bullet) || '\n'}${sentence}`)
  }
  const formattedName = formatNameLike(lastTerm, formatValueForShape(lastTerm, name), source)
  if (shape.kind === 'row') {
    const cells = shape.columns.map(({ id }) => (id === 'name' ? formattedName : ''))
    for (const field of nonEmptyFields)
      cells[findColumnIndex(lastTerm, field, name, file)] = formatValueForShape(lastTerm, field.value)
    const row = source.slice(lastTerm.start, lastTerm.end)
    const space = /\|\s/.test(row) || parseTableCells({ text: row, start: 0 }).length < 2 ? ' ' : ''
    const text = cells.join(`${space}|${space}`)
    return createInsertion(
      lastTerm.end,
      `\n${/^\s*\|/.test(row) || cells[0] === '' ? `|${space}${text}${space}|` : text}`,
    )
  }

  const definitionTemplate = lastTerm.rawFields.find(({ id }) => id === 'definition')
  const isDefinitionInline = shape.kind === 'lead' && definitionTemplate?.start === lastTerm.start
  const getSeparator = (from: number, to: number | undefined): string | undefined => {
    const text = normalizeLineEndings(source.slice(from, to))
    return to !== undefined && to >= from && /^[\s:：—–―－=→*_\\-]*$/.test(text) ? text : undefined
  }
  const prefix = shape.kind === 'lead' ? incrementBullet(shape.bullet) : `${heading.marks || '##'} `
  const inlineSeparator = isDefinitionInline ? getSeparator(heading.end, definitionTemplate.valueStart) : undefined
  const blockSeparator =
    (/^\s*$/.test(getSeparator(heading.end, lastTerm.rawFields[0]?.start) ?? 'no') &&
      getSeparator(heading.end, lastTerm.rawFields[0]?.start)) ||
    '\n\n'
  const definitionField = nonEmptyFields.find(({ id }) => id === 'definition')
  const firstLine =
    prefix +
    formattedName +
    (definitionField
      ? (inlineSeparator ?? (shape.kind === 'lead' ? ': ' : blockSeparator + (definitionTemplate?.prefix ?? ''))) +
        formatValueForShape(lastTerm, definitionField.value)
      : '')
  const fieldLines = nonEmptyFields
    .filter((field) => field !== definitionField)
    .map((field) => formatFieldLine(lastTerm, field, source))
  const previousTerm = terms.at(-2)
  const isTight =
    shape.kind === 'lead' &&
    (previousTerm?.shape?.kind === 'lead' && !source.slice(previousTerm.end, lastTerm.start).trim()
      ? getSeparator(previousTerm.end, lastTerm.start) === '\n'
      : shape.bullet !== '')
  return createInsertion(lastTerm.end, (isTight ? '\n' : '\n\n') + firstLine + fieldLines.join(''))
}

/** Returns the splice that removes a term. If another starts on the next line, preceding blank lines are preserved. */
export function planShapedTermRemoval({ plainText: source, terms }: Glossary, start: number, end: number): Splice {
  const nextTerm = terms.find((term) => term.start > end)
  const nextTermStart = nextTerm && findTermCommentStart(source, nextTerm.start)
  const hasAdjacentTerm = nextTermStart !== undefined && /^(?:\r\n?|\n)$/.test(source.slice(end, nextTermStart))
  return hasAdjacentTerm ? createDeletion(start, nextTermStart) : createBlockRemovalSplice(source, start, end)
}
