import z from '@deepseek-ai/schemastery';
import { type LocalizedMessage } from '../../i18n/message.ts';
import { type Delta } from './delta.ts';
declare const FILE_ROLES: readonly ['library', 'glossary', 'rules', 'scoped-rule', 'settings', 'lock'];
export type FileRole = (typeof FILE_ROLES)[number];
/** The change to one file, with the delta that restores its previous text. */
export interface FileChange {
    /** The real path. */
    file: string;
    kind: FileRole;
    /** `before` and `after` are hashes of the text. The hash of a missing file is `''`. */
    before: string;
    after: string;
    delta: Delta;
    /** The outermost directory that the write created for `file`, if any. An undo removes it if it is empty. */
    madeFolder?: string | undefined;
}
export interface HistoryRecord {
    /** The identifier that the user sees. It is unique and never changes. */
    number: number;
    /** A sequence number that orders the records by when they were last applied, undone or redone. */
    step: number;
    summary: LocalizedMessage;
    /** The working directory of the request. */
    cwd?: string | undefined;
    /** When the change was first applied, in Unix milliseconds. Older records omit it. */
    time?: number | undefined;
    undone: boolean;
    /** The latest write. In an undone record that is the undo, so a redo also reverts `changes`. */
    changes: FileChange[];
}
export declare const FILE_CHANGE_FIELDS: {
    file: z<string, string, "defined">;
    before: z<string, string, "defined">;
    after: z<string, string, "defined">;
    madeFolder: z<string, string, "plain">;
};
export declare function readHistoryRecord(path: string): HistoryRecord | undefined;
export declare function serializeHistoryRecord(record: HistoryRecord): string;
/** Returns the text before a change, given the text `after` it, or `undefined` if the file did not exist. */
export declare function restoreTextBefore({ before, delta }: FileChange, after?: string): string | undefined;
export {};
