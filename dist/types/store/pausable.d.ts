/** A synchronous computation that yields wherever it may be paused, such as between two files. */
export type Pausable<T> = Generator<void, T, void>;
export declare function runSynchronously<T>(task: Pausable<T>): T;
/**
 * Runs `task`, and returns to the event loop every `TIME_SLICE_MS`. Tasks run one at a time in call order, so a later
 * one finds the caches that an earlier one filled, and requests keep their order.
 */
export declare function runInTimeSlices<T>(task: Pausable<T>): Promise<T>;
/** Like `items.flatMap`, for a pausable `mapItem`. It also yields after each item. */
export declare function flatMapPausably<T, U>(items: Iterable<T>, mapItem: (item: T) => Pausable<U[]>): Pausable<U[]>;
