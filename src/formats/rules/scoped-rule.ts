// Parses and serializes a rule file whose front matter says when it applies.
import { createLineNumberLookup, toSingleLine } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { splitFrontMatter } from '../external/front-matter.ts'
import { findFrontMatter } from '../front-matter.ts'
import { validateGlob } from '../globs.ts'
import { getBom, LINE_ENDING, normalizeLineEndings, stripBom } from '../line-endings.ts'
import { parseGlobList } from './glob-list.ts'

export type ScopedRuleFormat = 'steno' | 'cursor' | 'claude-code' | 'copilot'
export type ScopedRuleMode = 'paths' | 'always' | 'description'

export interface ScopedRuleContent {
  mode: ScopedRuleMode
  paths: string[]
  /** If it is empty in the mode `description`, only the user can invoke the rule. */
  description: string
  text: string
}

export interface ScopedRuleFile {
  file: string
  /** False for a snippet or a README in a rule directory. */
  isRuleFile: boolean
  /** `undefined` if the file has no usable rule. */
  content: ScopedRuleContent | undefined
  diagnostics: Diagnostic[]
}

export const MAX_GLOB_COUNT = 200
const MAX_FRONT_MATTER_CHARS = 20_000
/** Each tool's directory also has files with the key of another tool. */
const EXTERNAL_SCOPE_KEYS = ['paths', 'globs', 'applyto']
const RULE_KEY = /^["']?(paths?|globs?|applyto|alwaysapply|description)["']?[ \t]*[:：]/gim
const SCOPE_KEY = /^["']?(?:paths|globs|applyto|alwaysapply)["']?[ \t]*[:：]/im
/** The keys that a Steno rule accepts instead of `paths`. */
const PATHS_SYNONYMS = ['globs', 'glob', 'path', 'applyto']
const SNIPPET_KEY = /^["']?(?:tag|alias(?:es)?|vars|prepend|append)["']?[ \t]*[:：]/im
/** Matches the headings, comments and blank lines above a `---` line. */
const TITLE_LINES = /^(?:(?:#.*|<!--.*-->|[ \t]*)\n){1,10}(?=---[ \t]*\n)/

/** Moves front matter above a title that precedes it, and rewrites its keys as unquoted lowercase. */
function normalizeFrontMatter(text: string): string {
  const title = TITLE_LINES.exec(text)?.[0] ?? ''
  const rest = text.slice(title.length)
  const end = findFrontMatter(rest)?.closing?.end
  if (end === undefined) return text
  const frontMatter = rest.slice(0, end).replace(RULE_KEY, (_, key: string) => `${key.toLowerCase()}:`)
  if (title.trim() !== '' && !SCOPE_KEY.test(frontMatter) && !findPathsKey(frontMatter)) return text
  return `${frontMatter}\n${title}${rest.slice(end + 1)}`
}

/**
 * Returns the key with the globs of a Steno rule, or `undefined` for a snippet. A synonym of `paths` counts only if it
 * has a glob and `frontMatter` has no key of a snippet.
 */
function findPathsKey(frontMatter: string): string | undefined {
  if (/^paths[:：]/im.test(frontMatter)) return 'paths'
  if (SNIPPET_KEY.test(frontMatter)) return undefined
  const { getRawValue } = splitFrontMatter(`---\n${frontMatter.replace(/^---.*\n/, '')}\n---\n`)
  return PATHS_SYNONYMS.find((key) => parseGlobList(getRawValue(key)).length > 0)
}

export function parseScopedRule(source: string, file: string, format: ScopedRuleFormat): ScopedRuleFile {
  const originalText = normalizeLineEndings(stripBom(source))
  const text = normalizeFrontMatter(originalText)
  const range = findFrontMatter(text.slice(0, MAX_FRONT_MATTER_CHARS))
  const frontMatter = range ? text.slice(0, range.closing?.start ?? MAX_FRONT_MATTER_CHARS) : ''
  const pathsKey = format === 'steno' ? findPathsKey(frontMatter) : undefined
  const isRuleFile =
    format === 'steno'
      ? pathsKey !== undefined
      : SCOPE_KEY.test(frontMatter) || !/(?:^|[\\/])readme(?:[.-][\w-]+)?\.mdc?$/i.test(file)
  const result: ScopedRuleFile = { file, isRuleFile, content: undefined, diagnostics: [] }
  if (!isRuleFile) return result
  const reportError = (message: LocalizedMessage, searchText: string): ScopedRuleFile => {
    const line = createLineNumberLookup(originalText)(Math.max(0, originalText.indexOf(searchText)))
    result.diagnostics.push({ severity: 'error', file, line, message })
    return result
  }
  if (range && !range.closing && (pathsKey || SCOPE_KEY.test(frontMatter)))
    return reportError(createMessage('scoped-rule.unclosed'), '---')

  const { getRawValue, getValues, body } = splitFrontMatter(text)
  const globs = (pathsKey ? [pathsKey] : EXTERNAL_SCOPE_KEYS).flatMap((key) => parseGlobList(getRawValue(key)))
  if (globs.length > MAX_GLOB_COUNT)
    return reportError(createMessage('scoped-rule.too-many-globs', { max: MAX_GLOB_COUNT }), globs[0] ?? '')
  const paths = globs.filter((glob) => {
    const error = validateGlob(glob)
    if (error) reportError(error, glob)
    return !error
  })
  if (format === 'steno' && globs.length === 0) return reportError(createMessage('scoped-rule.no-paths'), 'paths')
  const isAlways =
    format !== 'steno' &&
    (/^["']?(?:true|yes)\b/i.test(getRawValue('alwaysapply')) ||
      (format === 'claude-code' && globs.length === 0) ||
      (format === 'copilot' && globs.some(isUniversalGlob) && !globs.some((glob) => glob.startsWith('!'))))
  // With only its exclusions left, a list would match every other file.
  const hasLostInclusions = paths.length < globs.length && paths.every((glob) => glob.startsWith('!'))
  if (body.trim() === '' || (hasLostInclusions && !isAlways)) return result
  const mode = isAlways ? 'always' : paths.length > 0 ? 'paths' : 'description'
  const description = toSingleLine(getValues('description').join(' ')).trim()
  return { ...result, content: { mode, paths: isAlways ? [] : paths, description, text: body } }
}

const isUniversalGlob = (glob: string): boolean => /^(?:\*\*|\*\*\/\*|\*)$/.test(glob)

/** Returns a Steno rule file. It keeps the BOM, line endings and other front matter of `previousSource`. */
export function serializeScopedRule(
  { text, paths }: { text: string; paths: readonly string[] },
  previousSource = '',
): string {
  const previousText = normalizeFrontMatter(normalizeLineEndings(stripBom(previousSource)))
  const range = findFrontMatter(previousText)
  const frontMatter = range?.closing ? previousText.slice(range.contentStart, range.closing.start) : 'paths:\n'
  const pathsKey = findPathsKey(frontMatter) ?? 'paths'
  const previousPaths = parseGlobList(splitFrontMatter(previousText).getRawValue(pathsKey))
  const previousField = new RegExp(String.raw`^${pathsKey}:.*\n(?:(?:[ \t]*(?:#.*)?\n)*(?:[ \t]+\S|[-\]]).*\n)*`, 'm')
  const pathsField = `paths:\n${paths.map((glob) => `  - ${JSON.stringify(glob)}\n`).join('')}`
  const fields =
    previousPaths.join('\n') === paths.join('\n') ? frontMatter : frontMatter.replace(previousField, () => pathsField)
  const lineEnding = LINE_ENDING.exec(previousSource)?.[0] ?? '\n'
  return getBom(previousSource) + `---\n${fields}---\n\n${normalizeLineEndings(text)}\n`.replaceAll('\n', lineEnding)
}
