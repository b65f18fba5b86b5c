import type { Diagnostic } from '../../i18n/diagnostic.ts';
/** Parses the `text` of `file`. Throws a `FileError` if the whole file is unusable. */
export type FileParser<T> = (text: string, file: string) => T;
/** The result of loading a file. `read` returns the same object while the file is unchanged. */
export interface FileState<T> {
    /** If `failure` is set, this is the last valid value, if any. */
    value: T | undefined;
    failure: Diagnostic | undefined;
}
/** Caches a parsed file. Each use costs one `stat`, and the file is parsed again only if its text has changed. */
export declare class CachedFile<T> {
    readonly path: string;
    /** `path` with its symlinks resolved, as of the last `refresh`. */
    realPath: string;
    private readonly parser;
    private parsed;
    private stats;
    private isStale;
    private state;
    constructor(path: string, parser: FileParser<T>);
    /** Updates the stats without reading the file. Returns `false` if `path` does not exist. */
    refresh(): boolean;
    /** Returns the state of the file as of the last `refresh`. */
    read(): FileState<T>;
    /** Parses `text` as this file. The last result is cached, so a text that a save has validated is not parsed again. */
    parse(text: string): T;
    private clearState;
    private recordFailure;
}
