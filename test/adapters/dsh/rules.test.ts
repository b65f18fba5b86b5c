import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { proposeGuards } from '../../../src/core/rules/guard-proposals.ts'
import { formatGuard } from '../../../src/operations/rules/conditions.ts'
import { SuggestionStore } from '../../../src/store/state/suggestions.ts'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { CACHE_DIRECTORY } from '../../support/host.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

// The sandbox always allows the temporary directory, so a fixture there would hide denied writes.
async function setUpSession(t, env?) {
  const fixture = await setUpDshFixture(t, { parent: join(CACHE_DIRECTORY, 'worlds') })
  execFileSync('git', ['init', '-q'], { cwd: fixture.project })
  const cwd = join(fixture.project, 'sub')
  mkdirSync(cwd)
  const dsh = await fixture.startDriver(env)
  const session = await dsh.call('create', cwd)
  async function sendPrompt(prompt, ...answers) {
    await dsh.call('answerWith', ...answers)
    await dsh.call('send', session, prompt)
    return getRequestTexts(fixture.model.last)
  }
  const getLastCard = async () => (await dsh.call('cards')).at(-1)
  return { fixture, dsh, session, sendPrompt, getLastCard, file: join(fixture.project, 'AGENTS.md') }
}

const findLastNotice = (sentTexts) => sentTexts.findLast((text) => text.startsWith('Steno: '))

test('an approved rule is saved at the git root, and appears once in the same request', needsDsh, async (t) => {
  const { fixture, sendPrompt, getLastCard, file } = await setUpSession(t)
  writeFixtureFile(file, '\ufeff# Mine\r\n')
  const sentTexts = await sendPrompt('Remember: Use pnpm\n\nNow install it', 'This project')
  assert.deepEqual((await getLastCard()).options, [
    { label: 'This project', description: file },
    { label: 'Just me', description: `${fixture.project}/AGENTS.local.md (git does not ignore this file)` },
    { label: 'Everywhere', description: join(fixture.home, 'AGENTS.md') },
    { label: 'This session only', description: 'Pinned here, and not saved in a rule file' },
    { label: 'Enforce it too…', description: proposeGuards('Use pnpm').map(formatGuard).join(' · ') },
    { label: 'Only for some files…' },
    { label: 'Edit first…' },
    { label: 'Skip' },
  ])
  assert.equal(
    readUtf8File(file),
    '\ufeff# Mine\r\n\r\n<!-- steno: learned rules -->\r\n## Learned rules\r\n\r\n- Use pnpm\r\n\r\n<!-- end steno -->\r\n',
  )
  assert.equal(sentTexts[0], 'Remember: Use pnpm\n\nNow install it')
  assert.deepEqual(
    sentTexts
      .slice(1)
      .filter((text) => text.includes('Use pnpm'))
      .map((text) => text.includes('Learned rules')),
    [true],
  )
  assert.match(findLastNotice(sentTexts), /saved in .*AGENTS.md/)
  assert.match(findLastNotice(await sendPrompt('remember: use PNPM.', 'Leave it there')), /already/)
  fixture.runCli(['undo'])
  assert.equal(readUtf8File(file), '\ufeff# Mine\r\n')
})

test(
  'a global rule is saved to the configured file, through a symlink and despite a concurrent write',
  needsDsh,
  async (t) => {
    const { fixture, dsh, sendPrompt, getLastCard } = await setUpSession(t)
    const targetFile = writeFixtureFile(join(fixture.base, 'dotfiles/agents.md'), 'mine\n')
    const symlinkPath = join(fixture.home, 'AGENTS.md')
    symlinkSync(targetFile, symlinkPath)
    await dsh.call('raceNextWrite', targetFile, 'edited meanwhile\n')
    await sendPrompt('记住：用中文回答', '全局')
    assert.deepEqual(
      (await getLastCard()).options.map(({ label }) => label),
      ['当前项目', '仅自己', '全局', '仅本次会话', '只用于部分文件…', '编辑后保存…', '跳过'],
    )
    assert.equal((await getLastCard()).options[2].description, `${symlinkPath} → ${targetFile}`)
    assert.match(readUtf8File(targetFile), /^edited meanwhile\n[^]*- 用中文回答/)
    assert.ok(lstatSync(symlinkPath).isSymbolicLink())

    fixture.writePersonalFile('settings.json', '{ "locale": "en", "rules": { "globalFile": "other/RULES.md" } }')
    assert.match(findLastNotice(await sendPrompt('记住：不加表情', 'Everywhere')), /Follow this rule.*: 不加表情/)
    assert.match(readUtf8File(join(fixture.home, 'other/RULES.md')), /- 不加表情/)
  },
)

