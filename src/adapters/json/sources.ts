import type { ListedSource, listSources } from '../../operations/sources/list.ts'
import type { unuseSource, UseSourceResult } from '../../operations/sources/use.ts'
import { type ImportNoteJson, toImportNoteJson } from './import.ts'
import { type DiagnosticJson, toDiagnosticJson, type MessageText, type OperationResult, pickKeys } from './mapping.ts'
import { type ApprovalJson, toApprovalJson } from './trust.ts'

interface SourceJson {
  name: string
  source: string
  scope: 'personal' | 'project'
  commit: string | undefined
  isPack: boolean
  format: string
  state: 'ready' | 'untrusted' | 'not-fetched' | 'lock-conflict' | 'missing'
  snippets: number
  skills: number
  terms: number
  scopedRules: number
  problems: DiagnosticJson[]
}

const toSourceJson = (source: ListedSource): SourceJson => ({
  ...pickKeys(source, 'name', 'source', 'scope', 'commit', 'isPack', 'format', 'state', 'snippets', 'skills', 'terms'),
  scopedRules: source.scopedRules,
  problems: source.diagnostics.map(toDiagnosticJson),
})

export interface SourceListJson {
  used: (SourceJson & { hasPendingRules: boolean; pendingCommandCount: number })[]
  usable: {
    id: string
    tool: string
    path: string
    snippets: number
    skills: number
    terms: number
    scopedRules: number
    isProjects: boolean
  }[]
}

export const toSourceListJson = (result: OperationResult<typeof listSources>): SourceListJson => ({
  used: result.used.map((source) => ({
    ...toSourceJson(source),
    ...pickKeys(source, 'hasPendingRules', 'pendingCommandCount'),
  })),
  usable: result.usable.map((source) =>
    pickKeys(source, 'id', 'tool', 'path', 'snippets', 'skills', 'terms', 'scopedRules', 'isProjects'),
  ),
})

export interface AddedSourceJson {
  source: SourceJson
  file: string
  changed: boolean
  example: string | undefined
  report: ImportNoteJson[]
  commands: ApprovalJson[]
  commandsAllowed: boolean
  notes: MessageText[]
}

export const toAddedSourceJson = (result: UseSourceResult): AddedSourceJson => ({
  source: toSourceJson(result.source),
  ...pickKeys(result, 'file', 'changed', 'example'),
  report: result.report.map(toImportNoteJson),
  commands: result.commands.map(toApprovalJson),
  ...pickKeys(result, 'commandsAllowed', 'notes'),
})

export interface RemovedSourceJson {
  name: string
  file: string
  notes: MessageText[]
}

export const toRemovedSourceJson = (result: OperationResult<typeof unuseSource>): RemovedSourceJson =>
  pickKeys(result, 'name', 'file', 'notes')
