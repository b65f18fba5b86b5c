import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type LockChange, type LockEntry, type PackLock } from './lock.ts';
export interface LockConflict {
    diagnostic: Diagnostic;
    /** The sources that the two sides lock to different commits, each with our entry and then theirs. */
    entries: ReadonlyMap<string, readonly [LockEntry, LockEntry]>;
}
export interface LockFile {
    /** The entries that are not in conflict. An entry that only one side has is among them. */
    entries: PackLock;
    conflict?: LockConflict;
}
/** Parses a lock file like `parsePackLock`, but returns a merge conflict instead of throwing it. */
export declare function parseLockFile(text: string, file: string): LockFile;
/**
 * Applies `changes` like `updateLockEntries`, and resolves the conflict of each changed source. If any other source is
 * in conflict, the result still has conflict markers, so that neither of its commits is chosen for the user.
 */
export declare function repairLockEntries(text: string | undefined, file: string, changes: readonly LockChange[]): string | undefined;
