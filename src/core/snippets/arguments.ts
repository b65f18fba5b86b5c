import { findMatchEnd, matchesAt } from '../text-scan.ts'
import { PLACEHOLDER_NAME } from './placeholders.ts'

/** One comma-separated part of `#tag(…)`. */
export interface RawArgument {
  /** The preceding comma, if any. `source` is the untrimmed text after it. */
  comma: string
  source: string
}

interface ArgumentList {
  items: RawArgument[]
  open: string
  close: string
  end: number
}

const OPENING_BRACKETS = '(（'
const CLOSING_BRACKETS = ')）'
const COMMAS = ',，'

const VALUE_START = /(?<=[(（,，=＝:：][ \t\u3000]*)/y
/** Backslashes after the closing quote belong to the value. Before it, the last one would escape the quote. */
const VALUE_END = /\\*(?=[ \t\u3000]*(?:[,，)）]|$))/y
const WORD_END = /(?=[\s,，、]|$)/y
const CODE_SPAN = /`[^`\r\n]*`/y
/** On one line, with no escapes. An apostrophe inside a word, as in `don't`, does not close it. */
const SINGLE_QUOTED =
  /'(?:[^'\r\n]|(?<=[\p{sc=Latin}\d])'(?=\p{sc=Latin})){0,2000}'(?!\p{sc=Latin})|‘(?:[^‘’\r\n]|(?<=[\p{sc=Latin}\d])’(?=\p{sc=Latin})){0,2000}’/uy
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', '“': '”', "'": "'", '‘': '’' }
const NAMED_ARGUMENT = new RegExp(String.raw`^\s*(${PLACEHOLDER_NAME})\s*(?:[=＝](?!=)|：|:(?![:\\]|//))`, 'u')

/**
 * Returns the end of the quoted value at `offset`, or -1. `terminator` must match after the closing quote. `\"` is an
 * escaped quote, unless that leaves the value unclosed.
 */
function findQuotedEnd(text: string, offset: number, terminator: RegExp): number {
  const findEndAfterQuote = (closeOffset: number): number =>
    closeOffset < 0 ? -1 : findMatchEnd(terminator, text, closeOffset + 1)
  if (text[offset] === '“') {
    const closeOffset = findMatchEnd(/[^“”]*/y, text, offset + 1)
    return text[closeOffset] === '”' ? findEndAfterQuote(closeOffset) : -1
  }
  if (text[offset] !== '"') return findEndAfterQuote(findMatchEnd(SINGLE_QUOTED, text, offset) - 1)
  const firstQuoteOffset = text.indexOf('"', offset + 1)
  let closeOffset = firstQuoteOffset
  while (closeOffset >= 0 && text[closeOffset - 1] === '\\') closeOffset = text.indexOf('"', closeOffset + 1)
  return findEndAfterQuote(closeOffset) < 0 ? findEndAfterQuote(firstQuoteOffset) : findEndAfterQuote(closeOffset)
}

/** Returns the quoted value at the start of `text`, including its quotes. */
export function readLeadingQuotedValue(text: string): string | undefined {
  const end = findQuotedEnd(text, 0, WORD_END)
  return end < 0 ? undefined : text.slice(0, end)
}

export function isArgumentListStart(text: string, offset: number): boolean {
  return offset < text.length && (text[offset] === '(' || text[offset] === '（')
}

/** Deeper brackets are literal text, so no character is scanned for more than this many tags. */
const MAX_NESTING = 16

