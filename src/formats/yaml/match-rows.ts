import { isDeepStrictEqual } from 'node:util'
import type { WritableMapping, WritableValue } from './values.ts'

export type WritableCollection = readonly string[] | WritableMapping
/** A key with its value, or a list item with no value. */
export type Row = readonly [name: string, value: WritableValue | undefined]

/** A member of the edited collection. A new one has no `oldName`, and one that the caller does not manage no `row`. */
export interface RowMatch {
  oldName: string | undefined
  row: Row | undefined
}

const MERGE_KEY = '<<'

export const listRows = (value: WritableCollection): readonly Row[] =>
  'pairs' in value ? value.pairs : value.map((name) => [name, undefined])

/**
 * Matches the rows of `newValue` to the `names` of the members that parse as `oldValue`, and returns them in their new
 * order. Returns `undefined` if the members do not correspond to rows one to one.
 */
export function matchRows(
  names: readonly string[],
  oldValue: WritableCollection,
  newValue: WritableCollection,
): RowMatch[] | undefined {
  const hasFixedKeys = 'pairs' in newValue && newValue.hasFixedKeys
  const [oldRows, newRows] = [listRows(oldValue), listRows(newValue)]
  const [oldValues, newValues, nameSet] = [new Map(oldRows), new Map(newRows), new Set(names)]
  const inheritedRows = oldRows.filter(([name]) => !nameSet.has(name))
  if (nameSet.size < names.length || newValues.size < newRows.length) return undefined
  if (inheritedRows.length > 0 && !nameSet.has(MERGE_KEY)) return undefined
  if (!hasFixedKeys && names.some((name) => name !== MERGE_KEY && !oldValues.has(name))) return undefined

  const keepsMergeKey = inheritedRows.every(([name]) => newValues.has(name))
  // Inherited rows are parsed after all others, so any other order requires them to be written out.
  const canInherit =
    keepsMergeKey && (hasFixedKeys || isDeepStrictEqual(newRows.slice(-inheritedRows.length), inheritedRows))
  const matches = newRows
    .filter(([name, value]) => nameSet.has(name) || !canInherit || !isInherited(inheritedRows, [name, value]))
    .map((row) => ({ row, oldName: nameSet.has(row[0]) ? row[0] : undefined }))

  // A new name is a rename of a removed row that has the same value or, failing that, the same index.
  const removedRows = new Set(oldRows.filter(([name]) => nameSet.has(name) && !newValues.has(name)))
  const renameTests = [
    (oldRow: Row, row: Row) => row[1] !== undefined && isDeepStrictEqual(oldRow[1], row[1]),
    (oldRow: Row, row: Row) => oldRows.indexOf(oldRow) === newRows.indexOf(row),
  ]
  for (const isRename of renameTests)
    for (const match of matches.filter(({ oldName }) => oldName === undefined)) {
      const oldRow = removedRows.values().find((candidate) => isRename(candidate, match.row))
      if (oldRow && removedRows.delete(oldRow)) match.oldName = oldRow[0]
    }

  const result: RowMatch[] = [...matches]
  for (const [index, oldName] of names.entries())
    if (oldName === MERGE_KEY ? keepsMergeKey : !oldValues.has(oldName) && !newValues.has(oldName))
      result.splice(index, 0, { oldName, row: undefined })
  const getFileIndex = ({ oldName }: RowMatch): number =>
    oldName === undefined ? names.length : names.indexOf(oldName)
  return hasFixedKeys ? result.toSorted((a, b) => getFileIndex(a) - getFileIndex(b)) : result
}

const isInherited = (inheritedRows: readonly Row[], row: Row): boolean =>
  inheritedRows.some((inheritedRow) => isDeepStrictEqual(inheritedRow, row))
