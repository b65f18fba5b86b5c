import assert from 'node:assert/strict'
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { runChatCommand } from '../../../src/adapters/commands/chat.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { StenoRuntime } from '../../../src/operations/runtime.ts'
import { createSampleConnectorHost } from '../../support/agents/connector.ts'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

function createAgentFixture() {
  const fixture = createFixture()
  const host = createSampleConnectorHost(fixture.base, { PATH: join(fixture.base, 'bin') })
  const configDirectory = join(fixture.base, '.sample')
  return {
    ...fixture,
    configDirectory,
    settingsFile: join(configDirectory, 'settings.json'),
    pluginFile: join(configDirectory, 'plugins/steno/index.js'),
    runCommand: (...argv: string[]) => runShellCommand(fixture, argv, host),
  }
}

test('connect reports each file and is idempotent, and disconnect removes what it created', async () => {
  const { runCommand, configDirectory, settingsFile, pluginFile } = createAgentFixture()
  const { result, diagnostics } = await runCommand('connect', 'sample')
  assert.equal(result, `Created ${pluginFile}\nCreated ${settingsFile}\nSample Code: connected.\nRestart it.`)
  assert.match(diagnostics.join(), /was not found on PATH/)
  assert.equal((await runCommand('connect', 'sample')).output, 'No file needed a change.\nSample Code: connected.')
  assert.equal(
    (await runCommand('disconnect', 'sample')).output,
    `Deleted ${pluginFile}\nDeleted ${settingsFile}\nSample Code: not connected.\nRestart it.`,
  )
  assert.match((await runCommand('disconnect', 'sample')).output, /^No file needed a change/)
  assert.equal(existsSync(configDirectory), false)
})

test('a symlinked settings file keeps its link, mode and bytes, and is not copied into the state', async () => {
  const { runCommand, base, home, configDirectory, settingsFile } = createAgentFixture()
  const [target, source] = [join(base, 'dotfiles/sample.json'), '{\r\n\t"apiKey": "dummy-credential"\r\n}']
  writeFixtureFile(target, source)
  chmodSync(target, 0o600)
  mkdirSync(configDirectory)
  symlinkSync(target, settingsFile)
  assert.ok((await runCommand('connect', 'sample')).result.includes(`Changed ${settingsFile}`))
  assert.equal(JSON.parse(readUtf8File(target)).plugins.steno, true)
  await runCommand('disconnect', 'sample')
  assert.equal(readUtf8File(target), source)
  assert.equal(statSync(target).mode & 0o777, 0o600)
  assert.ok(lstatSync(settingsFile).isSymbolicLink())
  assert.deepEqual(readdirSync(configDirectory), ['settings.json'])
  for (const entry of readdirSync(home, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) assert.doesNotMatch(readUtf8File(join(entry.parentPath, entry.name)), /dummy-credential/)
})

test("the user's empty settings file and directory survive disconnect", async () => {
  const { runCommand, configDirectory, settingsFile } = createAgentFixture()
  writeFixtureFile(settingsFile, '{}\n')
  mkdirSync(join(configDirectory, 'plugins'))
  await runCommand('connect', 'sample')
  await runCommand('disconnect', 'sample')
  assert.equal(readUtf8File(settingsFile), '{}\n')
  assert.deepEqual(readdirSync(join(configDirectory, 'plugins')), [])
})

test('an invalid settings file is reported with its line, and nothing is written', async () => {
  const { runCommand, configDirectory, settingsFile } = createAgentFixture()
  writeFixtureFile(settingsFile, '{\n"a": 1\n"b": 2\n}')
  const { exitCode, output } = await runCommand('connect', 'sample')
  assert.equal(exitCode, 1)
  assert.match(output, /settings.json:3: .*Put ","/)
  assert.deepEqual(readdirSync(configDirectory), ['settings.json'])
  assert.match(
    (await runCommand('connect')).output,
    /^Sample Code: its settings cannot be read.\n {2}.*settings.json:3: /,
  )
})

test('connect with no argument finds an agent on PATH', async () => {
  const { runCommand, base } = createAgentFixture()
  assert.equal((await runCommand('connect')).output, 'Sample Code: not found.')
  writeFixtureFile(join(base, 'bin/smp'), '')
  assert.equal((await runCommand('connect')).output, 'Sample Code: not connected. Run "dsh-steno connect sample".')
})

test('an agent is named by its id, title or program, in any case', async () => {
  const { runCommand } = createAgentFixture()
  for (const words of [['Sample', 'Code'], ['Sample Code'], ['sample-code'], ['SMP'], ['sample-cli'], ['ｓａｍｐｌｅ']])
    assert.match((await runCommand('connect', ...words)).result, /Sample Code: connected/, words.join(' '))
  const { exitCode, output } = await runCommand('connect', 'smaple')
  assert.equal(exitCode, 2)
  assert.match(output, /Did you mean "sample"\?/)
})

test('the chat answers that connect and disconnect are terminal commands', async () => {
  const { home, project } = createFixture()
  const workspace = new StenoRuntime({ home, readSettings: true }).openWorkspace(project)
  for (const input of ['connect', 'connect Claude Code', 'disconnect codex'])
    assert.match((await runChatCommand(workspace, input, createUserContext('en'))).text, /^This is a terminal command/)
})
