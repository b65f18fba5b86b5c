import { toFieldId, isKnownField } from '../../core/glossaries/terms.ts'
import type { MarkdownFileLine } from '../../core/markdown/file-lines.ts'
import { createMessage } from '../../i18n/message.ts'
import { dedentLines } from '../markdown-text.ts'
import type { GlossaryParseContext, ParsedTermField } from './glossary.ts'

export const FIELD_LINE =
  /^(\s*)((?:[-*+•－＊]|\d{1,2}[.)])\s*)?(?:\*\*)?([^\s:：*`"“-][^:：*`]{0,39}?) ?(?:\*\*)?(?:：|:(?!\/\/|\\))(?:(?<=\*\*[^*]+)\*\*)?\s*/
export const THEMATIC_BREAK = /^\s*(?:[-*_=]\s*){3}[-*_=\s]*$/

/** Removes trailing whitespace and HTML comments, which are not part of a value. */
export function stripTrailingComment(text: string): string {
  let line = text.trimEnd()
  while (line.endsWith('-->')) {
    const commentOffset = line.lastIndexOf('<!--')
    if (commentOffset < 0 || line.indexOf('-->', commentOffset) !== line.length - '-->'.length) break
    line = line.slice(0, commentOffset).trimEnd()
  }
  return line
}

export const measureIndent = (indent: string): number => indent.replace(/\t/g, '    ').replace(/\u3000/g, '  ').length

/** Reads the fields in the `body` of a native-format term. */
export function readNativeFields(
  body: MarkdownFileLine[],
  { report, limitCounter }: GlossaryParseContext,
): ParsedTermField[] {
  const fields: ParsedTermField[] = []
  let current: { field: ParsedTermField; column: number; continuationLines: string[] } | undefined
  let blankLineCount = 0
  const finishField = (): void => {
    if (current && current.continuationLines.length > 0)
      current.field.value = [current.field.value, ...dedentLines(current.continuationLines)].join('\n').trim()
    current = undefined
  }
  for (const { text, number: lineNumber, start, end, enclosedBy } of body) {
    if (text.trim() === '') {
      blankLineCount++
      continue
    }
    const match = enclosedBy ? null : FIELD_LINE.exec(text)
    const key = match?.[3]?.trim() ?? ''
    const id = match ? toFieldId(key) : ''
    const column = /^\S/.test(text) ? 0 : measureIndent(/^\s*/.exec(text)?.[0] ?? '')
    const depth = current ? column - current.column : 0
    // A nested bullet with a custom key continues the value. A known key starts a field unless it is deeply indented.
    if (match && (isKnownField(id) ? depth < (match[2] ? 4 : 1) : match[2] !== undefined && depth < 2)) {
      finishField()
      limitCounter.add('fields')
      const field = {
        id,
        key,
        value: stripTrailingComment(text.slice(match[0].length)),
        line: lineNumber,
        start,
        end,
        prefix: match[0],
        valueStart: start + match[0].length,
      }
      fields.push(field)
      current = { field, column, continuationLines: [] }
    } else if (current && depth > 0) {
      for (; blankLineCount > 0; blankLineCount--) current.continuationLines.push('')
      if (enclosedBy || !/^\s*<!--.*-->\s*$/.test(text))
        current.continuationLines.push(enclosedBy ? text.trimEnd() : stripTrailingComment(text))
      current.field.end = end
    } else if (!enclosedBy && !THEMATIC_BREAK.test(text) && !/^\s*[>＞]/.test(text)) {
      report(current && blankLineCount === 0 ? 'warning' : 'note', lineNumber, createMessage('glossary.not-field'))
      finishField()
    }
    blankLineCount = 0
  }
  finishField()
  return fields
}
