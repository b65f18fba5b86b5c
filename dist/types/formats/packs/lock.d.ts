export interface LockEntry {
    commit: string;
    /** For a browser URL, the directory as resolved against the remote's branches. */
    folder?: string;
    /** The tags and aliases at `commit`, separated by spaces. They identify the pack's tags before it is fetched. */
    tags?: string;
}
/** An `undefined` entry deletes its source. */
export type LockChange = readonly [source: string, lockEntry: LockEntry | undefined];
/** Lock entries keyed by source, as returned by `redactSourceCredentials`. */
export type PackLock = ReadonlyMap<string, LockEntry>;
export declare const COMMIT_HASH: RegExp;
/** Parses a lock file. Throws unless every entry is valid, because a commit hash becomes part of a path. */
export declare function parsePackLock(source: string, file: string): PackLock;
export declare function applyLockChanges(lock: PackLock, changes: Iterable<LockChange>): PackLock;
/** Applies `changes` to the lock `text`. Returns `undefined` if no entry remains. */
export declare function updateLockEntries(text: string | undefined, file: string, changes: Iterable<LockChange>): string | undefined;
/**
 * Reverts the change from `before` to `after` in `current`, per entry. Returns `undefined` if an affected entry has
 * changed since.
 */
export declare function revertLockEntries(before: string, after: string, current: string, file: string): string | undefined;
/** Entries are sorted and on separate lines, so that git can merge changes to different packs. */
export declare function formatPackLock(lockEntries: PackLock): string;
