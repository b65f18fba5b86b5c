import { type LocalizedMessage } from '../../i18n/message.ts';
import { CreatedPathStore } from './created-paths.ts';
import { type FileChange, type FileRole, type HistoryRecord } from './record.ts';
/** Describes a write for its history record. */
export interface ChangeMetadata {
    summary: LocalizedMessage;
    /** The working directory of the request. */
    cwd?: string | undefined;
    /** For an undo or a redo, the record whose latest write is reverted. */
    reverts?: HistoryRecord | undefined;
}
/** The planned change to one file. `before` or `after` is `undefined` if the file does not exist in that state. */
export interface PlannedWrite {
    realPath: string;
    kind: FileRole;
    before: string | undefined;
    after: string | undefined;
    createdDirectory?: string | undefined;
}
/** The most recent changes, each in a numbered file. A caller that modifies the history must hold its lock. */
export declare class ChangeHistory {
    readonly directory: string;
    readonly createdPaths: CreatedPathStore;
    private readonly pendingPath;
    private readonly snapshots;
    constructor(home: string);
    getRecordPath(number: number): string;
    /** Returns the record numbers in descending order, including those of corrupt records. */
    listRecordNumbers(): number[];
    /** Returns the valid records, with the most recently applied, undone or redone one first. */
    listRecords(): HistoryRecord[];
    /** Whether a write has begun and not finished. */
    get hasPendingWrite(): boolean;
    /**
     * Returns the text of `file` directly after a change, or `undefined` if neither a snapshot nor `currentText` yields
     * it.
     */
    findTextAfter({ file, after }: FileChange, currentText: string): string | undefined;
    /** Throws if `record` has been undone, redone or removed since it was read. */
    assertRecordCurrent(record: HistoryRecord): void;
    /** Stores a pending record before the write starts, so that an interrupted write can still be undone. */
    beginWrite({ summary, cwd, reverts }: ChangeMetadata, plannedWrites: readonly PlannedWrite[]): HistoryRecord;
    /** Commits the pending record, and removes the records beyond `MAX_RECORDS`. */
    finishWrite({ number, changes }: HistoryRecord): void;
    /**
     * Commits the pending record if any of its changes was applied, and otherwise discards it. Returns whether any was
     * applied.
     */
    recoverPendingWrite(): boolean;
    /** Stores the snapshots that a later three-way merge needs to revert a finished write. */
    saveSnapshots({ changes }: HistoryRecord, plannedWrites: readonly PlannedWrite[]): void;
    private getNextNumber;
}
