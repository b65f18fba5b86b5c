import { basename, extname } from 'node:path'
import { toValidTagName, normalizeTag } from '../../core/tags.ts'
import { createLineNumberLookup } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { createDiagnosticCollector, LimitCounter } from '../limits.ts'
import { normalizeLineEndings } from '../line-endings.ts'
import { type YamlField, readYamlFields, type YamlReporter } from '../yaml/fields.ts'
import {
  isEmptyScalar,
  parseYaml,
  resolveAlias,
  type YamlCollection,
  type YamlFile,
  type YamlNode,
} from '../yaml/tree.ts'
import {
  type SnippetEntry,
  readOptionalText,
  readSnippetEntry,
  type SkippedSnippetEntry,
  SNIPPET_TEXT_KEYS,
} from './entry.ts'
import { isMarkdownFile, parseMarkdownLayout, findMisplacedFrontMatter } from './front-matter.ts'

/** A parsed library, with the syntax tree required to edit one entry. */
export interface Library {
  name: string
  description: string
  file: string
  source: string
  entries: SnippetEntry[]
  skipped: SkippedSnippetEntry[]
  diagnostics: Diagnostic[]
  /**
   * Each `#word` that could be text or a comment. It is reported if it was parsed as text but is not a tag, or as a
   * comment but is one.
   */
  ambiguousHashes: { line: number; word: string; isText: boolean }[]
  syntax: YamlFile & { root?: YamlCollection; entries?: YamlField | undefined }
}

export const LIBRARY_KEYS = ['name', 'description', 'entries'] as const
/** The node of an entry that has no YAML source. */
export const EMPTY_MAPPING_NODE: YamlCollection = { kind: 'map', items: [], isFlow: false, start: 0, anchor: undefined }

/** Creates a library that contains only `entries`, without a syntax tree. */
export function createParsedLibrary(file: string, source: string, entries: SnippetEntry[]): Library {
  const syntax = { normalizedText: '', documents: [], aliases: [], textHashOffsets: [], commentHashOffsets: [] }
  const name = basename(file, extname(file))
  return { name, description: '', file, source, entries, skipped: [], diagnostics: [], ambiguousHashes: [], syntax }
}

/**
 * Parses a library. An invalid entry is skipped with a diagnostic, and a file that is not a library throws a
 * `FileError`. A Markdown file is a library of one snippet, whose tag is prefixed with `directories`.
 */
export function parseLibrary(source: string, file: string, directories: readonly string[] = []): Library {
  return isMarkdownFile(file) ? parseMarkdownLibrary(source, file, directories) : parseYamlLibrary(source, file)
}

function parseMarkdownLibrary(source: string, file: string, directories: readonly string[]): Library {
  const library = createParsedLibrary(file, source, [])
  if (source.trim() === '') return library
  const layout = parseMarkdownLayout(source, file)
  const report = createReporter(library)
  const yaml = parseYaml(source.slice(0, layout.frontMatterEnd), file)
  const root = yaml.documents[0]?.kind === 'map' ? yaml.documents[0] : undefined
  library.syntax = { ...yaml, ...(root && { root }) }
  if (yaml.documents[0] && !root && !isEmptyScalar(yaml.documents[0]))
    report('error', yaml.documents[0].start, createMessage('library.matter-no-keys'))
  const misplacedOffset = findMisplacedFrontMatter(source, layout)
  if (misplacedOffset !== undefined) report('warning', misplacedOffset, createMessage('library.matter-misplaced'))
  const body = normalizeLineEndings(source.slice(layout.bodyStart, layout.bodyEnd))
  const argumentsMatch = /(?<!`[^`\n]{0,200})\$ARGUMENTS\b/.exec(body.includes('$ARGUMENTS') ? source : '')
  if (argumentsMatch) report('warning', argumentsMatch.index, createMessage('library.foreign-arguments'))
  const tag = toValidTagName([...directories, library.name].join('-'))
  const aliasTargets = collectAliasTargets(yaml)
  const entry = readSnippetEntry(root ?? EMPTY_MAPPING_NODE, 1, {
    source,
    report,
    aliasTargets,
    limitCounter: new LimitCounter(file),
    markdownFields: { tag, body },
  })
  if (entry && 'error' in entry) library.skipped.push(entry)
  else if (entry)
    library.entries.push({ ...entry, ...(directories.length > 0 && { short: toValidTagName(library.name) }) })
  return library
}

