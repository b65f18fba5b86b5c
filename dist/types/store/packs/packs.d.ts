import { type PackAddress } from '../../formats/packs/address.ts';
import { type LockConflict } from '../../formats/packs/lock-conflict.ts';
import { type PackLock, type LockEntry } from '../../formats/packs/lock.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type FileState } from '../fs/cached-file.ts';
import { CheckoutStore } from './checkouts.ts';
import type { GitOptions } from './git.ts';
export declare const getPackLockFile: (settingsFile: string) => string;
interface PackLocation {
    commit?: string;
    /** Set only if the checkout of `commit` exists. */
    directory?: string;
    diagnostics: Diagnostic[];
}
/** In a merge conflict, `value` has the entries that are not in conflict, and `failure` reports the markers. */
interface LockState extends FileState<PackLock> {
    conflict?: LockConflict | undefined;
}
interface ProposedLockEntry {
    /** The id of the update. */
    id: string;
    settingsFile: string;
    source: string;
    lockEntry: LockEntry;
}
export interface PackCheckout {
    lockEntry: LockEntry;
    directory: string;
    /** The symlinks and submodules that this fetch skipped. */
    skippedPaths: string[];
}
/** Reads the pack lock files, and manages the local checkouts of their commits. */
export declare class PackStore {
    readonly checkouts: CheckoutStore;
    private readonly home;
    private readonly locks;
    private readonly proposedEntries;
    constructor(home: string);
    /** Returns the locked commit of `source` and its checkout directory. It does not run git and never throws. */
    locate(settingsFile: string, source: string): PackLocation;
    /** Returns the checkout directory of `lockEntry`, if it exists. */
    findCheckout(settingsFile: string, source: string, lockEntry: LockEntry): string | undefined;
    /** Returns the most recently used checkout directory of `source`, at any commit. */
    findLatestCheckout(settingsFile: string, source: string): string | undefined;
    /** Returns the lock entries of `source`: none, one, or both sides of its merge conflict. */
    listLockEntries(settingsFile: string, source: string): readonly LockEntry[];
    /** Returns the current state of the lock file beside `settingsFile`. */
    readLock(settingsFile: string): LockState;
    /** Keeps the lock entry of a displayed update in memory, so that its approval does not resolve the ref again. */
    recordProposedEntry(proposal: ProposedLockEntry): void;
    /** Returns the lock entry of the update `id`, if that is an update of `source`. */
    findProposedEntry(settingsFile: string, source: string, id: string): LockEntry | undefined;
    isPersonal(settingsFile: string): boolean;
    /**
     * Ensures a checkout of the commit in `lockEntry`, or without one, of the commit that `address` currently resolves
     * to.
     */
    fetch(settingsFile: string, address: PackAddress, lockEntry: LockEntry | undefined, options: GitOptions): Promise<PackCheckout>;
    /** Returns the base directory for the relative paths in `settingsFile`. */
    private getBaseDirectory;
    private resolveUrl;
}
export {};
