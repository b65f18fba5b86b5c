import type { DigestLine } from './prompt-collector.ts';
export declare const MAX_DIGEST_CHARS = 12000;
/** The model's input. Line number 1 of `text` is `lines[0]`. */
export interface PromptDigest {
    text: string;
    lines: DigestLine[];
}
export declare const countDistinctDays: (lines: readonly DigestLine[]) => number;
/** Reorders `items` so that every prefix of the result is spread evenly over the input. */
export declare function orderByBitReversal<T>(items: readonly T[]): T[];
/** Selects the lines that fit `MAX_DIGEST_CHARS`. `allLines` is sorted oldest first, and that order is preserved. */
export declare function createDigest(allLines: readonly DigestLine[]): PromptDigest;
