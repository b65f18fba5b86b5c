import { type BodySegment, splitIntoSegments } from '../../core/snippets/compose.ts'
import { ARGUMENTS_PLACEHOLDER } from '../../core/snippets/placeholders.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { truncateText } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { parseTomlTable, type TomlLibrary } from '../toml.ts'
import { type ConvertedPrompt, createExternalSnippet } from './prompt-file.ts'
import { type ImportPermissions, MessageSet, readExternalFiles, type ExternalReader } from './reader.ts'
import { createFileAttachments } from './references.ts'
import { convertInterleaved } from './segments.ts'
import { substituteEnvironmentVariables } from './shell.ts'
import { VarDeclarations, deriveVarName } from './var-declarations.ts'

const ARGS_PLACEHOLDER = /\{\{args\}\}/g

interface GeminiInjection extends TextRange {
  isCommand: boolean
  content: string
}

/** Finds each `!{command}` and `@{path}` in `text`. An injection ends at its matching closing brace. */
function parseInjections(text: string): { injections: GeminiInjection[]; isClosed: boolean } {
  const injections: GeminiInjection[] = []
  let [start, depth] = [0, 0]
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (depth > 0) {
      depth += brace === '{' ? 1 : -1
      if (depth > 0) continue
      injections.push({
        start,
        end: index + 1,
        isCommand: text[start] === '!',
        content: text.slice(start + 2, index).trim(),
      })
    } else if (brace === '{' && /[!@]/.test(text[index - 1] ?? '') && !text.startsWith('{{args}}', index))
      [start, depth] = [index - 1, 1]
  }
  return { injections, isClosed: depth === 0 }
}

/** Returns the path of each `@{path}` in `text`. */
export const listGeminiFileMentions = (text: string): string[] =>
  Array.from(text.matchAll(/@\{([^{}\n]{1,300})\}/g), ([, path = '']) => path.trim())

function convertGeminiPrompt(text: string, permissions: ImportPermissions): ConvertedPrompt {
  const [vars, changes] = [new VarDeclarations(text), new MessageSet()]
  const convertText = (start: number, end?: number): BodySegment[] =>
    splitIntoSegments(text.slice(start, end), ARGS_PLACEHOLDER, () => ({ placeholder: ARGUMENTS_PLACEHOLDER }))
  const paths: string[] = []
  const convertInjection = ({ isCommand, content, start, end }: GeminiInjection): BodySegment[] => {
    if (content === '' || (!isCommand && /[{\n]/.test(content))) return convertText(start, end)
    if (!isCommand) {
      paths.push(content)
      return [`@${content}`]
    }
    const slots = Array.from(content.matchAll(ARGS_PLACEHOLDER), ({ 0: rawText, index }) => ({
      start: index,
      end: index + rawText.length,
      name: ARGUMENTS_PLACEHOLDER,
    }))
    const run = permissions.commands ? substituteEnvironmentVariables(content, slots, true) : undefined
    if (run !== undefined) return [{ placeholder: vars.declareSequentialCommand(deriveVarName(content, 2), run) }]
    changes.add(
      permissions.commands
        ? createMessage('import.command-value', { command: truncateText(content, 70) })
        : createMessage('import.shell-as-text'),
    )
    return convertText(start, end)
  }
  const { injections, isClosed } = parseInjections(text)
  if (!isClosed) changes.add(createMessage('import.open-brace'))
  const segments = convertInterleaved(injections, convertText, convertInjection)
  return {
    body: [...segments, ...createFileAttachments(paths, permissions, vars, changes)],
    vars: vars.all,
    changes,
  }
}

/** Creates the reader for Gemini CLI commands. `loadToml` is called only when there is a file to parse. */
export function createGeminiReader(loadToml: () => TomlLibrary): ExternalReader {
  return (files, permissions) =>
    readExternalFiles(files, (source, { snippets }) => {
      const { prompt, description, ...otherSettings } = parseTomlTable(source, loadToml())
      if (typeof prompt !== 'string') throw new FileError(source.file, 1, createMessage('import.not-gemini'))
      const descriptionText = typeof description === 'string' ? description : ''
      snippets.push(
        createExternalSnippet(
          source,
          descriptionText,
          convertGeminiPrompt(prompt.replace(/^\s*\n/, '').trimEnd(), permissions),
          Object.keys(otherSettings),
        ),
      )
    })
}
