import type { PromptDigest } from '../../core/habits/digest.ts';
import { LruCache } from '../../core/lru-cache.ts';
import type { LocalizedMessage } from '../../i18n/message.ts';
import type { ModelRoute } from '../agent-host.ts';
/** A digest that awaits approval, and the model route that the approval covers. */
interface PendingDigest {
    id: string;
    digest: PromptDigest;
    route: ModelRoute;
}
/** The state of the habit search, of which at most one runs at a time. Past prompts are held in memory only. */
export declare class HabitSearch {
    /** The status message of the running stage. */
    progress: LocalizedMessage | undefined;
    /** Example prompts by suggestion ID. */
    readonly examples: LruCache<string, string[]>;
    private controller;
    private pendingDigest;
    private expiryTimer;
    /** Runs `task` after aborting the previous stage and discarding any pending digest. */
    runStage<T>(outerSignal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<T>): Promise<T>;
    stop(): void;
    /** Stores `digest` until its TTL expires, and returns the ID that confirms it. */
    storeDigest(digest: PromptDigest, route: ModelRoute): string;
    /** Discards the pending digest if it matches `id`. A later search, such as one in another tab, is unaffected. */
    discardDigest(id: string): void;
    findDigest(id: string): PendingDigest | undefined;
}
export {};
