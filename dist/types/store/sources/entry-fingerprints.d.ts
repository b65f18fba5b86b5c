import type { Term } from '../../core/glossaries/terms.ts';
import type { SnippetEntry } from '../../formats/libraries/entry.ts';
/** A snippet, a term or a project's variables. Any change to what the model would receive changes one of the fields. */
export interface SerializedEntry {
    names: string;
    content: string;
}
export declare const serializeSnippet: ({ tag, aliases, body, prepend, append, vars }: SnippetEntry) => SerializedEntry;
export declare const serializeTerm: ({ name, aliases, fields }: Term) => SerializedEntry;
export declare const serializeVariables: (variables: Record<string, string>) => SerializedEntry;
export declare const fingerprintEntry: ({ names, content }: SerializedEntry) => string;
/** The entries that the user saved in one project. */
export declare class SavedEntrySet {
    /** Changes with the set, for cache keys. */
    readonly digest: string;
    private readonly fingerprints;
    /** `fingerprints` is separated by spaces. */
    constructor(fingerprints: string);
    has(entry: SerializedEntry): boolean;
}
