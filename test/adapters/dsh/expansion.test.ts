import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createNoticeSource } from '../../../src/adapters/dsh/host.ts'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const getNotices = (request) => getRequestTexts(request).filter((text) => text.startsWith('Steno, '))

test('an expansion without warnings sends the same request as typing its text', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ 专注: 'shadowed' }))
  fixture.trustProject()
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ 专注: '认真' }))
  assert.deepEqual(await fixture.runHeadless('请#专注处理 `#专注`'), { status: 0, stdout: 'Done.\n', stderr: '' })
  await fixture.runHeadless('请认真处理 `#专注`')
  assert.equal(getRequestTexts(fixture.model.turns[0])[0], '请认真处理 `#专注`')
  assert.deepEqual(fixture.model.turns[0].messages, fixture.model.turns[1].messages)
})

test('a paste after a tag is its argument, and a tag inside it is reported only on stderr', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ fix: 'Fix:\n```\n{{code}}\n```', commit: 'Commit now.' }))
  const code = 'cur.execute(q)\n#commit the transaction\nconn.commit()'
  const { stderr } = await fixture.runHeadless(`#fix ${code}`)
  assert.equal(getRequestTexts(fixture.model.last)[0], `Fix:\n\`\`\`\n${code}\n\`\`\``)
  assert.deepEqual(getNotices(fixture.model.last), [])
  assert.match(stderr, /#commit \(line 2\)/)
})

test('each dsh session has its own directory, and file changes apply to the next message', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const otherProject = join(fixture.base, 'other')
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ where: 'the first project' }))
  const file = writeFixtureFile(
    join(otherProject, '.dsh/steno/core.yaml'),
    createLibraryYaml({ where: 'the other project' }),
  )
  const dsh = await fixture.startDriver()
  const assertExpansion = async (session, expected) => {
    await dsh.call('send', session, 'in #where')
    assert.equal(
      getRequestTexts(fixture.model.last).findLast((text) => text.startsWith('in ')),
      `in ${expected}`,
    )
  }
  const [firstSession, secondSession] = [
    await dsh.call('create', fixture.project),
    await dsh.call('create', otherProject),
  ]
  await assertExpansion(secondSession, 'the other project')
  await assertExpansion(firstSession, 'the first project')
  writeFixtureFile(file, createLibraryYaml({ where: 'an edit' }))
  await assertExpansion(secondSession, 'an edit')
  writeFixtureFile(file, 'entries: [')
  await assertExpansion(secondSession, 'an edit')
  rmSync(file)
  await assertExpansion(secondSession, '#where')
  await dsh.call('moveSessions', fixture.project)
  await assertExpansion(secondSession, 'the first project')
})

test('steering expands, but injected context, tool results and subagent prompts do not', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'EXPANDED' }))
  const file = writeFixtureFile(join(fixture.project, 'notes.txt'), 'file #x')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  fixture.model.script.push(
    async () => {
      await dsh.call('steer', session, 'steer #x')
      await dsh.call('inject', session, 'injected #x')
      return { tool: 'read', args: { file_path: file } }
    },
    { tool: 'subagent', args: { description: 'Look', prompt: 'delegated #x', run_in_background: false } },
  )
  await dsh.call('send', session, 'typed #x')
  const subagentTurn = fixture.model.turns.find((turn) => !getRequestTexts(turn).includes('typed EXPANDED'))
  assert.ok(getRequestTexts(subagentTurn).includes('delegated #x'))
  assert.deepEqual(
    getRequestTexts(fixture.model.last).filter((text) => /^(typed|steer|injected) /.test(text)),
    ['typed EXPANDED', 'steer EXPANDED', 'injected #x'],
  )
  assert.match(getRequestTexts(fixture.model.last, 'tool')[0], /file #x/)
})

test('a message keeps its other blocks and its source', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const image = { type: 'image', attachment: { attachmentId: 'sha256:0', mediaType: 'image/png', name: '#x' } }
  const source = { kind: 'user', rpcId: 'r1' }
  await dsh.call('send', session, [{ type: 'text', text: 'a #x' }, image, { type: 'text', text: '#x b' }], source)
  const [message] = await dsh.call('history', session)
  assert.deepEqual(
    [message.content, message.source],
    [[{ type: 'text', text: 'a X' }, image, { type: 'text', text: 'X b' }], source],
  )
})

