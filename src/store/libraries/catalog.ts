import { findTagNameEnd, normalizeTag, TagIndex, findUniquelyClaimedNames } from '../../core/tags.ts'
import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { isMarkdownFile } from '../../formats/libraries/front-matter.ts'
import type { Library } from '../../formats/libraries/parse.ts'
import { createDiagnosticCollector } from '../../formats/limits.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { createMessage } from '../../i18n/message.ts'
import { serializeSnippet } from '../sources/entry-fingerprints.ts'
import { isEntryTrusted, type Provenance, toScopeName } from '../sources/provenance.ts'
import type { Source } from '../sources/sources.ts'
import { createGroupLookup } from './groups.ts'
import { extendEntry } from './lazy-snippet.ts'
import type { LoadedFile } from './registry.ts'
import { isUneditedStarter } from './starters.ts'

export interface LoadedLibrary extends Library {
  parentSource: Source
  provenance: Provenance
  isHeldBack?: boolean | undefined
}

/** A snippet entry with its names resolved against all libraries of a workspace. */
export interface CatalogEntry extends SnippetEntry {
  library: LoadedLibrary
  /** Its library is trusted, or the user saved it. */
  isTrusted: boolean
  /** The index for this entry's includes. An entry of a trusted library includes only trusted entries. */
  includable?: TagIndex<CatalogEntry>
  /** The tag and aliases that resolve to this entry. */
  names: string[]
  /** The entry is an unedited starter, so every other trusted snippet has priority over it. */
  isStarter: boolean
  /** The names of this entry that resolve to a higher-priority entry. */
  shadowed: { name: string; shadowingEntry: CatalogEntry }[]
}

/** A snapshot of the snippets of one workspace. */
export interface Catalog {
  libraries: LoadedLibrary[]
  entries: CatalogEntry[]
  /** The entries whose every name is shadowed. */
  fullyShadowedEntries: CatalogEntry[]
  tags: TagIndex<CatalogEntry>
  /** Maps each trusted entry to the names of an untrusted project that would shadow it. */
  withheldNames: Map<CatalogEntry, string[]>
  diagnostics: Diagnostic[]
}

/**
 * Merges the `loaded` libraries, which are in priority order with the untrusted ones last. The first definition of a
 * name wins, whether it is a tag or an alias.
 */
