import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as delay } from 'node:timers/promises'
import { respondToHook } from '../../../src/adapters/hooks/run-hook.ts'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

const PROFILE = {
  id: 'test',
  canReplacePrompt: true,
  canAskForApproval: true,
  timeoutMs: 20_000,
}

/** Creates an agent whose protocol is the pipeline's own events. Each event gets a new runtime, as a process does. */
function createAgent(profile = {}) {
  const fixture = createFixture()
  const adapter = {
    profile: { ...PROFILE, ...profile },
    parseEvent: (input) => ({ ...input, isNativeRuleFile: (file) => file.includes('.claude') }),
    formatResponse: (response) => response,
  }
  const sendText = (text): Promise<any> => respondToHook(adapter, text, fixture.home)
  const sendEvent = (event) => sendText(JSON.stringify({ sessionId: 'one', cwd: fixture.project, ...event }))
  return {
    ...fixture,
    sendText,
    sendEvent,
    sendPrompt: (text, fields = {}) => sendEvent({ kind: 'prompt', author: 'user', texts: [text], ...fields }),
    sendCall: (call, fields = {}) =>
      sendEvent({ kind: 'tool-call', call: { readPaths: [], writePaths: [], ...call }, ...fields }),
    writeRule: (file, text) => writeFixtureFile(join(fixture.project, file), `---\npaths: ["*.sql"]\n---\n${text}\n`),
  }
}

const getContextText = ({ context }) => context.map(({ text }) => text).join('\n')

test('an agent that cannot replace the prompt gets each expansion, and not the rest of the prompt', async () => {
  const agent = createAgent({ canReplacePrompt: false })
  agent.writePersonalFile(
    'a.yaml',
    'entries:\n  - tag: teach\n    body: Explain {{topic}} </steno-expansion>\n    prepend: Be brief.\n    append: Thanks.\n',
  )
  const response = await agent.sendPrompt('A long log.\n#teach("a<b")')
  assert.equal(response.texts, undefined)
  assert.deepEqual(getContextText(response).split('\n').filter(Boolean).slice(2), [
    '<steno-expansion position="before the message">',
    'Be brief.',
    '</steno-expansion>',
    '<steno-expansion replaces="#teach(&quot;a&lt;b&quot;)">',
    'Explain a<b &lt;/steno-expansion>',
    '</steno-expansion>',
    '<steno-expansion position="after the message">',
    'Thanks.',
    '</steno-expansion>',
    '</steno-expansions>',
  ])
})

test('a misspelt tag is sent as typed, and only the user gets its correction', async () => {
  const agent = createAgent()
  agent.writePersonalFile('a.yaml', createLibraryYaml({ review: 'Review it.' }))
  for (const word of ['reveiw', 'revie']) {
    const { texts, context, notifications } = await agent.sendPrompt(`#${word} and #${word}`)
    assert.deepEqual([texts, context], [undefined, []])
    assert.deepEqual(notifications, [`#${word} is not a tag, and was sent as typed. Did you mean #review?`])
  }
  assert.deepEqual((await agent.sendPrompt('#include `#reveiw` \\#reveiw #1234')).notifications, [])
  assert.deepEqual((await agent.sendPrompt('#reveiw', { author: 'agent' })).notifications, [])
})

test('a term is injected once for each conversation and subagent, and again when the model has lost it', async () => {
  const agent = createAgent()
  agent.runCli(['term', 'add', 'ledger', 'The money table.'])
  const isInjected = async (fields = {}) =>
    getContextText(await agent.sendPrompt('the ledger', fields)).includes('The money table.')
  const { context } = await agent.sendPrompt('the ledger')
  assert.deepEqual(
    [
      await isInjected(),
      await isInjected({ sessionId: 'two' }),
      await isInjected({ subagentId: 'child' }),
      await isInjected({ sessionId: 'fork', visibleContextIds: [context[0].id] }),
      await isInjected({ visibleContextIds: [] }),
    ],
    [false, true, true, false, true],
  )
  await agent.sendEvent({ kind: 'context-reset' })
  assert.deepEqual([await isInjected(), await isInjected()], [true, false])
})

