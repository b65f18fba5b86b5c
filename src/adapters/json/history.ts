import type { ListedChange } from '../../operations/history/undo.ts'
import { type MessageText, pickKeys } from './mapping.ts'

interface ChangeJson {
  number: number
  summary: MessageText
  files: string[]
  time: string | null
  undone: boolean
}

const toChangeJson = (change: ListedChange): ChangeJson =>
  pickKeys(change, 'number', 'summary', 'files', 'time', 'undone')

export interface ChangeListJson {
  changes: ChangeJson[]
}

export const toChangeListJson = (result: { changes: ListedChange[] }): ChangeListJson => ({
  changes: result.changes.map(toChangeJson),
})

export interface RevertJson extends ChangeJson {
  changed: true
}

export const toRevertJson = (change: ListedChange): RevertJson => ({ ...toChangeJson(change), changed: true })
