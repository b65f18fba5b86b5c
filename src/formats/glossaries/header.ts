import { stripNameDelimiters } from '../../core/glossaries/terms.ts'
import type { MarkdownFileLine } from '../../core/markdown/file-lines.ts'
import { findIntendedKey } from '../../core/typos.ts'
import { createMessage } from '../../i18n/message.ts'
import type { LimitCounter } from '../limits.ts'
import { FIELD_LINE, stripTrailingComment } from './fields.ts'
import type { Glossary, GlossaryParseContext } from './glossary.ts'

/** No directory has a longer path, and matching one would be slow. */
const MAX_PATH_LENGTH = 4096

export const HEADER_LINE =
  /^\s*(?:[>＞*-]\s*)?(?:\*\*)?(task|任务类型|workspaces?|工作空间)(?:\*\*)? ?[:：](?:\*\*)?\s*(.*)$/i

/** Parses a line outside any term, and records a title or workspace binding in `glossary`. */
export function readHeaderLine(
  { text, number: lineNumber, start, end, enclosedBy }: MarkdownFileLine,
  glossary: Glossary,
  { report, limitCounter }: GlossaryParseContext,
): void {
  if (enclosedBy || text.startsWith('    ')) return
  const [, key, value = ''] = HEADER_LINE.exec(stripTrailingComment(text)) ?? []
  const previousHeaderLine = glossary.header.at(-1)
  const listItem = /^[\s>＞]*[-*] +(.*)/.exec(stripTrailingComment(text))?.[1]
  if (
    key === undefined &&
    listItem !== undefined &&
    previousHeaderLine?.id === 'workspace' &&
    start - previousHeaderLine.end <= 2
  ) {
    previousHeaderLine.end = end
    addWorkspaces(listItem, lineNumber, glossary, limitCounter)
  } else if (key === undefined) {
    const unknownKey = FIELD_LINE.exec(text.replace(/^\s*[>＞]/, ''))?.[3] ?? ''
    if (unknownKey.length > 5 && findIntendedKey(unknownKey, ['workspace']))
      report('warning', lineNumber, createMessage('glossary.misspelt-header', { key: unknownKey }))
  } else if (/^(?:task|任务类型)$/i.test(key)) {
    limitCounter.add('fields')
    glossary.header.push({ id: 'task', start, end })
    // dsh-term-dict ends this line with a hint in full-width parentheses.
    glossary.title = value.replace(/（[^（）]*）\s*$/, '').trim()
  } else {
    glossary.header.push({ id: 'workspace', start, end })
    addWorkspaces(value, lineNumber, glossary, limitCounter)
  }
}

function addWorkspaces(list: string, line: number, { workspaces }: Glossary, limitCounter: LimitCounter): void {
  limitCounter.countMatches('workspaces', `${list},`)
  for (const value of parseWorkspaceList(list)) workspaces.push({ value: value.slice(0, MAX_PATH_LENGTH), line })
}

/** Splits the value of a `workspace` line. An item in backticks or double quotes is not split. */
export function parseWorkspaceList(list: string): string[] {
  // Strip a trailing annotation in parentheses that are full-width or preceded by two spaces.
  const values = list
    .replace(/(?: {2}\([^()]*\)|（[^（）]*）)$/, '')
    .trim()
    .replace(/^\[(.*)\]$/, '$1')
  return Array.from(
    values.matchAll(/\s*(?:`([^`]+)`|"([^"]+)")\s*(?=[,，、;；]|$)|[^,，、;；]+/g),
    ([part, backtickQuoted, doubleQuoted]) =>
      (backtickQuoted ?? doubleQuoted)?.trim() ?? stripNameDelimiters(part).replace(/。$/, ''),
  ).filter((value) => value !== '')
}
