// Determines the tags of the packs whose locked commit has no checkout, so that no other snippet expands for them.
import type { Snippet } from '../../core/snippets/tokens.ts'
import type { TagStubs } from '../../core/snippets/unfetched-tags.ts'
import { normalizeTag, TagIndex } from '../../core/tags.ts'
import type { Catalog, CatalogEntry } from '../libraries/catalog.ts'
import { hasPriorityOver } from '../sources/source-priority.ts'
import type { ConfiguredSource } from '../sources/source-types.ts'
import type { PackStore } from './packs.ts'

export interface UnfetchedPack {
  configuredSource: ConfiguredSource
  /** Maps each known tag and alias of the pack to its stub. */
  tags: TagIndex<Snippet>
  /** Whether the lock file lists the tags. Otherwise `tags` has those of the latest checkout, if there is one. */
  hasLockedTags: boolean
}

/** `loadCatalog` returns the snippets in a checkout `directory` of `pack`. */
export function listUnfetchedPacks(
  configuredSources: readonly ConfiguredSource[],
  store: PackStore,
  loadCatalog: (directory: string, pack: ConfiguredSource) => Catalog,
): UnfetchedPack[] {
  return configuredSources
    .filter(({ pack, path }) => pack && path === undefined)
    .map((configuredSource) => {
      const { name, settingsFile, source, provenance } = configuredSource
      const lockEntries = store.listLockEntries(settingsFile, source)
      const hasLockedTags = lockEntries.length > 0 && lockEntries.every(({ tags }) => tags !== undefined)
      const directory =
        hasLockedTags || !provenance.isTrusted ? undefined : store.findLatestCheckout(settingsFile, source)
      const tagNames = [
        ...lockEntries.flatMap(({ tags }) => tags?.match(/\S+/g) ?? []),
        ...(directory === undefined ? [] : loadCatalog(directory, configuredSource).tags.names()),
      ]
      const unfetchedPack = { name, hasLockConflict: lockEntries.length > 1 }
      const tags = new TagIndex<Snippet>()
      for (const tag of tagNames) tags.set(normalizeTag(tag), { tag, body: '', unfetchedPack })
      return { configuredSource, tags, hasLockedTags }
    })
}

/** Returns whether a tag of `pack` would shadow `entry`. */
export function canShadowEntry(
  pack: ConfiguredSource,
  { library, isStarter, isTrusted }: CatalogEntry,
  configuredSources: readonly ConfiguredSource[],
): boolean {
  return hasPriorityOver(pack, { parentSource: library.parentSource, isStarter, isTrusted }, configuredSources)
}

/** Returns the stubs of the trusted `packs`, or `undefined` if there are none. An untrusted pack shadows nothing. */
export function createTagStubs(
  packs: readonly UnfetchedPack[],
  catalog: Catalog,
  configuredSources: readonly ConfiguredSource[],
): TagStubs | undefined {
  const byName = new Map<string, Snippet>()
  const byGroup = new Map<string, TagIndex<Snippet>>()
  for (const { configuredSource, tags } of packs.toReversed()) {
    if (!configuredSource.provenance.isTrusted) continue
    byGroup.set(normalizeTag(configuredSource.name), tags)
    for (const name of tags.names()) {
      const [stub, entry] = [tags.get(name), catalog.tags.get(name)]
      if (stub && (!entry || canShadowEntry(configuredSource, entry, configuredSources))) byName.set(name, stub)
    }
  }
  return byGroup.size > 0 ? { byName, byGroup } : undefined
}
