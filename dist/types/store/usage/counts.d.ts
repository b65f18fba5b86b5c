import z from '@deepseek-ai/schemastery';
/** Exceeds 10,000 snippets plus 5,000 terms. */
export declare const MAX_COUNTED_ENTRIES = 20000;
interface EntryCount {
    uses: number;
    /** The estimated tokens of all uses. */
    tokens: number;
    /** The time of the last use, in milliseconds since the epoch. */
    time: number;
}
export interface UsageCounts {
    /** An entry without a count has not been used since this time. Undefined until counting starts. */
    since?: number | undefined;
    entries: Record<string, EntryCount>;
    /** The keys of the names that were used before counting started. */
    earlierKeys: string[];
}
export declare const USAGE_COUNT_FIELDS: {
    since: z<number, number, "plain">;
    entries: z<any, Record<string, EntryCount>, "defined">;
    earlierKeys: z<string[], string[], "plain">;
};
/** Adds `count` to the count of `key` in `entries`. */
export declare function addEntryCount(entries: UsageCounts['entries'], key: string, count: EntryCount): void;
/** Returns the sum of `totals` and `batches`. */
export declare function sumCounts(totals: UsageCounts, batches: readonly UsageCounts[]): UsageCounts;
/** Drops the least recently used entries above the limit. `since` moves to the last use of a dropped entry. */
export declare function evictOldCounts({ since, entries, earlierKeys }: UsageCounts): UsageCounts;
export {};
