import assert from 'node:assert/strict'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { startCodexServer } from '../../support/agents/codex.ts'
import { getAllText } from '../../support/agents/scenarios.ts'
import { CLI_PATH, createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { startMockModel } from '../../support/model.ts'

const USER_GROUP = { hooks: [{ type: 'command', command: 'true' }] }

function createCodexFixture() {
  const fixture = createFixture()
  fixture.writePersonalFile('mine.yaml', createLibraryYaml({ brief: 'Be brief.' }))
  const hooksFile = join(fixture.base, '.codex', 'hooks.json')
  return {
    ...fixture,
    hooksFile,
    configFile: join(fixture.base, '.codex', 'config.toml'),
    editHooks: (edit: (text: string) => string) => writeFixtureFile(hooksFile, edit(readUtf8File(hooksFile))),
    /** Returns the lines of Codex in the list of agents. */
    getStatus: (env = {}) => /^Codex.*(?:\n .*)*/m.exec(fixture.runCli(['connect'], { env }).stdout)![0],
  }
}

async function startServer(t, fixture, environment = {}) {
  const model = await startMockModel()
  const server = await startCodexServer(fixture, model, environment)
  t.after(() => server.close().finally(model.close))
  async function sendTag() {
    const notices = await (await server.startConversation()).send('#brief please')
    assert.ok(getAllText(model.last).includes('#brief please'))
    return { notices, isExpanded: getAllText(model.last).includes('Be brief.') }
  }
  return { ...server, sendTag }
}

test('the status agrees with what Codex runs', async (t) => {
  const fixture = createCodexFixture()
  writeFixtureFile(fixture.hooksFile, JSON.stringify({ hooks: { UserPromptSubmit: [USER_GROUP] } }))
  assert.match(fixture.runCli(['connect', 'codex']).stdout, /waiting for your approval.*\n.*\/hooks/)
  assert.equal(existsSync(fixture.configFile), false)
  const server = await startServer(t, fixture)
  async function assertStatus(expectedStatus: RegExp, isExpanded: boolean) {
    assert.match(fixture.getStatus(), expectedStatus)
    assert.deepEqual(await server.sendTag(), { notices: '', isExpanded })
  }
  await assertStatus(/approval.*\n.*UserPromptSubmit, PreToolUse, PostCompact, SessionStart/, false)
  await server.trustHooks()
  await assertStatus(/^Codex: connected\.$/, true)

  const key = `${fixture.hooksFile}:user_prompt_submit:1:0`
  await server.writeConfig('hooks.state', { [key]: { trusted_hash: 'sha256:earlier' } })
  await assertStatus(/approval.*\n.*: UserPromptSubmit\./, false)
  await server.trustHooks()
  await server.writeConfig('hooks.state', { [key]: { enabled: false } })
  await assertStatus(/disabled: UserPromptSubmit\./, false)
  await server.writeConfig('hooks.state', { [key]: { enabled: true } })
  await server.writeConfig('features.codex_hooks', false)
  await assertStatus(/Remove "codex_hooks = false"/, false)
  await server.writeConfig('features.hooks', true)
  await assertStatus(/^Codex: connected\.$/, true)
  await server.writeConfig('features.hooks', false)
  await assertStatus(/Remove "hooks = false"/, false)
})

test('a CODEX_HOME that is a symlink is connected', async (t) => {
  const fixture = createCodexFixture()
  const env = { CODEX_HOME: join(fixture.base, 'link') }
  mkdirSync(join(fixture.base, '配置 dir'))
  symlinkSync('配置 dir', env.CODEX_HOME)
  fixture.runCli(['connect', 'codex'], { env })
  const server = await startServer(t, fixture, env)
  await server.trustHooks()
  assert.equal(fixture.getStatus(env), 'Codex: connected.')
  assert.equal((await server.sendTag()).isExpanded, true)
  assert.equal(existsSync(fixture.hooksFile), false)
})

test('if the CLI has moved, the prompt goes, the user is told, and connect repairs the hooks', async (t) => {
  const fixture = createCodexFixture()
  fixture.runCli(['connect', 'codex'])
  const connectedText = readUtf8File(fixture.hooksFile)
  fixture.editHooks((text) => text.replaceAll(CLI_PATH, join(fixture.base, 'cli.cjs')))
  const server = await startServer(t, fixture)
  await server.trustHooks()
  const { notices, isExpanded } = await server.sendTag()
  assert.equal(isExpanded, false)
  assert.match(notices, /^Steno did not run\..*dsh-steno connect codex.*未能运行/)
  assert.match(fixture.getStatus(), /outdated/)
  fixture.runCli(['connect', 'codex'])
  assert.equal(readUtf8File(fixture.hooksFile), connectedText)
})

for (const [name, edit, expectedNote] of [
  ['a BOM', (text) => `\ufeff${text}`, /not strict JSON/],
  ['a comment', (text) => `// Mine\n${text}`, /not strict JSON/],
  ['an unknown key', (text) => text.replace('{', '{"version": 1,'), /top-level key "version"/],
] as const)
  test(`the status says that Codex ignores a hooks.json with ${name}`, async (t) => {
    const fixture = createCodexFixture()
    fixture.runCli(['connect', 'codex'])
    fixture.editHooks(edit)
    assert.match(fixture.getStatus(), expectedNote)
    assert.deepEqual(await (await startServer(t, fixture)).listHooks(), [])
  })

test("connect is idempotent, and disconnect restores the user's bytes", () => {
  const fixture = createCodexFixture()
  const source = `{\r\n\t"description": "我的",\r\n\t"hooks": {"PreToolUse": [${JSON.stringify(USER_GROUP)}]}\r\n}`
  writeFixtureFile(fixture.hooksFile, source)
  assert.match(fixture.runCli(['connect', 'codex']).stdout, /^Changed .*hooks\.json/)
  assert.match(fixture.runCli(['connect', 'codex']).stdout, /^No file needed a change/)
  assert.doesNotMatch(fixture.runCli(['disconnect', 'codex']).stdout, /trust/)
  assert.equal(readUtf8File(fixture.hooksFile), source)
})

test("disconnect says that a later hook of the user's needs trust again", () => {
  const fixture = createCodexFixture()
  fixture.runCli(['connect', 'codex'])
  fixture.editHooks((text) => {
    const root = JSON.parse(text)
    root.hooks.PreToolUse.push(USER_GROUP)
    return JSON.stringify(root)
  })
  assert.match(fixture.runCli(['disconnect', 'codex']).stdout, /trust the later hooks again/)
  assert.deepEqual(JSON.parse(readUtf8File(fixture.hooksFile)), { hooks: { PreToolUse: [USER_GROUP] } })
})
