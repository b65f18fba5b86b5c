import { isDeepStrictEqual } from 'node:util'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { applyFileSplices, type Splice } from '../../core/splices.ts'
import { normalizeTag } from '../../core/tags.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { readYamlFields } from '../yaml/fields.ts'
import { type YamlRecord, YamlSplicer } from '../yaml/splicer.ts'
import { resolveAlias, type YamlCollection, type YamlNode } from '../yaml/tree.ts'
import type { WritableValue } from '../yaml/values.ts'
import { assertNotAliased, createEditError, type FieldChange, planFieldChanges } from './edit-fields.ts'
import { normalizeMarkdownBody, setMarkdownFields } from './edit-markdown.ts'
import { type SnippetEntry, ENTRY_KEYS, type SkippedSnippetEntry, SNIPPET_TEXT_KEYS } from './entry.ts'
import { isMarkdownFile } from './front-matter.ts'
import { type Library } from './parse.ts'
import { preserveTrailingNewline, serializeVars } from './write-vars.ts'

/** A partial update of a snippet. An omitted field keeps its value. */
export interface SnippetChange {
  tag: string
  rename?: string | undefined
  body?: string | undefined
  prepend?: string | undefined
  append?: string | undefined
  aliases?: string[] | undefined
  description?: string | undefined
  vars?: SnippetVar[] | undefined
}

type LibraryParser = (text: string) => Library

export function findSnippetEntry<E extends SnippetEntry>(library: { entries: E[] }, tag: string): E | undefined {
  const normalizedTag = normalizeTag(tag)
  return library.entries.find((entry) => normalizeTag(entry.tag) === normalizedTag)
}

export function findEntryIncludingSkipped(
  library: Library,
  tag: string,
): SnippetEntry | SkippedSnippetEntry | undefined {
  return findSnippetEntry(library, tag) ?? findSnippetEntry({ entries: library.skipped }, tag)
}

type SnippetValues = Pick<SnippetEntry, (typeof ENTRY_KEYS)[number]>

const EMPTY_VALUES: SnippetValues = {
  tag: '',
  aliases: [],
  description: '',
  vars: [],
  body: '',
  prepend: '',
  append: '',
}

function applyChange(oldValues: SnippetValues, change: SnippetChange): SnippetValues {
  const values = {
    tag: change.rename ?? (oldValues.tag || change.tag),
    aliases: change.aliases ?? oldValues.aliases,
    description: change.description ?? oldValues.description,
    vars: change.vars ?? oldValues.vars,
    body: change.body ?? oldValues.body,
    prepend: change.prepend ?? oldValues.prepend,
    append: change.append ?? oldValues.append,
  }
  if (SNIPPET_TEXT_KEYS.every((key) => values[key].trim() === ''))
    throw new StenoError('usage', createMessage('library.save-no-text', { tag: values.tag }))
  return values
}

function toWritableValue(values: SnippetValues, key: keyof SnippetValues): WritableValue {
  if (key === 'vars') return serializeVars(values.vars)
  return key === 'aliases' ? values.aliases : preserveTrailingNewline(values[key])
}

/** Returns the serialized fields of `expected` that differ from `oldValues`. */
function listChangedFields(oldValues: SnippetValues, expected: SnippetValues): FieldChange[] {
  return ENTRY_KEYS.flatMap((key) => {
    const [oldValue, value] = [toWritableValue(oldValues, key), toWritableValue(expected, key)]
    const isUnparsed = key === 'vars' && 'error' in oldValues && oldValues.vars.length === 0
    return isDeepStrictEqual(oldValue, value) ? [] : { key, oldValue: isUnparsed ? undefined : oldValue, value }
  })
}

/**
 * Returns the source of `library` with new entries appended. All other bytes are preserved. `itemTexts` has the
 * existing YAML of each change, for a block list.
 */
