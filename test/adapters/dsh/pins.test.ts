import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

async function setUpSession(t, library = createLibraryYaml({ terse: 'Be terse.', teach: 'Teach {{topic}}.' })) {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', library)
  const driver = { dsh: await fixture.startDriver() }
  const session = await driver.dsh.call('create', fixture.project)
  const runStenoCommand = async (line, id = session) => (await driver.dsh.call('command', id, `/steno ${line}`)).text
  /** Sends `prompt`, and returns the pin injections in the model request. */
  async function sendPrompt(prompt = 'go on', id = session) {
    await driver.dsh.call('send', id, prompt)
    return getRequestTexts(fixture.model.last).filter((messageText) => messageText.startsWith('<steno-pins>'))
  }
  return { fixture, driver, session, runStenoCommand, sendPrompt }
}

test('a pin is injected once, reinjected after an edit or compaction, and revoked by unpin', needsDsh, async (t) => {
  const { fixture, driver, session, runStenoCommand, sendPrompt } = await setUpSession(t)
  const compactSession = async () => {
    await sendPrompt(`filler ${'word '.repeat(3000)}`)
    assert.equal((await driver.dsh.call('command', session, '/compact')).kind, 'success')
  }
  assert.match(await runStenoCommand('pin #Terse'), /#terse is pinned/)
  assert.match((await sendPrompt())[0], /<steno-pin name="#terse">\nBe terse\.\n<\/steno-pin>/)
  assert.equal((await sendPrompt()).length, 1)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ terse: 'Be brief. </steno-pin>' }))
  assert.match((await sendPrompt())[1], /Be brief\. &lt;\/steno-pin>/)
  await compactSession()
  assert.deepEqual(
    (await sendPrompt()).map((text) => text.includes('Be brief')),
    [true],
  )
  // The compaction summary may still mention the pin.
  await compactSession()
  await runStenoCommand('unpin terse')
  assert.deepEqual(
    (await sendPrompt()).map((text) => /has ended.*#terse/.test(text)),
    [true],
  )
  assert.equal((await sendPrompt()).length, 1)
})

