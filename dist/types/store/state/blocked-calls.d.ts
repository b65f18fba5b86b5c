/** A tool call that a guard stopped. */
export interface BlockedCall {
    /** Unique within a session. */
    id: number;
    /** Equal for two calls only if they have the same effect. */
    key: string;
    /** The command, or the paths on separate lines. */
    subject: string;
    rule: string;
    file: string;
    line: number;
    /** The next call with this `key` passes the guards. */
    isAllowed: boolean;
    /** Whether the page displays the call. */
    isVisible: boolean;
}
/** The blocked calls of one session, oldest first. */
declare class BlockedCallList {
    calls: BlockedCall[];
    private lastId;
    /** A repeated call keeps its id. */
    add(fields: Omit<BlockedCall, 'id' | 'isAllowed' | 'isVisible'>): BlockedCall;
    /** Removes and returns the allowed call with `key`, so that of two concurrent calls only one passes. */
    takeAllowed(key: string): BlockedCall | undefined;
    /** Reverts `takeAllowed`. */
    restore(call: BlockedCall): void;
    /** Hides the calls that are not allowed. They can still be allowed by id. */
    hideDenied(): void;
}
/** It is in memory only: the model's shell could run the CLI or edit a state file to allow its own call. */
export declare class BlockedCallStore {
    private readonly lists;
    getList(sessionId: string): BlockedCallList;
}
export {};