const collectAliasTargets = ({ aliases }: YamlFile): Set<YamlNode> => new Set(aliases.map(({ target }) => target))

function createReporter(
  { diagnostics, file, source }: Library,
  getLineNumber = createLineNumberLookup(source),
): YamlReporter {
  const addDiagnostic = createDiagnosticCollector(diagnostics)
  return (severity, offset, reason) => addDiagnostic({ severity, file, line: getLineNumber(offset), message: reason })
}

function parseYamlLibrary(source: string, file: string): Library {
  const yaml = parseYaml(source, file)
  const { documents } = yaml
  const getLineNumber = createLineNumberLookup(source)
  const createHashMapper = (isText: boolean) => (offset: number) => ({
    line: getLineNumber(offset),
    word: source.slice(offset + 1, offset + 200),
    isText,
  })
  const library: Library = {
    ...createParsedLibrary(file, source, []),
    syntax: yaml,
    ambiguousHashes: [
      ...yaml.textHashOffsets.map(createHashMapper(true)),
      ...yaml.commentHashOffsets.map(createHashMapper(false)),
    ],
  }
  const report = createReporter(library, getLineNumber)
  const throwFileError = (node: YamlNode, reason: LocalizedMessage): never => {
    throw new FileError(file, getLineNumber(node.start), reason)
  }

  const [root, secondDocument] = documents
  if (!root) return library
  if (root.kind !== 'map') {
    return throwFileError(root, createMessage('library.not-library'))
  }
  if (secondDocument) report('error', secondDocument.start, createMessage('library.second-document'))
  const { known, repeated } = readYamlFields(root, LIBRARY_KEYS, report)
  library.syntax = { ...yaml, root, entries: known.entries }
  if (repeated) report('error', repeated.key.start, createMessage('library.repeated-key', { key: repeated.name }))
  library.name = readOptionalText(known.name, 'name', source, report) || library.name
  library.description = readOptionalText(known.description, 'description', source, report)

  if (!known.entries) {
    if (root.items.length > 2 * Object.keys(known).length) {
      report('error', root.start, createMessage('library.no-entries'))
    }
    return library
  }
  const list = resolveAlias(known.entries.value)
  if (isEmptyScalar(list)) return library
  if (list.kind !== 'list') {
    const hasWideIndent = /^[\s-]*[^\S \t\r\n]/.test(source.slice(list.start, list.start + 40))
    return hasWideIndent
      ? throwFileError(list, createMessage('yaml.wide-indent'))
      : throwFileError(known.entries.key, createMessage('library.entries-not-list'))
  }
  const limitCounter = new LimitCounter(file)
  limitCounter.add('entries', list.items.length)
  const linesByTag = new Map<string, number>()
  const context = { source, report, aliasTargets: collectAliasTargets(yaml), limitCounter }
  for (const node of list.items) {
    const entry = readSnippetEntry(node, getLineNumber(node.start), context)
    if (!entry) continue
    if ('error' in entry) {
      library.skipped.push(entry)
      continue
    }
    // A YAML alias repeats its text, so tags and placeholders are counted again for each use.
    for (const key of SNIPPET_TEXT_KEYS) limitCounter.countMatches('tagsAndPlaceholders', entry[key])
    const normalizedTag = normalizeTag(entry.tag)
    const firstLine = linesByTag.get(normalizedTag)
    if (firstLine === undefined) {
      linesByTag.set(normalizedTag, entry.line)
      library.entries.push(entry)
    } else {
      report('error', node.start, createMessage('library.duplicate-tag', { tag: entry.tag, line: firstLine }))
    }
  }
  return library
}
