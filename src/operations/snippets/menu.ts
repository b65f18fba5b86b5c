import z from '@deepseek-ai/schemastery'
import { listPositionalParameters, isRequiredParameter, type SnippetParameter } from '../../core/snippets/binding.ts'
import type { SearchHit } from '../../core/snippets/search.ts'
import { normalizeTag } from '../../core/tags.ts'
import { truncateText } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import type { Language } from '../../i18n/message.ts'
import { formatSkillDirectory } from '../../i18n/model.ts'
import type { Catalog, CatalogEntry } from '../../store/libraries/catalog.ts'
import { type Operation, runOperation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'
import { listInvocableNames, getSearchIndex } from './indexes.ts'
import { type InitializeResult, initializeLibrary } from './init.ts'
import { formatSnippetText } from './list.ts'
import { loadStarters } from './starters.ts'

export interface MenuRow {
  /** The name inserted on selection: the tag, or the matched alias. */
  name: string
  /** The snippet's other names. */
  otherNames: string[]
  description: string
  body: string
  shared: boolean
  /** The name of the snippet's configured source, if any. */
  source: string | undefined
  /** Whether the query is a prefix of `name` or of its pinyin, so that Enter may select the row by default. */
  prefix: boolean
  /** The placeholders that require a value. */
  required: Pick<SnippetParameter, 'name' | 'description' | 'choices'>[]
}

export interface MenuResult {
  rows: MenuRow[]
  /** Whether the query exactly matches a tag or alias. */
  complete: boolean
  /** Whether the exactly matched snippet has an unresolved placeholder. */
  needsValue: boolean
  /** Whether the user has no personal snippets, so that the starters and external sources can be offered. */
  isNew?: boolean
  /** For an empty query, the diagnostics that explain why snippets may be missing. */
  diagnostics?: Diagnostic[]
}

const MAX_ROWS = 20
const MAX_DIAGNOSTICS = 2

/** Returns the errors of the settings and libraries. If no snippet was loaded, a warning may be the cause too. */
function listLoadDiagnostics({ catalog, loadedDiagnostics }: Workspace): Diagnostic[] {
  const severities = catalog.entries.length > 0 ? ['error'] : ['error', 'warning']
  return severities
    .flatMap((severity) => loadedDiagnostics.filter((diagnostic) => diagnostic.severity === severity))
    .slice(0, MAX_DIAGNOSTICS)
}

/** Returns the parameters of `entry` that only an argument can bind. */
function listRequiredParameters({ engine, config }: Workspace, entry: CatalogEntry): MenuRow['required'] {
  const isVariable = (name: string): boolean => Object.hasOwn(config.variables, name)
  return listPositionalParameters(engine.templates.getParameters(entry), isVariable)
    .filter((parameter) => parameter.usage === 'code' || isRequiredParameter(parameter, isVariable))
    .map(({ name, description, choices }) => ({
      name,
      ...(description && { description }),
      ...(choices && { choices }),
    }))
}

/** Returns whether no snippet is loaded, and `query` is the start of a starter's tag or alias. */
function matchesMissingStarter(workspace: Workspace, query: string, language: Language): boolean {
  if (workspace.catalog.entries.length > 0 || listLoadDiagnostics(workspace)[0]?.severity === 'error') return false
  const names = loadStarters(language).flatMap(({ tag, aliases }) => [tag, ...aliases])
  return names.some((name) => name.startsWith(normalizeTag(query)))
}

/** Returns the text of `entry` without the directory line of a skill, which would fill the menu's excerpt. */
function formatMenuText(entry: CatalogEntry): string {
  const text = formatSnippetText(entry)
  return text.startsWith(formatSkillDirectory('')) ? text.replace(/^.*\n+/, '') : text
}

/** Returns the snippets of one library or source that match a `namespace:` or `namespace:prefix` query. */
function searchNamespace({ tags }: Catalog, query: string): SearchHit<CatalogEntry>[] {
  const normalizedQuery = normalizeTag(query)
  const namespace = normalizedQuery.slice(0, normalizedQuery.indexOf(':'))
  const hits = new Map<CatalogEntry, SearchHit<CatalogEntry>>()
  const names = Array.from(tags.findGroup(namespace)?.names() ?? [], (name) => `${namespace}:${name}`)
  for (const name of names
    .filter((candidate) => candidate.startsWith(normalizedQuery))
    .toSorted((a, b) => a.length - b.length)) {
    const item = tags.get(name)
    // A trailing colon may be punctuation, so it is not a prefix match and Enter selects nothing.
    if (item && !hits.has(item))
      hits.set(item, { item, name, reason: normalizedQuery.endsWith(':') ? 'word' : 'prefix' })
  }
  return [...hits.values()].slice(0, MAX_ROWS)
}

/**
 * Returns the `#` menu rows: the search results for `query`. If `query` is empty, it lists the snippets of `source`, or
 * all snippets with the recently used first.
 */
export const listMenuItems: Operation<{ query: string; source?: string | undefined }, MenuResult> = {
  input: z.object({ query: z.string().max(200).required(), source: z.string() }),
  readsSnippets: true,
  run(workspace, { query, source }, { language }) {
    const { catalog } = workspace
    const toMenuRow = (entry: CatalogEntry, name: string, isPrefixMatch: boolean): MenuRow => ({
      name,
      otherNames: entry.names.filter((otherName) => otherName !== name).slice(0, 5),
      description: truncateText(entry.description, 200),
      body: truncateText(formatMenuText(entry), 600),
      shared: entry.library.provenance.owner === 'project',
      source: entry.library.parentSource.configuredSource?.name,
      prefix: isPrefixMatch,
      required: listRequiredParameters(workspace, entry).slice(0, 20),
    })
    if (query !== '') {
      const hits = query.includes(':')
        ? searchNamespace(catalog, query)
        : getSearchIndex(catalog).search(query, MAX_ROWS)
      const isComplete = catalog.tags.get(normalizeTag(query)) !== undefined
      return {
        rows: hits.map(({ item, name, reason }) =>
          toMenuRow(item, name, ['tag', 'alias', 'prefix', 'pinyin'].includes(reason)),
        ),
        complete: isComplete,
        needsValue: isComplete && workspace.engine.expand(`#${query}`).unresolved.length > 0,
        ...(matchesMissingStarter(workspace, query, language) && { isNew: true }),
      }
    }
    const recentEntries = workspace.runtime.sessions.listRecentTags().flatMap((name) => catalog.tags.get(name) ?? [])
    const candidates = source
      ? catalog.entries.filter(({ library }) => library.parentSource.configuredSource?.name === source)
      : catalog.entries
    const getMenuName = (entry: CatalogEntry): string | undefined => listInvocableNames(catalog, entry)[0]
    const entries = new Set(source ? [] : recentEntries)
    // Starters are added last, so that they do not displace a source's snippets.
    for (const isStarterPass of [false, true]) {
      for (const entry of candidates) {
        if (entries.size >= MAX_ROWS) break
        if (entry.isStarter === isStarterPass && (source ? getMenuName(entry) : entry.names[0])) entries.add(entry)
      }
    }
    const diagnostics = listLoadDiagnostics(workspace)
    return {
      diagnostics,
      rows: Array.from(entries, (entry) => toMenuRow(entry, getMenuName(entry) ?? entry.tag, false)),
      isNew:
        diagnostics[0]?.severity !== 'error' &&
        catalog.entries.every(
          ({ isStarter, library: { provenance } }) =>
            isStarter || (provenance.owner === 'project' && provenance.isWritable),
        ),
      complete: false,
      needsValue: false,
    }
  },
}

/** Adds the starter snippets to the personal directory. */
export const addStarters: Operation<object, InitializeResult> = {
  input: z.object({}),
  run: (workspace, _, context) => runOperation(initializeLibrary, workspace, {}, context),
}
