// Drives the real Claude Code through its stream-json protocol. One process serves one conversation.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Fixture } from '../fixture.ts'
import type { MockModel } from '../model.ts'
import { AGENT_PACKAGES_DIRECTORY, type AgentDriver, createAgentEnvironment, installAgents } from './driver.ts'

const EXECUTABLE = join(
  AGENT_PACKAGES_DIRECTORY,
  '@anthropic-ai',
  `claude-code-${process.platform}-${process.arch}`,
  'claude',
)
const ARGUMENTS = [
  ['--print', '--verbose'],
  ['--input-format', 'stream-json'],
  ['--output-format', 'stream-json'],
  ['--permission-prompt-tool', 'stdio'],
  ['--permission-mode', 'default'],
  ['--allowedTools', 'Bash,Read,Write'],
].flat()
const NO_MODS_POLICY = {
  pluginConfigs: { 'cc-plugin-sec-default@builtin': { options: { allowManagedModsOnly: true } } },
}

export const getPluginDirectory = ({ base }: Fixture) => join(base, '.claude', 'skills', 'dsh-steno')

function startConversation(fixture: Fixture, model: MockModel, args: string[]) {
  const child = spawn(EXECUTABLE, args, {
    cwd: fixture.project,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: {
      ...createAgentEnvironment(fixture),
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      CLAUDE_CODE_TMPDIR: fixture.base,
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_TELEMETRY: '1',
    },
  })
  const closed = once(child, 'close')
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const writeMessage = (message: unknown) => child.stdin.write(`${JSON.stringify(message)}\n`)

  /** Returns the notifications and approval reasons up to the end of the next turn. */
  async function waitForTurn(approval = 'deny') {
    const notifications: string[] = []
    for (;;) {
      const { done, value } = await lines.next()
      assert.ok(!done, 'Claude Code exited during a turn')
      const { type, subtype, text, content, request, request_id, is_error } = JSON.parse(value)
      if (type === 'result') {
        assert.ok(!is_error, value)
        return notifications.join('\n')
      }
      if (subtype === 'ui_log' || subtype === 'informational') notifications.push(text ?? content)
      if (type !== 'control_request') continue
      notifications.push(request.decision_reason)
      const response = { behavior: approval, message: 'The user declined.', updatedInput: request.input }
      writeMessage({ type: 'control_response', response: { subtype: 'success', request_id, response } })
    }
  }
  /** `approval` is the answer to each permission request of the turn. */
  function send(prompt: string, approval?: 'allow' | 'deny') {
    writeMessage({ type: 'user', message: { role: 'user', content: prompt } })
    return waitForTurn(approval)
  }
  return {
    send,
    waitForTurn,
    async compact() {
      await send('/compact')
    },
    async close() {
      child.kill()
      await closed
    },
  }
}

/** Connects Claude Code. Without `hasMod`, an organization's policy refuses the mod. */
export async function startClaudeCode(fixture: Fixture, model: MockModel, { hasMod = true } = {}) {
  installAgents()
  const { status, stderr } = fixture.runCli(['connect', 'claude-code'])
  assert.equal(status, 0, stderr)
  const args = hasMod ? ARGUMENTS : [...ARGUMENTS, '--managed-settings', JSON.stringify(NO_MODS_POLICY)]
  let conversation: ReturnType<typeof startConversation> | undefined
  return {
    async startConversation() {
      await conversation?.close()
      return (conversation = startConversation(fixture, model, args))
    },
    createShellCall: (command) => ({ tool: 'Bash', args: { command } }),
    createWriteCall: (path, content) => ({ tool: 'Write', args: { file_path: path, content } }),
    createSubagentCalls: (prompt) => [
      { tool: 'Agent', args: { description: 'Subtask', prompt, run_in_background: false } },
    ],
    close: async () => conversation?.close(),
  } satisfies AgentDriver
}

export type ClaudeCode = Awaited<ReturnType<typeof startClaudeCode>>
