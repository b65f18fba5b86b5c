import { ChangeHistory, type ChangeMetadata, type PlannedWrite } from './history.ts';
import type { FileRole } from './record.ts';
/** The text of a file, or `undefined` if it does not exist. */
type OptionalText = string | undefined;
export type { FileRole };
export interface FileEdit {
    file: string;
    kind: FileRole;
    /** The hash of the text that the edit is based on. The edit is rejected if the file's current hash differs. */
    version?: string | undefined;
    /**
     * Returns the new text for the `text` that was read under the lock, or throws to reject the edit. It is called again
     * after a concurrent save by an editor.
     */
    edit(text: OptionalText): OptionalText;
    /** If this returns true for the new `text`, a file that Steno created is deleted instead. */
    isEmpty?: ((text: string) => boolean) | undefined;
}
/** Applies `edit` to `text`. Throws if `edit.version` is stale or the result exceeds `MAX_FILE_BYTES`. */
export declare function applyFileEdit(edit: FileEdit, text: OptionalText): OptionalText;
export interface FileOutcome {
    file: string;
    action: 'created' | 'changed' | 'deleted';
}
/**
 * Performs every write to the user's files: it locks, rereads, records the change for `undo`, and replaces atomically.
 */
export declare class FileWriter {
    readonly history: ChangeHistory;
    private readonly home;
    private queue;
    constructor(home: string);
    /** Applies `edits` as one history record. Returns whether any file changed. */
    applyEdits(metadata: ChangeMetadata, edits: readonly FileEdit[]): Promise<boolean>;
    /**
     * Applies `edits` with no history record or snapshot, for files that may contain credentials. Returns the files that
     * changed.
     */
    applyUnrecordedEdits(edits: readonly FileEdit[]): Promise<FileOutcome[]>;
    /** Records the external `write` for `undo`. No record is kept if it writes to another machine. */
    recordExternalWrite<T>(metadata: ChangeMetadata, plannedWrites: readonly PlannedWrite[], write: () => Promise<T>): Promise<T>;
    /** Runs the external `write`, and then restores the hard links of the `files` that it replaced. */
    withHardLinksPreserved<T>(files: readonly string[], write: () => Promise<T>): Promise<T>;
    /** Returns the history after recovering any pending write of a killed process. */
    getRecoveredHistory(): Promise<ChangeHistory>;
    /** Runs `operation` under the history lock. The operations of one process run in FIFO order. */
    private enqueueLocked;
    private withHistoryLock;
    /** Returns one write for each of `edits`. Without `metadata`, nothing is recorded. */
    private applyWithFileLocks;
    /** Commits `plannedWrites`. Returns `false`, and replaces no file, if one has changed since it was read. */
    private tryCommit;
}
