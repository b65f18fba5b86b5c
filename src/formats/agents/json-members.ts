// Inserts and removes one member of a JSONC object or array. Removal is the exact inverse of insertion, which
// jsonc-parser's `modify` is not: it reformats the adjacent lines.
import { createScanner, type Node } from 'jsonc-parser'
import { applyFileSplices, createDeletion, createInsertion, createReplacement } from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'

/**
 * JSON whitespace after an opening bracket, which records that an edit found the container empty, or the file without
 * a root. Such a container is retained when it becomes empty again, and such a root is removed.
 */
export const EMPTY_MARKER = ' \t'
const CLOSING_WHITESPACE = new RegExp(String.raw`^(?:${EMPTY_MARKER}\r?\n|\s+$)`)

export const getNodeEnd = ({ offset, length }: Node): number => offset + length
export const hasEmptyMarker = (text: string, { offset }: Node): boolean => text.startsWith(EMPTY_MARKER, offset + 1)
const isMultiline = (text: string, node: Node): boolean => text.slice(node.offset, getNodeEnd(node)).includes('\n')
const getIndentUnit = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '

function getLineIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? ''
}

/** Serializes `value` on lines that start with `indent`, or on one line if `indent` is undefined. */
function serializeValue(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value)
  return JSON.stringify(value, null, getIndentUnit(text)).replaceAll('\n', `\n${indent}`)
}

/** Returns the commas and comments between the offsets `start` and `end`. */
function listTokens(text: string, start: number, end: number): (TextRange & { source: string })[] {
  const scanner = createScanner(text)
  const tokens = []
  for (scanner.setPosition(start); scanner.getPosition() < end;) {
    scanner.scan()
    const source = text.slice(scanner.getTokenOffset(), scanner.getPosition())
    if (source.trim() !== '') tokens.push({ start: scanner.getTokenOffset(), end: scanner.getPosition(), source })
  }
  return tokens
}

export function replaceValue(text: string, node: Node, value: unknown): string {
  const source = serializeValue(text, value, text.trim().includes('\n') ? getLineIndent(text, node.offset) : undefined)
  return applyFileSplices(text, [createReplacement(node.offset, getNodeEnd(node), source)])
}

/** Appends `value` to `container`. `key` is undefined for an array. */
export function insertMember(text: string, container: Node, key: string | undefined, value: unknown): string {
  const formatMember = (indent?: string): string => {
    const prefix = key === undefined ? '' : `${JSON.stringify(key)}:${indent === undefined ? '' : ' '}`
    return (indent === undefined ? '' : `\n${indent}`) + prefix + serializeValue(text, value, indent)
  }
  const lastMember = container.children?.at(-1)
  if (!lastMember) {
    const indent = getLineIndent(text, container.offset)
    const isInline = container.parent && !text.trim().includes('\n')
    // A second marker separates the inserted line break from the whitespace or comments that the container has.
    const closingWhitespace = container.length === 2 ? `\n${indent}` : `${EMPTY_MARKER}\n`
    const source = isInline ? formatMember() : formatMember(indent + getIndentUnit(text)) + closingWhitespace
    return applyFileSplices(text, [
      createInsertion(container.offset + 1, (container.parent ? EMPTY_MARKER : '') + source),
    ])
  }
  const lastEnd = getNodeEnd(lastMember)
  const tokens = listTokens(text, lastEnd, getNodeEnd(container) - 1)
  const trailingComma = tokens.find(({ source }) => source === ',')
  const indent = isMultiline(text, container) ? getLineIndent(text, lastMember.offset) : undefined
  const separatorEnd = trailingComma?.end ?? lastEnd
  // A comment on the line of the last member stays on that line.
  const lineEnd = text.indexOf('\n', separatorEnd)
  const offset = tokens.findLast(({ start }) => start < lineEnd && indent !== undefined)?.end ?? separatorEnd
  return applyFileSplices(
    text,
    trailingComma
      ? [createInsertion(offset, `${formatMember(indent)},`)]
      : [createInsertion(lastEnd, ','), createInsertion(offset, formatMember(indent))],
  )
}

/** Removes `member` of `container`, with its comma and the whitespace before it. Adjacent comments are preserved. */
export function removeMember(text: string, container: Node, member: Node): string {
  const members = container.children ?? []
  const index = members.indexOf(member)
  const [previous, next] = [members[index - 1], members[index + 1]]
  const markerLength = next && hasEmptyMarker(text, container) ? EMPTY_MARKER.length : 0
  const gapStart = previous ? getNodeEnd(previous) : container.offset + 1 + markerLength
  const tokensBefore = listTokens(text, gapStart, member.offset)
  const tokensAfter = listTokens(text, getNodeEnd(member), next?.offset ?? getNodeEnd(container) - 1)
  const comma = [...tokensAfter, ...tokensBefore].find(({ source }) => source === ',')
  const whitespaceStart = tokensBefore.at(-1)?.end ?? gapStart
  let [start, end] = [whitespaceStart, getNodeEnd(member)]
  if (tokensBefore.at(-1)?.source.startsWith('//')) {
    // The line break that terminates the comment is required.
    if (!/^,?\r?\n/.test(text.slice(end, end + 3))) start = member.offset
  } else if (members.length === 1 && tokensBefore.length === 0 && text.slice(start, member.offset).includes('\n'))
    end += CLOSING_WHITESPACE.exec(text.slice(end, getNodeEnd(container) - 1))?.[0].length ?? 0
  return applyFileSplices(text, [
    createDeletion(start, end),
    ...(comma ? [createDeletion(comma.start, comma.end)] : []),
  ])
}
