import type { TextRange } from '../text-scan.ts';
import type { SnippetVar } from './vars.ts';
/** `{{#name}}` or `{{^name}}`, optionally with a comparison. Its range is removed if the section is included. */
export interface SectionToken extends TextRange {
    kind: 'section';
    snippetVar: SnippetVar;
    /** `=text` or `>number`. Without it, the condition is that the value is not empty. */
    comparison: string | undefined;
    /** The section is included if its condition is false. */
    isInverted: boolean;
    /** No text is between its markers. */
    isEmpty: boolean;
    /** The range that is removed if the section is omitted. */
    fullRange: TextRange;
}
/** `{{/name}}`. */
export interface SectionEndToken extends TextRange {
    kind: 'section-end';
    opener: SectionToken;
}
/** The source of a pattern for the comparison in a section marker. */
export declare const SECTION_COMPARISON: string;
/** Returns whether `value` satisfies a section's `comparison`. Equality ignores letter case, as a choice does. */
export declare function evaluateCondition(value: string, comparison: string | undefined): boolean;
/** `unpaired` lists the markers of declared names that have no counterpart. They remain literal text. */
export declare function parseConditionalSections(body: string, vars: readonly SnippetVar[]): {
    tokens: (SectionToken | SectionEndToken)[];
    unpaired: string[];
};
