import type { AgentReport, ConnectionResult } from '../../operations/agents/connect.ts'
import { type MessageText, pickKeys } from './mapping.ts'

export interface AgentJson {
  id: string
  title: string
  found: boolean
  state: 'connected' | 'disconnected' | 'outdated' | 'awaiting-approval' | 'disabled' | 'unknown'
  notes: MessageText[]
}

export const toAgentJson = (report: AgentReport): AgentJson => ({
  ...pickKeys(report, 'id', 'title'),
  found: report.isInstalled,
  ...pickKeys(report, 'state', 'notes'),
})

export interface ConnectionJson extends AgentJson {
  files: { file: string; action: 'created' | 'changed' | 'deleted' }[]
}

export const toConnectionJson = (result: ConnectionResult): ConnectionJson => ({
  ...toAgentJson(result),
  files: result.files.map((outcome) => pickKeys(outcome, 'file', 'action')),
})
