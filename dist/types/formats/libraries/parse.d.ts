import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type YamlField } from '../yaml/fields.ts';
import { type YamlCollection, type YamlFile } from '../yaml/tree.ts';
import { type SnippetEntry, type SkippedSnippetEntry } from './entry.ts';
/** A parsed library, with the syntax tree required to edit one entry. */
export interface Library {
    name: string;
    description: string;
    file: string;
    source: string;
    entries: SnippetEntry[];
    skipped: SkippedSnippetEntry[];
    diagnostics: Diagnostic[];
    /**
     * Each `#word` that could be text or a comment. It is reported if it was parsed as text but is not a tag, or as a
     * comment but is one.
     */
    ambiguousHashes: {
        line: number;
        word: string;
        isText: boolean;
    }[];
    syntax: YamlFile & {
        root?: YamlCollection;
        entries?: YamlField | undefined;
    };
}
export declare const LIBRARY_KEYS: readonly ['name', 'description', 'entries'];
/** The node of an entry that has no YAML source. */
export declare const EMPTY_MAPPING_NODE: YamlCollection;
/** Creates a library that contains only `entries`, without a syntax tree. */
export declare function createParsedLibrary(file: string, source: string, entries: SnippetEntry[]): Library;
/**
 * Parses a library. An invalid entry is skipped with a diagnostic, and a file that is not a library throws a
 * `FileError`. A Markdown file is a library of one snippet, whose tag is prefixed with `directories`.
 */
export declare function parseLibrary(source: string, file: string, directories?: readonly string[]): Library;
