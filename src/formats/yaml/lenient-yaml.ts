import { matchesAt, indexOfOrEnd } from '../../core/text-scan.ts'
import { stripBom } from '../line-endings.ts'

interface NormalizedYaml {
  text: string
  /** The sorted offsets of each `#word` in prose that is to be parsed as text. */
  textHashOffsets: number[]
  /** The sorted offsets of each `#word` in or directly after a body that is left to the YAML parser. */
  ambiguousHashOffsets: number[]
}

/**
 * YAML parses ` #focus` as a comment and `tag：x` as one scalar, but users intend neither. Returns a text of the same
 * length as `original` that parses to the intended structure. Values are then read from `original` at the same offsets,
 * so a substituted character inside a block or quoted scalar has no effect.
 */
export function normalizeLenientYaml(original: string): NormalizedYaml {
  const source = original.replace(/\r(?!\n)/g, '\n')
  const buffer = new CharacterBuffer(source)
  const textHashOffsets = new Set<number>()
  const ambiguousHashOffsets = new Set<number>()
  let nextHashOffset = -1
  LIBRARY_KEY.lastIndex = 0
  for (let keyMatch = LIBRARY_KEY.exec(source); keyMatch; keyMatch = LIBRARY_KEY.exec(source)) {
    const [match, prefix = '', name = ''] = keyMatch
    const valueStart = keyMatch.index + match.length
    const isInFlow = /[{,]/.test(prefix)
    // `body：text` becomes `bod: text`, which preserves the length. `parseYaml` restores the key's last letter.
    if (match.endsWith('：') && !isInFlow) buffer.setCharacter(valueStart - 2, ':').setCharacter(valueStart - 1, ' ')
    else if (source[valueStart] === '\u00a0' || source[valueStart] === '\u3000') buffer.setCharacter(valueStart, ' ')
    const lowerCaseKey = name.toLowerCase()
    // A value with an anchor may be used as a body, regardless of its key.
    const hasAnchor = matchesAt(/ +&\S+ +[^\s[{#]/y, source, valueStart)
    if (lowerCaseKey === 'entries' || (VAR_KEY.test(lowerCaseKey) && !hasAnchor)) continue

    const end = isInFlow
      ? findFlowValueEnd(source, valueStart)
      : findBlockValueEnd(source, valueStart, stripBom(prefix).length)
    // Commas also occur in prose, where the following text is not a value and may contain the next key.
    if (!isInFlow) LIBRARY_KEY.lastIndex = end
    if (nextHashOffset < valueStart) nextHashOffset = indexOfOrEnd(source, '#', valueStart)
    if (nextHashOffset === source.length || nextHashOffset > end + prefix.length + 1) continue
    const value = source.slice(valueStart, end)
    if (lowerCaseKey === 'tag' || lowerCaseKey === 'aliases' || lowerCaseKey === 'alias')
      for (const relativeOffset of findNameHashOffsets(value, lowerCaseKey))
        buffer.setCharacter(valueStart + relativeOffset, '_')
    else if (lowerCaseKey !== 'name') maskProseHashes(value, valueStart, textHashOffsets, buffer)
    if (!/body|pend$/.test(lowerCaseKey) || isInFlow) continue
    const valueWithNextLine = source.slice(
      valueStart,
      /^\n *#/.test(source.slice(end, end + 200)) ? end + prefix.length + 3 : end,
    )
    for (const { index } of valueWithNextLine.matchAll(PROSE_HASH))
      if (!textHashOffsets.has(valueStart + index)) ambiguousHashOffsets.add(valueStart + index)
  }
  return {
    text: buffer.getText(),
    textHashOffsets: sortOffsets(textHashOffsets),
    ambiguousHashOffsets: sortOffsets(ambiguousHashOffsets),
  }
}

/** Matches a library key, or any key whose value has an anchor and may therefore be used as a body. */
const LIBRARY_KEY =
  /(^\ufeff? *(?:- +)?|[{,]\s*)["']?(name|entries|vars|run|file|skill|(?<!- )(?:diff|base|exclude)|choices|default|optional|trailing|timeout|tag|aliases|alias|body|prepend|append|description|[\w-]+(?=: +&\S+ +[^\s[{#]))["']? *(?::(?=\s)|：)/gim

const VAR_KEY = /^(?:vars|run|file|skill|diff|base|exclude|choices|default|optional|trailing|timeout)$/

const QUOTED_SCALAR = String.raw`"[^"\\]*(?:\\.[^"\\]*){0,10000}"|'[^']*'`
const FLOW_VALUE = new RegExp(String.raw`\s*(?:\[(?:${QUOTED_SCALAR}|[^\]\[{}"']){0,100000}\]|[^,\]\[{}\r\n]*)`, 'y')

function findFlowValueEnd(source: string, valueStart: number): number {
  FLOW_VALUE.lastIndex = valueStart
  return FLOW_VALUE.test(source) ? FLOW_VALUE.lastIndex : valueStart
}

/** A block value includes the lines indented past `keyColumn`, and list items at `keyColumn`. */
function findBlockValueEnd(source: string, valueStart: number, keyColumn: number): number {
  let end = indexOfOrEnd(source, '\n', valueStart)
  for (let start = end + 1; start < source.length;) {
    let contentStart = start
    while (source[contentStart] === ' ') contentStart++
    const lineEnd = indexOfOrEnd(source, '\n', contentStart)
    const column = contentStart - start
    if (column > keyColumn || (column === keyColumn && source.startsWith('- ', contentStart))) end = lineEnd
    else if (contentStart < lineEnd && source[contentStart] !== '\r' && source[contentStart] !== '#') break
    start = lineEnd + 1
  }
  return end
}

const COMMENT = /(?:^|[ \t])#(?![\p{L}\p{Nd}]).*/u
/** In `issue # 12`, the `#` is a number sign, not a comment. */
const NUMBER_SIGN =
  /#(?= \d)(?<=(?:\b(?:issue|bug|ticket|PR|MR|request|case|order|item|step|task|line|build|number|no\.|fix|fixes|close|closes|resolves)s?|问题|工单|编号|缺陷) #)/gi
const PROSE_HASH = /(?<=^|[ \t\n])#(?=[\p{L}\p{Nd}])/gu
const LIST_HASH = /(?<=^|[ \t[,])#(?=[\p{L}\p{Nd}])/gu

/** Returns the first token of `value` after comments, anchors and YAML tags. It determines the value's style. */
function findFirstToken(value: string): string {
  for (const [token] of value.matchAll(/#.*|[&!]\S*|- |\S/g)) if (!/^[#&!]/.test(token)) return token
  return ''
}

/** Returns the offset of each `#` that prefixes a name in a tag or an alias list. */
function findNameHashOffsets(value: string, key: 'tag' | 'aliases' | 'alias'): number[] {
  const firstToken = findFirstToken(value)
  let pattern = /#(?=\p{L})(?<=[[,，、]\s*#)/gu
  if (firstToken === '- ') pattern = /#(?=\p{L})(?<=^[ \t]*- +#)/gmu
  // Directly after the key, a `#word` is the value only if no other value follows.
  else if (firstToken === '') pattern = key === 'tag' ? /#(?=\p{L})(?<=^[ \t]*#)/gu : /#(?=\p{L})(?<=^[^\n]{1,500})/gu
  return Array.from(value.matchAll(pattern), ({ index }) => index)
}

/** Masks each `#word` in a plain body or description, and each colon that YAML would have treated as comment text. */
function maskProseHashes(value: string, offset: number, textHashOffsets: Set<number>, buffer: CharacterBuffer): void {
  const firstToken = findFirstToken(value)
  if (firstToken !== '' && `|>"'{*`.includes(firstToken)) return
  const listEnd = firstToken === '[' ? findFlowValueEnd(value, value.indexOf('[')) : value.length
  let isPlainScalar = firstToken !== '- '
  for (const { 0: line, index } of value.slice(0, listEnd).matchAll(/.+/g)) {
    const itemMatch = firstToken === '- ' ? /^\s*- +(.?)/.exec(line) : null
    if (itemMatch) isPlainScalar = !`|>"'`.includes(itemMatch[1] ?? '')
    // Between list items, a line that starts with `#` is a comment.
    if (!isPlainScalar || ((firstToken === '- ' || firstToken === '[') && /^\s*#/.test(line))) continue
    const text = line.replace(NUMBER_SIGN, '_').replace(COMMENT, '')
    const numberSignOffsets = Array.from(line.matchAll(NUMBER_SIGN), (sign) => sign.index).filter(
      (relativeOffset) => relativeOffset < text.length,
    )
    for (const relativeOffset of numberSignOffsets) buffer.setCharacter(offset + index + relativeOffset, '_')
    const hashOffsets = Array.from(text.matchAll(firstToken === '[' ? LIST_HASH : PROSE_HASH), (hash) => hash.index)
    for (const relativeOffset of hashOffsets) {
      textHashOffsets.add(offset + index + relativeOffset)
      buffer.setCharacter(offset + index + relativeOffset, '_')
    }
    const firstHashOffset = Math.min(hashOffsets[0] ?? text.length, numberSignOffsets[0] ?? text.length)
    for (
      let relativeOffset = text.indexOf(':', firstHashOffset);
      relativeOffset >= 0;
      relativeOffset = text.indexOf(':', relativeOffset + 1)
    ) {
      buffer.setCharacter(offset + index + relativeOffset, '_')
    }
  }
}

function sortOffsets(offsets: Iterable<number>): number[] {
  return [...offsets].toSorted((a, b) => a - b)
}

/** A string with single-character replacement. Memory use is independent of the number of replacements. */
class CharacterBuffer {
  private readonly source: string
  private codeUnits: Buffer | undefined

  constructor(source: string) {
    this.source = source
  }

  setCharacter(offset: number, char: string): this {
    this.codeUnits ??= Buffer.from(this.source, 'utf16le')
    this.codeUnits.writeUInt16LE(char.charCodeAt(0), offset * 2)
    return this
  }

  getText(): string {
    return this.codeUnits?.toString('utf16le') ?? this.source
  }
}
