// Installs the pinned agents, and defines how the shared scenarios drive one.
import { readFileSync } from 'node:fs'
import { dirname, delimiter, join } from 'node:path'
import { type Fixture, REPOSITORY_ROOT } from '../fixture.ts'
import { runNpm, runOncePerInput } from '../host.ts'
import type { MockModel, ScriptedReply } from '../model.ts'

const AGENTS_DIRECTORY = join(REPOSITORY_ROOT, 'test', 'agents')
export const AGENT_PACKAGES_DIRECTORY = join(AGENTS_DIRECTORY, 'node_modules')

export function installAgents() {
  runOncePerInput(
    join(AGENT_PACKAGES_DIRECTORY, '.installed'),
    readFileSync(join(AGENTS_DIRECTORY, 'package-lock.json')),
    () => runNpm(['ci', '--ignore-scripts', '--loglevel=error'], AGENTS_DIRECTORY),
  )
}

/**
 * Returns the environment that every agent gets. A driver adds its dummy key, model URL and telemetry switches. It has
 * no `DSH_HOME`, so the hooks must use the home that they were connected with.
 */
export function createAgentEnvironment({ base }: Fixture) {
  return { PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter), HOME: base }
}

export interface AgentConversation {
  /** Sends `prompt`, waits for the end of the turn, and returns what Steno showed to the user during it. */
  send(prompt: string): Promise<string>
  compact(): Promise<void>
}

/** A real agent that `dsh-steno connect` has connected, in the project of one fixture. */
export interface AgentDriver {
  startConversation(): Promise<AgentConversation>
  createShellCall(command: string): ScriptedReply
  /** `path` is absolute, and does not exist. */
  createWriteCall(path: string, text: string): ScriptedReply
  /** Starts a subagent. The turn does not end before the subagent has called the model. */
  createSubagentCalls(prompt: string): ScriptedReply[]
  close(): Promise<void>
}

export type StartAgent = (fixture: Fixture, model: MockModel) => Promise<AgentDriver>
