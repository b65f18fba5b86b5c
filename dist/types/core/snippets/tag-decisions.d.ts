import type { TemplateToken } from './tokens.ts';
/** The known tags of a prompt, in order, with one of `HASH_MARKS` for each. It contains no other prompt text. */
export interface TagDecisions {
    names: string[];
    marks: string;
    /** For each tag, a short hash of the text before it and one of the text after it. Empty if none must be aligned. */
    contexts: string[];
    /** The decisions apply only to the text that they were made for, so they need no alignment. It is never stored. */
    isTextFinal?: true;
}
/** `tokens` are the tag classifier's result for `text`. If `skipCode` is false, pasted tags are not suppressed. */
export declare function decideTags(text: string, tokens: readonly TemplateToken[], marks: string, { skipCode, isTextFinal }: {
    skipCode: boolean;
    isTextFinal: boolean;
}): TagDecisions;
/** Whether any of `marks` may override the tag classifier, now or after an edit. */
export declare function hasTagDecisions({ marks }: Pick<TagDecisions, 'marks'>): boolean;
export declare function applyTagDecisions(text: string, tokens: readonly TemplateToken[], decisions: TagDecisions): readonly TemplateToken[];
