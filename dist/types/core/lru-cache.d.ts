/** A map that evicts the least recently used entry when it exceeds `capacity`. */
export declare class LruCache<K, V> {
    private readonly entries;
    private readonly capacity;
    constructor(capacity: number);
    /** Returns the value for `key`, calling `create` on a miss. */
    getOrCreate(key: K, create: () => V): V;
    values(): Iterable<V>;
    delete(key: K): void;
    clear(): void;
}
