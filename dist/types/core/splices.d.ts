import { type TextRange } from './text-scan.ts';
/** Replaces a range with `text`. */
export interface Splice extends TextRange {
    text: string;
}
export declare const createReplacement: (start: number, end: number, text: string) => Splice;
export declare const createInsertion: (offset: number, text: string) => Splice;
export declare const createDeletion: (start: number, end: number) => Splice;
/** `splices` must be sorted by offset and must not overlap. */
export declare function applySortedSplices(source: string, splices: readonly Splice[]): string;
/** Applies `splices` in any order, converting their `\n` to the line ending of `source`. */
export declare function applyFileSplices(source: string, splices: readonly Splice[]): string;
/** Returns the end of the last non-blank line before `offset`, or `undefined`. */
export declare function findContentEndBefore(source: string, offset: number): number | undefined;
/** Appends `block` after a blank line. `createBlockRemovalSplice` is the exact inverse. */
export declare function createBlockAppendSplice(source: string, block: string): Splice;
/** Removes the lines from `start` to `end`, and the blank lines before them. */
export declare function createBlockRemovalSplice(source: string, start: number, end: number): Splice;
/**
 * Applies `edited`, the `\n`-only text of a textarea, to `original`. Lines before and after the change keep their
 * bytes.
 */
export declare function preserveLineEndings(original: string, edited: string): string;
