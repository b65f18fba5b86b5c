import z from '@deepseek-ai/schemastery'
import { type MessageCode, type LocalizedMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import { readJsonFile } from '../fs/json.ts'
import { applyDelta, DELTA_SCHEMA, type Delta } from './delta.ts'

const FILE_ROLES = ['library', 'glossary', 'rules', 'scoped-rule', 'settings', 'lock'] as const
export type FileRole = (typeof FILE_ROLES)[number]

/** The change to one file, with the delta that restores its previous text. */
export interface FileChange {
  /** The real path. */
  file: string
  kind: FileRole
  /** `before` and `after` are hashes of the text. The hash of a missing file is `''`. */
  before: string
  after: string
  delta: Delta
  /** The outermost directory that the write created for `file`, if any. An undo removes it if it is empty. */
  madeFolder?: string | undefined
}

export interface HistoryRecord {
  /** The identifier that the user sees. It is unique and never changes. */
  number: number
  /** A sequence number that orders the records by when they were last applied, undone or redone. */
  step: number
  summary: LocalizedMessage
  /** The working directory of the request. */
  cwd?: string | undefined
  /** When the change was first applied, in Unix milliseconds. Older records omit it. */
  time?: number | undefined
  undone: boolean
  /** The latest write. In an undone record that is the undo, so a redo also reverts `changes`. */
  changes: FileChange[]
}

const REQUIRED_STRING = z.string().required()
export const FILE_CHANGE_FIELDS = {
  file: REQUIRED_STRING,
  before: REQUIRED_STRING,
  after: REQUIRED_STRING,
  madeFolder: z.string(),
}
const RECORD_SCHEMA = z.object({
  version: z.const(2).required(),
  number: z.natural().required(),
  step: z.natural().required(),
  summary: z.object({ code: z.any<MessageCode>().required(), params: z.dict(z.any()) }).required(),
  cwd: z.string(),
  time: z.natural(),
  undone: z.boolean().default(false),
  changes: z.array(z.object({ ...FILE_CHANGE_FIELDS, kind: z.union(FILE_ROLES).required(), delta: DELTA_SCHEMA })),
})

export function readHistoryRecord(path: string): HistoryRecord | undefined {
  return readJsonFile(path, (value): HistoryRecord => {
    const record = RECORD_SCHEMA(value)
    // Throws a `TypeError` if a parameter is missing, which makes the record invalid.
    renderMessage(record.summary, 'en')
    return record
  })
}

export function serializeHistoryRecord(record: HistoryRecord): string {
  return JSON.stringify({ version: 2, ...record })
}

/** Returns the text before a change, given the text `after` it, or `undefined` if the file did not exist. */
export function restoreTextBefore({ before, delta }: FileChange, after = ''): string | undefined {
  return before === '' ? undefined : applyDelta(after, delta)
}
