import { hasChinese } from '../../core/glossaries/terms.ts'
import { createInsertion, createBlockRemovalSplice, type Splice } from '../../core/splices.ts'
import { createMessage } from '../../i18n/message.ts'
import { createRefusedEditError } from '../edit-error.ts'
import { getBom } from '../line-endings.ts'
import { applyPlainTextSplices } from '../terminal-codes.ts'
import { mergeComments } from './comments.ts'
import type { Glossary } from './glossary.ts'
import { parseWorkspaceList } from './header.ts'
import { parseGlossary } from './parse.ts'

/** Quotes `value` if it would otherwise be parsed as a list or as having a trailing annotation. */
function formatWorkspace(value: string): string {
  if (parseWorkspaceList(value)[0] === value) return value
  return value.includes('`') ? `"${value}"` : `\`${value}\``
}

/** Returns the source of `glossary` with `title` and `workspaces` set. All other bytes are preserved. */
export function setGlossaryHeader(glossary: Glossary, title: string, workspaces: readonly string[]): string {
  const { plainText: source, header, terms } = glossary
  const isChinese = hasChinese(header[0] ? source.slice(header[0].start, header[0].start + 8) : title)
  const linesById = {
    task: title === glossary.title ? undefined : [isChinese ? `> 任务类型：${title}` : `> task: ${title}`],
    workspace:
      workspaces.join('\n') === glossary.workspaces.map(({ value }) => value).join('\n')
        ? undefined
        : workspaces
            .map(formatWorkspace)
            .map((value) => (isChinese ? `> 工作空间：${value}` : `> workspace: ${value}`)),
  }
  const splices: Splice[] = []
  const addedLines: string[] = []
  for (const id of ['task', 'workspace'] as const) {
    const [firstLine, ...duplicateLines] = header.filter((line) => line.id === id)
    const requestedLines = linesById[id]
    if (!requestedLines) continue
    const oldText = header.flatMap((line) => (line.id === id ? source.slice(line.start, line.end) : [])).join('\n')
    if (!firstLine) addedLines.push(...requestedLines)
    else
      splices.push(
        requestedLines.length > 0
          ? { start: firstLine.start, end: firstLine.end, text: mergeComments(oldText, requestedLines.join('\n')) }
          : createBlockRemovalSplice(source, firstLine.start, firstLine.end),
      )
    splices.push(...duplicateLines.map(({ start, end }) => createBlockRemovalSplice(source, start, end)))
  }
  if (addedLines.length > 0) {
    const start = getBom(source).length
    const anchorLine = header.find(({ id }) => linesById[id]?.length !== 0)
    splices.push(
      anchorLine
        ? createInsertion(anchorLine.end, `\n${addedLines.join('\n')}`)
        : createInsertion(start, `${addedLines.join('\n')}\n${source.length > start ? '\n' : ''}`),
    )
  }
  const text = applyPlainTextSplices(glossary.source, splices)
  const editedGlossary = parseGlossary(text, glossary.file)
  if (
    editedGlossary.title === title &&
    editedGlossary.workspaces.map(({ value }) => value).join('\n') === workspaces.join('\n') &&
    editedGlossary.terms.length === terms.length
  )
    return text
  throw createRefusedEditError(glossary.file, createMessage('glossary.edit-header'))
}