test('warnings and missing values reach the model as one notice, and the user on stderr', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ loop: 'again #loop', explain: 'Explain {{topic}}.' }))
  fixture.writePersonalFile('many.yaml', `entries:\n${'- body: x\n'.repeat(500)}`)
  const { status, stderr } = await fixture.runHeadless('#loop #explain')
  assert.equal(status, 0)
  assert.equal(getRequestTexts(fixture.model.last)[0], 'again #loop Explain {{topic}}.')
  const [notice, ...otherNotices] = getNotices(fixture.model.last)
  assert.deepEqual(otherNotices, [])
  assert.ok(notice.length < 1000)
  for (const output of [notice, stderr])
    assert.match(output, /loop.*\n.*No value was given for \{\{topic\}\}.*\n.*many.yaml:2: [^]*497 more/)
})

test('a persistent diagnostic is injected once per session, even across a restart', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  fixture.writePersonalFile('bad.yaml', 'entries:\n- tag: 1')
  let dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const sendAndCountNotices = async (prompt, id = session) => {
    await dsh.call('send', id, prompt)
    return getNotices(fixture.model.last).length
  }
  assert.equal(await sendAndCountNotices('no tag, so no library is read'), 0)
  assert.equal(await sendAndCountNotices('#x'), 1)
  fixture.writePersonalFile('bad.yaml', '# moved down\nentries:\n- tag: 1')
  assert.equal(await sendAndCountNotices('#x'), 1)
  assert.equal(dsh.stderr.match(/bad.yaml/g).length, 1)
  await dsh.stop()
  dsh = await fixture.startDriver()
  await dsh.call('resume', session)
  assert.equal(await sendAndCountNotices('#x'), 1)
  fixture.writePersonalFile('worse.yaml', 'entries: [')
  assert.equal(await sendAndCountNotices('#x'), 2)
  assert.doesNotMatch(getNotices(fixture.model.last)[1], /bad.yaml/)
  assert.equal(await sendAndCountNotices('#x', await dsh.call('create', fixture.project)), 1)
  const { source } = (await dsh.call('history', session)).find(({ id }) => id.startsWith('steno-notice'))
  assert.deepEqual(Object.keys(source), ['kind', ...(isDsh01 ? ['plugin'] : []), 'form', 'summary'])
})

test("a notice's source follows the log format", () => {
  assert.deepEqual(createNoticeSource({ header: { version: 0 } }, 's'), {
    kind: 'plugin',
    plugin: 'dsh-steno',
    form: 'notice',
    summary: 's',
  })
  assert.deepEqual(createNoticeSource({ header: { version: 4 } }, 's'), {
    kind: 'plugin:dsh-steno',
    form: 'notice',
    summary: 's',
  })
})

test('settings.json overrides the plugin config per key, and only an invalid value is ignored', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: '{{v}}|{{missing}}|' }))
  fixture.writePluginConfig({ variables: { v: 'row' }, keepUnknown: false })
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  await dsh.call('send', session, '#x')
  fixture.writePersonalFile('settings.json', '{ "variables": { "v": "settings" }, "maxDepth": -1 }')
  await dsh.call('send', session, '#x')
  assert.deepEqual(
    getRequestTexts(fixture.model.last).filter((text) => text.endsWith('||')),
    ['row||', 'settings||'],
  )
  assert.match(dsh.stderr, /settings.json:1: .*maxDepth/)
})

test('the prompt is sent unexpanded if Steno is unloaded or fails', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'X' }))
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  await dsh.call('setLoaded', false)
  await dsh.call('send', session, '1 #x')
  await dsh.call('setLoaded', true)
  await dsh.call('send', session, '2 #x')
  await dsh.call('moveSessions')
  await dsh.call('send', session, '3 #x')
  assert.deepEqual(
    getRequestTexts(fixture.model.last).filter((text) => /^\d /.test(text)),
    ['1 #x', '2 X', '3 #x'],
  )
  assert.match(dsh.stderr, /sent as typed, because Steno failed: the directory service is down/)
})
