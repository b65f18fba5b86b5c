import { TagIndex } from '../tags.ts';
import type { Snippet } from './tokens.ts';
/** The maximum number of tags that one warning lists. */
export declare const MAX_UNFETCHED_TAGS = 20;
/** The stubs for the tags of the packs that are not fetched. A stub is recognized as a tag, and never expands. */
export interface TagStubs {
    byName: ReadonlyMap<string, Snippet>;
    /** The index for `#pack:tag`, by the pack's normalized name. */
    byGroup: ReadonlyMap<string, TagIndex<Snippet>>;
}
/** Returns a copy of `tags` in which each stub replaces the snippet of the same name. */
export declare function overlayTagStubs(tags: TagIndex<Snippet>, { byName, byGroup }: TagStubs): TagIndex<Snippet>;
