import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { isDsh01, needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const RULES = `- Leave markers to the build <!-- steno: deny-command "touch denied*" -->
- Ask before a release <!-- steno: ask-command "touch asked*" -->
- Run the generator instead <!-- steno: deny-write "generated/**" -->
`
const createBashCall = (command, description = 'Run') => ({ tool: 'bash', args: { command, description } })

async function setUpGuardFixture(t, options?) {
  const fixture = await setUpDshFixture(t, options)
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), RULES)
  return {
    ...fixture,
    hasFile: (name) => existsSync(join(fixture.project, name)),
    getLastResult: () => getRequestTexts(fixture.model.last, 'tool').at(-1),
  }
}

test('headless, a guarded call does not run, and the model and stderr get the rule', needsDsh, async (t) => {
  const { project, model, runHeadless, hasFile } = await setUpGuardFixture(t, { toolMode: 'native' })
  const existingFile = writeFixtureFile(join(project, 'generated/old.ts'), 'old')
  const patch = '*** Begin Patch\n*** Add File: generated/patched.ts\n+x\n*** End Patch'
  model.script.push(
    createBashCall('touch first && touch denied'),
    createBashCall('touch asked'),
    { tool: 'write', args: { file_path: 'src/../generated/new.ts', content: 'x' } },
    { tool: 'edit', args: { file_path: existingFile, old_string: 'old', new_string: 'new' } },
    isDsh01
      ? { tool: 'str_replace_editor', args: { command: 'create', path: join(project, 'generated/patched.ts') } }
      : { tool: 'apply_patch', args: { input: patch } },
    { tool: 'bash', args: { command: 'echo new > old.ts', description: 'Run', workdir: 'generated' } },
    createBashCall('echo "touch denied" > passed'),
  )
  const { status, stderr } = await runHeadless('go')
  const [denied, unanswered, ...otherResults] = getRequestTexts(model.last, 'tool')
  assert.equal(status, 0)
  assert.match(denied, /^Error: A rule blocked this call.*AGENTS\.md:1" is: "Leave markers to the build"/)
  assert.match(unanswered, /nobody answered.*Ask before a release/)
  for (const result of otherResults.slice(0, 4)) assert.match(result, /Run the generator instead/)
  const names = ['first', 'denied', 'asked', 'generated/new.ts', 'generated/patched.ts', 'passed']
  assert.deepEqual([names.filter(hasFile), readUtf8File(existingFile)], [['passed'], 'old'])
  assert.match(stderr, /^steno: Blocked "touch first && touch denied" by the rule "Leave markers to the build"/m)
})

test('in run_code under full access: allow once, cards, subagents and a failing hook', needsDsh, async (t) => {
  const { project, model, startDriver, hasFile, getLastResult } = await setUpGuardFixture(t, { toolMode: 'code' })
  const dsh = await startDriver({ DSH_PERMISSION_MODE: 'danger-full-access' })
  const session = await dsh.call('create', project)
  const sendWithScript = (...steps) => (model.script.push(...steps), dsh.call('send', session, 'go'))

  await sendWithScript(createBashCall('touch denied'))
  assert.match(getLastResult(), /Leave markers to the build/)
  assert.equal(hasFile('denied'), false)
  model.script.push(createBashCall('touch denied2'), ...[1, 2].map(() => createBashCall('touch denied', 'Again')))
  assert.equal((await dsh.call('command', session, '/steno allow 1')).text, 'Allowed once: touch denied')
  await waitUntil(() => model.script.length === 0)
  await dsh.call('waitUntilIdle', session)
  assert.match(getRequestTexts(model.last).join(), /allowed, once, the blocked call for "touch denied"/)
  assert.deepEqual([hasFile('denied'), hasFile('denied2')], [true, false])
  assert.match(getLastResult(), /A rule blocked this call/)

  await dsh.call('answerWith', 'Block', 'Allow once', 'Allow once')
  await sendWithScript(createBashCall('touch asked1'), createBashCall('touch asked2'))
  assert.deepEqual([hasFile('asked1'), hasFile('asked2')], [false, true])
  assert.match((await dsh.call('cards'))[0].detail, /touch asked1[^]*Ask before a release/)

  const subagentSteps = [createBashCall('touch denied3'), createBashCall('touch asked3')]
  const replyInSubagent = (request) =>
    getRequestTexts(request).includes('go') ? 'Done.' : (subagentSteps.shift() ?? 'Done.')
  await sendWithScript(
    { tool: 'subagent', args: { description: 'Work', prompt: 'delegated', run_in_background: false } },
    ...Array(6).fill(replyInSubagent),
  )
  model.script.length = 0
  assert.deepEqual([hasFile('denied3'), hasFile('asked3'), (await dsh.call('cards')).length], [false, true, 3])
  assert.match((await dsh.call('command', session, '/steno allow')).text, /touch denied3/)

  await dsh.call('moveSessions')
  await sendWithScript(createBashCall('touch unchecked'))
  assert.equal(hasFile('unchecked'), true)
  assert.match(dsh.stderr, /guard check of a tool call failed: the directory service is down/)
})

test("approving a card does not override dsh's read-only mode", needsDsh, async (t) => {
  const { project, model, startDriver, hasFile } = await setUpGuardFixture(t)
  const dsh = await startDriver({ DSH_PERMISSION_MODE: 'read-only' })
  await dsh.call('answerWith', 'Allow once')
  model.script.push(createBashCall('touch asked'))
  await dsh.call('send', await dsh.call('create', project), 'go')
  assert.deepEqual([(await dsh.call('cards')).length, hasFile('asked')], [1, false])
})
