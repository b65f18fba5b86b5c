import { type UsageCounts } from './counts.ts';
export declare const MERGE_BATCH_COUNT = 100;
/** One use of the entry `key`, which sent `tokens` to the model. */
export interface EntryUse {
    key: string;
    tokens: number;
}
export declare class UsageStore {
    private readonly home;
    private readonly directory;
    private readonly totalsFile;
    private readonly pendingUses;
    private flushTimer;
    constructor(home: string);
    /** Queues `listUses`. It is called after `FLUSH_DELAY_MS` or at exit, so that a message does not wait for it. */
    record(listUses: () => EntryUse[]): void;
    /** Writes the queued uses. It never throws, because an exception in a timer would end the host's process. */
    flush(): void;
    /** Returns the counts of all processes, including the queued uses of this one. */
    read(): UsageCounts;
    writeBatch(batch: UsageCounts): void;
    private mergeBatches;
    private listBatchNames;
    /** Omits a batch that is invalid or was removed. */
    private readBatches;
}
