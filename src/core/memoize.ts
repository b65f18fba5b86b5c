/** Memoizes `compute` by the identity of its argument. An entry lives as long as its key. */
export function memoizeByIdentity<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const cache = new WeakMap<K, T>()
  return (key) => {
    const value = cache.get(key) ?? compute(key)
    cache.set(key, value)
    return value
  }
}
