// Drives the real opencode through one `opencode serve`, because each start takes several seconds.
import assert from 'node:assert/strict'
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text as readText } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { createFixture, type Fixture, writeFixtureFile } from '../fixture.ts'
import type { MockModel } from '../model.ts'
import { AGENT_PACKAGES_DIRECTORY, type AgentDriver, createAgentEnvironment } from './driver.ts'

export const OPENCODE_PATH = join(
  AGENT_PACKAGES_DIRECTORY,
  `opencode-${process.platform}-${process.arch}`,
  'bin/opencode',
)

export const getPluginFile = ({ base }: Fixture) => join(base, '.config/opencode/plugins/dsh-steno.js')
const getConfigFile = ({ base }: Fixture) => join(base, 'opencode.json')

/** Returns an environment in which opencode downloads nothing. */
export function createOpencodeEnvironment(fixture: Fixture) {
  // opencode installs its plugin package into a config directory, unless the lock file lists it.
  const configDirectory = join(fixture.base, '.config/opencode')
  mkdirSync(join(configDirectory, 'node_modules'), { recursive: true })
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } }
  writeFixtureFile(join(configDirectory, 'package-lock.json'), JSON.stringify(lock))
  const features = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD', 'EXTERNAL_SKILLS', 'FFF']
  return {
    ...createAgentEnvironment(fixture),
    TMPDIR: fixture.base,
    npm_config_offline: 'true',
    OPENCODE_CONFIG: getConfigFile(fixture),
    OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: '1',
    ...Object.fromEntries(features.map((feature) => [`OPENCODE_DISABLE_${feature}`, '1'])),
  }
}

export function writeOpencodeConfig(fixture: Fixture, model: MockModel, extraConfig = {}) {
  const limit = { context: 1_000_000, output: 1000 }
  const provider = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: model.url, apiKey: 'dummy' },
    // opencode offers `apply_patch` instead of `write` and `edit` to a model with `gpt-` in its name.
    models: { scripted: { limit }, 'gpt-scripted': { limit } },
  }
  const config = {
    provider: { loopback: provider },
    enabled_providers: ['loopback'],
    model: 'loopback/scripted',
    share: 'disabled',
    snapshot: false,
    lsp: false,
    formatter: false,
    permission: 'allow',
    compaction: { tail_turns: 0 },
    ...extraConfig,
  }
  writeFixtureFile(getConfigFile(fixture), JSON.stringify(config))
}

export function connectOpencode(fixture: Fixture) {
  const { status, stderr } = fixture.runCli(['connect', 'opencode'])
  assert.equal(status, 0, stderr)
  assert.ok(existsSync(getPluginFile(fixture)))
}

/** Runs `opencode run` in the project of `fixture`. */
export async function runOpencode(fixture: Fixture, args: string[], input = '') {
  const env = createOpencodeEnvironment(fixture)
  const child = spawn(OPENCODE_PATH, ['run', ...args], { cwd: fixture.project, env, timeout: 120_000 })
  child.stdin.end(input)
  const [stdout, stderr, [status]] = await Promise.all([
    readText(child.stdout),
    readText(child.stderr),
    once(child, 'exit'),
  ])
  return { stdout, stderr, status }
}

let server: { fixture: Fixture; child: ChildProcess; url: Promise<string> } | undefined

async function readServerUrl(child: ChildProcess) {
  for await (const line of createInterface(child.stdout!)) {
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]
    if (url) return url
  }
  throw new Error('opencode serve exited before it printed its URL')
}

function startServer() {
  const fixture = createFixture()
  const child = spawn(OPENCODE_PATH, ['serve', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: fixture.base,
    env: createOpencodeEnvironment(fixture),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  process.prependListener('exit', () => child.kill('SIGKILL'))
  return { fixture, child, url: readServerUrl(child) }
}

export async function stopOpencodeServer() {
  if (server?.child.kill('SIGKILL')) await once(server.child, 'exit')
  server = undefined
}

/** The server reads its config file at the first request for a project, so fixtures must start one at a time. */
export async function startOpencode(fixture: Fixture, model: MockModel, extraConfig = {}) {
  server ??= startServer()
  connectOpencode(fixture)
  const plugin = [pathToFileURL(getPluginFile(fixture)).href]
  writeOpencodeConfig(server.fixture, model, { plugin, ...extraConfig })
  const url = await server.url
  const controller = new AbortController()

  async function sendRequest(path: string, body?: object) {
    const response = await fetch(`${url}${path}?directory=${encodeURIComponent(fixture.project)}`, {
      signal: controller.signal,
      ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    })
    if (!response.ok) assert.fail(`${path} returned ${response.status}: ${await response.text()}`)
    return response
  }
  const postJson = async (path: string, body = {}): Promise<any> => (await sendRequest(path, body)).json()

  const eventStream = (await sendRequest('/event')).body!.pipeThrough(new TextDecoderStream()).getReader()
  let bufferedEvents = ''
  /** Returns the toasts since the last call. A toast of its own marks the end of the events to read. */
  async function readToasts() {
    const marker = crypto.randomUUID()
    await postJson('/tui/show-toast', { message: marker, variant: 'info' })
    while (!bufferedEvents.includes(marker)) {
      const { done, value } = await eventStream.read()
      assert.ok(!done, 'The event stream ended')
      bufferedEvents += value
    }
    const lines = bufferedEvents.slice(0, bufferedEvents.indexOf(marker)).split('\n').slice(0, -1)
    bufferedEvents = ''
    return lines
      .filter((line) => line.startsWith('data: '))
      .map((line) => JSON.parse(line.slice('data: '.length)))
      .flatMap(({ type, properties }) => (type === 'tui.toast.show' ? properties.message : []))
      .join('\n')
  }

  function openConversation(id: string) {
    const post = (action: string, body?: object) => postJson(`/session/${id}/${action}`, body)
    return {
      post,
      async send(prompt: string, fields = {}) {
        await post('message', { parts: [{ type: 'text', text: prompt }], ...fields })
        return readToasts()
      },
      compact: () => post('summarize', { providerID: 'loopback', modelID: 'scripted' }),
    }
  }

  const driver = {
    startConversation: async () => openConversation((await postJson('/session', { title: 'Test' })).id),
    createShellCall: (command: string) => ({ tool: 'bash', args: { command } }),
    createWriteCall: (filePath: string, content: string) => ({ tool: 'write', args: { filePath, content } }),
    createSubagentCalls: (prompt: string) => [
      { tool: 'task', args: { description: 'Subtask', prompt, subagent_type: 'general' } },
    ],
    async close() {
      await postJson('/instance/dispose')
      controller.abort()
    },
  } satisfies AgentDriver
  return { ...driver, url, openConversation }
}
