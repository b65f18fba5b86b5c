/** Like `Map.groupBy`, but adds each item to the group of every distinct key that `getKeys` returns. */
export function groupByKeys<T>(items: readonly T[], getKeys: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items)
    for (const key of new Set(getKeys(item))) if (!groups.get(key)?.push(item)) groups.set(key, [item])
  return groups
}