export function appendSnippets(
  library: Library,
  changes: readonly SnippetChange[],
  parse: LibraryParser,
  itemTexts?: string[],
): string {
  const { root, entries } = library.syntax
  const expected = changes.map((change) => applyChange(EMPTY_VALUES, change))
  const items =
    itemTexts ??
    expected.map((values): YamlRecord =>
      Object.fromEntries(listChangedFields(EMPTY_VALUES, values).map(({ key, value }) => [key, value])),
    )
  const planSplices = (splicer: YamlSplicer): Splice[] =>
    root && entries ? splicer.addItems(root, entries, items) : [splicer.addList(root, 'entries', items)]
  return applyVerifiedEdit(library, [], planSplices, parse, (editedLibrary) => {
    const savedEntries = editedLibrary.entries.slice(library.entries.length)
    const isVerified =
      savedEntries.length === expected.length &&
      savedEntries.every((entry, index) => listChangedFields(entry, expected[index] ?? EMPTY_VALUES).length === 0)
    return isVerified && savedEntries.map(({ node }) => node)
  })
}

/** Returns the source of `library` with one entry added, updated or repaired. All other bytes are preserved. */
export function upsertSnippet(library: Library, change: SnippetChange, parse: LibraryParser): string {
  if (isMarkdownFile(library.file)) return upsertMarkdownSnippet(library, change, parse)
  const oldEntry = findEntryIncludingSkipped(library, change.tag)
  if (!oldEntry) return appendSnippets(library, [change], parse)
  return updateSnippets(library, [[oldEntry, change]], parse)
}

/** Updates a Markdown snippet. Its tag derives from the file name, so `change` cannot rename it. */
function upsertMarkdownSnippet(library: Library, change: SnippetChange, parse: LibraryParser): string {
  const [oldValues = EMPTY_VALUES] = [...library.entries, ...library.skipped]
  const requested = applyChange(oldValues, change)
  const expected = { ...requested, body: normalizeMarkdownBody(requested.body) }
  const changedFields = listChangedFields(oldValues, expected)
  const fields = changedFields.filter(({ key }) => key !== 'tag' && key !== 'body')
  for (const isConservative of [false, true]) {
    const text = setMarkdownFields(
      library,
      fields,
      expected.body === oldValues.body ? undefined : expected.body,
      isConservative,
    )
    const [savedEntry] = tryParseLibrary(() => parse(text))?.entries ?? []
    if (!savedEntry) continue
    if (normalizeTag(savedEntry.tag) !== normalizeTag(change.rename ?? change.tag))
      throw new FileError(library.file, undefined, createMessage('library.markdown-one-tag', { tag: savedEntry.tag }))
    if (listChangedFields(savedEntry, { ...expected, tag: savedEntry.tag }).length === 0) return text
  }
  throw createEditError(library, undefined, library.skipped[0]?.error ?? createMessage('library.edit-layout'))
}

/** Returns `undefined` if `parse` fails with an error that a different layout might avoid. */
function tryParseLibrary(parse: () => Library): Library | undefined {
  try {
    return parse()
  } catch (error) {
    // An error without a line is a per-file limit, which any other layout would also exceed.
    if (error instanceof FileError && error.diagnostic.line !== undefined) return undefined
    throw error
  }
}

/** Returns the source of `library` with entries updated or repaired in one pass. All other bytes are preserved. */
export function updateSnippets(
  library: Library,
  changes: readonly (readonly [SnippetEntry | SkippedSnippetEntry, SnippetChange])[],
  parse: LibraryParser,
): string {
  const updates = changes.flatMap(([oldEntry, change]) => {
    const expected = applyChange(oldEntry, change)
    const changedFields = listChangedFields(oldEntry, expected)
    return changedFields.length === 0 && !('error' in oldEntry) ? [] : { oldEntry, expected, changedFields }
  })
  if (updates.length === 0) return library.source

  const planSplices = (splicer: YamlSplicer): Splice[] =>
    updates.flatMap(({ oldEntry: { node: map, tag }, changedFields }) => {
      if (map.kind !== 'map')
        throw createEditError(library, map, createMessage('library.edit-reference', { name: tag }))
      const { known } = readYamlFields(map, ENTRY_KEYS, () => {})
      return planFieldChanges(library, splicer, map, known, changedFields)
    })
  const oldEntries = updates.map(({ oldEntry }) => oldEntry)
  for (const { node } of oldEntries) assertNotAliased(library, node, false)
  return applyVerifiedEdit(library, oldEntries, planSplices, parse, (editedLibrary) => {
    const entriesByTag = new Map(editedLibrary.entries.toReversed().map((entry) => [normalizeTag(entry.tag), entry]))
    const nodes = updates.flatMap(({ expected }) => {
      const savedEntry = entriesByTag.get(normalizeTag(expected.tag))
      return savedEntry && listChangedFields(savedEntry, expected).length === 0 ? [savedEntry.node] : []
    })
    return nodes.length === updates.length && nodes
  })
}