test('a rule can be edited first, or replace a similar one', needsDsh, async (t) => {
  const { fixture, sendPrompt } = await setUpSession(t)
  const localFile = join(fixture.project, 'AGENTS.local.md')
  await sendPrompt('remember: yarn', 'Edit first…', { custom: 'Use yarn, not npm' }, 'Just me')
  assert.match(readUtf8File(localFile), /\n- Use yarn, not npm\n/)
  await sendPrompt('remember: x', { custom: 'Use pnpm, not npm' }, 'Replace the similar rule')
  assert.match(readUtf8File(localFile), /\n\n- Use pnpm, not npm\n\n/)
})

test('a declined or rejected rule is not saved, and the prompt is still sent', needsDsh, async (t) => {
  const { fixture, dsh, sendPrompt, file } = await setUpSession(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ r: 'remember: from a snippet' }))
  assert.match(findLastNotice(await sendPrompt('remember: one', 'Skip')), /chose not to.*Do not save it yourself/)
  assert.match(findLastNotice(await sendPrompt('remember: two', null)), /nobody confirmed it. Do not save it yourself/)
  assert.match(findLastNotice(await sendPrompt('remember: three', { custom: `use ghp_${'a1'.repeat(18)}` })), /secret/)
  symlinkSync(writeFixtureFile(join(fixture.base, 'outside.md'), 'mine'), file)
  const sentTexts = await sendPrompt('remember: four', 'This project')
  assert.match(findLastNotice(sentTexts), /links outside the project/)
  await sendPrompt('#r')
  assert.deepEqual(
    [
      readUtf8File(file),
      (await dsh.call('cards')).length,
      sentTexts.filter((text) => text.startsWith('remember')).length,
    ],
    ['mine', 4, 4],
  )
})

test('a headless run prints a shell-quoted command that saves the rule', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const rule = "don't run $(touch x) or `touch y`"
  const { status, stderr } = await fixture.runHeadless(`remember: ${rule}`)
  assert.deepEqual([status, existsSync(join(fixture.project, 'AGENTS.md'))], [0, false])
  assert.match(findLastNotice(getRequestTexts(fixture.model.last)), /not saved/)
  const printedArguments = execFileSync('sh', ['-c', `printf '%s\\n' ${/dsh-steno .*/.exec(stderr)[0]}`], {
    cwd: fixture.project,
    encoding: 'utf8',
  })
  assert.equal(printedArguments, `dsh-steno\nrule\nadd\n--\n${rule}\n`)
})

test('a secret is masked before any model call, and /remember keeps it out of the log', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt, file } = await setUpSession(t)
  const apiKey = `sk-${'1f'.repeat(16)}`
  assert.equal((await dsh.call('command', session, `/remember use ${apiKey}`)).kind, 'error')
  assert.doesNotMatch(await dsh.call('log', session), /sk-1f/)
  assert.equal((await sendPrompt(`remember: use ${apiKey} for it`))[0], 'remember: use [secret removed] for it')
  await waitUntil(() => fixture.model.auxiliaryRequests.length > 0)
  assert.doesNotMatch(JSON.stringify([fixture.model.turns, fixture.model.auxiliaryRequests]), /sk-1f/)
  assert.match(dsh.stderr, /dsh's own log holds what you typed/)
  assert.deepEqual([existsSync(file), await dsh.call('cards')], [false, []])
})

test('/steno keeps a rejected secret out of the log', needsDsh, async (t) => {
  const { dsh, session } = await setUpSession(t)
  for (const secret of [`use sk-${'1f'.repeat(16)}`, 'the db password is now Hunter2!x'])
    for (const command of ['rule add', 'add --project db', 'term add --project db']) {
      const { kind, text } = await dsh.call('command', session, `/steno ${command} ${secret}`)
      assert.deepEqual([kind, /secret|key/.test(text)], ['error', true], text)
    }
  const log = await dsh.call('log', session)
  assert.match(log, /--not-secret/)
  assert.doesNotMatch(log, /sk-1f|Hunter2/)
})

