import type { Snippet } from '../../core/snippets/tokens.ts';
import type { TagStubs } from '../../core/snippets/unfetched-tags.ts';
import { TagIndex } from '../../core/tags.ts';
import type { Catalog, CatalogEntry } from '../libraries/catalog.ts';
import type { ConfiguredSource } from '../sources/source-types.ts';
import type { PackStore } from './packs.ts';
export interface UnfetchedPack {
    configuredSource: ConfiguredSource;
    /** Maps each known tag and alias of the pack to its stub. */
    tags: TagIndex<Snippet>;
    /** Whether the lock file lists the tags. Otherwise `tags` has those of the latest checkout, if there is one. */
    hasLockedTags: boolean;
}
/** `loadCatalog` returns the snippets in a checkout `directory` of `pack`. */
export declare function listUnfetchedPacks(configuredSources: readonly ConfiguredSource[], store: PackStore, loadCatalog: (directory: string, pack: ConfiguredSource) => Catalog): UnfetchedPack[];
/** Returns whether a tag of `pack` would shadow `entry`. */
export declare function canShadowEntry(pack: ConfiguredSource, { library, isStarter, isTrusted }: CatalogEntry, configuredSources: readonly ConfiguredSource[]): boolean;
/** Returns the stubs of the trusted `packs`, or `undefined` if there are none. An untrusted pack shadows nothing. */
export declare function createTagStubs(packs: readonly UnfetchedPack[], catalog: Catalog, configuredSources: readonly ConfiguredSource[]): TagStubs | undefined;
