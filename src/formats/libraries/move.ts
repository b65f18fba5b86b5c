// Moves an entry's source text, with its comments and custom keys, to another library.
import { createReplacement } from '../../core/splices.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { findFrontMatter } from '../front-matter.ts'
import { normalizeLineEndings } from '../line-endings.ts'
import { sliceWithSplices } from '../yaml/arrange.ts'
import { readYamlFields } from '../yaml/fields.ts'
import { findItemDash } from '../yaml/member-lines.ts'
import { YamlSpans } from '../yaml/spans.ts'
import { createEditError } from './edit-fields.ts'
import { appendSnippets, getEntryList, type SnippetChange, upsertSnippet } from './edit.ts'
import { findEntryLines } from './entry-lines.ts'
import { ENTRY_KEYS, FRONT_MATTER_KEYS, type SnippetEntry } from './entry.ts'
import { isMarkdownFile, parseMarkdownLayout } from './front-matter.ts'
import { type Library, parseLibrary } from './parse.ts'

const ITEM_HEADER = 'entries:\n'
const parseItemLibrary = (text: string): Library => parseLibrary(text, 'entry.yaml')
const removeIndent = (text: string, column: number): string => text.replace(new RegExp(`^ {0,${column}}`, 'gm'), '')
const addIndent = (text: string): string => text.replace(/^(?=.)/gm, '  ')

/** Returns `entry` and its comments as an unindented block list item. A Markdown snippet's `body` is left empty. */
function extractItemText(library: Library, { node, tag }: SnippetEntry): string {
  const { source, file, syntax } = library
  const sliceText = (start: number, end: number): string => normalizeLineEndings(source.slice(start, end))
  const list = getEntryList(library)
  if (!list) {
    const frontMatter = sliceText(
      findFrontMatter(source)?.contentStart ?? 0,
      parseMarkdownLayout(source, file).frontMatterEnd,
    ).replace(/^\n+|\n$/g, '')
    const fields = frontMatter.replace(/^alias(?= *[:：])/im, 'aliases')
    return `- tag: ${tag}\n${addIndent(`${fields && `${fields}\n`}body:`)}`
  }
  const spans = new YamlSpans(syntax.normalizedText)
  const end = spans.getNodeEnd(node)
  const lines = findEntryLines(library, node) ?? { start: node.start, end }
  if (!list.isFlow)
    return removeIndent(sliceText(lines.start, lines.end), spans.getColumn(findItemDash(spans, list, node)))
  const commentsAbove = sliceText(lines.start, node.start).replace(/^ +/gm, '')
  const item = addIndent(sliceText(node.start, end)).trimStart()
  return `${commentsAbove}- ${item}${sliceText(end, lines.end).replace(/^[ \t]*,/, '')}`
}

/** Returns whether the entry has comments or custom keys, which writing only its values would lose. */
function hasCustomContent(library: Library, entry: SnippetEntry): boolean {
  const { node } = entry
  const list = getEntryList(library)
  const keys = list ? ENTRY_KEYS : FRONT_MATTER_KEYS
  if (
    node.kind !== 'map' ||
    Object.keys(readYamlFields<string>(node, keys, () => {}).known).length * 2 !== node.items.length
  )
    return true
  const spans = new YamlSpans(library.syntax.normalizedText)
  if (!list)
    return node.items.length === 0
      ? spans.text.includes('#')
      : spans.listComments(node, 0, spans.text.length).length > 0
  const lines = findEntryLines(library, node) ?? { start: node.start, end: spans.getNodeEnd(node) }
  return spans.listComments(node, lines.start, lines.end).length > 0
}

/** Converts the only entry of `library` to front matter, in which only the comments of `tag` and `body` remain. */
function toFrontMatter(library: Library): string | undefined {
  const { source, entries, syntax } = library
  const [map, list] = [entries[0]?.node, getEntryList(library)]
  if (map?.kind !== 'map' || map.isFlow || !list) return undefined
  const spans = new YamlSpans(syntax.normalizedText)
  const column = spans.getColumn(spans.getNodeStart(map.items[0] ?? map))
  const { known } = readYamlFields(map, ['tag', 'body'], () => {})
  const splices = Object.values(known).map(({ key, value }) => {
    const [start, end] = [spans.getNodeStart(key), spans.findLineEnd(spans.getNodeEnd(value))]
    const comments = spans.listComments({ ...map, items: [key, value] }, start, end)
    return comments.length > 0
      ? createReplacement(start, end, comments.join(`\n${' '.repeat(column)}`))
      : createReplacement(start, spans.skipPattern(new RegExp(`\n {0,${column}}`, 'y'), end), '')
  })
  const dashSplice = createReplacement(list.start, list.start + 1, ' ')
  const text = sliceWithSplices(source, { start: ITEM_HEADER.length, end: source.length }, [dashSplice, ...splices])
  const frontMatter = `---\n${removeIndent(text, column).trimEnd()}\n---\n`
  return parseMarkdownLayout(frontMatter, library.file).frontMatterEnd > 0 ? frontMatter : undefined
}

/**
 * Returns the source of `target` with `entry` of `origin` added and `change`, which has every field, applied to it.
 * Throws if `target` cannot hold the entry's comments or custom keys.
 */
export function insertMovedSnippet(
  target: Library,
  origin: Library,
  entry: SnippetEntry,
  change: SnippetChange,
  parse: (text: string) => Library,
): string {
  if (!hasCustomContent(origin, entry)) return upsertSnippet(target, change, parse)
  const error = createEditError(origin, entry.node, createMessage('library.edit-not-portable', { tag: entry.tag }))
  let itemLibrary: Library
  try {
    const original = parseItemLibrary(`${ITEM_HEADER}${extractItemText(origin, entry)}\n`)
    if (original.entries.length + original.skipped.length !== 1) throw error
    itemLibrary = parseItemLibrary(
      upsertSnippet(original, { ...change, tag: entry.tag, rename: change.tag }, parseItemLibrary),
    )
  } catch (cause) {
    // The entry does not parse alone if it refers to an anchor elsewhere in `origin`.
    throw cause instanceof FileError ? error : cause
  }
  if (isMarkdownFile(target.file)) {
    const frontMatter = target.source.trim() === '' ? toFrontMatter(itemLibrary) : undefined
    if (frontMatter === undefined) throw error
    return upsertSnippet(parse(frontMatter), change, parse)
  }
  const list = getEntryList(target)
  if (target.syntax.root?.isFlow || (list?.isFlow && list.items.length > 0)) throw error
  return appendSnippets(target, [change], parse, [itemLibrary.source.slice(ITEM_HEADER.length, -1)])
}
