import { type Snippet } from '../../core/snippets/tokens.ts';
import type { SnippetVar } from '../../core/snippets/vars.ts';
import type { CatalogEntry } from '../../store/libraries/catalog.ts';
import type { Operation } from '../operation.ts';
export interface ListedSnippet {
    library: string;
    tag: string;
    aliases: string[];
    description: string;
    body: string;
    /** `prepend`, `append` and `vars` are omitted when empty. */
    prepend?: string;
    append?: string;
    vars?: SnippetVar[];
    /** The names that are shadowed by earlier entries or withheld. Omitted when empty. */
    shadowed?: string[];
}
export declare function toListedSnippet({ library, tag, aliases, description, body, prepend, append, vars, names, }: CatalogEntry): ListedSnippet;
/** Formats the body of `snippet`, followed by its labelled `prepend` and `append` blocks. */
export declare function formatSnippetText(snippet: Snippet): string;
export declare const listSnippets: Operation<{
    library?: string;
}, ListedSnippet[]>;
