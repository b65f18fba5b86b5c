/** Searches for `needle` at non-decreasing offsets, so that no part of `text` is scanned twice. */
export declare class SubstringFinder {
    private readonly text;
    private readonly needle;
    private matchOffset;
    constructor(text: string, needle: string);
    /** Returns the first occurrence at or after `startOffset`, or `text.length`. */
    findNext(startOffset: number): number;
}
/** Like `indexOf`, but returns `text.length` for a miss, so that results compare as offsets. */
export declare function indexOfOrEnd(text: string, needle: string, startOffset: number): number;
/** Whether the sticky `pattern` matches at `offset`. After a match, `pattern.lastIndex` is its end. */
export declare function matchesAt(pattern: RegExp, text: string, offset: number): boolean;
/** Like `matchesAt`, but returns the match with its groups, at the cost of an allocation. */
export declare function execAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null;
/** Returns the end of the match of the sticky `pattern` at `offset`, or -1. A global one matches from `offset` on. */
export declare function findMatchEnd(pattern: RegExp, text: string, offset: number): number;
/** Returns the lengths of the common prefix and the common suffix of `a` and `b`. The two may overlap. */
export declare function measureCommonAffixes(a: ArrayLike<string>, b: ArrayLike<string>): [prefixLength: number, suffixLength: number];
/** A range of offsets. `end` is exclusive. */
export interface TextRange {
    start: number;
    end: number;
}
