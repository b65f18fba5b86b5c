// Drives the real Codex through its app server, which is also the backend of its terminal UI.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { type Fixture, writeFixtureFile } from '../fixture.ts'
import type { MockModel } from '../model.ts'
import { AGENT_PACKAGES_DIRECTORY, type AgentDriver, createAgentEnvironment, installAgents } from './driver.ts'

const createConfig = (model: MockModel) => `model_provider = "loopback"
sandbox_mode = "danger-full-access"
approval_policy = "never"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"

[features]
api_key_model_discovery = false
apps = false
daemon_auto_start = false
daemon_updates = false
plugins = false
remote_plugin = false
shell_snapshot = false
statsig_gates = false

[model_providers.loopback]
name = "loopback"
base_url = "${model.url}/v1"
env_key = "DUMMY_API_KEY"
`

/** Starts Codex with the `hooks.json` that the fixture has. No hook is trusted. */
export async function startCodexServer(fixture: Fixture, model: MockModel, environment: { CODEX_HOME?: string } = {}) {
  installAgents()
  writeFixtureFile(join(environment.CODEX_HOME ?? join(fixture.base, '.codex'), 'config.toml'), createConfig(model))
  const [executable] = globSync('@openai/codex-*/vendor/*/bin/codex', { cwd: AGENT_PACKAGES_DIRECTORY })
  const child = spawn(join(AGENT_PACKAGES_DIRECTORY, executable), ['app-server'], {
    cwd: fixture.project,
    env: { ...createAgentEnvironment(fixture), ...environment, DUMMY_API_KEY: 'dummy' },
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const exitController = new AbortController()
  const { signal } = exitController
  child.on('exit', (code) => exitController.abort(new Error(`Codex exited with code ${code}.`)))

  const messages = new EventEmitter()
  let notifications: string[] = []
  createInterface(child.stdout).on('line', (line) => {
    const { id, method, params, ...response } = JSON.parse(line)
    if (!method) messages.emit(`response ${id}`, response)
    else if (method === 'turn/completed') messages.emit(`turn ${params.threadId}`, params.turn)
    else if (method === 'warning') notifications.push(params.message)
    else if (method === 'hook/completed')
      for (const { kind, text } of params.run.entries) if (kind !== 'context') notifications.push(text)
  })

  let requestCount = 0
  async function sendRequest(method: string, params: unknown) {
    const id = ++requestCount
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`)
    const [{ result, error }] = await once(messages, `response ${id}`, { signal })
    assert.ifError(error)
    return result
  }

  async function runTurn(method: string, threadId: string, params = {}) {
    notifications = []
    const [[turn]] = await Promise.all([
      once(messages, `turn ${threadId}`, { signal }),
      sendRequest(method, { threadId, ...params }),
    ])
    assert.ifError(turn.error)
    return notifications.join('\n')
  }

  const listHooks = async () => (await sendRequest('hooks/list', { cwds: [fixture.project] })).data[0].hooks
  const writeConfig = (keyPath: string, value: unknown) =>
    sendRequest('config/batchWrite', { edits: [{ keyPath, value, mergeStrategy: 'upsert' }], reloadUserConfig: true })

  await sendRequest('initialize', { clientInfo: { name: 'test', version: '1' } })
  return {
    listHooks,
    writeConfig,
    /** Makes the request that "Trust all" makes in the terminal UI. */
    async trustHooks() {
      const states = (await listHooks()).map(({ key, currentHash }) => [key, { trusted_hash: currentHash }])
      await writeConfig('hooks.state', Object.fromEntries(states))
    },
    async startConversation() {
      const threadId = (await sendRequest('thread/start', { cwd: fixture.project })).thread.id
      return {
        send: (text: string) => runTurn('turn/start', threadId, { input: [{ type: 'text', text }] }),
        async compact() {
          await runTurn('thread/compact/start', threadId)
        },
        async revertLastTurn() {
          const [turn] = (await sendRequest('thread/turns/list', { threadId })).data
          await sendRequest('thread/revert', { threadId, beforeTurnId: turn.id })
        },
      }
    },
    async close() {
      if (child.kill()) await once(child, 'exit')
    },
  }
}

/** Codex's default model calls its tools from a program. */
export const createProgramCall = (...calls: [tool: string, input: unknown][]) => ({
  tool: 'exec',
  args: calls.map(([tool, input]) => `text(await tools.${tool}(${JSON.stringify(input)}).catch(String))`).join('\n'),
})

export const createPatch = (path: string, text: string) =>
  `*** Begin Patch\n*** Add File: ${path}\n${text.replace(/\n$/, '').replaceAll(/^/gm, '+')}\n*** End Patch`

export async function startCodex(fixture: Fixture, model: MockModel) {
  const { status, stderr } = fixture.runCli(['connect', 'codex'])
  assert.equal(status, 0, stderr)
  const server = await startCodexServer(fixture, model)
  await server.trustHooks()
  return {
    ...server,
    createShellCall: (command) => createProgramCall(['exec_command', { cmd: command, login: false }]),
    createWriteCall: (path, text) => createProgramCall(['apply_patch', createPatch(path, text)]),
    createSubagentCalls: (message) => [
      { tool: 'collaboration.spawn_agent', args: { task_name: 'task', message, fork_turns: 'none' } },
      { tool: 'collaboration.wait_agent' },
    ],
  } satisfies AgentDriver
}
