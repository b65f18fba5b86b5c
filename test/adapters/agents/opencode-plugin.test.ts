// Tests the connector, and the plugin file that it writes, without starting opencode.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import * as fc from 'fast-check'
import { dropCompactedMessages, listContextIds } from '../../../src/adapters/opencode/history.ts'
import { unquoteRunArgument } from '../../../src/adapters/opencode/hook-adapter.ts'
import { connectOpencode, getPluginFile } from '../../support/agents/opencode.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { createFixture, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

const connectedFixture = createFixture()
connectOpencode(connectedFixture)
const PLUGIN_TEXT = readUtf8File(getPluginFile(connectedFixture))

/** Loads the plugin with `settings`, and with a client that has an empty history and records each toast. */
async function loadPlugin(settings = {}, fixture = createFixture()) {
  const text = PLUGIN_TEXT.replace(/(?<=const STENO_SETTINGS = ).*(?=;)/, (json) =>
    JSON.stringify({ ...JSON.parse(json), home: fixture.home, ...settings }),
  )
  const file = writeFixtureFile(join(fixture.base, 'plugin.mjs'), text)
  const { default: createHooks } = await import(pathToFileURL(file).href)
  const toasts: string[] = []
  const client = {
    session: { get: async () => ({ data: {} }), messages: async () => ({ data: [] }) },
    tui: { showToast: async ({ body }) => toasts.push(body.message) },
  }
  const host = { client, directory: fixture.project, worktree: fixture.project }
  const hooks = await createHooks(host)
  /** Returns the texts that the model gets. */
  async function sendPrompt(prompt: string) {
    const parts = [{ id: 'prt_1', type: 'text', text: prompt, ignored: false }]
    await hooks['chat.message']({ sessionID: 'ses_1' }, { message: { id: 'msg_1' }, parts })
    return parts.filter(({ ignored }) => !ignored).map((part) => part.text)
  }
  return { hooks, toasts, sendPrompt, loadAgain: () => createHooks(host) }
}

const createCli = (source: string) => ({
  cliCommand: [process.execPath, writeFixtureFile(join(createFixture().base, 'cli.cjs'), source)],
})
for (const [name, settings, cause] of [
  ['has no Node', { cliCommand: [join(connectedFixture.base, 'node'), 'cli.cjs'] }, /ENOENT/],
  ['was removed', { cliCommand: [process.execPath, join(connectedFixture.base, 'cli.cjs')] }, /Cannot find module/],
  ['crashes', createCli('throw new RangeError("out of range")'), /RangeError: out of range/],
  ['prints text', createCli('console.log("hello")'), /JSON/],
  ['prints other JSON', createCli('console.log("null")'), /null/],
  ['hangs', { ...createCli('setInterval(() => {}, 1000)'), timeoutMs: 100 }, /ETIMEDOUT/],
] as const)
  test(`if the CLI ${name}, the prompt and a tool call go on, and the user is told`, async () => {
    const { hooks, toasts, sendPrompt } = await loadPlugin(settings)
    const prompt = `#专注 ${'长'.repeat(100_000)}`
    assert.deepEqual(await sendPrompt(prompt), [prompt])
    assert.match(toasts[0], /消息已按原样发送/)
    assert.match(toasts[0], cause)
    await hooks['tool.execute.before']({ tool: 'bash', sessionID: 'ses_1', callID: '1' }, { args: { command: 'ls' } })
    assert.match(toasts[1], /消息已按原样发送.*(?:was not checked|未经规则检查)/s)
  })

test('a second copy of the plugin registers no hook', async () => {
  assert.deepEqual(await (await loadPlugin()).loadAgain(), {})
})

test("a rule file in opencode's `instructions` is not injected", async () => {
  const fixture = createFixture()
  fixture.runCli(['rule', 'add', 'Name the columns', '--paths', '**/*.sql'])
  const { hooks } = await loadPlugin({}, fixture)
  const writeFile = (sessionID: string) =>
    hooks['tool.execute.before']({ tool: 'write', sessionID, callID: '1' }, { args: { filePath: 'a.sql' } })
  await assert.rejects(writeFile('ses_1'), /Name the columns/)
  await hooks.config({ instructions: ['.*/**/rules/*.md'] })
  await writeFile('ses_2')
})

test('the calls of one step get a scoped rule once, and none of them may write', async () => {
  const fixture = createFixture()
  fixture.runCli(['rule', 'add', 'Name the columns', '--paths', '**/*.sql'])
  const { hooks } = await loadPlugin({}, fixture)
  await hooks['experimental.chat.messages.transform']({}, { messages: [{ info: { sessionID: 'ses_1' }, parts: [] }] })
  async function callTool(tool: string, callID: string) {
    const [input, result] = [{ tool, sessionID: 'ses_1', callID }, { output: 'Text' }]
    await hooks['tool.execute.before'](input, { args: { filePath: 'a.sql' } })
    await hooks['tool.execute.after'](input, result)
    return result.output
  }
  assert.match(await callTool('read', '1'), /^Text\n\n.*Name the columns/s)
  assert.equal(await callTool('read', '2'), 'Text')
  await assert.rejects(callTool('edit', '3'), /Name the columns/)
})