test(
  'a suspected secret in a rule is masked unless the user overrides it, and code below the rule is unchanged',
  needsDsh,
  async (t) => {
    const { fixture, dsh, session, sendPrompt, getLastCard, file } = await setUpSession(t)
    const code = '\n\n```\nconnect(password=db_password, pwd="Other9!x")\n```'
    const findLastRememberPrompt = (sentTexts) => sentTexts.findLast((text) => text.startsWith('remember'))
    for (const answer of ['Do not save it', null]) {
      const sentTexts = await sendPrompt(`remember: the db password is now Hunter2!x${code}`, answer)
      assert.equal(findLastRememberPrompt(sentTexts), `remember: the db password is now [secret removed]${code}`)
    }
    assert.deepEqual((await getLastCard()).options.slice(0, 2), [
      { label: 'Do not save it' },
      { label: 'It is not a secret', description: 'Hunter2!x' },
    ])
    await sendPrompt('remember: the db password is now Hunter2!x', { custom: 'Ask for the password' }, 'Skip')
    await sendPrompt('always use Hunter2!x as the db password')
    assert.doesNotMatch(JSON.stringify([fixture.model.turns.slice(0, -1), fixture.model.auxiliaryRequests]), /Hunter2/)
    assert.doesNotMatch(readUtf8File(join(fixture.home, `steno/state/sessions/${session}.json`)), /Hunter2/)
    assert.match(dsh.stderr, /uploads that log.*--not-secret/)
    await dsh.call('answerWith', 'Do not save it')
    assert.match((await dsh.call('command', session, '/remember 密码是 Abc@12345')).text, /--not-secret/)
    assert.doesNotMatch(await dsh.call('log', session), /Abc@/)
    assert.equal(existsSync(file), false)

    const rule = 'the demo password is Demo1234'
    assert.equal(
      findLastRememberPrompt(await sendPrompt(`remember: ${rule}`, 'It is not a secret', 'This project')),
      `remember: ${rule}`,
    )
    assert.equal(
      findLastRememberPrompt(await sendPrompt(`remember: Use pnpm${code}`, 'This project')),
      `remember: Use pnpm${code}`,
    )
    await dsh.call('command', session, '/steno rule add --not-secret the PIN is 1234')
    assert.ok(readUtf8File(file).includes(`- ${rule}\n- Use pnpm\n- the PIN is 1234\n`))
  },
)

test('/remember and /steno rule make no model call', needsDsh, async (t) => {
  const { fixture, dsh, session, file } = await setUpSession(t)
  await dsh.call('answerWith', 'This project', null)
  assert.deepEqual(await dsh.call('command', session, '/remember Use pnpm'), {
    kind: 'success',
    text: `Rule saved in ${file}`,
  })
  const { text } = await dsh.call('command', session, '/remember Run it with --global')
  await dsh.call('command', session, /\/steno .*/.exec(text)[0])
  assert.match(readUtf8File(file), /- Use pnpm\n- Run it with --global\n/)
  assert.equal(fixture.model.turns.length, 0)
})

test(
  'a multi-line rule can move to the global scope, and a skipped rule is not suggested again',
  needsDsh,
  async (t) => {
    const { fixture, sendPrompt, getLastCard, file } = await setUpSession(t)
    const [prompt, expectedListItem] = ['remember:\n1. Test\n2. Tag', '\n- 1. Test\n  2. Tag\n']
    assert.doesNotMatch(findLastNotice(await sendPrompt(prompt, 'This project')), /Follow this rule/)
    assert.equal((await getLastCard()).detail, '```\n1. Test\n2. Tag\n```')
    assert.ok(readUtf8File(file).includes(expectedListItem))
    await sendPrompt(prompt, 'Move it to Everywhere')
    assert.deepEqual(
      [readUtf8File(file), readUtf8File(join(fixture.home, 'AGENTS.md')).includes(expectedListItem)],
      ['', true],
    )
    await sendPrompt('remember: Use pnpm, not npm', 'Skip')
    const suggestion = { kind: 'rule', text: 'Always use pnpm', scope: 'global', root: '', session: 's', said: 'x' }
    assert.equal(await new SuggestionStore(fixture.home).add(suggestion), undefined)
  },
)

test('read-only mode rejects a rule without showing a card', needsDsh, async (t) => {
  const { dsh, session, sendPrompt, file } = await setUpSession(t, { DSH_PERMISSION_MODE: 'read-only' })
  assert.match(findLastNotice(await sendPrompt('remember: x')), /read-only/)
  assert.deepEqual(await dsh.call('cards'), [])
  assert.match((await dsh.call('command', session, '/steno rule add x')).text, /read-only/)
  assert.equal(existsSync(file), false)
})

test('with a card open, unloading Steno sends the prompt, and Stop leaves the rule pending', needsDsh, async (t) => {
  const { dsh, session, sendPrompt, getLastCard } = await setUpSession(t)
  const firstSend = sendPrompt('remember: one')
  await waitUntil(async () => (await getLastCard()) !== undefined)
  await dsh.call('setLoaded', false)
  assert.equal((await firstSend)[0], 'remember: one')
  await dsh.call('setLoaded', true)
  const secondSend = sendPrompt('remember: two')
  await waitUntil(async () => (await getLastCard()).detail.includes('two'))
  await dsh.call('cancel', session)
  await secondSend
  assert.match((await dsh.call('command', session, '/steno review')).text, /^1\. Rule \(project\): two/)
})

