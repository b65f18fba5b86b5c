import type { ImportNote } from '../../formats/external/reader.ts'

/** The notes that share a message code. */
export interface ImportNoteGroup {
  count: number
  first: ImportNote[]
}

/** Groups `notes` by message code, largest group first. Each group keeps its first `sampleSize` notes. */
export function groupNotesByCause(notes: readonly ImportNote[], sampleSize: number): ImportNoteGroup[] {
  return [...Map.groupBy(notes, ({ reason }) => reason.code).values()]
    .map((group) => ({ count: group.length, first: group.slice(0, sampleSize) }))
    .toSorted((a, b) => b.count - a.count)
}
