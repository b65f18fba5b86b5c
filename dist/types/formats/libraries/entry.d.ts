import type { SnippetVar } from '../../core/snippets/vars.ts';
import { type LocalizedMessage } from '../../i18n/message.ts';
import { LimitCounter } from '../limits.ts';
import { type YamlField, type YamlReporter } from '../yaml/fields.ts';
import { type YamlNode } from '../yaml/tree.ts';
export interface SnippetEntry {
    tag: string;
    aliases: string[];
    description: string;
    body: string;
    prepend: string;
    append: string;
    vars: SnippetVar[];
    /** An extra name that applies unless another snippet has or requests it: `start` for `qa/start.md`. */
    short?: string | undefined;
    line: number;
    /** The offset in the file. */
    start: number;
    node: YamlNode;
}
/** An entry that has a tag but did not load. Any unparsable text is empty. */
export interface SkippedSnippetEntry extends SnippetEntry {
    error: LocalizedMessage;
    /** True if `tag` is repeated, which usually means that the dash between two entries is missing. */
    hasMultipleTags: boolean;
}
/** The keys whose values are expanded. */
export declare const SNIPPET_TEXT_KEYS: readonly ['body', 'prepend', 'append'];
export declare const ENTRY_KEYS: readonly ["tag", "aliases", "description", "vars", "body", "prepend", "append"];
export declare function listExpandableTexts(entry: Pick<SnippetEntry, 'vars' | (typeof SNIPPET_TEXT_KEYS)[number]>): string[];
interface EntryContext {
    source: string;
    report: YamlReporter;
    /** The nodes that a YAML alias refers to. */
    aliasTargets: Set<YamlNode>;
    limitCounter: LimitCounter;
    /** The tag and body of a Markdown snippet, which are not in its front matter. */
    markdownFields?: {
        tag: string;
        body: string;
    };
}
export declare const FRONT_MATTER_KEYS: readonly ['aliases', 'alias', 'description', 'vars', 'prepend', 'append'];
export declare function readSnippetEntry(node: YamlNode, line: number, context: EntryContext): SnippetEntry | SkippedSnippetEntry | undefined;
export declare function readOptionalText(field: YamlField | undefined, key: string, source: string, report: YamlReporter): string;
/** Splits `text` into names at ASCII or full-width separators. */
export declare function splitTagNames(text: string): string[];
export {};
