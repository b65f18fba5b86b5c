import type { ImportNote } from '../../formats/external/reader.ts'
import type { ListedCommand } from '../../operations/import/commands.ts'
import type { DiscoveredSource } from '../../operations/import/discover.ts'
import type { ImportResult } from '../../operations/import/plan.ts'
import { type MessageText, pickKeys } from './mapping.ts'

export interface ImportNoteJson {
  kind: 'renamed' | 'changed' | 'skipped'
  file: string
  line: number | undefined
  name: string
  why: MessageText
}

export const toImportNoteJson = (note: ImportNote): ImportNoteJson => ({
  ...pickKeys(note, 'kind', 'file', 'line', 'name'),
  why: note.reason,
})

interface ImportedCommandJson {
  file: string
  line: number | undefined
  name: string
  command: string
  isFile: true | undefined
}

const toImportedCommandJson = (command: ListedCommand): ImportedCommandJson =>
  pickKeys(command, 'file', 'line', 'name', 'command', 'isFile')

export interface DiscoveredSourceJson {
  id: string
  tool: string
  path: string
  snippets: number
  terms: number
  commands: ImportedCommandJson[]
  commandsVersion: string
}

export const toDiscoveredSourceJson = (source: DiscoveredSource): DiscoveredSourceJson => ({
  ...pickKeys(source, 'id', 'tool', 'path', 'snippets', 'terms'),
  commands: source.commands.map(toImportedCommandJson),
  commandsVersion: source.commandsVersion,
})

export interface ImportJson {
  dryRun: boolean
  files: { file: string; kind: 'snippet' | 'term'; added: number; updated: number }[]
  known: number
  kept: number
  report: ImportNoteJson[]
  notes: MessageText[]
  commands: ImportedCommandJson[]
  commandsAllowed: boolean
}

export const toImportJson = (result: ImportResult): ImportJson => ({
  dryRun: result.dryRun,
  files: result.files.map((file) => pickKeys(file, 'file', 'kind', 'added', 'updated')),
  ...pickKeys(result, 'known', 'kept'),
  report: result.report.map(toImportNoteJson),
  notes: result.notes,
  commands: result.commands.map(toImportedCommandJson),
  commandsAllowed: result.commandsAllowed,
})
