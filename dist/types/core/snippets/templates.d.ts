import type { TagIndex } from '../tags.ts';
import { type SnippetParameter } from './binding.ts';
import { type BlockSide, type Snippet, type TemplateToken } from './tokens.ts';
import { type TagStubs } from './unfetched-tags.ts';
import { type VarChoice, type SnippetVar } from './vars.ts';
export interface ParsedTemplate {
    text: string;
    tokens: readonly TemplateToken[];
}
/** A snippet's parsed body, with its `prepend` and `append` blocks. */
interface SnippetTemplate extends ParsedTemplate {
    blocks: (ParsedTemplate & {
        side: BlockSide;
    })[];
    /** The text of each choice that has one, the path of each `file`, and the `base` of each diff. */
    varTemplates: Map<VarChoice | SnippetVar, ParsedTemplate>;
    /** It has no placeholders, includes or blocks. */
    isPlain: boolean;
}
export interface TemplateOptions {
    skipCode: boolean;
    maxDepth: number;
    variables: Readonly<Record<string, string>>;
}
/** Parses each body once, on first use. Parsing depends on `tags`, so each tag index has its own cache. */
export declare class TemplateCache {
    readonly tags: TagIndex<Snippet>;
    private readonly options;
    private readonly templatesBySnippet;
    private readonly parametersBySnippet;
    private readonly applyStubs;
    /** `stubs` apply to prompts and to includes. */
    constructor(tags: TagIndex<Snippet>, options: TemplateOptions, stubs?: TagStubs);
    getTemplate(snippet: Snippet): SnippetTemplate;
    /** Returns the templates of the body, the blocks and the vars, in that order. */
    listTemplates(snippet: Snippet): ParsedTemplate[];
    /** Parses an argument or a path in a snippet. It can contain placeholders, but no tags. */
    parseValue(text: string, { vars }: Snippet): ParsedTemplate;
    /** Returns the snippet's placeholders and the unbound parameters of its includes, in source order. */
    getParameters(snippet: Snippet): SnippetParameter[];
    private collectParameters;
}
export {};
