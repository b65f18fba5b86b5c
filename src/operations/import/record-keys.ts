/**
 * Returns a function that gives the `key` of an import record: `label`, prefixed with its occurrence number in `file`.
 * Call it once for each item, in source order. The keys are stored, so their format must not change.
 */
export function createRecordKeyGenerator(): (file: string, label: string) => string {
  const occurrenceCounts = new Map<string, number>()
  return (file, label) => {
    const countKey = `${file}\0${label}`
    const occurrence = (occurrenceCounts.get(countKey) ?? 0) + 1
    occurrenceCounts.set(countKey, occurrence)
    return `${occurrence} ${label}`
  }
}
