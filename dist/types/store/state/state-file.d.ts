import type z from '@deepseek-ai/schemastery';
import { type LocalizedMessage } from '../../i18n/message.ts';
/** Returns a notice for each invalid state file that was read in `home` since the last call. */
export declare function takeStateNotices(home: string): LocalizedMessage[];
/**
 * A small JSON state file. Invalid rows are reported and skipped, and the next write first copies the file to a backup.
 * Keys that a later version added are preserved.
 */
export declare class StateFile<T extends object> {
    readonly path: string;
    private readonly home;
    private readonly kind;
    private readonly schema;
    private readonly file;
    private readonly emptyValue;
    private lastState;
    private queue;
    constructor(home: string, kind: string, name: string, schema: z<Partial<T>, T>);
    private get backupPath();
    read(): T;
    /** Applies `getChanges` under the file's lock. The updates of one instance run in FIFO order. */
    update(getChanges: (current: T) => Partial<T>): Promise<T>;
    /** The caller holds a lock that covers the file, and has created its directory. */
    updateWhileLocked(getChanges: (current: T) => Partial<T>): T;
    private parse;
}
