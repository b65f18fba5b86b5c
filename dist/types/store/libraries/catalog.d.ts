import { TagIndex } from '../../core/tags.ts';
import type { SnippetEntry } from '../../formats/libraries/entry.ts';
import type { Library } from '../../formats/libraries/parse.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type Provenance } from '../sources/provenance.ts';
import type { Source } from '../sources/sources.ts';
import type { LoadedFile } from './registry.ts';
export interface LoadedLibrary extends Library {
    parentSource: Source;
    provenance: Provenance;
    isHeldBack?: boolean | undefined;
}
/** A snippet entry with its names resolved against all libraries of a workspace. */
export interface CatalogEntry extends SnippetEntry {
    library: LoadedLibrary;
    /** Its library is trusted, or the user saved it. */
    isTrusted: boolean;
    /** The index for this entry's includes. An entry of a trusted library includes only trusted entries. */
    includable?: TagIndex<CatalogEntry>;
    /** The tag and aliases that resolve to this entry. */
    names: string[];
    /** The entry is an unedited starter, so every other trusted snippet has priority over it. */
    isStarter: boolean;
    /** The names of this entry that resolve to a higher-priority entry. */
    shadowed: {
        name: string;
        shadowingEntry: CatalogEntry;
    }[];
}
/** A snapshot of the snippets of one workspace. */
export interface Catalog {
    libraries: LoadedLibrary[];
    entries: CatalogEntry[];
    /** The entries whose every name is shadowed. */
    fullyShadowedEntries: CatalogEntry[];
    tags: TagIndex<CatalogEntry>;
    /** Maps each trusted entry to the names of an untrusted project that would shadow it. */
    withheldNames: Map<CatalogEntry, string[]>;
    diagnostics: Diagnostic[];
}
/**
 * Merges the `loaded` libraries, which are in priority order with the untrusted ones last. The first definition of a
 * name wins, whether it is a tag or an alias.
 */
export declare function buildCatalog(loaded: LoadedFile<Library>[], loadDiagnostics: readonly Diagnostic[]): Catalog;
