import type { TagIndex } from '../tags.ts';
import type { SnippetParameter } from './binding.ts';
import type { EngineOptions, Expansion, TagReplacement, Variables } from './expansion.ts';
import { LiveValues } from './live.ts';
import type { BuiltInName } from './placeholders.ts';
import { type TagDecisions } from './tag-decisions.ts';
import { TemplateCache } from './templates.ts';
import { type Snippet } from './tokens.ts';
/** Expands prompts against one immutable set of snippets. */
export declare class ExpansionEngine {
    readonly tags: TagIndex<Snippet>;
    readonly options: EngineOptions;
    readonly templates: TemplateCache;
    readonly getBuiltIn: (name: BuiltInName) => string | undefined;
    constructor(templates: TemplateCache, options: EngineOptions, getBuiltIn: (name: BuiltInName) => string | undefined);
    /** `decisions` come from dsh's web client, whose prompts have no `variables`. */
    expand(text: string, variables?: Variables, liveValues?: LiveValues, decisions?: TagDecisions): Expansion;
    /** Returns the expansion and the parameters of a `snippet` that is in no library. */
    previewUnsaved(snippet: Snippet, liveValues?: LiveValues): {
        expansion: Expansion;
        parameters: SnippetParameter[];
    };
    /**
     * Returns the decision for each known tag of a draft that has these `marks`. With `isTextFinal`, the result is valid
     * for exactly this `text`, and not after an edit.
     */
    decideTags(text: string, marks: string, { isTextFinal }?: {
        isTextFinal?: boolean | undefined;
    }): TagDecisions;
    private findTokens;
    /** Returns the expansion of `text`, and the edits that produce it. */
    traceExpansion(text: string, decisions?: TagDecisions, liveValues?: LiveValues): {
        expansion: Expansion;
        edits: TagReplacement[];
    };
}
export declare function createEmptyExpansion(text: string): Expansion;