test('a rule that is undone before the next prompt never reaches the model', needsDsh, async (t) => {
  const { dsh, session, sendPrompt } = await setUpSession(t)
  assert.match((await dsh.call('command', session, '/steno rule add Answer in French')).text, /AGENTS\.md/)
  assert.match((await dsh.call('command', session, '/steno undo')).text, /^Undid/)
  const sentText = (await sendPrompt('thanks')).join()
  assert.match(sentText, /thanks/)
  assert.doesNotMatch(sentText, /French/)
})

test('in a headless run /remember masks a secret too', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  await fixture.runHeadless('/remember 密码是 Admin_2024')
  assert.equal(getRequestTexts(fixture.model.last)[0], '/remember 密码是 [secret removed]')
})

test('a read-only session cannot accept a suggestion, even before dsh has loaded it', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  let server = await fixture.startWebServer()
  async function callRpc(channel, method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload })
    // The URL that dsh 0.4 prints contains a token, which it exchanges for a cookie.
    const cookie = (await fetch(server.url, { redirect: 'manual' })).headers.getSetCookie()[0]?.split(';')[0] ?? ''
    const headers = { 'content-type': 'application/json', cookie }
    return (await (await fetch(new URL(`${channel}/${method}`, server.url), { method: 'POST', headers, body })).json())
      .result.value
  }
  const callSession = (method, request) =>
    isDsh01
      ? callRpc('/api', `session.${method}`, request)
      : callRpc('/api', `session/${method}`, { args: { request } })
  const { sessionId: session } = await callSession('create', { cwd: fixture.project })
  const attachments = isDsh01 ? { images: [] } : { submittedAttachments: [] }
  await callRpc('/api', 'commands/execute', {
    args: { agentId: session, line: '/permission read-only', ...attachments },
  })
  const content = [{ type: 'text', text: 'hi' }]
  await callSession('prompt', { sessionId: session, mode: 'queue', content, ...(!isDsh01 && { requestId: 'r' }) })
  await waitUntil(() => fixture.model.turns.length > 0)
  const { id } = await new SuggestionStore(fixture.home).add({
    kind: 'rule',
    text: 'Use pnpm',
    scope: 'project',
    root: fixture.project,
    session,
    said: 'x',
  })
  const acceptSuggestion = () =>
    callRpc(...(isDsh01 ? ['/dsh-steno', 'call'] : ['/api', 'dsh-steno/call']), {
      name: 'answerSuggestion',
      session,
      input: { suggestion: id, choice: 'project' },
    })
  assert.match((await acceptSuggestion()).refusal, /read-only/)
  await server.stop()
  server = await fixture.startWebServer()
  assert.match((await acceptSuggestion()).refusal, /has not loaded this session/)
  assert.equal(existsSync(join(fixture.project, 'AGENTS.md')), false)
})

test(
  'an error while saving a rule is reported to the user and the model, and the prompt is sent',
  needsDsh,
  async (t) => {
    const { dsh, sendPrompt, file } = await setUpSession(t)
    const sentTexts = await sendPrompt('remember: Use pnpm', { selected: null })
    assert.ok(sentTexts.includes('remember: Use pnpm'))
    assert.match(findLastNotice(sentTexts), /not saved: Steno failed/)
    await waitUntil(() => assert.match(dsh.stderr, /Rule not saved. Steno failed/))
    assert.equal(existsSync(file), false)
  },
)

test('configured rule prefixes replace the defaults', needsDsh, async (t) => {
  const { fixture, sendPrompt, file } = await setUpSession(t)
  fixture.writePersonalFile(
    'settings.json',
    '{ "locale": "en", "rules": { "prefixes": ["规矩:"] }, "detect": { "rules": false, "terms": false } }',
  )
  await sendPrompt('remember: Use tabs', 'This project')
  assert.equal(existsSync(file), false)
  await sendPrompt('规矩：用 pnpm')
  assert.match(readUtf8File(file), /\n- 用 pnpm\n/)
})

test("an error from dsh's file service is reported verbatim, without disk space advice", needsDsh, async (t) => {
  const { dsh, session, file } = await setUpSession(t)
  await dsh.call('failWrites', 'options.owner is required')
  const { kind, text } = await dsh.call('command', session, '/steno rule add Use pnpm')
  assert.deepEqual(
    [kind, text],
    ['error', `${file}: dsh's file service did not save this file: options.owner is required`],
  )
})
