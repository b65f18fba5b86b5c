import type { Dirent } from 'node:fs';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
/** Whether symlinks to directories are followed. A project's are not, because they can point anywhere. */
export type RecursionMode = 'follow-symlinks' | 'skip-symlinks';
/** Selects the files of a directory listing. */
export interface FileSelector {
    /** The cache key of `accepts` and `selectEntries`. It must be unique for each pair of them. */
    id: string;
    accepts(name: string): boolean;
    /** Returns the `entries` of `directory` that are listed. The default is all of them. */
    selectEntries?: (directory: string, entries: Dirent[], isRoot: boolean) => Dirent[];
    /** If set, Markdown files in subdirectories are listed too. */
    recursionMode?: RecursionMode | undefined;
    /** No subdirectory name is reserved, and `accepts` alone selects the files in subdirectories. */
    listsWholeTree?: true;
}
interface DirectoryListing {
    /** Highest priority first. */
    files: string[];
    /** The files that the selector rejected, except hidden ones. */
    otherFiles: string[];
    diagnostics: Diagnostic[];
}
/**
 * Lists `rootDirectory`. The result is cached until a directory's stats change, as when a file is added, renamed or
 * removed.
 */
export declare function listDirectory(rootDirectory: string, selector: FileSelector): DirectoryListing;
export {};
