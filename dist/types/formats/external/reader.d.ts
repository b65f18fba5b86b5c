import type { BodySegment } from '../../core/snippets/compose.ts';
import type { SnippetVar } from '../../core/snippets/vars.ts';
import { type LocalizedMessage } from '../../i18n/message.ts';
import type { TermChange } from '../glossaries/edit.ts';
/** A file in an external format, with its BOM removed and its line endings normalized to LF. */
export interface ExternalFile {
    file: string;
    text: string;
    /** The directory names between the file and the external tool's root or the requested path. */
    directories: string[];
}
export interface ImportLocation {
    file: string;
    line?: number | undefined;
}
/** One line of the import report. */
export interface ImportNote extends ImportLocation {
    kind: 'renamed' | 'changed' | 'skipped';
    /** The entry's original name. Empty for a note about the whole file. */
    name: string;
    reason: LocalizedMessage;
}
/** A set of messages in insertion order, compared by value. */
export declare class MessageSet {
    private readonly messages;
    constructor(messages?: Iterable<LocalizedMessage>);
    add(message: LocalizedMessage): void;
    [Symbol.iterator](): Iterator<LocalizedMessage>;
}
export interface ExternalSnippet extends ImportLocation {
    /** The original names. The first becomes the tag. */
    names: string[];
    /** A shorter name, which becomes an alias only if no other snippet requests it. */
    short?: string | undefined;
    description: string;
    /** The texts of an entry that is already in Steno's syntax. Such an entry has no segments. */
    verbatim?: {
        body: string;
        prepend: string;
        append: string;
    };
    body: BodySegment[];
    prepend?: BodySegment[];
    append?: BodySegment[];
    vars?: SnippetVar[];
    /** Behaviour differences from the original. */
    changes: Iterable<LocalizedMessage>;
}
export interface ExternalTerm extends ImportLocation, TermChange {
    /** A label that disambiguates terms with the same name. */
    context: string;
}
export interface ExternalGlossary extends ImportLocation {
    id: string;
    title: string;
    workspaces: string[];
    terms: ExternalTerm[];
    /** The file's text, if Steno can load it without conversion. */
    text?: string;
    /** True for a team format, which has no header that is separable from its terms. */
    isTeamFormat?: boolean;
}
export interface ExternalEntries {
    snippets: ExternalSnippet[];
    glossaries: ExternalGlossary[];
    notes: ImportNote[];
}
/** Controls which commands and file mentions may be converted to vars. */
export interface ImportPermissions {
    commands: boolean;
    /** The allowed project paths, as spelled after `@`. With `at-send`, each path is checked when a message is sent. */
    files: ReadonlySet<string> | 'at-send';
}
export type ExternalReader = (files: readonly ExternalFile[], permissions: ImportPermissions) => ExternalEntries;
/** Calls `readFile` for each of `files`. A `FileError` becomes a note and does not affect the other files. */
export declare function readExternalFiles<F>(files: readonly F[], readFile: (file: F, entries: ExternalEntries) => void): ExternalEntries;
/** Returns a note for each of `paths`, the `imports:` of `file`, that is not in `readPaths`. */
export declare function listUnreadImportNotes(file: string, paths: readonly string[], readPaths: ReadonlySet<string>): ImportNote[];
