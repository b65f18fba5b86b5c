import { TagIndex } from '../tags.ts';
import { type TextRange } from '../text-scan.ts';
import { type Placeholder } from './placeholders.ts';
import { type SectionEndToken, type SectionToken } from './sections.ts';
import { type PasteTest } from './tag-classifier.ts';
import type { SnippetVar } from './vars.ts';
/** The fields of a library entry that the engine uses. */
export interface Snippet {
    tag: string;
    body: string;
    /** Text that is added before or after the whole prompt. */
    prepend?: string | undefined;
    append?: string | undefined;
    /** Restricts the tags that the snippet can include. By default it can include all. */
    includable?: TagIndex<Snippet>;
    vars?: readonly SnippetVar[] | undefined;
    /** Set on a stub for a tag of a pack that is not fetched. */
    unfetchedPack?: {
        name: string;
        hasLockConflict: boolean;
    };
}
export declare const NO_TAGS: TagIndex<Snippet>;
export declare const BLOCK_SIDES: readonly ['prepend', 'append'];
export type BlockSide = (typeof BLOCK_SIDES)[number];
export interface TagToken extends TextRange {
    kind: 'tag';
    name: string;
    snippet: Snippet;
    /** Whether a prompt's tag is in pasted code or output, and so does not expand. It is slow, so it runs on demand. */
    isSuppressed?: PasteTest | undefined;
    /** The offset at which its trailing text ends, if that is before the next tag. */
    valueEnd?: number;
}
export interface PlaceholderToken extends Placeholder {
    kind: 'placeholder';
    /** The placeholder is in code, where only an argument fills it. */
    isInCode: boolean;
    /** The placeholder is inside a fence, so a fence in its value needs no line breaks around it. */
    isInFence?: true;
    snippetVar?: SnippetVar | undefined;
}
/** The opening or closing delimiter of a fence that contains placeholders. */
export interface FenceToken extends TextRange {
    kind: 'fence';
    placeholders: PlaceholderToken[];
}
/** A backslash to remove. */
interface EscapeToken extends TextRange {
    kind: 'escape';
}
/** Whether `token` is a tag that is not suppressed. */
export declare function isActiveTag(token: TemplateToken): boolean;
/** A range that expansion may replace. Text between tokens is copied unchanged. */
export type TemplateToken = TagToken | PlaceholderToken | FenceToken | EscapeToken | SectionToken | SectionEndToken;
/** Only placeholders that pass `isVariable` are tokens. A backslash is an escape only if it prevents a replacement. */
export declare function tokenizePrompt(text: string, tags: TagIndex<Snippet>, skipCode: boolean, isVariable: ((name: string) => boolean) | undefined): TemplateToken[];
export declare function tokenizeBody(text: string, tags: TagIndex<Snippet>, skipCode: boolean, vars?: readonly SnippetVar[]): TemplateToken[];
export {};
