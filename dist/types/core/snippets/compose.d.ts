import type { SnippetVar } from './vars.ts';
/** Opens (`#`, or `^` for the inverse) or closes (`/`) a section on the declared var `section`. */
export interface SectionMarker {
    section: string;
    sign: '#' | '^' | '/';
    comparison?: string | undefined;
}
/** A part of a body, independent of any tool's syntax. A string is literal text. `raw` is an include's source text. */
export type BodySegment = string | {
    placeholder: string;
    fallback?: string | undefined;
} | {
    include: string;
    raw: string;
} | SectionMarker;
/** A segment that behaves differently in a body. It has the shape of a `LocalizedMessage`. */
interface BodyChange {
    code: 'import.include-as-text' | 'import.fixed-default';
    params: {
        name: string;
    };
}
interface BodyChangeCollector {
    add(change: BodyChange): void;
}
/** Returns a body equivalent to `segments`, or `undefined` if none exists. Differences are added to `changes`. */
export declare function composeBody(segments: readonly BodySegment[], resolveTag: (include: string) => string, changes?: BodyChangeCollector, vars?: readonly SnippetVar[]): string | undefined;
/** Returns the built-in names that are in code, where a name is filled only if the snippet declares it. */
export declare function findBuiltInsInCode(segments: readonly BodySegment[]): string[];
/** Splits `text` at each match of `pattern`, and replaces the match with the result of `parseMatch`. */
export declare function splitIntoSegments(text: string, pattern: RegExp, parseMatch: (match: RegExpExecArray) => BodySegment | BodySegment[]): BodySegment[];
export {};