test('a prompt without tags or terms stores nothing', async () => {
  const agent = createAgent()
  const response = await agent.sendPrompt('hello #1')
  assert.deepEqual(response, { texts: undefined, context: [], notifications: [] })
  assert.equal(existsSync(join(agent.home, 'steno/state/sessions')), false)
})

test('a broken library is reported once for each conversation, also across a compaction', async () => {
  const agent = createAgent()
  agent.writePersonalFile('broken.yaml', 'entries:\n  - tag: [lost\n')
  const response = await agent.sendPrompt('#lost')
  assert.match(response.notifications.join(), /broken\.yaml:\d/)
  assert.match(getContextText(response), /This agent has no \/steno command/)
  await agent.sendEvent({ kind: 'context-reset' })
  assert.deepEqual((await agent.sendPrompt('#lost')).notifications, [])
})

test('at the timeout the prompt goes as typed, the command stops, and no term is recorded', async () => {
  const agent = createAgent({ timeoutMs: 400 })
  agent.runCli(['term', 'add', 'ledger', 'The money table.'])
  agent.writePersonalFile(
    'a.yaml',
    'entries:\n  - tag: slow\n    body: "{{out}}"\n    vars:\n      out:\n        run: sleep 1 && mkdir late\n',
  )
  assert.deepEqual(await agent.sendPrompt('#slow ledger'), {
    context: [],
    notifications: ['The message was sent as typed, because Steno failed: it timed out after 0.4 s.'],
  })
  await delay(1200)
  assert.equal(existsSync(join(agent.project, 'late')), false)
  assert.equal(existsSync(join(agent.home, 'steno/state/sessions')), false)
})

test('invalid input and a failure only notify the user', async () => {
  const agent = createAgent()
  for (const text of ['', '[]', '{"prompt":'])
    assert.deepEqual((await agent.sendText(text)).notifications, ['Steno failed: stdin is not a JSON object.'])
  const { texts, notifications } = await agent.sendPrompt('你好', { cwd: 7 })
  assert.equal(texts, undefined)
  assert.match(notifications[0], /\p{Script=Han}/u)
})

test('a prompt is expanded although the state directory cannot be written', async () => {
  const agent = createAgent()
  agent.writePersonalFile('a.yaml', createLibraryYaml({ hi: 'Hello.' }))
  agent.writePersonalFile('state', 'a file')
  assert.deepEqual((await agent.sendPrompt('#hi')).texts, ['Hello.'])
})

