import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { CachedFile } from '../fs/cached-file.ts';
import type { Pausable } from '../pausable.ts';
import { type WorkspacePaths, type Source } from '../sources/sources.ts';
export interface LoadedFile<T> {
    value: T;
    parentSource: Source;
    /** The file is untrusted and a trusted file failed to load, so any of its names could shadow a name in that file. */
    isHeldBack?: boolean;
}
/**
 * Caches the parsed files of one kind, and the value built from each set of them. Workspaces with the same files share
 * that value.
 */
export declare class FileRegistry<T, Built> {
    private readonly parse;
    private readonly build;
    private readonly files;
    private readonly filesBySource;
    private readonly builds;
    constructor(parse: FileRegistry<T, Built>['parse'], build: FileRegistry<T, Built>['build']);
    /**
     * Returns the cache entry for `path`. The key includes its depth below `source`, since parsing depends on the parent
     * names.
     */
    getCachedFile(path: string, source?: Source): CachedFile<T>;
    /** Builds the value for `sources`. Returns the previous object unless a file was edited, added or deleted. */
    load(sources: readonly Source[], paths: WorkspacePaths, diagnostics: Diagnostic[], getPreloadedValues?: (source: Source) => readonly T[] | undefined): Pausable<Built>;
    /**
     * Evicts the deleted files of `source`. An invalid file with a deleted file's name would otherwise get its last valid
     * value.
     */
    private evictDeletedFiles;
    clear(): void;
}
