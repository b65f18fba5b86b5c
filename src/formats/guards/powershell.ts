// Translates the simple commands of a PowerShell script to Bash, so that one parser serves both shells.
import { quoteShellArgument } from '../shell-quoting.ts'

/** Comments, line continuations and spaces. */
const IGNORED = /<#[^]*?(?:#>|$)|#.*|`\r?\n|[^\S\n]+/
const REDIRECTION = /[\d*]?>>?(?:&\d)?/
/** Blocks and subexpressions also start a statement, and so does the value of an assignment. */
const SEPARATOR = /&&|[$@]?[({]|[;|)}\n]|\$[\w:]+[ \t]*\+?=/
const HERE_STRING = /@['"]\r?\n[^]*?(?:\n['"]@|$)/
const QUOTED_TEXT = /'(?:[^']|'')*'?|"(?:[^"`]|`[^]|"")*"?/
const WORD = `(?:${QUOTED_TEXT.source}|\\$\\{[\\w:]+\\}|\`.|[^\\s;|&(){}>'"\`])+`
const TOKEN = new RegExp(
  `${IGNORED.source}|(?<redirection>${REDIRECTION.source})|(?<separator>${SEPARATOR.source})|(?<call>&)|(?<word>${HERE_STRING.source}|${WORD})`,
  'g',
)
const QUOTED_OR_ESCAPED = new RegExp(`${QUOTED_TEXT.source}|\`.`, 'g')

const unquoteWord = (word: string): string =>
  word.replace(QUOTED_OR_ESCAPED, (text) => (text.startsWith('`') ? text.slice(1) : text.slice(1, -1)))

/** Returns one line for each command of `source`. Control flow is dropped, and a backslash becomes a slash. */
export function translatePowerShell(source: string): string {
  let script = ''
  let isStatementStart = true
  for (const { groups = {} } of source.matchAll(TOKEN)) {
    const { redirection, separator, call, word } = groups
    if (separator) script += '\n'
    else if (redirection) script += redirection.includes('&') ? '' : ' >'
    else if (word) {
      // Without the call operator, a string at the start of a statement is a value.
      if (isStatementStart && /^@?['"]/.test(word)) script += ':'
      script += ` ${quoteShellArgument(unquoteWord(word).replaceAll('\\', '/'), 'posix')}`
    } else if (!call) continue
    isStatementStart = separator !== undefined
  }
  return script
}