test('a global rule file that opencode reads through a symlink is not injected', async (t) => {
  const fixture = createFixture()
  fixture.runCli(['rule', 'add', 'Answer briefly', '--global'])
  t.mock.property(process, 'env', { HOME: fixture.base })
  const { sendPrompt } = await loadPlugin({}, fixture)
  assert.match((await sendPrompt('Hello')).join(), /Answer briefly/)
  mkdirSync(join(fixture.base, '.config/opencode'), { recursive: true })
  symlinkSync(join(fixture.home, 'AGENTS.md'), join(fixture.base, '.config/opencode/AGENTS.md'))
  assert.deepEqual(await sendPrompt('Hello'), ['Hello'])
})

test('the messages that a compaction keeps stay visible, unless they failed or were cleared', () => {
  const createContext = (id: string) => ({ metadata: { stenoContextIds: [id] } })
  const messages: any[] = [
    { info: { id: '1', role: 'user' }, parts: [createContext('summarized')] },
    { info: { id: '2', role: 'user', summary: {} }, parts: [createContext('kept')] },
    {
      info: { id: '3', role: 'assistant' },
      parts: [{ state: { ...createContext('cleared'), time: { compacted: 1 } } }],
    },
    { info: { id: '4', role: 'user' }, parts: [{ type: 'compaction', tail_start_id: '2' }] },
    { info: { id: '5', role: 'assistant', parentID: '4', summary: true, finish: 'stop' }, parts: [] },
    { info: { id: '6', role: 'assistant', error: { name: 'APIError' } }, parts: [{ state: createContext('failed') }] },
    { info: { id: '7', role: 'user' }, parts: [{ type: 'compaction' }] },
    { info: { id: '8', role: 'assistant', parentID: '7', summary: true }, parts: [] },
  ]
  assert.deepEqual(listContextIds(dropCompactedMessages(messages)), ['kept'])
})

test("unquoting reverses opencode's quoting of the first argument", async () => {
  const word = fc.string({ unit: fc.constantFrom('a', '#', '"', '\\', ' ', '\n', '文', '$&') })
  const suffix = fc.constantFrom('', ' now', ' "two words"', '\npiped "input"')
  await fc.assert(
    fc.property(word, word, suffix, (start, end, rest) => {
      const argument = `${start} ${end}`
      // Before more text, a final backslash is indistinguishable from the escape of a quote.
      fc.pre(rest === '' || !argument.endsWith('\\'))
      assert.equal(unquoteRunArgument(`"${argument.replaceAll('"', '\\"')}"${rest}`), argument + rest)
    }),
    getPropertyTestOptions(1000),
  )
  for (const text of ['#teach "free monads"', '"word" #focus', '"a"b "c d"'])
    assert.equal(unquoteRunArgument(text), text)
})

test('connect is idempotent and updates an outdated plugin, and disconnect removes it', () => {
  const fixture = createFixture()
  const file = writeFixtureFile(getPluginFile(fixture), `${PLUGIN_TEXT}// An earlier release\n`)
  assert.match(fixture.runCli(['connect']).stdout, /opencode: the connection is outdated/)
  assert.match(fixture.runCli(['connect', 'opencode']).stdout, /Changed .*dsh-steno\.js/)
  assert.match(fixture.runCli(['connect', 'opencode']).stdout, /No file needed a change/)
  fixture.runCli(['disconnect', 'opencode'])
  assert.equal(existsSync(file), false)
})

test('a file that Steno did not write is neither replaced nor deleted', () => {
  const fixture = createFixture()
  const file = writeFixtureFile(getPluginFile(fixture), 'export default async () => ({})\n')
  const { status, stderr } = fixture.runCli(['connect', 'opencode'])
  assert.notEqual(status, 0)
  assert.match(stderr, /Steno did not write/)
  fixture.runCli(['disconnect', 'opencode'])
  assert.equal(readUtf8File(file), 'export default async () => ({})\n')
})

for (const [variable, path] of [
  ['OPENCODE_CONFIG_DIR', 'plugins/dsh-steno.js'],
  ['XDG_CONFIG_HOME', 'opencode/plugins/dsh-steno.js'],
])
  test(`connect follows ${variable}`, () => {
    const { base, runCli } = createFixture()
    runCli(['connect', 'opencode'], { env: { [variable]: join(base, 'custom') } })
    assert.ok(existsSync(join(base, 'custom', path)))
  })
