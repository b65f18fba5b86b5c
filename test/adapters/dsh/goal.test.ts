import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File } from '../../support/fixture.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const ROUND_COUNT = 2
const GOAL_ROWS = [{ id: 'goal', config: { defaultMaxGoalRounds: ROUND_COUNT } }]

async function setUpSession(t) {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'fix', body: 'Fix "{{what}}" for $& in the\nledger' },
      { tag: 'count', vars: { runs: { run: 'echo >> runs; wc -l < runs' } }, body: 'Run {{runs}}' },
      { tag: 'slow', vars: { out: { run: 'touch started; sleep 60', timeout: 90 } }, body: 'Slow {{out}}' },
    ),
  )
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the billing table\n')
  const dsh = await fixture.startDriver(undefined, GOAL_ROWS)
  const session = await dsh.call('create', fixture.project)
  const getObjectives = () =>
    getRequestTexts(fixture.model.last).flatMap((text) => JSON.parse(/^Objective: (.*)$/m.exec(text)?.[1] ?? '[]'))
  return {
    fixture,
    dsh,
    session,
    runCommand: (line) => dsh.call('command', session, line),
    waitForObjectives: (...expected) => waitUntil(() => assert.deepEqual(getObjectives(), expected)),
  }
}

test('a tag in /goal is expanded in every round, and its terms are injected once', needsDsh, async (t) => {
  const { fixture, runCommand, waitForObjectives } = await setUpSession(t)
  await runCommand('/goal #fix(login) and keep `#fix`')
  const expected = 'Fix "login" for $& in the\nledger\n\nand keep `#fix`'
  await waitForObjectives(expected, expected)
  assert.equal(getRequestTexts(fixture.model.last).filter((text) => text.includes('the billing table')).length, 1)
})

test("a goal's command runs once for all its rounds", needsDsh, async (t) => {
  const { fixture, runCommand, waitForObjectives } = await setUpSession(t)
  await runCommand('/goal #count')
  await waitForObjectives('Run 1', 'Run 1')
  assert.equal(readUtf8File(join(fixture.project, 'runs')), '\n')
})

test('a missing value in a goal is reported once', needsDsh, async (t) => {
  const { fixture, dsh, runCommand } = await setUpSession(t)
  await runCommand('/goal #fix')
  await waitUntil(() => fixture.model.turns.length === ROUND_COUNT)
  for (const output of [getRequestTexts(fixture.model.last).join(), dsh.stderr])
    assert.equal(output.match(/No value was given for \{\{what\}\}/g).length, 1)
})

test('a goal that was set while Steno was paused is not expanded', needsDsh, async (t) => {
  const { runCommand, waitForObjectives } = await setUpSession(t)
  await runCommand('/steno pause')
  await runCommand('/goal #count')
  await waitForObjectives('#count', '#count')
})

test('a goal that the model wrote is not expanded and runs no command', needsDsh, async (t) => {
  const { fixture, dsh, session, waitForObjectives } = await setUpSession(t)
  fixture.model.script.push({ tool: 'create_goal', args: { objective: '#count' } })
  await dsh.call('send', session, 'set a goal')
  await waitForObjectives('#count', '#count')
  assert.equal(existsSync(join(fixture.project, 'runs')), false)
})

test('an objective that the user typed earlier does not expand when the model writes it', needsDsh, async (t) => {
  const { fixture, dsh, session, runCommand, waitForObjectives } = await setUpSession(t)
  await runCommand('/goal #count')
  await waitForObjectives('Run 1', 'Run 1')
  await dsh.call('waitUntilIdle', session)
  await runCommand('/goal clear')
  fixture.model.script.push({ tool: 'create_goal', args: { objective: '#count' } })
  await dsh.call('send', session, 'set a goal')
  await waitForObjectives('Run 1', 'Run 1', '#count', '#count')
})

test('the goal tools and the completion prompt contain the expanded objective', needsDsh, async (t) => {
  const { fixture, runCommand, waitForObjectives } = await setUpSession(t)
  const completeGoal = (request) => {
    const { id, revision } = JSON.parse(getRequestTexts(request, 'tool')[0]).goal
    return { tool: 'update_goal', args: { goal_id: id, revision, action: 'complete' } }
  }
  fixture.model.script.push({ tool: 'get_goal' }, completeGoal)
  await runCommand('/goal #count')
  await waitForObjectives('Run 1', 'Run 1')
  assert.match(getRequestTexts(fixture.model.last).join(), /<goal_complete>\nObjective: "Run 1"/)
  assert.deepEqual(
    getRequestTexts(fixture.model.last, 'tool').map((result) => JSON.parse(result).goal.objective),
    ['Run 1', 'Run 1'],
  )
})

test("a guest's goal does not expand because it repeats a part of the user's", needsDsh, async (t) => {
  const { dsh, session, runCommand, waitForObjectives } = await setUpSession(t)
  await dsh.call('provideService', 'liveshareShares')
  await runCommand('/goal describe \\#count')
  await waitForObjectives('describe #count', 'describe #count')
  await dsh.call('waitUntilIdle', session)
  await runCommand('/goal clear')
  await dsh.call('callService', 'goals', 'create', session, { objective: '#count' })
  await waitForObjectives('describe #count', 'describe #count', '#count', '#count')
})

test('a goal from the page expands, unless a guest could have set it', needsDsh, async (t) => {
  const { fixture, dsh, session, waitForObjectives } = await setUpSession(t)
  await dsh.call('callService', 'goals', 'create', session, { objective: '#count' })
  await waitForObjectives('Run 1', 'Run 1')
  await dsh.call('provideService', 'liveshareShares')
  await dsh.call('callService', 'goals', 'create', await dsh.call('create', fixture.project), { objective: '#count' })
  await waitForObjectives('#count', '#count')
  await dsh.call('command', await dsh.call('create', fixture.project), '/goal #count')
  await waitForObjectives('Run 2', 'Run 2')
})

test('a goal still expands when it is resumed after a restart', needsDsh, async (t) => {
  const { fixture, dsh, session, runCommand, waitForObjectives } = await setUpSession(t)
  fixture.model.script.push(async () => (await runCommand('/goal pause'), 'Done.'))
  await runCommand('/goal #count')
  await waitForObjectives('Run 1')
  await dsh.call('waitUntilIdle', session)
  await dsh.call('send', session, 'wait')
  await dsh.stop()
  const restartedDsh = await fixture.startDriver(undefined, GOAL_ROWS)
  await restartedDsh.call('resume', session)
  await restartedDsh.call('command', session, '/goal resume')
  await waitForObjectives('Run 1', 'Run 2')
})

test("after Stop during a goal's command, the next message reaches the model", needsDsh, async (t) => {
  const { fixture, dsh, session, runCommand } = await setUpSession(t)
  await runCommand('/goal #slow')
  await waitUntil(() => existsSync(join(fixture.project, 'started')))
  await dsh.call('cancel', session)
  await dsh.call('waitUntilIdle', session)
  await runCommand('/goal clear')
  await dsh.call('send', session, 'next message')
  assert.equal(getRequestTexts(fixture.model.last)[0], 'next message')
})
