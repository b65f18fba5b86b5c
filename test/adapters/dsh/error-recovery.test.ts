import assert from 'node:assert/strict'
import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, testHost, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { runDshPluginCommand } from '../../support/host.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

async function setUpSession(t, env?) {
  const fixture = await setUpDshFixture(t, { enforcesFileModes: true })
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the table\n')
  const dsh = await fixture.startDriver(env)
  const session = await dsh.call('create', fixture.project)
  async function sendPrompt(prompt) {
    await dsh.call('send', session, `→ ${prompt}`)
    return getRequestTexts(fixture.model.last)
      .findLast((messageText) => messageText.startsWith('→ '))
      .slice(2)
  }
  return { fixture, dsh, session, sendPrompt, getSentText: () => getRequestTexts(fixture.model.last).join('\n') }
}

test('an unreadable or deleted file disables only its own snippets', needsDsh, async (t) => {
  const { fixture, sendPrompt, getSentText } = await setUpSession(t)
  const otherFile = fixture.writePersonalFile('other.yaml', createLibraryYaml({ y: 'Y' }))
  assert.equal(await sendPrompt('#x #y'), 'X Y')
  rmSync(otherFile)
  assert.equal(await sendPrompt('#x #y'), 'X #y')
  mkdirSync(join(fixture.home, 'steno/folder.yaml'))
  writeFixtureFile(join(fixture.home, 'steno/settings.json/inside'), '')
  assert.equal(await sendPrompt('#y #x'), '#y X')
  assert.match(getSentText(), /folder\.yaml: This path is not a regular file/)
})

test('an oversized file is rejected without being read, under a heap limit', needsDsh, async (t) => {
  const { fixture, sendPrompt, getSentText } = await setUpSession(t, { NODE_OPTIONS: '--max-old-space-size=256' })
  for (const name of ['huge.yaml', 'glossary/huge.md']) truncateSync(fixture.writePersonalFile(name, ''), 2 ** 31)
  assert.equal(await sendPrompt('#x ledger'), 'X ledger')
  assert.match(getSentText(), /the table[^]*over the limit of 16 MiB/)
})

test(
  'a small file with millions of values is rejected under a heap limit, and the prompt is sent',
  needsDsh,
  async (t) => {
    const { fixture, sendPrompt, getSentText } = await setUpSession(t, { NODE_OPTIONS: '--max-old-space-size=512' })
    fixture.writePersonalFile('many.yaml', `entries: [${'a,'.repeat(2 ** 21)}a]`)
    fixture.writePersonalFile('glossary/many.md', '## a\n'.repeat(900_000))
    assert.equal(await sendPrompt('#x ledger'), 'X ledger')
    assert.match(getSentText(), /many\.yaml: This file has more than 500,000 keys and values/)
  },
)

test('corrupt state files block neither prompts nor saves', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt } = await setUpSession(t)
  await sendPrompt('#x')
  await dsh.call('command', session, '/steno add y Y')
  const stateDirectory = join(fixture.home, 'steno/state')
  const files = readdirSync(stateDirectory, { recursive: true, encoding: 'utf8' }).map((name) =>
    join(stateDirectory, name),
  )
  const damagedFiles = files.filter((file) => statSync(file).isFile())
  assert.ok(damagedFiles.length >= 2)
  for (const file of damagedFiles) writeFixtureFile(file, '{"\0')
  assert.equal(await sendPrompt('#x #y'), 'X Y')
  assert.equal((await dsh.call('command', session, '/steno add z Z')).kind, 'success')
  assert.equal(await sendPrompt('#x #y #z'), 'X Y Z')
})

test('expansion, term injection and edits work after a restart', needsDsh, async (t) => {
  const { fixture, dsh, sendPrompt } = await setUpSession(t)
  await sendPrompt('#x ledger')
  await dsh.stop()
  const restartedDsh = await fixture.startDriver()
  const session = await restartedDsh.call('create', fixture.project)
  await restartedDsh.call('send', session, '#x ledger')
  assert.match(getRequestTexts(fixture.model.last).join('\n'), /X ledger[^]*the table/)
  await restartedDsh.call('command', session, '/steno add x Y')
  await restartedDsh.call('command', session, '/steno term add ledger the book')
  assert.equal(readUtf8File(join(fixture.home, 'steno/core.yaml')), createLibraryYaml({ x: 'Y' }))
  await restartedDsh.call('send', session, '#x ledger')
  assert.match(getRequestTexts(fixture.model.last).join('\n'), /Y ledger[^]*the book/)
})