export function buildCatalog(loaded: LoadedFile<Library>[], loadDiagnostics: readonly Diagnostic[]): Catalog {
  const libraries = loaded.map(({ value, parentSource, isHeldBack }): LoadedLibrary => ({
    ...value,
    parentSource,
    isHeldBack,
    provenance: parentSource.provenance,
    name: getLibraryName(value, parentSource),
  }))
  const entries = libraries.flatMap((library) =>
    library.entries.map((rawEntry): CatalogEntry => {
      const isStarter = !library.provenance.isThirdParty && isUneditedStarter(rawEntry)
      const isTrusted = isEntryTrusted(library.provenance, rawEntry, serializeSnippet)
      return extendEntry(rawEntry, { library, isTrusted, isStarter, names: [], shadowed: [] })
    }),
  )
  const trustedLibraryEntries = entries.filter(({ library }) => library.provenance.isTrusted)
  // Saved entries are in a project's directory, which has the highest priority.
  const trustedEntries = entries
    .filter(({ isTrusted, library }) => isTrusted && !library.provenance.isTrusted)
    .concat(trustedLibraryEntries)
  const tags = new TagIndex<CatalogEntry>()
  const trustedTags = libraries.every(({ provenance }) => provenance.isTrusted)
    ? undefined
    : new TagIndex<CatalogEntry>()
  const withheld: Catalog['withheldNames'] = new Map()
  const reservedNames = trustedTags && indexSkippedNames(libraries)
  const registerName = (entry: CatalogEntry, name: string, isShort = false): void => {
    const { isTrusted, library } = entry
    const key = normalizeTag(name)
    // Tags match by longest prefix, so an untrusted #专注处理 would shadow the user's #专注.
    const replacedEntry = isTrusted ? undefined : trustedTags?.matchAt(key, 0)?.value
    if (replacedEntry && !isShort && !withheld.get(replacedEntry)?.push(name)) withheld.set(replacedEntry, [name])
    const shadowingEntry = replacedEntry ?? tags.get(key)
    if (shadowingEntry) {
      if (!isShort) entry.shadowed.push({ name, shadowingEntry })
    } else if (isTrusted || !(library.isHeldBack || reservedNames?.matchAt(key, 0))) {
      tags.set(key, entry)
      if (isTrusted) trustedTags?.set(key, entry)
      entry.names.push(name)
    }
  }
  if (trustedTags) for (const entry of trustedLibraryEntries) entry.includable = trustedTags
  const priorityGroups = [
    trustedEntries.filter(({ isStarter }) => !isStarter),
    trustedEntries.filter(({ isStarter }) => isStarter),
    entries.filter(({ isTrusted }) => !isTrusted),
  ]
  for (const priorityGroup of priorityGroups) {
    for (const entry of priorityGroup) for (const name of [entry.tag, ...entry.aliases]) registerName(entry, name)
    for (const [entry, name] of findUniquelyClaimedNames(priorityGroup, ({ short }) => short))
      registerName(entry, name, true)
  }
  tags.findGroup = createGroupLookup(entries, trustedTags)
  if (trustedTags) trustedTags.findGroup = createGroupLookup(trustedEntries)
  const diagnostics = [...loadDiagnostics, ...libraries.flatMap((library) => library.diagnostics)]
  const collectors = new Map(libraries.map((library) => [library, createDiagnosticCollector(diagnostics)]))
  for (const [library, collect] of collectors)
    diagnoseAmbiguousHashes(library, (library.provenance.isTrusted && trustedTags) || tags).forEach(collect)
  for (const entry of entries)
    for (const diagnostic of diagnoseShadowing(entry)) collectors.get(entry.library)?.(diagnostic)
  return {
    libraries,
    entries,
    fullyShadowedEntries: entries.filter(({ names }) => names.length === 0),
    tags,
    withheldNames: withheld,
    diagnostics,
  }
}

/**
 * Returns the name of the library's `use` entry, if any. A Markdown snippet has no library name, so it uses its scope.
 */
function getLibraryName({ name, file }: Library, { configuredSource, provenance }: Source): string {
  return configuredSource?.name ?? (isMarkdownFile(file) ? toScopeName(provenance) : name)
}

/** Indexes the trusted entries that failed to load. Their names stay reserved against an untrusted project. */
function indexSkippedNames(libraries: readonly LoadedLibrary[]): TagIndex<SnippetEntry> {
  const names = new TagIndex<SnippetEntry>()
  for (const entry of libraries.flatMap(({ provenance, skipped }) => (provenance.isTrusted ? skipped : [])))
    for (const name of [entry.tag, ...entry.aliases]) if (name !== '') names.set(normalizeTag(name), entry)
  return names
}

function diagnoseAmbiguousHashes({ file, ambiguousHashes }: Library, tags: TagIndex<CatalogEntry>): Diagnostic[] {
  return ambiguousHashes
    .filter(({ word, isText }) => isText === !tags.matchAt(word, 0))
    .map(({ line, word, isText }) => ({
      severity: 'warning',
      file,
      line,
      message: createMessage(isText ? 'library.hash-as-text' : 'library.hash-as-comment', {
        word: `#${word.slice(0, findTagNameEnd(word, 0))}`,
      }),
    }))
}

/** Reports shadowed names: as a note between files, where it is usually intended, and as a warning within one file. */
function diagnoseShadowing({ shadowed, library, line, isStarter }: CatalogEntry): Diagnostic[] {
  return (isStarter ? [] : shadowed).map(({ name, shadowingEntry }) => ({
    severity: shadowingEntry.library === library ? 'warning' : 'note',
    file: library.file,
    line,
    message: createMessage('library.shadowed', {
      name,
      tag: shadowingEntry.tag,
      file: shadowingEntry.library.file,
      line: shadowingEntry.line,
    }),
  }))
}
