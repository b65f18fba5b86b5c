import { basename, dirname } from 'node:path'
import { normalizeTag, toValidTagName } from '../../core/tags.ts'
import { createMessage } from '../../i18n/message.ts'
import { type MarkdownDocument, splitFrontMatter } from './front-matter.ts'
import {
  type ImportPermissions,
  type ExternalFile,
  type ExternalSnippet,
  type MessageSet,
  readExternalFiles,
  type ExternalReader,
} from './reader.ts'

/** The result of converting one prompt. */
export interface ConvertedPrompt extends Pick<ExternalSnippet, 'body' | 'vars'> {
  changes: MessageSet
}

/** Derives the name of a single-prompt file. `qa/start.md` has the name `qa-start` and the short name `start`. */
export function derivePromptName({ file, directories }: ExternalFile): { name: string; short?: string } {
  const stem = basename(file).replace(/(?:\.prompt)?\.[^.]+$/i, '')
  // A skill is named after its directory.
  const [baseName, parentDirectories] =
    stem === 'SKILL' ? [basename(dirname(file)), directories.slice(0, -1)] : [stem, directories]
  return parentDirectories.length === 0
    ? { name: baseName }
    : { name: [...parentDirectories, baseName].join('-'), short: baseName }
}

/**
 * Creates a function that prefers the `name:` in a file's front matter, and keeps the file's name as the short name. A
 * `name:` that does not match `namePattern` is a title, which is common and unsuitable as a tag.
 */
export function createDeclaredNameDeriver(namePattern: RegExp): typeof derivePromptName {
  return (source) => {
    const nameFromFile = derivePromptName(source)
    const [, , name] = /^(["']?)(\S+?)\1(?:\s+#.*)?$/.exec(splitFrontMatter(source.text).getRawValue('name')) ?? []
    if (!name || !namePattern.test(name)) return nameFromFile
    const isSameTag = normalizeTag(toValidTagName(name)) === normalizeTag(toValidTagName(nameFromFile.name))
    return isSameTag ? nameFromFile : { name, short: nameFromFile.name }
  }
}

/** Creates the snippet for a single-prompt file, and reports the unsupported `droppedSettings`. */
export function createExternalSnippet(
  source: ExternalFile,
  description: string,
  prompt: ConvertedPrompt,
  droppedSettings: string[],
  { name, short } = derivePromptName(source),
): ExternalSnippet {
  if (droppedSettings.length > 0)
    prompt.changes.add(createMessage('import.dropped-settings', { keys: droppedSettings }))
  return { file: source.file, names: [name], short, description, ...prompt }
}

/** Creates a reader for one prompt per Markdown file. Front matter keys in `unsupportedSettings` are reported. */
export function createMarkdownReader(
  convert: (markdown: MarkdownDocument, permissions: ImportPermissions) => ConvertedPrompt,
  unsupportedSettings: string[],
  deriveName = derivePromptName,
): ExternalReader {
  return (files, permissions) =>
    readExternalFiles(files, (source, { snippets }) => {
      const markdown = splitFrontMatter(source.text)
      const droppedSettings = unsupportedSettings.filter((key) => markdown.getRawValue(key) !== '')
      snippets.push(
        createExternalSnippet(
          source,
          markdown.getValues('description').join(', '),
          convert(markdown, permissions),
          droppedSettings,
          deriveName(source),
        ),
      )
    })
}
