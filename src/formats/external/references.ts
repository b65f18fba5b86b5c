import { CodeRegions } from '../../core/markdown/code-regions.ts'
import type { BodySegment } from '../../core/snippets/compose.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { createMessage } from '../../i18n/message.ts'
import type { ImportPermissions, MessageSet } from './reader.ts'
import { type VarDeclarations, deriveVarName } from './var-declarations.ts'

const COMMAND = /!(>?)`([^`]+)`(?!`)|^```![ \t]*\n((?:(?!```).*\n)+)```[ \t]*$/gm
const MENTION = /(?<![^\s(（:：，、*])@([\p{L}\p{N}_.][^\s`"'<>{}，。；：、！？（）]{0,300})/gu
const ATTACHMENT = /\n\n(?:@\S+:\n```\n\{\{file_\w+\}\}\n```|\{\{file_\w+\}\})/g

export interface InlineCommand extends TextRange {
  command: string
  /** True if the command is printed above its output. */
  echoesCommand: boolean
}

/**
 * Finds each `` !`command` ``. `extension` adds Claude Code's fence that opens with `!`, or the `` !>`command` `` of
 * opencode-snippets. A `!` at the end of a code span is ignored.
 */
export function findInlineCommands(text: string, extension?: 'fence' | 'echo'): InlineCommand[] {
  const codeRegions = new CodeRegions(text)
  return Array.from(text.matchAll(COMMAND)).flatMap(
    ({ 0: rawText, 1: echoMarker, 2: inline, 3: block, index: start }) => {
      if ((block && extension !== 'fence') || (echoMarker && extension !== 'echo')) return []
      const command = (inline ?? block ?? '').trim()
      const isCodeSample =
        inline &&
        codeRegions.containsOffset(start) &&
        (!codeRegions.findFenceAt(start) || /\S/.test(text[start - 1] ?? ''))
      if (isCodeSample || command === '' || inline?.includes('\n\n')) return []
      return { start, end: start + rawText.length, command, echoesCommand: echoMarker === '>' }
    },
  )
}

/** Returns the paths that follow an `@` outside code, without trailing punctuation. */
export function listFileMentions(text: string): string[] {
  if (!text.includes('@')) return []
  const codeRegions = new CodeRegions(text)
  return Array.from(text.matchAll(MENTION)).flatMap(({ 1: path = '', index }) =>
    codeRegions.containsOffset(index) ? [] : path.replace(text[index - 1] === '*' ? /[.,;:!?)*]+$/ : /[.,;:!?)]+$/, ''),
  )
}

/** Returns the segments to append for the files that `text` mentions. The mentions remain part of their sentences. */
export function createMentionAttachments(
  text: string,
  permissions: ImportPermissions,
  vars: VarDeclarations,
  changes: MessageSet,
): BodySegment[] {
  return createFileAttachments(listFileMentions(text), permissions, vars, changes)
}

/** Returns the segments to append for `mentionedPaths`. */
export function createFileAttachments(
  mentionedPaths: readonly string[],
  { files }: ImportPermissions,
  vars: VarDeclarations,
  changes: MessageSet,
): BodySegment[] {
  const paths = [...new Set(mentionedPaths)]
  const looksLikePath = (path: string): boolean => /[/.]/.test(path)
  const canAttach = (path: string): boolean =>
    files === 'at-send' ? looksLikePath(path) && listFileMentions(`@${path}`)[0] === path : files.has(path)
  const unattachedPaths = paths.filter((path) => !canAttach(path) && looksLikePath(path))
  if (unattachedPaths.length > 0)
    changes.add(createMessage('import.file-mentions', { paths: unattachedPaths.map((path) => `@${path}`) }))
  return paths.filter(canAttach).flatMap((file): BodySegment[] => {
    const name = `file_${deriveVarName(file, 4)}`
    if (files === 'at-send') return ['\n\n', { placeholder: vars.declareUnique({ name, file: `@${file}` }) }]
    changes.add(createMessage('import.file-attached', { file }))
    return [`\n\n@${file}:\n\`\`\`\n`, { placeholder: vars.declareUnique({ name, file }) }, '\n```']
  })
}

/** Removes the attachments from an imported `text`, because they depend on the project of the import. */
export const stripAttachments = (text: string): string => text.replace(ATTACHMENT, '')
