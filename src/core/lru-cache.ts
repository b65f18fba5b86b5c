/** A map that evicts the least recently used entry when it exceeds `capacity`. */
export class LruCache<K, V> {
  private readonly entries = new Map<K, V>()
  private readonly capacity: number

  constructor(capacity: number) {
    this.capacity = capacity
  }

  /** Returns the value for `key`, calling `create` on a miss. */
  getOrCreate(key: K, create: () => V): V {
    const value = this.entries.get(key) ?? create()
    this.entries.delete(key)
    this.entries.set(key, value)
    // A new iterator scans the slots of all deleted keys, so a cache hit must not create one.
    const oldestKey = this.entries.size > this.capacity ? this.entries.keys().next() : undefined
    if (oldestKey?.done === false) this.entries.delete(oldestKey.value)
    return value
  }

  values(): Iterable<V> {
    return this.entries.values()
  }

  delete(key: K): void {
    this.entries.delete(key)
  }

  clear(): void {
    this.entries.clear()
  }
}
