import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { CLASSIFIER_PROMPT } from '../../../src/i18n/model.ts'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const isClassifierRequest = (request) => getRequestTexts(request, 'system')[0] === CLASSIFIER_PROMPT
const createRuleResult = (text, confidence = 0.9) => ({ rule: { text, scope: 'project', confidence }, terms: [] })

async function setUpSession(t, classifyPrompt) {
  const fixture = await setUpDshFixture(t)
  const classifiedPrompts = []
  fixture.model.auxiliaryReply = async (request) => {
    if (!isClassifierRequest(request)) return 'A title'
    const { message } = JSON.parse(getRequestTexts(request)[0])
    classifiedPrompts.push(message)
    return JSON.stringify(await classifyPrompt(message))
  }
  const dsh = await fixture.startDriver()
  await dsh.call('answerWith')
  const session = await dsh.call('create', fixture.project)
  const listSuggestions = async () => (await dsh.call('command', session, '/steno review')).text
  const waitForCardCount = (count) => waitUntil(async () => assert.equal((await dsh.call('cards')).length, count))
  return {
    fixture,
    dsh,
    session,
    classifiedPrompts,
    listSuggestions,
    waitForCardCount,
    sendPrompt: (text, id = session) => dsh.call('send', id, text),
    file: join(fixture.project, 'AGENTS.md'),
  }
}

test('a prompt is classified unexpanded with thinking off, and its rule is saved on approval', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt, classifiedPrompts, file } = await setUpSession(t, () =>
    createRuleResult('Use pnpm'),
  )
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'EXPANDED' }))
  await dsh.call('answerWith', 'This project')
  await sendPrompt('we use pnpm here #x')
  await waitUntil(() => assert.match(readUtf8File(file), /- Use pnpm/))
  const classifierRequest = fixture.model.auxiliaryRequests.find(isClassifierRequest)
  assert.deepEqual(
    [classifiedPrompts, classifierRequest.thinking, classifierRequest.model, classifierRequest.messages.length],
    [['we use pnpm here #x'], { type: 'disabled' }, fixture.model.last.model, 2],
  )
  assert.doesNotMatch(JSON.stringify(await dsh.call('history', session)), /"id":"steno-/)
})

test(
  'a withdrawn card leaves its suggestion pending, and a skipped suggestion is not repeated',
  needsDsh,
  async (t) => {
    const { dsh, session, sendPrompt, listSuggestions, waitForCardCount, file } = await setUpSession(t, (message) =>
      message.includes('tabs') ? createRuleResult('Use tabs') : createRuleResult('Use pnpm'),
    )
    await sendPrompt('we use pnpm here')
    await waitForCardCount(1)
    await sendPrompt('thanks')
    assert.equal((await dsh.call('cards'))[0].withdrawn, true)
    assert.match(await listSuggestions(), /^1\. Rule \(project\): Use pnpm\n/)
    await dsh.call('command', session, '/steno review skip 1')
    await sendPrompt('it is pnpm in this repo')
    await sendPrompt('we indent with tabs')
    await waitForCardCount(2)
    assert.match(await listSuggestions(), /^2\. Rule \(project\): Use tabs\nAnswer/)
    assert.equal(existsSync(file), false)
    assert.equal((await dsh.call('command', session, '/steno review accept 1')).kind, 'error')
    assert.match((await dsh.call('command', session, '/steno review accept 2')).text, /Use tabs/)
    assert.match(readUtf8File(file), /- Use tabs/)
  },
)

test(
  'detection delays no reply, queues only the newest prompt, and discards invalid responses',
  needsDsh,
  async (t) => {
    let resolveReply
    const pendingReply = new Promise((resolve) => (resolveReply = resolve))
    const repliesByPrompt = {
      'we use one': () => pendingReply,
      'we use three': () => Promise.reject(new Error('down')),
      'we use four': () => new Promise(() => {}),
      'we use five': () => createRuleResult('Unsure', 0.5),
      'we use six': () => createRuleResult('Sure'),
    }
    const { fixture, dsh, sendPrompt, classifiedPrompts, waitForCardCount, listSuggestions } = await setUpSession(
      t,
      (message) => repliesByPrompt[message](),
    )
    for (const text of ['we use one', 'we use two', 'we use three']) await sendPrompt(text)
    assert.deepEqual(classifiedPrompts, ['we use one'])
    fixture.writePersonalFile('settings.json', '{ "detect": { "timeoutMs": 300, "model": "deepseek-v4-pro" } }')
    resolveReply('not JSON')
    for (const [index, text] of ['we use four', 'we use five', 'we use six'].entries()) {
      await waitUntil(() => classifiedPrompts.length === index + 2)
      await sendPrompt(text)
    }
    await waitForCardCount(1)
    assert.deepEqual(classifiedPrompts, ['we use one', 'we use three', 'we use four', 'we use five', 'we use six'])
    assert.deepEqual([dsh.stderr, fixture.model.auxiliaryRequests.at(-1).model], ['', 'deepseek-v4-pro'])
    assert.match(await listSuggestions(), /^1\. Rule \(project\): Sure\nAnswer/)
  },
)

