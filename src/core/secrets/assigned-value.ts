import { execAt, matchesAt, type TextRange } from '../text-scan.ts'
import { hasMixedCharacters } from './literals.ts'
import type { LiteralSyntax } from './syntax.ts'

export interface Assignment {
  name: string
  /** The text of the line before `name`. */
  prefix: string
  /** The text between `name` and the value. */
  separator: string
  syntax: LiteralSyntax
}

export interface AssignedValue extends TextRange {
  /** `string` if the syntax proves a literal, `expression` if it proves code, and `word` if it proves neither. */
  type: 'string' | 'word' | 'expression'
  /** The end of the further words of the value, if the span is only its first word. */
  phraseEnd?: number | undefined
}

type ValueReader = (text: string, start: number, assignment: Assignment) => AssignedValue | undefined

const QUOTED_VALUE =
  /(?:[bur@]|(?:Some|\[\]byte)\()?(\\?["'`])((?:(?!\1)(?:[^\\\r\n]|\\.)){0,8192})\1|[“「]([^”」\r\n]{1,200})[”」]/dy
const QUERY_VALUE = /[^\s&#"'`<)\\\x7f-\uffff]+/y
/** A value inside a string or a connection string. */
const EMBEDDED_VALUE = /[^\s;"'`<\\\x7f-\uffff]+/y
const BARE_VALUE = /(?:(?![;,](?:[\s"']|$|\w{1,40}=))[!-~]){1,8192}/y
/** The words of a plain YAML or INI value, up to a comment or the end of the line. */
const PHRASE_VALUE = /[!-~]{1,200}(?: [!"$-:<-~][!-~]{0,200}){1,20}(?= #|\r?\n|$)/y
const ELEMENT_VALUE = /[^<\r\n]{1,200}?(?=<\/|\]\]>)/y
const DEFAULT_VALUE = /[^\s{}]{1,200}(?=\})/y
const LINE_END = /[ \t]{0,40}(?:[\r\n]|$|[ \t][#;])/y

/** A call, an index, a generic type, a YAML alias or tag, or an unterminated string. */
const EXPRESSION = /^[\w.:$>!?&*-]+[([<]|^[&*!@][A-Za-z_]+$|^["'`]/
const MEMBER_ACCESS = /^[a-z_$][\w$]{0,60}(?:(?:\??\.|->|::)[a-z_]\w{0,60}){1,9}[!)}]*$/i
const ENVIRONMENT_NAME = /^(?:[A-Z][A-Z\d_]*|--[\w-]+|-D[\w.]+|_\w+)$/
/** Indentation, a diff marker, or the line number of `cat -n` or `grep -n`. */
const LINE_START = /^(?:\S*[:-]\d+[:-])?[\s\d+-]*$/
/** An earlier field of a log line, or an option that takes an assignment. */
const FIELD_PREFIX = /\w=[^\s,]+ $|(?:--set|--env|-e) $/

function readString(pattern: RegExp, text: string, start: number): AssignedValue | undefined {
  return matchesAt(pattern, text, start) ? { start, end: pattern.lastIndex, type: 'string' } : undefined
}

const hasOpenQuote = (prefix: string, quote: string | RegExp): boolean => prefix.split(quote).length % 2 === 0

/** Classifies an unquoted `value` that no enclosing syntax delimits. `isLineEnd` is whether it ends its line. */
function classifyBareValue(value: string, isLineEnd: boolean, assignment: Assignment): AssignedValue['type'] {
  const { name, prefix, separator, syntax } = assignment
  const isCompact = separator === '='
  const isConfig = syntax === 'config' || syntax === 'properties'
  const isEnvironmentVariable = isCompact && ENVIRONMENT_NAME.test(name)
  // Where a literal needs no quotes, `Str0ng(!)` is no call.
  const isLiteral = (isConfig || (syntax !== 'code' && isEnvironmentVariable)) && /^[A-Za-z!]*\d/.test(value)
  if (!isLiteral && EXPRESSION.test(value)) return 'expression'
  if (isConfig) return isLineEnd || isCompact ? 'string' : 'word'
  if (MEMBER_ACCESS.test(value)) return 'expression'
  if (syntax === 'code')
    return /(?:^|\s)(?:\/\/|#|\*) /.test(prefix) || hasOpenQuote(prefix, /["'`]/) ? 'word' : 'expression'
  if (isEnvironmentVariable || (isCompact && FIELD_PREFIX.test(prefix))) return 'string'
  if (isLineEnd && LINE_START.test(prefix) && /^(?:=|: |：)$/.test(separator)) return 'string'
  // An argument such as `hash2` in `login(password=hash2)` is a variable.
  return /^[a-z_]+\d?[)}]+$/i.test(value) ? 'expression' : 'word'
}

const readBareValue: ValueReader = (text, start, assignment) => {
  const { prefix, separator, syntax } = assignment
  const isInString = hasOpenQuote(prefix, /["'`]/) && !/["']/.test(separator)
  if (separator === '=' && (syntax !== 'code' || isInString)) {
    if (/[?&]$/.test(prefix)) return readString(QUERY_VALUE, text, start)
    if (/=[^;=]*; ?$/.test(prefix) || (prefix.endsWith('"') && /^[A-Z]/.test(assignment.name)))
      return readString(EMBEDDED_VALUE, text, start)
  }
  const value = execAt(isInString ? EMBEDDED_VALUE : BARE_VALUE, text, start)?.[0]
  if (value === undefined) return undefined
  const end = start + value.length
  const type = classifyBareValue(value, matchesAt(LINE_END, text, end), assignment)
  // In a shell, the words after `NAME=value` are a command.
  const mayBePhrase = syntax === 'properties' || (syntax === 'config' && type === 'word')
  const phrase = mayBePhrase && LINE_START.test(prefix) ? readString(PHRASE_VALUE, text, start) : undefined
  return phrase && type === 'word' && !hasMixedCharacters(value) ? phrase : { start, end, type, phraseEnd: phrase?.end }
}

const readQuotedValue: ValueReader = (text, start, { prefix, separator }) => {
  const match = execAt(QUOTED_VALUE, text, start)
  const range = match?.indices?.[2] ?? match?.indices?.[3]
  if (!range) return undefined
  const quote = match?.[1]
  // In `"password: " + name + "."` the quote closes a string. In `a ? "password" : "text"` the colon is an operator.
  const isClosingQuote = quote !== undefined && !separator.includes(quote) && hasOpenQuote(prefix, quote)
  const isConditional = separator.includes(':') && /\? ?["']?$/.test(prefix)
  return { start: range[0], end: range[1], type: isClosingQuote || isConditional ? 'expression' : 'string' }
}

const readAnyValue: ValueReader = (text, start, assignment) =>
  readQuotedValue(text, start, assignment) ?? readBareValue(text, start, assignment)

const readYamlValue: ValueReader = (text, start, assignment) =>
  readAnyValue(text, start, { ...assignment, prefix: '', syntax: 'config' })

const readOperand: ValueReader = (text, start, assignment) => {
  // `${DB_PASSWORD:-default}` in a shell, and `${db.password:default}` in Spring.
  if (!assignment.prefix.endsWith('${')) return readAnyValue(text, start, assignment)
  return text[start] === '?' ? undefined : readString(DEFAULT_VALUE, text, text[start] === '-' ? start + 1 : start)
}

const readElementContent: ValueReader = (text, start, { prefix, separator }) => {
  const openingTag = separator.startsWith('"') ? /<\w+ (?:name|key)="$/ : /<(?:\w+:)?$/
  return openingTag.test(prefix) ? readString(ELEMENT_VALUE, text, start) : undefined
}

const readCallArgument: ValueReader = (text, start, assignment) => {
  const { name, prefix, separator } = assignment
  const isSetter =
    separator === '(' ? /(?:^|\.)set/i.test(name) : /(?:define|set\w*|put|get_?env|environ\.get)\( ?["']$/i.test(prefix)
  return isSetter ? readQuotedValue(text, start, assignment) : undefined
}

const readDirectiveArgument: ValueReader = (text, start, assignment) => {
  const { name, prefix } = assignment
  if ((/\b(?:with|login|encrypted|define) $/i.test(prefix) && !name.startsWith('-')) || /[a-z]Password$/.test(name))
    return readQuotedValue(text, start, assignment)
  const isDirective =
    /^(?:requirepass|masterauth)$/.test(name) || /\b(?:ENV|setenv|set -g?x|machine \S+ login \S+) +$/.test(prefix)
  if (isDirective) return readYamlValue(text, start, assignment)
  const isOption = /^--|\p{Script=Han}$/u.test(name) || prefix.endsWith(' -')
  const isNetrcLine =
    name === 'password' &&
    LINE_START.test(prefix) &&
    /\blogin \S+\s+$/.test(text.slice(Math.max(0, start - 80), start - name.length - 1))
  return isOption || isNetrcLine ? readAnyValue(text, start, assignment) : undefined
}

/** Each separator that can follow a name, with the reader of the value after it. The first match wins. */
const SEPARATOR_READERS: readonly (readonly [string, ValueReader])[] = [
  // `name="password" value="…"`
  [String.raw`["'] {1,9}value=`, readQuotedValue],
  // `<password>…</password>`
  [String.raw`>(?:<!\[CDATA\[)?|"> {0,9}(?:<value>)?`, readElementContent],
  // `name: DB_PASSWORD` above `value: …`, and a block scalar.
  [String.raw`["']?,?\r?\n[ +-]?[ \t]{0,40}"?value"?: |: [|>]-?\r?\n[+-]? {1,40}`, readYamlValue],
  // `env.SECRET || '…'`
  [String.raw`(?:["'][\])])? (?:\|\||\?\?|or) `, readQuotedValue],
  // `password = …`, with an optional closing quote and type annotation.
  [
    String.raw`(?:\\?["']\]?|\*\*)?(?:: ?[&\w'<>[\]?]{1,20}(?: str)? (?==)| string (?==))?[ \t]{0,40}(?:=>|[:?]=|=(?![=~])|:(?!:)|[：＝是为])[ \t]{0,40}`,
    readOperand,
  ],
  // `setPassword("…")` and `define("DB_PASSWORD", "…")`
  [String.raw`(?:["'], ?|\()(?=["'])`, readCallArgument],
  // `--password …`
  [String.raw`[ \t]{1,40}`, readDirectiveArgument],
]
const SEPARATOR = new RegExp(SEPARATOR_READERS.map(([source]) => `(${source})`).join('|'), 'y')

/** Returns the value that is assigned to the name that ends at `nameEnd`, if there is one. */
export function readAssignedValue(
  text: string,
  nameEnd: number,
  context: Omit<Assignment, 'separator'>,
): AssignedValue | undefined {
  const match = execAt(SEPARATOR, text, nameEnd)
  if (!match) return undefined
  const [separator] = match
  const { name, prefix, syntax } = context
  const readValue = SEPARATOR_READERS[match.indexOf(separator, 1) - 1]?.[1]
  return readValue?.(text, nameEnd + separator.length, { name, prefix, separator, syntax })
}
