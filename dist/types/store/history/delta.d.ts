import z from '@deepseek-ai/schemastery';
/** A reverse patch. Replacing each range `[from, to)` of the later text with `old` restores the earlier text. */
export type Delta = {
    from: number;
    to: number;
    old: string;
}[];
export declare const DELTA_RANGE_FIELDS: {
    from: z<number, number, "defined">;
    to: z<number, number, "defined">;
    old: z<string, string, "defined">;
};
export declare const DELTA_SCHEMA: z<({
    from?: number | null | undefined;
    to?: number | null | undefined;
    old?: string | null | undefined;
} & import("@deepseek-ai/cosmokit").Dict)[], Schemastery.ObjectT<NoInfer<{
    from: z<number, number, "defined">;
    to: z<number, number, "defined">;
    old: z<string, string, "defined">;
}>>[], "plain">;
/**
 * Returns the delta from `after` to `before`. It stores only the differences, so 50 saves to a large library stay
 * small.
 */
export declare function computeReverseDelta(before: string, after: string): Delta;
export declare function applyDelta(after: string, delta: Delta): string;
