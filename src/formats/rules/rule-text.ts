import { iterateMarkdownLines } from '../../core/markdown/file-lines.ts'
import { LIST_ITEM } from '../../core/rules/rule.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { replaceControlCharacters } from '../markdown-text.ts'

const MAX_RULE_LENGTH = 1000

const BULLET_PREFIX = /^(?:\s*(?:>|(?:[-*+]|\d{1,9}[.)])\s))*\s*/

/** Escapes comment openers in a `line` of prose, so that it cannot contain a marker. */
export function escapeHtmlComments(line: string): string {
  return line.replace(/(?<![`\\])`[^`]+`(?!`)|<!--/g, (match) =>
    // A backslash would be visible in a code span.
    match.startsWith('`') && !/steno|reflect/i.test(match) ? match : match.replaceAll('<!--', '<\\!--'),
  )
}

/** Escapes comment, heading and fence openers in a `line` of prose, including after list markers. */
function escapeBlockSyntax(line: string): string {
  const text = escapeHtmlComments(line)
  const prefix = BULLET_PREFIX.exec(text)?.[0] ?? ''
  return prefix + text.slice(prefix.length).replace(/^(?:#{1,6}(?:\s|$)|```|~~~|=+$|-+$)/, '\\$&')
}

/** Escapes a leading list or quote marker as literal text, unless the whole rule is a list. */
function escapeFirstLine(line: string, otherLines: readonly string[]): string {
  const text = line.replace(/\s+/g, ' ').trim()
  if (LIST_ITEM.test(text) && otherLines.some((otherLine) => LIST_ITEM.test(otherLine))) return escapeBlockSyntax(text)
  return escapeBlockSyntax(text.replace(/^(?:[-*+](?: |$)|>)/, '\\$&').replace(/^(\d{1,9})([.)](?: |$))/, '$1\\$2'))
}

/**
 * Returns the stored form of a rule, with line breaks preserved and markers and headings escaped. Throws if `input` is
 * empty or too long.
 */
export function normalizeRuleText(input: string): string {
  const text = replaceControlCharacters(input).trim()
  if (!/[\p{L}\p{N}]/u.test(text)) throw new StenoError('usage', createMessage('rule-text.empty'))
  const [rawFirstLine = '', ...otherLines] = validateRuleLength(text)
    .split('\n')
    .map((line) => line.trimEnd())
  const firstLine = escapeFirstLine(rawFirstLine, otherLines)
  // Comments are escaped below, so they must not hide a fence from the scanner.
  const [, ...lines] = iterateMarkdownLines([firstLine, ...otherLines].join('\n').replaceAll('<!--', '<\\!--'))
  const escapedLines = otherLines.map((line, index) =>
    lines[index]?.enclosedBy === 'fence'
      ? line.replace(/<!--(?=.*(?:steno|reflect))/gi, '<\\!--')
      : escapeBlockSyntax(line),
  )
  return validateRuleLength([firstLine, ...escapedLines].join('\n'))
}

function validateRuleLength(rule: string): string {
  if (rule.length <= MAX_RULE_LENGTH) return rule
  throw new StenoError('refused', createMessage('rule-text.too-long', { max: MAX_RULE_LENGTH }))
}
