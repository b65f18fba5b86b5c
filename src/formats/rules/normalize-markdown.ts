import { iterateMarkdownLines } from '../../core/markdown/file-lines.ts'

export const THEMATIC_BREAK = /^\s*([-*_])(?:\s*\1){2,}\s*$/
const CONTAINER_PREFIX = /^(?:\s*(?:>|(?:[-*+]|\d{1,9}[.)])(?=\s|$)))*/
const FENCE = /^\s*(?:`{3,}|~{3,})\s*(\w*)/
/** The languages of the fenced code that Prettier and oxfmt reformat. */
const FORMATTED_LANGUAGE = /^(?:[cm]?[jt]sx?|javascript|typescript|json[c5]?|ya?ml|s?css|less)$/i
const CODE_SPAN = /(`[^`]*`)/

function normalizeInlineSyntax(text: string): string {
  return text
    .replace(/\\(?=[!-/:-@[-`{-~])/g, '')
    .replace(/_+/g, (marks, offset: number, line: string) =>
      /^[\p{L}\p{N}]{2}$/u.test(line.charAt(offset - 1) + line.charAt(offset + marks.length))
        ? marks
        : '*'.repeat(marks.length),
    )
}

function normalizeProseLine(line: string): string {
  if (THEMATIC_BREAK.test(line)) return '---'
  const prefix = CONTAINER_PREFIX.exec(line)?.[0] ?? ''
  const content = line
    .slice(prefix.length)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? part : normalizeInlineSyntax(part)))
    .join('')
  if (/^[\s|:-]*$/.test(content) && content.includes('|')) return content.replace(/[\s|]+/g, ' ').replace(/-+/g, '-')
  const text = content.startsWith('#') ? content.replace(/ #+ *$/, '') : content.replaceAll('|', ' ')
  return (
    prefix
      .replace(/[*+]/g, '-')
      .replace(/\d+[.)]/g, '1.')
      .replaceAll('>', '> ') + text
  )
}

/**
 * Returns `text` without the differences that a Markdown formatter introduces: list markers, emphasis markers, escapes,
 * table padding and the style of fenced code. The result is the input of a stored checksum, so it must not change.
 */
export function normalizeMarkdown(text: string): string {
  const lines: string[] = []
  let isFormattedCode = false
  let previousLine = ''
  for (const { text: line, enclosedBy } of iterateMarkdownLines(text)) {
    const language = enclosedBy === 'fence' ? FENCE.exec(line)?.[1] : undefined
    const isSetextUnderline = /^ {0,3}(?:=+|-+) *$/.test(line) && /^[\p{L}\p{N}]/u.test(previousLine)
    if (language !== undefined) {
      isFormattedCode = FORMATTED_LANGUAGE.test(language)
      lines.push(line.replace(/`{3,}|~{3,}/, '```'))
    } else if (enclosedBy === 'fence')
      lines.push(
        isFormattedCode
          ? line
              .replaceAll("'", '"')
              .replace(/[,;()]/g, ' ')
              .replace(/[^\s\p{L}\p{N}_]/gu, ' $& ')
          : line,
      )
    else if (isSetextUnderline) lines.push(`${line.includes('=') ? '#' : '##'} ${lines.pop()}`)
    else lines.push(normalizeProseLine(line))
    previousLine = line
  }
  return lines.join('\n')
}

/** Returns `text` with `bullet` as the marker of every unordered list item. */
export const replaceBullets = (text: string, bullet: string): string =>
  text.replace(/^([ \t>]*)[-*+](?=[ \t])/gm, `$1${bullet}`)
