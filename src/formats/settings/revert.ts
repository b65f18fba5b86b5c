import { isDeepStrictEqual } from 'node:util'
import { FileError } from '../../i18n/error.ts'
import { isRecord } from './config.ts'
import { parseSettings, updateSettingsText } from './settings.ts'

/** One value before the change, after it, and now. */
type Versions<T> = [old: T, base: T, current: T]

const subtractItems = (items: unknown[], removedItems: unknown[]): unknown[] =>
  items.filter((item) => !removedItems.some((other) => isDeepStrictEqual(item, other)))

/** Returns `current` without the items that the change added, and with those that it removed. */
function revertList([old, base, current]: Versions<unknown[]>): unknown[] | undefined {
  const addedItems = subtractItems(base, old)
  if (subtractItems(addedItems, current).length > 0) return undefined
  const items = subtractItems(current, addedItems)
  for (const item of subtractItems(subtractItems(old, base), items)) items.splice(old.indexOf(item), 0, item)
  return items
}

/** Lists the values that revert the change below `path`. Returns `undefined` if one of them has changed again. */
function listRevertedValues(versions: Versions<unknown>, path: string[]): [string[], unknown][] | undefined {
  const [old, base, current] = versions
  if (isDeepStrictEqual(old, base) || isDeepStrictEqual(old, current)) return []
  if (path.length > 0 && isDeepStrictEqual(base, current)) return [[path, old]]
  const [oldItems = [], baseItems = [], currentItems = []] = versions
  if (Array.isArray(oldItems) && Array.isArray(baseItems) && Array.isArray(currentItems)) {
    const items = revertList([oldItems, baseItems, currentItems])
    return items && [[path, items]]
  }
  const [oldFields = {}, baseFields = {}, currentFields = {}] = versions
  if (!isRecord(oldFields) || !isRecord(baseFields) || !isRecord(currentFields)) return undefined
  const changes = Object.keys({ ...oldFields, ...baseFields }).map((key) =>
    listRevertedValues([oldFields[key], baseFields[key], currentFields[key]], [...path, key]),
  )
  return changes.every((values) => values !== undefined) ? changes.flat() : undefined
}

/**
 * Reverts the change from `oldText` to `baseText` in `currentText`, key by key. A line merge fails for JSON, where a new
 * key changes the comma of the line above. Returns `undefined` on a conflict.
 */
export function revertSettingsChange(
  oldText: string,
  baseText: string,
  currentText: string,
  file: string,
): string | undefined {
  const readValues = (text: string): unknown => parseSettings(text, file).values
  try {
    return listRevertedValues([readValues(oldText), readValues(baseText), readValues(currentText)], [])?.reduce(
      (text, [path, value]) => updateSettingsText(text, file, path, value) ?? text,
      currentText,
    )
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}
