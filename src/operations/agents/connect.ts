import z from '@deepseek-ai/schemastery'
import { findSimilarWords } from '../../core/typos.ts'
import { getErrorReason, StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import type {
  ConnectionStatus,
  Connector,
  ConnectorAccess,
  ConnectorContext,
  ConnectorPlan,
} from '../../store/agents/connector.ts'
import { isAgentInstalled } from '../../store/agents/installation.ts'
import type { FileEdit, FileOutcome } from '../../store/history/writer.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

export interface AgentReport {
  id: string
  title: string
  isInstalled: boolean
  /** `unknown` if a file of the agent is invalid or unreadable. Then `notes` has the error. */
  state: ConnectionStatus['state'] | 'unknown'
  notes: LocalizedMessage[]
}

export interface ConnectionResult extends AgentReport {
  files: FileOutcome[]
}

function loadConnectors({ host }: RequestContext): Promise<ConnectorAccess> {
  if (!host.loadConnectors) throw new StenoError('refused', createMessage('connect.needs-terminal'))
  return host.loadConnectors()
}

const normalizeAgentName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]|cli$/g, '')

/** Returns the connector whose id, title or program is `name`, ignoring case and separators. */
function findConnector(connectors: readonly Connector[], name: string): Connector {
  const normalizedName = normalizeAgentName(name)
  const connector = connectors.find(({ id, title, program }) =>
    [id, title, program].map(normalizeAgentName).includes(normalizedName),
  )
  if (connector) return connector
  const ids = connectors.map(({ id }) => id)
  const [similarId = ''] = findSimilarWords(normalizedName, ids)
  throw new StenoError('usage', createMessage('connect.unknown-agent', { name, similarId, ids }))
}

async function inspectAgent(connector: Connector, context: ConnectorContext): Promise<AgentReport> {
  const agent = { id: connector.id, title: connector.title, isInstalled: isAgentInstalled(connector, context) }
  try {
    return { ...agent, ...(await connector.getStatus(context)) }
  } catch (error) {
    return { ...agent, state: 'unknown', notes: [getErrorReason(error)] }
  }
}

/** Writes `plan` outside the history, since an agent's settings may contain API keys. `disconnect` is its undo. */
function applyPlan({ runtime }: Workspace, plan: ConnectorPlan): Promise<FileOutcome[]> {
  const edits = [...Map.groupBy(plan.edits, ({ file }) => file)].map(([file, fileEdits]): FileEdit => ({
    file,
    kind: 'settings',
    edit: (source) => fileEdits.reduce((text, edit) => edit.transform(text), source),
    isEmpty: (text) => /^\s*\{\s*\}\s*$/.test(text),
  }))
  return runtime.writer.applyUnrecordedEdits(edits)
}

function createConnectionOperation(
  method: 'planConnect' | 'planDisconnect',
): Operation<{ agent: string }, ConnectionResult> {
  return {
    input: z.object({ agent: z.string().required() }),
    async run(workspace, { agent }, requestContext) {
      const { connectors, context } = await loadConnectors(requestContext)
      const connector = findConnector(connectors, agent)
      // The plan may create the config directory.
      const isInstalled = isAgentInstalled(connector, context)
      const plan = await connector[method](context)
      const files = await applyPlan(workspace, plan)
      const report = await inspectAgent(connector, context)
      // Without a change, a note such as "restart the agent" does not apply.
      const planNotes = files.length > 0 ? plan.notes : []
      const notesByKey = new Map([...planNotes, ...report.notes].map((note) => [JSON.stringify(note), note]))
      return { ...report, isInstalled, files, notes: [...notesByKey.values()] }
    },
  }
}

export const connectAgent = createConnectionOperation('planConnect')
export const disconnectAgent = createConnectionOperation('planDisconnect')

export const listAgents: Operation<object, AgentReport[]> = {
  input: z.object({}),
  async run(_workspace, _input, requestContext) {
    const { connectors, context } = await loadConnectors(requestContext)
    return Promise.all(connectors.map((connector) => inspectAgent(connector, context)))
  },
}
