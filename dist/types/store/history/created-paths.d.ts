import type { FileChange } from './record.ts';
type PathChange = Pick<FileChange, 'file' | 'kind' | 'before' | 'madeFolder'>;
/**
 * The real paths that Steno created, and may therefore remove when they become empty. They are stored separately from
 * the history records, which expire. A caller that modifies the store must hold the history lock.
 */
export declare class CreatedPathStore {
    private readonly file;
    private readonly listRecordedChanges;
    /** `listRecordedChanges` supplies the paths until the store is first written. */
    constructor(home: string, listRecordedChanges: () => FileChange[]);
    has(realPath: string): boolean;
    /** Adds the paths that `changes` created, and drops the paths that no longer exist. */
    update(changes?: readonly PathChange[]): void;
    /** Removes the parent directories of the deleted `file` that Steno created and that are empty. */
    removeEmptyParents(file: string): void;
    private readPaths;
}
export {};
