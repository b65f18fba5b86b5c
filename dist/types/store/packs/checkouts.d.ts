/**
 * Stores the fetched commits. Each checkout is added and removed by an atomic rename, so an existing one is complete.
 */
export declare class CheckoutStore {
    private readonly home;
    readonly root: string;
    constructor(home: string);
    /**
     * Returns the path of a checkout. It depends on `url`, so an untrusted lock file cannot select another pack by its
     * commit.
     */
    getCheckoutPath(url: string, subdirectory: string, commit: string): string;
    /** Returns the most recently used checkout of a pack, at any commit. */
    findLatestCheckout(url: string, subdirectory: string): string | undefined;
    /** Calls `operation` with an empty directory on the checkouts' file system, and removes the directory afterwards. */
    withTempDirectory<T>(operation: (directory: string) => Promise<T>): Promise<T>;
    hasFileModes(path: string): boolean;
    /** Returns whether the checkout at `path` exists and needs no new fetch. Only skills and plugins need file modes. */
    isComplete(path: string): boolean;
    /** Moves `stagedDirectory` to `path`. If that checkout exists, it only gets the modes of `executablePaths`. */
    publish(stagedDirectory: string, path: string, executablePaths: readonly string[]): void;
    /** Updates the mtime of the checkout at `path`, which `prune` reads as its last use. */
    touch(path: string): void;
    /** Registers `lockFile`, so that `prune` keeps its commits in whichever project it runs. */
    registerLockFile(lockFile: string): void;
    /** Removes expired checkouts that no lock file references, and the temporary directories of killed fetches. */
    prune(): void;
    /**
     * Returns the commit hashes in a registered lock file. The file is not parsed, so both sides of a merge conflict
     * count.
     */
    private readLockedCommits;
    private getPackDirectory;
    private removeCheckout;
    private createTempDirectory;
}