test('only user prompts that pass the local filter are classified', needsDsh, async (t) => {
  const { fixture, dsh, sendPrompt, classifiedPrompts } = await setUpSession(t, () => ({}))
  await dsh.call('answerWith', 'Skip')
  fixture.model.script.push({
    tool: 'subagent',
    args: { description: 'x', prompt: 'we always delegate', run_in_background: false },
  })
  for (const text of [
    'Fix the test',
    'remember: we always ask',
    '/unknown we always',
    `we always use sk-${'1f'.repeat(16)}`,
    `we always ${'x'.repeat(500)}`,
    'we always judge',
  ])
    await sendPrompt(text)
  await waitUntil(() => classifiedPrompts.length > 0)
  assert.deepEqual(classifiedPrompts, ['we always judge'])
})

test('a headless run makes no classifier call', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.model.script.push(() => new Promise((resolve) => setTimeout(resolve, 300, 'Done.')))
  await fixture.runHeadless('we always use pnpm')
  assert.deepEqual([fixture.model.turns.length, fixture.model.auxiliaryRequests.filter(isClassifierRequest)], [1, []])
})

test(
  'a defined term is suggested immediately, an undefined one in its third session, and none when muted',
  needsDsh,
  async (t) => {
    const classifyPrompt = (message) => ({
      terms: [
        {
          name: /大盘|box|crate/.exec(message)[0],
          meaning: 'M',
          defined: message.includes('mean') || message.includes('指'),
        },
      ],
    })
    const { fixture, dsh, session, sendPrompt, classifiedPrompts, waitForCardCount } = await setUpSession(
      t,
      classifyPrompt,
    )
    const glossaryFile = join(fixture.home, 'steno/glossary/general.md')
    await dsh.call('answerWith', '全局', 'Everywhere')
    await sendPrompt('大盘指的是监控首页')
    await waitUntil(() => assert.equal(readUtf8File(glossaryFile), '## 大盘\n- 定义：M\n'))
    const sendAndWaitForClassifier = async (text, id?) => {
      const previousCount = classifiedPrompts.length
      await sendPrompt(text, id)
      await waitUntil(() => classifiedPrompts.length > previousCount)
    }
    await dsh.call('command', session, '/steno mute')
    await sendAndWaitForClassifier('by crate I mean a release')
    const secondSession = await dsh.call('create', fixture.project)
    for (const id of [secondSession, secondSession, await dsh.call('create', fixture.project)])
      await sendAndWaitForClassifier('we ship from the box', id)
    await waitForCardCount(1)
    await sendAndWaitForClassifier('we ship from the box', await dsh.call('create', fixture.project))
    await waitUntil(() => assert.match(readUtf8File(glossaryFile), /## box/))
    await waitForCardCount(2)
  },
)

test('settings control the detection threshold, termSessions and provider', needsDsh, async (t) => {
  const { fixture, sendPrompt, listSuggestions, classifiedPrompts } = await setUpSession(t, (message) => ({
    ...createRuleResult(message, 0.5),
    terms: [{ name: 'box', meaning: 'the CI runner', defined: false }],
  }))
  fixture.writePersonalFile('settings.json', '{ "detect": { "provider": "nobody" } }')
  await sendPrompt('we use tabs here')
  fixture.writePersonalFile('settings.json', '{ "detect": { "threshold": 0.4, "termSessions": 1 } }')
  await sendPrompt('we use pnpm on the box')
  await waitUntil(async () =>
    assert.match(await listSuggestions(), /Rule \(project\): we use pnpm on the box\n.*Term box/),
  )
  assert.deepEqual(classifiedPrompts, ['we use pnpm on the box'])
})

test('an unknown provider is reported once in the chat, and by check', needsDsh, async (t) => {
  const { fixture, dsh, session, sendPrompt } = await setUpSession(t, () => ({}))
  const runCheck = async () => (await dsh.call('command', session, '/steno check')).text
  fixture.writePersonalFile('settings.json', '{ "detect": { "provider": "nobody" } }')
  await sendPrompt('hello')
  await sendPrompt('hello again')
  assert.equal(getRequestTexts(fixture.model.last).filter((text) => text.includes('dsh has no provider')).length, 1)
  const [, availableProvider] = /settings\.json.*no provider "nobody".*one of these: ([\w-]+)/.exec(await runCheck())
  for (const detect of [{ provider: availableProvider }, { provider: 'nobody', rules: false, terms: false }]) {
    fixture.writePersonalFile('settings.json', JSON.stringify({ detect }))
    const output = await runCheck()
    assert.match(output, /^There is nothing to check/)
    assert.doesNotMatch(output, /provider/)
  }
})