test('pins survive a restart, and a fork gets an independent copy', needsDsh, async (t) => {
  const { fixture, driver, session, runStenoCommand, sendPrompt } = await setUpSession(t)
  await runStenoCommand('pin terse')
  await sendPrompt()
  await driver.dsh.stop()
  driver.dsh = await fixture.startDriver()
  await driver.dsh.call('resume', session)
  assert.equal((await sendPrompt()).length, 1)
  await runStenoCommand('pin teach monads')
  const fork = await driver.dsh.call('fork', session)
  assert.equal(await runStenoCommand('pin', fork), '1. #terse\n2. #teach monads')
  await runStenoCommand('unpin 1', fork)
  assert.match((await sendPrompt('go', fork))[1], /has ended.*#terse[^]*Teach monads\./)
  assert.doesNotMatch((await sendPrompt())[1], /has ended, so/)
  assert.deepEqual(await sendPrompt('go', await driver.dsh.call('create', fixture.project)), [])
})

test('a pin reads a file, and never runs a command', needsDsh, async (t) => {
  const createLibrary = (styleBody) =>
    JSON.stringify({
      entries: [
        { tag: 'diff', body: '{{out}}', vars: { out: { run: 'touch ran' } } },
        { tag: 'outer', body: 'See #diff' },
        { tag: 'teach', body: 'Teach {{topic}}.' },
        { tag: 'style', body: styleBody, vars: { text: { file: 'STYLE.md' } } },
      ],
    })
  const { fixture, runStenoCommand, sendPrompt } = await setUpSession(t, createLibrary('{{now.time}} {{text}}'))
  writeFixtureFile(join(fixture.project, 'STYLE.md'), 'Tabs.')
  for (const tag of ['diff', 'outer'])
    assert.match(await runStenoCommand(`pin ${tag}`), /runs a command, so it cannot be pinned/)
  assert.match(await runStenoCommand('pin teach'), /#teach\(topic=…\)/)
  assert.match(await runStenoCommand('pin styel'), /#style/)
  assert.match(await runStenoCommand('pin'), /^Nothing is pinned/)
  await runStenoCommand('pin style')
  assert.match((await sendPrompt())[0], /\d Tabs\./)
  writeFixtureFile(join(fixture.project, 'STYLE.md'), 'Spaces.')
  assert.match((await sendPrompt())[1], /Spaces\./)
  fixture.writePersonalFile('core.yaml', createLibrary('#diff'))
  assert.match((await sendPrompt())[2], /has ended.*#style/)
  assert.match(await runStenoCommand('pin'), /^1\. #style\n#style runs a command/)
  assert.equal(existsSync(join(fixture.project, 'ran')), false)
})

test('"This session only" pins a rule and writes no file', needsDsh, async (t) => {
  const { fixture, driver, runStenoCommand, sendPrompt } = await setUpSession(t)
  await driver.dsh.call('answerWith', 'This session only')
  assert.match((await sendPrompt('remember: answer in French'))[0], /<steno-pin>\nanswer in French\n/)
  assert.deepEqual(
    [fixture.project, fixture.home].map((directory) => existsSync(join(directory, 'AGENTS.md'))),
    [false, false],
  )
  assert.equal(await runStenoCommand('unpin'), 'Unpinned: answer in French')
  assert.match((await sendPrompt())[1], /has ended.*answer in French/)
})

test('pin and unpin apply several tags atomically', needsDsh, async (t) => {
  const entries = [
    { tag: 'terse', aliases: ['简洁'], body: 'Be terse.' },
    { tag: 'teach', body: 'Teach {{topic}}.' },
    { tag: 'plan', prepend: 'Plan first.', append: 'Then sum up.' },
    { tag: 'task', body: 'Do {{arguments}}' },
  ]
  const { runStenoCommand, sendPrompt } = await setUpSession(t, JSON.stringify({ entries }))
  for (const line of ['terse plna', '#terse #plna', 'teach(monads) plna'])
    assert.match(await runStenoCommand(`pin ${line}`), /no snippet "#plna"/)
  assert.match(await runStenoCommand('pin'), /^Nothing is pinned/)
  await runStenoCommand('pin core:terse, teach(free monads) #plan task it all, plan too')
  assert.equal(
    await runStenoCommand('pin'),
    '1. #core:terse\n2. #teach(free monads)\n3. #plan\n4. #task it all, plan too',
  )
  assert.match(
    (await sendPrompt())[0],
    /\nBe terse\.\n<[^]*\nTeach free monads\.\n<[^]*Plan first\.\s+Then sum up\.[^]*Do it all, plan too/,
  )
  assert.match(await runStenoCommand('unpin terse plna'), /"plna" is not pinned/)
  assert.equal(
    await runStenoCommand('unpin #plan 1 teach(free monads)'),
    'Unpinned: #plan\nUnpinned: #terse\nUnpinned: #teach',
  )
  await runStenoCommand('unpin task it all, plan too')
  await runStenoCommand('pin ＃简洁、teach（单子）')
  assert.equal(await runStenoCommand('pin'), '1. #简洁\n2. #teach（单子）')
  await runStenoCommand('unpin 简洁，teach')
  assert.match(await runStenoCommand('pin'), /^Nothing is pinned/)
})

test('a change in now.time does not reinject a pin', needsDsh, async (t) => {
  const { fixture, driver, session, runStenoCommand, sendPrompt } = await setUpSession(
    t,
    createLibraryYaml({ clock: 'It is {{now.time}}.' }),
  )
  await runStenoCommand('pin clock')
  const pinMessages = await sendPrompt()
  await driver.dsh.stop()
  driver.dsh = await fixture.startDriver({ TZ: 'Asia/Kathmandu' })
  await driver.dsh.call('resume', session)
  assert.deepEqual(await sendPrompt('#clock'), pinMessages)
  assert.ok(!pinMessages[0].includes(getRequestTexts(fixture.model.last).findLast((text) => text.startsWith('It is '))))
})

test("a pin's terms are injected, and an untrusted project's pin is reported", needsDsh, async (t) => {
  const { fixture, driver, runStenoCommand, sendPrompt } = await setUpSession(t)
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the billing table\n')
  writeFixtureFile(join(fixture.project, '.dsh/steno/team.yaml'), createLibraryYaml({ careful: 'Mind the ledger.' }))
  await runStenoCommand('pin careful')
  await sendPrompt()
  assert.match(getRequestTexts(fixture.model.last).join(), /the billing table/)
  await waitUntil(() => assert.match(driver.dsh.stderr, /not trusted.*#careful/))
})

test("a fork of an unloaded session inherits its pins, but not a sibling's", needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ terse: 'Be terse.', formal: 'Be formal.' }))
  let dsh = await fixture.startDriver()
  const parent = await dsh.call('create', fixture.project)
  await dsh.call('send', await dsh.call('create', fixture.project), 'an unrelated session')
  await dsh.call('command', parent, '/steno pin terse')
  await dsh.call('send', parent, 'hello')
  await dsh.stop()

  dsh = await fixture.startDriver()
  // The driver of dsh 0.1 copies the events of a loaded session.
  if (isDsh01) await dsh.call('resume', parent)
  const listPins = async (session) => (await dsh.call('command', session, '/steno pin')).text
  const sibling = await dsh.call('fork', parent)
  await dsh.call('command', sibling, '/steno pin formal')
  await dsh.call('send', sibling, 'go on')
  assert.equal(await listPins(await dsh.call('fork', parent)), '1. #terse')
  assert.equal(await listPins(await dsh.call('fork', sibling)), '1. #terse\n2. #formal')
  const silentFork = await dsh.call('fork', parent)
  await dsh.call('command', silentFork, '/steno pin formal')
  assert.equal(await listPins(await dsh.call('fork', silentFork)), '1. #terse\n2. #formal')
})