/** Returns the source of `library` without `entry`. All other bytes are preserved. */
export function removeSnippetEntry(
  library: Library,
  entry: SnippetEntry | SkippedSnippetEntry,
  parse: LibraryParser,
): string {
  if (isMarkdownFile(library.file)) return ''
  if ('error' in entry && entry.hasMultipleTags) throw createEditError(library, entry.node, entry.error)
  assertNotAliased(library, entry.node, true)
  const list = getEntryList(library)
  return applyVerifiedEdit(
    library,
    [entry],
    (splicer) => (list ? splicer.removeItem(list, entry.node) : []),
    parse,
    () => [],
  )
}

/**
 * Applies the planned splices, then parses the result to verify that only `oldEntries` changed. `findSavedNodes`
 * returns the nodes of the written entries, or `false` if they lack the expected values.
 */
function applyVerifiedEdit(
  library: Library,
  oldEntries: readonly (SnippetEntry | SkippedSnippetEntry)[],
  planSplices: (splicer: YamlSplicer) => Splice[],
  parse: LibraryParser,
  findSavedNodes: (editedLibrary: Library) => YamlNode[] | false,
): string {
  const { source } = library
  const [oldEntry] = oldEntries
  const replacedNodes = oldEntries.map(({ node }) => node)
  const { normalizedText, entries } = library.syntax
  if (entries?.value.kind === 'alias')
    throw createEditError(library, entries.value, createMessage('library.edit-reference', { name: 'entries' }))
  if (entries) assertNotAliased(library, entries.value, false)
  for (const isConservative of [false, true]) {
    const text = applyFileSplices(source, planSplices(new YamlSplicer(source, normalizedText, isConservative)))
    const editedLibrary = tryParseLibrary(() => parse(text))
    const savedNodes = editedLibrary && findSavedNodes(editedLibrary)
    if (
      savedNodes &&
      areNodesEqual(listNodesExcept(library, replacedNodes), listNodesExcept(editedLibrary, savedNodes))
    )
      return text
  }
  throw createEditError(
    library,
    oldEntry?.node ?? entries?.key,
    oldEntry && 'error' in oldEntry ? oldEntry.error : createMessage('library.edit-layout'),
  )
}

export function getEntryList({ syntax }: Library): YamlCollection | undefined {
  const list = syntax.entries && resolveAlias(syntax.entries.value)
  return list?.kind === 'list' ? list : undefined
}

function listNodesExcept(library: Library, items: readonly YamlNode[]): YamlNode[] {
  const excludedNodes = new Set(items)
  const { root, entries, documents } = library.syntax
  return [
    ...(root?.items.filter((node) => node !== entries?.key && node !== entries?.value) ?? []),
    ...(getEntryList(library)?.items.filter((node) => !excludedNodes.has(node)) ?? []),
    ...documents.slice(1),
  ]
}

function areNodesEqual(leftNodes: readonly YamlNode[], rightNodes: readonly YamlNode[]): boolean {
  return (
    leftNodes.length === rightNodes.length &&
    leftNodes.every((node, index) => {
      const [a, b = a] = [node, rightNodes[index]]
      if (a.kind === 'alias' || b.kind === 'alias')
        return a.kind === 'alias' && b.kind === 'alias' && a.target.anchor === b.target.anchor
      if (a.kind === 'scalar' || b.kind === 'scalar')
        return a.kind === 'scalar' && b.kind === 'scalar' && a.text === b.text
      return a.kind === b.kind && areNodesEqual(a.items, b.items)
    })
  )
}
