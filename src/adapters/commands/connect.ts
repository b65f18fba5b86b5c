import { toSingleLine } from '../../core/text.ts'
import { createMessage, type Language, type LocalizedMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import {
  type AgentReport,
  connectAgent,
  type ConnectionResult,
  disconnectAgent,
  listAgents,
} from '../../operations/agents/connect.ts'
import { toAgentJson, toConnectionJson } from '../json/agents.ts'
import { type CommandLineInvocation, type CommandOutput, type CommandTable, createCommandRunner } from './command.ts'

const STATE_CODES = {
  connected: 'connect.state-connected',
  disconnected: 'connect.state-disconnected',
  outdated: 'connect.state-outdated',
  'awaiting-approval': 'connect.state-awaiting-approval',
  disabled: 'connect.state-disabled',
  unknown: 'connect.state-unknown',
} as const

const ACTION_CODES = { created: 'connect.created', changed: 'connect.changed', deleted: 'connect.deleted' } as const

const describeState = ({ id, title, state }: AgentReport): LocalizedMessage =>
  createMessage(STATE_CODES[state], { id, title })

const describeFiles = ({ files }: ConnectionResult): LocalizedMessage[] =>
  files.length > 0
    ? files.map(({ file, action }) => createMessage(ACTION_CODES[action], { file }))
    : [createMessage('connect.unchanged')]

function formatAgentList(reports: AgentReport[], language: Language): CommandOutput {
  const lines = reports.flatMap((report) =>
    report.isInstalled || report.state !== 'disconnected'
      ? [describeState(report), ...report.notes.map((note) => `  ${toSingleLine(renderMessage(note, language))}`)]
      : createMessage('connect.not-found', { title: report.title }),
  )
  return { lines, value: reports.map(toAgentJson) }
}

function formatConnectResult(result: ConnectionResult): CommandOutput {
  const { title, isInstalled, notes } = result
  return {
    lines: [...describeFiles(result), describeState(result), ...notes],
    notices: isInstalled ? [] : [createMessage('connect.install-agent', { title })],
    value: toConnectionJson(result),
  }
}

function formatDisconnectResult(result: ConnectionResult): CommandOutput {
  const { title, state, notes } = result
  const stateLine = state === 'disconnected' ? createMessage('connect.disconnected', { title }) : describeState(result)
  return { lines: [...describeFiles(result), stateLine, ...notes], value: toConnectionJson(result) }
}

const buildAgentInput = ({ positionals }: CommandLineInvocation): object => ({ agent: positionals.join(' ') })
const runList = createCommandRunner(listAgents, () => ({}), formatAgentList)
const runConnect = createCommandRunner(connectAgent, buildAgentInput, formatConnectResult)

export const CONNECT_COMMANDS: CommandTable = {
  connect: {
    positionals: ['[agent…]'],
    summary: createMessage('connect.help'),
    options: {},
    diagnosticsMode: 'notices',
    run: (workspace, invocation) => (invocation.positionals.length > 0 ? runConnect : runList)(workspace, invocation),
  },
  disconnect: {
    positionals: ['<agent…>'],
    summary: createMessage('connect.help-disconnect'),
    options: {},
    diagnosticsMode: 'notices',
    run: createCommandRunner(disconnectAgent, buildAgentInput, formatDisconnectResult),
  },
}
