import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../../support/fixture.ts'
import { startGitServer, createPackRepository } from '../../support/git-server.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

test('a pack is fetched only by /steno sync, which requests approval for its rules', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  createPackRepository(fixture.base, 'team', {
    'core.yaml': createLibraryYaml({ hi: 'From the pack' }),
    'rules.md': '- Use pnpm.\n',
  })
  const server = await startGitServer(t, fixture.base)
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: [`${server.url}/team.git`] }))
  fixture.trustProject()
  const ruleFile = join(fixture.project, 'AGENTS.md')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  await dsh.call('send', session, 'a #hi')
  assert.ok(getRequestTexts(fixture.model.last).includes('a #hi'))
  assert.deepEqual(server.requests, [])

  await dsh.call('answerWith', 'No', 'Yes')
  assert.match((await dsh.call('command', session, '/steno sync')).text, /Fetched team[^]+nothing was written/)
  assert.equal(existsSync(ruleFile), false)
  assert.equal((await dsh.call('command', session, '/steno sync')).kind, 'success')
  assert.equal((await dsh.call('cards'))[1].detail, '```\n- Use pnpm.\n```')
  assert.match(readUtf8File(ruleFile), /\n- Use pnpm\.\n/)

  await dsh.call('send', session, 'b #hi')
  assert.ok(getRequestTexts(fixture.model.last).includes('b From the pack'))
  assert.match(JSON.stringify(fixture.model.last), /Use pnpm/)
})

/** Starts a dsh session with a fetched pack, and pins one of its snippets. */
async function setUpSessionWithPack(t) {
  const fixture = await setUpDshFixture(t)
  const repository = createPackRepository(fixture.base, 'team', {
    'core.yaml': createLibraryYaml({ hi: 'First', terse: 'Be terse.' }),
  })
  const server = await startGitServer(t, fixture.base)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ mine: 'Mine' }))
  fixture.writePersonalFile('settings.json', JSON.stringify({ use: [`${server.url}/team.git`] }))
  const driver = { dsh: await fixture.startDriver() }
  const session = await driver.dsh.call('create', fixture.project)
  const runStenoCommand = (line) => driver.dsh.call('command', session, `/steno ${line}`)
  /** Sends `prompt`, and returns the user messages after the last assistant message. */
  async function sendPrompt(prompt) {
    await driver.dsh.call('send', session, prompt)
    const { messages } = fixture.model.last
    return getRequestTexts({
      messages: messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1),
    }).join('\n')
  }
  await driver.dsh.call('answerWith', 'Yes', 'Yes')
  await runStenoCommand('sync')
  await runStenoCommand('pin terse')
  assert.match(await sendPrompt('#mine #hi'), /^Mine First\n[^]*Be terse/)
  return { fixture, repository, server, driver, session, runStenoCommand, sendPrompt }
}

test('a deleted checkout does not block prompts, and sync restores its snippets and pins', needsDsh, async (t) => {
  const { fixture, repository, runStenoCommand, sendPrompt } = await setUpSessionWithPack(t)
  repository.commit({ 'core.yaml': createLibraryYaml({ hi: 'Second' }) })
  rmSync(join(fixture.home, 'steno/state/packs'), { recursive: true })
  assert.match(await sendPrompt('#mine #hi'), /^Mine #hi\n[^]*sync[^]*has ended.*#terse/)
  assert.equal((await runStenoCommand('sync')).kind, 'success')
  assert.match(await sendPrompt('#mine #hi'), /^Mine First\n[^]*Be terse/)
})

test('killing dsh during sync keeps the locked commit, and the next sync succeeds', needsDsh, async (t) => {
  const { fixture, repository, server, driver, session, runStenoCommand, sendPrompt } = await setUpSessionWithPack(t)
  const lockFile = join(fixture.home, 'steno/packs.lock.json')
  const originalLock = readUtf8File(lockFile)
  repository.commit({ 'core.yaml': createLibraryYaml({ hi: 'Second', terse: 'Be terse.' }) })
  server.faults.team = 'stall'
  const pendingSync = assert.rejects(runStenoCommand('sync --update'), /dsh exited/)
  await waitUntil(() => server.stalledCount > 0)
  assert.equal(await sendPrompt('#hi'), 'First')
  await driver.dsh.stop('SIGKILL')
  await pendingSync
  assert.equal(readUtf8File(lockFile), originalLock)

  server.faults.team = undefined
  driver.dsh = await fixture.startDriver()
  await driver.dsh.call('resume', session)
  await driver.dsh.call('answerWith', 'Yes')
  assert.match(await sendPrompt('#mine #hi'), /^Mine First(?:\n<system-reminder>[^<]*<\/system-reminder>)?$/)
  assert.equal((await runStenoCommand('sync --update')).kind, 'success')
  assert.deepEqual([await sendPrompt('#hi'), (await runStenoCommand('pin')).text], ['Second', '1. #terse'])
})
