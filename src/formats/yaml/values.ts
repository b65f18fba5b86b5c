import { escapeWindowsPaths } from './backslashes.ts'

export type WritableValue = string | number | boolean | readonly string[] | WritableMapping

export interface WritableMapping {
  pairs: readonly (readonly [string, WritableValue])[]
  /** True if the keys come from a schema, so that neither their order nor their letter case is significant. */
  hasFixedKeys?: true
}

/** A formatted value: `head` goes on the key's line, and the unindented `lines` of a block go below it. */
interface FormattedValue {
  head: string
  lines: string[]
}

export interface YamlStyle {
  /** `"` can represent any string in any context. */
  quote?: '"' | "'" | undefined
  /** The indentation of a block relative to its key. If omitted, the value is formatted on one line. */
  blockIndent?: number | undefined
  preferBlock?: boolean
}

/** Characters that YAML allows only escaped, or that editors and older parsers treat as line breaks. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u
const PLAIN_NAME = /^\p{L}[\p{L}\p{M}\p{Nd}_-]*$/u
const PLAIN_PROSE = /^\p{L}[^\t\n#:]*(?<!\s)$/u
/** Other YAML parsers resolve these to booleans or null. */
const KEYWORD = /^(?:true|false|null|yes|no|on|off|y|n)$/i

export function formatYamlValue(value: WritableValue, style: YamlStyle): FormattedValue {
  if (typeof value === 'number' || typeof value === 'boolean') return { head: String(value), lines: [] }
  if (typeof value !== 'string' && 'pairs' in value) return formatMapping(value, style)
  if (typeof value !== 'string')
    return { head: `[${value.map((name) => formatInlineScalar(name, PLAIN_NAME, style)).join(', ')}]`, lines: [] }
  const { blockIndent, preferBlock, quote } = style
  const shouldUseBlock =
    preferBlock || value.includes('\n') || (!quote && !PLAIN_PROSE.test(value) && value.length > 40)
  // A block scalar that ends in blank lines would absorb the blank lines that follow it in the file.
  const hasBlankLastLine = value.slice(value.lastIndexOf('\n') + 1).trim() === ''
  if (blockIndent === undefined || !shouldUseBlock || NEEDS_ESCAPE.test(value) || hasBlankLastLine) {
    return { head: formatInlineScalar(value, blockIndent === undefined ? PLAIN_NAME : PLAIN_PROSE, style), lines: [] }
  }
  return { head: /^\s/.test(value) ? `|${blockIndent}` : '|', lines: value.split('\n') }
}

/** Formats a flow mapping or, with `blockIndent`, a block mapping with one key per line. */
function formatMapping({ pairs }: WritableMapping, { quote, blockIndent }: YamlStyle): FormattedValue {
  const fields = pairs.map(([key, value]) => {
    const { head, lines } = formatYamlValue(value, { quote, blockIndent })
    return { head: `${formatInlineScalar(key, PLAIN_NAME, { quote })}:${head && ` ${head}`}`, lines }
  })
  if (fields.length === 0) return { head: '{}', lines: [] }
  if (blockIndent === undefined) return { head: `{ ${fields.map(({ head }) => head).join(', ')} }`, lines: [] }
  const indent = ' '.repeat(blockIndent)
  return { head: '', lines: fields.flatMap(({ head, lines }) => [head, ...lines.map((line) => line && indent + line)]) }
}

function formatInlineScalar(text: string, plainPattern: RegExp, { quote }: YamlStyle): string {
  if (quote === '"' || text.includes('\n') || NEEDS_ESCAPE.test(text)) {
    const escapeCharacter = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`
    const quoted = JSON.stringify(text).replace(new RegExp(NEEDS_ESCAPE, 'gu'), escapeCharacter)
    // A newline after `in C:` must not be parsed back as a Windows path.
    return escapeWindowsPaths(quoted) === quoted ? quoted : quoted.replace(/[:%](?=\\)/g, escapeCharacter)
  }
  return !quote && plainPattern.test(text) && !KEYWORD.test(text) ? text : `'${text.replaceAll("'", "''")}'`
}