/** Parses the list that opens at `start`, or returns `undefined` if it is unclosed. Only quoted values span lines. */
export function parseArgumentList(text: string, start: number): ArgumentList | undefined {
  let depth = 0
  const commaOffsets: number[] = []
  /** The comma count at each open `[` or `{`. The commas inside are discarded when it closes. */
  const commaCountStack: number[] = []
  for (let offset = start; offset < text.length && depth <= MAX_NESTING; offset++) {
    const char = text.charAt(offset)
    if (char === '\n' || char === '\r') break
    if (OPENING_BRACKETS.includes(char)) depth++
    else if (CLOSING_BRACKETS.includes(char)) {
      if (--depth === 0) return splitArgumentList(text, start, commaOffsets, offset)
    } else if (char === '`') offset = Math.max(offset, findMatchEnd(CODE_SPAN, text, offset) - 1)
    else if (char in CLOSING_QUOTES) {
      if (matchesAt(VALUE_START, text, offset)) offset = Math.max(offset, findQuotedEnd(text, offset, VALUE_END) - 1)
    } else if (depth === 1) {
      if (COMMAS.includes(char)) commaOffsets.push(offset)
      else if (char === '[' || char === '{') commaCountStack.push(commaOffsets.length)
      else if (char === ']' || char === '}') commaOffsets.length = commaCountStack.pop() ?? commaOffsets.length
    }
  }
  return undefined
}

function splitArgumentList(
  text: string,
  openOffset: number,
  commaOffsets: number[],
  closeOffset: number,
): ArgumentList {
  const items = [openOffset, ...commaOffsets].map((offset, index) => ({
    comma: index > 0 ? text.charAt(offset) : '',
    source: text.slice(offset + 1, commaOffsets[index] ?? closeOffset),
  }))
  return { items, open: text.charAt(openOffset), close: text.charAt(closeOffset), end: closeOffset + 1 }
}

/** Splits `name=value` or `name: value`. The caller checks that `name` is a parameter. */
export function splitNamedArgument(source: string): { name: string; value: string } | undefined {
  const match = NAMED_ARGUMENT.exec(source)
  return match?.[1] === undefined ? undefined : { name: match[1], value: source.slice(match[0].length) }
}

/** Trims `source`, and removes quotes that enclose all of it. */
export function parseArgumentValue(source: string): string {
  const value = source.trim()
  if (findQuotedEnd(value, 0, VALUE_END) !== value.length) return value
  const closeOffset = value.lastIndexOf(CLOSING_QUOTES[value.charAt(0)] ?? '')
  const unquoted = value.slice(1, closeOffset)
  return (value.startsWith('"') ? unquoted.replaceAll('\\"', '"') : unquoted) + value.slice(closeOffset + 1)
}

/** Whether the call's line has an unmatched `)` after `end`, in which case its arguments may have ended too early. */
export function hasStrayBracket(text: string, tagStart: number, end: number): boolean {
  const before = text.slice(Math.max(0, tagStart - 500), tagStart)
  const after = /^[^\n#＃]*/.exec(text.slice(end, end + 500))?.[0] ?? ''
  let depth = 0
  for (const [bracket] of before.slice(before.lastIndexOf('\n') + 1).matchAll(/[()（）]/g))
    depth = Math.max(0, depth + (OPENING_BRACKETS.includes(bracket) ? 1 : -1))
  for (const [bracket] of after.matchAll(/[()（）]/g))
    if ((depth += OPENING_BRACKETS.includes(bracket) ? 1 : -1) < 0) return true
  return false
}

function serializeValue(value: string): string {
  if (!/[(),=[\]{}"`（），“”\r\n]|^\s|\s$|(?<!\w)['‘]/.test(value)) return value
  if (/"|\\$/.test(value) && !/[“”]/.test(value)) return `“${value}”`
  let end = value.length
  while (value[end - 1] === '\\') end--
  return `"${value.slice(0, end).replaceAll('"', '\\"')}"${value.slice(end)}`
}

type NamedValue = readonly [name: string, value: string]

/** Serializes `values` as `(name=value, …)` so that they round-trip, including blank values. */
export function serializeArguments(values: readonly NamedValue[]): string {
  return values.length > 0 ? `(${values.map(([name, value]) => `${name}=${serializeValue(value)}`).join(', ')})` : ''
}

export function serializeNonBlankArguments(values: readonly NamedValue[]): string {
  return serializeArguments(values.filter(([, value]) => value.trim() !== ''))
}
