/** Replaces line breaks and control characters with spaces, to prevent line and terminal escape injection. */
export declare function toSingleLine(text: string): string;
/** Folds letter case and character width, for comparison. */
export declare function foldText(text: string): string;
/** Truncates `text` to `maxLength` characters, including the final ellipsis. */
export declare function truncateText(text: string, maxLength: number): string;
export declare function formatCount(count: number, noun: string): string;
/** Quotes at most 70 characters of user input for use in a message. */
export declare function quoteExcerpt(text: string): string;
/** Escapes `text` so that it cannot open or close a `<steno-…>` or `<system-reminder>` element. */
export declare function escapeWrapperTags(text: string): string;
/** Returns a function from an offset in `text` to its 1-based line number. `lineBreak` must have the `g` flag. */
export declare function createLineNumberLookup(text: string, lineBreak?: RegExp): (offset: number) => number;
/** Returns a short non-cryptographic hash of `text`. Callers must tolerate rare collisions. */
export declare function computeFingerprint(text: string): string;
/** Returns the short form of a commit id, as git prints it. */
export declare const abbreviateCommit: (commit?: string) => string;
