import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const SNIPPET_TOOLS = ['steno_expand', 'steno_list', 'steno_remove', 'steno_save', 'steno_search']
const createSaveCall = (isProject) => ({
  tool: 'steno_save',
  args: { tag: isProject ? 'shared' : 'own', body: 'Text', project: isProject },
})
const checkLibrariesExist = (fixture) =>
  [join(fixture.project, '.dsh/steno/core.yaml'), join(fixture.home, 'steno/core.yaml')].map(existsSync)

test('the model gets a skill and five snippet tools, with definitions of at most 2,500 bytes', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t, { toolMode: 'native' })
  fixture.trustProject()
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ 专注: 'Focus on {{x}}' }))
  fixture.model.script.push(
    { tool: 'steno_list' },
    { tool: 'steno_search', args: { query: 'zz' } },
    { tool: 'steno_expand', args: { text: '#专注' } },
    { tool: 'steno_save', args: { tag: 1 } },
    { tool: 'steno_remove', args: { tag: '专注', project: true } },
    { tool: 'skill', args: { name: 'steno' } },
  )
  assert.equal((await fixture.runHeadless('go')).status, 0)
  const snippetTools = fixture.model.last.tools.filter((tool) => SNIPPET_TOOLS.includes(tool.function.name))
  assert.equal(snippetTools.length, 5)
  assert.ok(Buffer.byteLength(JSON.stringify(snippetTools)) <= 2500)
  const results = getRequestTexts(fixture.model.last, 'tool')
  assert.deepEqual(results.slice(0, 3), [
    'core\n  #专注  Focus on {{x}}',
    '#专注  Focus on {{x}}  (core)',
    'Focus on {{x}}\nNo value was given for {{x}}. Type it after the tag, or write #专注(x=…).',
  ])
  assert.match(results[3], /^Error: .*tag/)
  assert.equal(readUtf8File(join(fixture.project, '.dsh/steno/core.yaml')), 'entries:\n')
  assert.match(results[5], /Steno replaces each known `#tag`[^]*steno_save/)
})

const needsMalformedArguments = { ...needsDsh, skip: !isDsh01 && 'this dsh rejects them before any tool is called' }

test('tool arguments that are not JSON get an error', needsMalformedArguments, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.model.script.push({ tool: 'steno_save', args: '{"tag":' })
  await fixture.runHeadless('go')
  assert.match(getRequestTexts(fixture.model.last, 'tool')[0], /^Error: The value must be an object/)
})

for (const [mode, expectedExistence, expectedResults] of [
  ['read-only', [false, false], /read-only[^]*read-only/],
  ['workspace-write', [true, false], /was created[^]*nobody answered/],
  ['danger-full-access', [true, true], /was created[^]*was created/],
]) {
  test(`without an approval provider, the model's writes follow ${mode}`, needsDsh, async (t) => {
    const fixture = await setUpDshFixture(t)
    fixture.model.script.push(createSaveCall(true), createSaveCall(false))
    await fixture.runHeadless('go', { DSH_PERMISSION_MODE: mode })
    assert.deepEqual(checkLibrariesExist(fixture), expectedExistence)
    assert.match(getRequestTexts(fixture.model.last, 'tool').join('\n'), expectedResults)
  })
}

test('a write outside the workspace requires an approval that shows the file and the text', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const runToolCall = async (outcome, toolCall) => {
    await dsh.call('approve', outcome)
    fixture.model.script.push(toolCall)
    await dsh.call('send', session, 'go')
  }
  await runToolCall('rejected', createSaveCall(false))
  assert.deepEqual(checkLibrariesExist(fixture), [false, false])
  await runToolCall('allowed-once', createSaveCall(false))
  await runToolCall('rejected', { tool: 'steno_remove', args: { tag: 'own' } })
  const file = join(fixture.home, 'steno/core.yaml')
  assert.match(readUtf8File(file), /tag: own/)
  const approvalReasons = await dsh.call('approve')
  assert.deepEqual(
    [approvalReasons.length, approvalReasons[1]],
    [3, `Steno would create #own in ${file}, outside the workspace: body: Text`],
  )
})

test('a queued prompt uses the pause state from when it was submitted', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  fixture.model.script.push(async () => {
    for (const command of ['pause', 'resume']) {
      await dsh.call('command', session, `/steno ${command}`)
      await dsh.call('steer', session, `${command} #x`)
    }
    return 'Done.'
  })
  await dsh.call('send', session, 'go')
  assert.deepEqual(getRequestTexts(fixture.model.last).slice(-2), ['pause #x', 'resume X'])
})

test('/steno runs commands without a model call, and is unregistered when Steno is unloaded', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const runStenoCommand = (line) => dsh.call('command', session, `/steno${line}`)
  assert.equal((await runStenoCommand(' add note Don\'t  touch "this":\n  - item --alias n')).kind, 'success')
  assert.match((await runStenoCommand('')).text, /^Usage: \/steno <command>[^]*\n {2}#note #n {2}Don't/)
  assert.deepEqual(await runStenoCommand(' remove nose'), {
    kind: 'error',
    text: 'There is no snippet "#nose". Did you mean #note?',
  })
  assert.match((await runStenoCommand(' add x --stdin')).text, /no standard input here/)
  assert.deepEqual([fixture.model.turns, fixture.model.auxiliaryRequests], [[], []])
  await dsh.call('send', session, '#n')
  assert.equal(getRequestTexts(fixture.model.last)[0], 'Don\'t  touch "this":\n  - item')
  assert.match((await runStenoCommand(' undo')).text, /^Undid "create #note"/)

  await dsh.call('setLoaded', false)
  assert.equal(await runStenoCommand(' list'), undefined)
  await dsh.call('send', await dsh.call('create', fixture.project), 'hello')
  assert.doesNotMatch(JSON.stringify(fixture.model.last), /steno_|Steno/)
})

test('/steno import accepts several paths, and an imported append block follows the prompt', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  writeFixtureFile(join(fixture.project, 'my notes/jira.md'), 'Jira<append>Fields</append>')
  writeFixtureFile(join(fixture.project, 'base.yml'), 'matches: [{ trigger: ":kr", replace: Regards }]')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const { text } = await dsh.call('command', session, '/steno import "my notes" base.yml')
  assert.match(text, /opencode\.yaml[^]*espanso\.yaml/)
  await dsh.call('send', session, 'ask #jira and #jira. #kr')
  assert.equal(getRequestTexts(fixture.model.last)[0], 'ask Jira and Jira. Regards\n\nFields')
})
