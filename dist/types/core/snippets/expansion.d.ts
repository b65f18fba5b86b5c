import type { Splice } from '../splices.ts';
import type { BuiltInName } from './placeholders.ts';
import type { TemplateOptions, TemplateCache } from './templates.ts';
export interface EngineOptions extends TemplateOptions {
    keepUnknown: boolean;
    maxExpansions: number;
    maxExpandedChars: number;
}
export type Variables = Readonly<Record<string, string | number | boolean | null | undefined>>;
export type ExpansionWarning = GuardWarning | UnfetchedTagsWarning | {
    code: 'expand.no-such-choice';
    params: {
        name: string;
        value: string;
        choices: string[];
    };
};
export interface GuardWarning {
    code: `expand.${'loop' | 'max-depth' | 'max-expansions' | 'max-characters' | 'stray-bracket'}`;
    params: {
        name: string;
        loop: string[];
    } & Pick<EngineOptions, 'maxDepth' | 'maxExpansions' | 'maxExpandedChars'>;
}
declare const UNFETCHED_TAGS_CODES: readonly ['pack-tags.not-fetched', 'pack-tags.lock-conflict', 'pack-tags.untrusted', 'pack-tags.unknown'];
export interface UnfetchedTagsWarning {
    code: (typeof UNFETCHED_TAGS_CODES)[number];
    params: {
        tags: string[];
        pack: string;
    };
}
export declare const isUnfetchedTagsWarning: ({ code }: ExpansionWarning) => boolean;
export interface SuppressedTag {
    name: string;
    line: number;
    /** The offset of its `#`. */
    start: number;
}
export interface Expansion {
    text: string;
    /** The normalized names of the expanded tags and aliases, distinct and in order of first use. */
    touched: string[];
    /** The number of replaced tags, counting includes. */
    expansions: number;
    /** Placeholders that had neither a value nor a default. */
    unresolved: string[];
    warnings: ExpansionWarning[];
    /** The known tags that were not expanded because they are in pasted code or output. Absent if there are none. */
    heldBack?: SuppressedTag[];
    /** The prompt's tag that requires the first of the `unresolved` values. */
    incompleteTag?: string;
}
/** The replacement of a tag and its arguments, or, without `name`, the removal of an escaping backslash. */
export interface TagReplacement extends Splice {
    name?: string;
    /** The tag with its values in brackets, as a body would include it. */
    call?: string;
    /** The edit is the paragraph break between the snippet `name` and the adjacent prompt text. */
    isSeparator?: true;
}
/** The part of the engine that an `ExpansionPass` uses. */
export interface ExpansionContext {
    options: EngineOptions;
    templates: TemplateCache;
    getBuiltIn: (name: BuiltInName) => string | undefined;
}
export {};