test('a read-only personal directory allows prompts, and a failed save leaves the file intact', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt, getSentText } = await setUpSession(t)
  const directory = join(fixture.home, 'steno')
  chmodSync(fixture.writePersonalFile('locked.yaml', createLibraryYaml({ y: 'Y' })), 0)
  chmodSync(directory, 0o555)
  try {
    assert.equal(await sendPrompt('#x #y ledger'), 'X #y ledger')
    assert.match(getSentText(), /the table[^]*locked\.yaml: This file cannot be read: permission is denied \(EACCES/)
    assert.match((await dsh.call('command', session, '/steno add z Z')).text, /was not saved.*\(EACCES/)
    assert.equal(readUtf8File(join(directory, 'core.yaml')), createLibraryYaml({ x: 'X' }))
  } finally {
    chmodSync(directory, 0o755)
  }
  assert.equal((await dsh.call('command', session, '/steno add z Z')).kind, 'success')
  assert.equal(await sendPrompt('#z'), 'Z')
})

test('an unreadable file loads once it is readable, and a read-only file is not replaced', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt } = await setUpSession(t)
  const file = fixture.writePersonalFile('other.yaml', createLibraryYaml({ y: 'Y' }))
  chmodSync(file, 0)
  assert.equal(await sendPrompt('#y'), '#y')
  chmodSync(file, 0o444)
  assert.equal(await sendPrompt('#y'), 'Y')
  assert.equal((await dsh.call('command', session, '/steno add y Z')).kind, 'error')
  assert.equal(readUtf8File(file), createLibraryYaml({ y: 'Y' }))
})

test("two dsh processes on one home lose none of each other's saves", needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt, getSentText } = await setUpSession(t)
  fixture.model.auxiliaryReply = (request) => {
    const text = /always use \w+/.exec(getRequestTexts(request)[0])?.[0]
    return JSON.stringify({ rule: text && { text, scope: 'project', confidence: 0.9 }, terms: [] })
  }
  const secondDsh = await fixture.startDriver()
  const instances = [
    { driver: dsh, id: session, names: ['a1', 'a2', 'a3', 'a4'] },
    { driver: secondDsh, id: await secondDsh.call('create', fixture.project), names: ['b1', 'b2', 'b3', 'b4'] },
  ]
  const allNames = instances.flatMap(({ names }) => names)
  const findUniqueMatches = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].toSorted()
  await Promise.all(
    instances.map(async ({ driver, id, names }) => {
      await driver.call('answerWith')
      for (const name of names) {
        const lines = [`add ${name} <${name}>`, `term add term-${name} means-${name}`, `rule add Keep ${name}`]
        for (const line of [...lines, `rule add Prefer ${name} --global`, `pin ${name}`]) {
          const { kind, text } = await driver.call('command', id, `/steno ${line}`)
          assert.equal(kind, 'success', text)
        }
        await driver.call('send', id, `always use tool_${name}`)
        await waitUntil(() => fixture.runCli(['review']).stdout.includes(`tool_${name}`))
      }
    }),
  )
  assert.equal(
    await sendPrompt(allNames.map((name) => `#${name}`).join(' ')),
    allNames.map((name) => `<${name}>`).join(' '),
  )
  await sendPrompt(allNames.map((name) => `term-${name}`).join(' '))
  for (const prefix of ['means-', 'Keep ', 'Prefer '])
    assert.deepEqual(findUniqueMatches(getSentText(), new RegExp(`(?<=${prefix})[ab]\\d`, 'g')), allNames, prefix)
  assert.deepEqual(findUniqueMatches(fixture.runCli(['review']).stdout, /(?<=tool_)[ab]\d/g), allNames)
  for (const { driver, id, names } of instances)
    assert.deepEqual(findUniqueMatches((await driver.call('command', id, '/steno pin')).text, /[ab]\d/g), names)
})

for (const [pluginState, deactivatePlugin] of Object.entries({
  disabled: (home) =>
    writeFixtureFile(join(home, 'cordis.patch.yml'), JSON.stringify([{ id: 'steno', disabled: true }])),
  removed: (home) => runDshPluginCommand(testHost, home, 'headless', 'remove', 'dsh-steno'),
})) {
  test(`a session with Steno's messages still opens after Steno is ${pluginState}`, needsDsh, async (t) => {
    const { fixture, dsh, session, sendPrompt } = await setUpSession(t)
    fixture.writePersonalFile('bad.yaml', 'entries: [')
    await sendPrompt('#x ledger')
    await dsh.call('answerWith', 'This project')
    await dsh.call('send', session, 'remember: Use pnpm')
    await dsh.call('command', session, '/steno list')
    await dsh.stop()
    deactivatePlugin(fixture.home)
    const restartedDsh = await fixture.startDriver()
    await restartedDsh.call('resume', session)
    await restartedDsh.call('send', session, 'now #x')
    assert.match(getRequestTexts(fixture.model.last).join('\n'), /X ledger[^]*the table[^]*Use pnpm[^]*now #x/)
  })
}