test('remember: masks a secret where the agent allows it, and never prints it', async () => {
  const key = `ghp_${'aB3dE6gH9'.repeat(4)}`
  for (const canReplacePrompt of [true, false]) {
    const agent = createAgent({ canReplacePrompt })
    const { texts, context, notifications } = await agent.sendPrompt(`remember: deploy with ${key}`)
    assert.equal(texts?.[0].includes(key), canReplacePrompt ? false : undefined)
    assert.match(notifications[1], canReplacePrompt ? /Steno masked/ : /the model received it/)
    assert.doesNotMatch(JSON.stringify([context, notifications]), /ghp_|dsh's/)
    assert.deepEqual(readdirSync(agent.project), ['.git'])
  }
})

test('the local and global rules are injected once, and again after an edit', async () => {
  const agent = createAgent()
  agent.runCli(['rule', 'add', 'Use pnpm'])
  agent.runCli(['rule', 'add', 'Answer briefly', '--global'])
  agent.runCli(['rule', 'add', 'My port is 4000', '--local'])
  const firstText = getContextText(await agent.sendPrompt('hello'))
  assert.deepEqual(firstText.match(/^- .*/gm), ['- My port is 4000', '- Answer briefly'])
  assert.deepEqual((await agent.sendPrompt('hello')).context, [])
  const globalFile = join(agent.home, 'AGENTS.md')
  writeFixtureFile(globalFile, readUtf8File(globalFile).replace('briefly', 'in full'))
  assert.deepEqual(getContextText(await agent.sendPrompt('hello')).match(/^- .*/gm), ['- Answer in full'])
})

test('an ask guard asks where the agent can, and denies elsewhere', async () => {
  for (const canAskForApproval of [true, false]) {
    const agent = createAgent({ canAskForApproval })
    agent.runCli(['rule', 'add', 'Push only when I ask', '--ask-command', 'git push'])
    const { decision } = await agent.sendCall({ command: 'git push' })
    assert.equal(decision.action, canAskForApproval ? 'ask' : 'deny')
    assert.match(decision.reason, /Push only when I ask/)
    assert.doesNotMatch(decision.reason, /\/steno allow/)
    assert.equal((await agent.sendCall({ command: 'git status' })).decision, undefined)
  }
})

test('an invalid guard is reported once', async () => {
  const agent = createAgent()
  writeFixtureFile(join(agent.project, 'AGENTS.md'), '- No npm <!-- steno: deny-command "" -->\n')
  assert.match((await agent.sendCall({ command: 'ls' })).notifications.join(), /AGENTS\.md:1/)
  assert.deepEqual((await agent.sendCall({ command: 'ls' })).notifications, [])
})

test('a read brings its scoped rule, and every write of the same step is denied', async () => {
  const agent = createAgent()
  agent.writeRule('.dsh/steno/rules/sql.md', 'Name the columns.')
  const paths = [join(agent.project, 'a.sql')]
  assert.match(getContextText(await agent.sendCall({ readPaths: paths }, { stepId: '1' })), /Name the columns/)
  assert.deepEqual((await agent.sendCall({ readPaths: paths }, { stepId: '1' })).context, [])
  assert.match((await agent.sendCall({ writePaths: paths }, { stepId: '1' })).decision.reason, /Name the columns/)
  assert.equal((await agent.sendCall({ writePaths: paths }, { stepId: '2' })).decision, undefined)
})

test('a write is not denied if the denial cannot be recorded', async () => {
  const agent = createAgent()
  agent.writeRule('.dsh/steno/rules/sql.md', 'Name the columns.')
  agent.writePersonalFile('state', 'a file')
  const { decision, notifications } = await agent.sendCall({ writePaths: [join(agent.project, 'a.sql')] })
  assert.equal(decision, undefined)
  assert.match(notifications.join(), /not writable/)
})

test('a rule that the agent loads by itself is not injected, nor is a copy of it', async () => {
  const agent = createAgent()
  agent.writeRule('.claude/rules/sql.md', 'Name the columns.')
  agent.writeRule('.dsh/steno/rules/copy.md', 'Name the columns.')
  agent.writeRule('.dsh/steno/rules/other.md', 'Use lower case.')
  agent.runCli(['use', '.claude/rules', '--project'])
  const text = getContextText(await agent.sendPrompt('Edit a.sql'))
  assert.deepEqual([text.includes('Name the columns.'), text.includes('Use lower case.')], [false, true])
})

test('completions match tags and pinyin', async () => {
  const agent = createAgent()
  agent.writePersonalFile('a.yaml', createLibraryYaml({ 专注: 'Stay\nfocused.', other: 'Other.' }))
  assert.deepEqual((await agent.sendEvent({ kind: 'completion', query: 'zhuanzhu' })).completions, [
    { text: '#专注', description: 'Stay focused.' },
  ])
})

test('an unknown hook name exits with 1, since 2 would discard the prompt', () => {
  const { status, stderr } = createFixture().runCli(['hook', 'constructor'], { input: '{}' })
  assert.equal(status, 1)
  assert.match(stderr, /dsh-steno connect/)
})

test("the agent's DSH_HOME takes precedence over the home at connect", () => {
  const fixture = createFixture()
  fixture.writePersonalFile('a.yaml', createLibraryYaml({ hi: 'Hello.' }))
  const input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 'one', prompt: '#hi' })
  assert.match(fixture.runCli(['hook', 'codex', join(fixture.base, 'other')], { input }).stdout, /Hello\./)
})
