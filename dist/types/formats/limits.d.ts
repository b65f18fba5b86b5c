import type { Diagnostic } from '../i18n/diagnostic.ts';
import { FileError } from '../i18n/error.ts';
export declare const MAX_FILE_BYTES: number;
/** Each item uses far more memory than its bytes in the file, so `MAX_FILE_BYTES` alone does not protect dsh's heap. */
export declare const PER_FILE_LIMITS: {
    readonly lines: 1000000;
    readonly values: 500000;
    readonly entries: 50000;
    readonly aliases: 100000;
    readonly tagsAndPlaceholders: 250000;
    readonly variables: 250000;
    readonly fields: 200000;
    readonly workspaces: 1000;
    readonly letters: 500000;
};
type LimitName = keyof typeof PER_FILE_LIMITS;
export declare function createLimitError(file: string, limitName: LimitName): FileError;
declare const COUNT_PATTERNS: {
    variables: RegExp;
    lines: RegExp;
    tagsAndPlaceholders: RegExp;
    aliases: RegExp;
    workspaces: RegExp;
};
/** Counts the items of one file, and throws as soon as a count exceeds `PER_FILE_LIMITS`. */
export declare class LimitCounter {
    private readonly file;
    private readonly counts;
    constructor(file: string);
    add(limitName: LimitName, amount?: number): void;
    countMatches(limitName: keyof typeof COUNT_PATTERNS, text: string): void;
}
/** Throws if `text`, a whole file, exceeds one of `limitNames`. A text shorter than a limit is not scanned for it. */
export declare function checkTextLimits(text: string, file: string, limitNames: (keyof typeof COUNT_PATTERNS)[]): void;
/** Returns a function that appends to `diagnostics`. The limit is per severity, so notes cannot displace an error. */
export declare function createDiagnosticCollector(diagnostics: Diagnostic[]): (diagnostic: Diagnostic) => void;
export {};
