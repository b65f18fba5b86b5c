import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { GLOSSARY_FILE_NAME, type ExternalFormat, FORMAT_DEFINITIONS } from './external-formats.ts'
import type { ListedFile } from './list-files.ts'

const REPOSITORY_DOCUMENT =
  /\/(?:README|Read[Mm]e|LICEN[CS]E|COPYING|NOTICE|CONTRIBUT(?:ING|ORS)|CHANGE(?:LOG|S)|HISTORY|CODE[_-]OF[_-]CONDUCT|SECURITY|SUPPORT|GOVERNANCE|MAINTAINERS|AUTHORS|ROADMAP|AGENTS|CLAUDE|GEMINI|(?:ISSUE|PULL_REQUEST)_TEMPLATE)(?:[._-](?:[a-z]{2}(?:[_-][A-Za-z]{2,4})?|[A-Z]{2,6}))?\.(?:md|MD)$/
/** Syntax that is unique to opencode snippets. `aliases:` is not, because Steno supports it too. */
const OPENCODE_ONLY_SYNTAX = /<(?:append|prepend|inject|skill)\b|!>?`|#skill\(|^---\n(?:(?!---).*\n){0,200}?fields:/i

/**
 * Returns whether `posixPath` is repository documentation. If the path identifies a format (`isIdentified`),
 * `readme.md` may be a command.
 */
export const isRepositoryDocument = (posixPath: string, isIdentified: boolean): boolean =>
  REPOSITORY_DOCUMENT.test(posixPath) || (!isIdentified && /\/readme[^/]*$/i.test(posixPath))

/** Returns whether a Markdown file in a Steno directory is a glossary or a rule file. */
export function isGlossaryOrRuleFile({ posixPath, parentNames }: ListedFile): boolean {
  return (
    parentNames[0] === 'glossary' ||
    (parentNames.length === 0 && /\/rules\.md$/i.test(posixPath)) ||
    GLOSSARY_FILE_NAME.test(posixPath)
  )
}

export function getSkipReason(posixPath: string): LocalizedMessage {
  if (isRepositoryDocument(posixPath, false)) return createMessage('import.document')
  if (isMarkdownFile(posixPath) && !/\/\.[_#][^/]*$/.test(posixPath)) return createMessage('import.other-markdown')
  return createMessage(/\.(?:ya?ml|toml|[ct]sv)$/i.test(posixPath) ? 'import.other-tool' : 'import.other-kind')
}

export function detectFormatByPath(posixPath: string, formats: readonly ExternalFormat[]): ExternalFormat | undefined {
  return formats.find(
    (format) =>
      FORMAT_DEFINITIONS[format].pathSignature?.test(posixPath) &&
      FORMAT_DEFINITIONS[format].filePattern.test(posixPath),
  )
}

export function detectFormatsByContent(
  formats: readonly ExternalFormat[],
  { posixPath, text }: { posixPath: string; text: string },
): ExternalFormat[] {
  return formats.filter(
    (format) =>
      FORMAT_DEFINITIONS[format].filePattern.test(posixPath) && FORMAT_DEFINITIONS[format].contentSignature?.test(text),
  )
}

/**
 * Returns the formats whose content signatures match `files`. Many files match none, so a directory is classified as a
 * whole.
 */
export function detectMarkdownFormats(
  formats: readonly ExternalFormat[],
  files: readonly { posixPath: string; text: string }[],
  fallbackFormat: ExternalFormat | undefined,
): ExternalFormat[] {
  // Only front matter identifies Steno's format. A sample library in the body does not.
  const formatsPerFile = files.map((file) =>
    detectFormatsByContent(formats, file).filter((format) => format !== 'steno' || file.text.startsWith('---')),
  )
  const detectedFormats = new Set(formatsPerFile.flat())
  // These formats also match Claude Code's signature. They win only if no file matches Claude Code without matching
  // them.
  for (const format of ['codex', 'opencode-commands', 'steno'] as const) {
    if (!detectedFormats.has(format) || !detectedFormats.has('claude-code')) continue
    detectedFormats.delete(
      formatsPerFile.every((fileFormats) => !fileFormats.includes('claude-code') || fileFormats.includes(format))
        ? 'claude-code'
        : format,
    )
  }
  if (
    (fallbackFormat === 'steno' || detectedFormats.has('steno')) &&
    detectedFormats.has('opencode') &&
    !files.some(({ text }) => OPENCODE_ONLY_SYNTAX.test(text))
  )
    detectedFormats.delete('opencode')
  return detectedFormats.size === 0 && fallbackFormat ? [fallbackFormat] : [...detectedFormats]
}

export function createAmbiguousFormatError(path: string, detectedFormats: ExternalFormat[]): StenoError {
  const markdownFormats = [
    'opencode',
    'claude-code',
    'codex',
    'cursor',
    'opencode-commands',
    'steno',
    'term-dict',
    'glossary',
  ]
  return new StenoError(
    'usage',
    createMessage('import.which-tool', { path, tools: detectedFormats.length > 1 ? detectedFormats : markdownFormats }),
  )
}
