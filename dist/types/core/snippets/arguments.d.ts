/** One comma-separated part of `#tag(…)`. */
export interface RawArgument {
    /** The preceding comma, if any. `source` is the untrimmed text after it. */
    comma: string;
    source: string;
}
interface ArgumentList {
    items: RawArgument[];
    open: string;
    close: string;
    end: number;
}
/** Returns the quoted value at the start of `text`, including its quotes. */
export declare function readLeadingQuotedValue(text: string): string | undefined;
export declare function isArgumentListStart(text: string, offset: number): boolean;
/** Parses the list that opens at `start`, or returns `undefined` if it is unclosed. Only quoted values span lines. */
export declare function parseArgumentList(text: string, start: number): ArgumentList | undefined;
/** Splits `name=value` or `name: value`. The caller checks that `name` is a parameter. */
export declare function splitNamedArgument(source: string): {
    name: string;
    value: string;
} | undefined;
/** Trims `source`, and removes quotes that enclose all of it. */
export declare function parseArgumentValue(source: string): string;
/** Whether the call's line has an unmatched `)` after `end`, in which case its arguments may have ended too early. */
export declare function hasStrayBracket(text: string, tagStart: number, end: number): boolean;
type NamedValue = readonly [name: string, value: string];
/** Serializes `values` as `(name=value, …)` so that they round-trip, including blank values. */
export declare function serializeArguments(values: readonly NamedValue[]): string;
export declare function serializeNonBlankArguments(values: readonly NamedValue[]): string;
export {};
