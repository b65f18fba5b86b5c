import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const GLOSSARY =
  '## ledger\n- definition: the billing table, see #x\n- note: private\n\n## 灰度\n- 定义：小流量发布\n\n## old\n- definition: O\n- status: retired\n'
const getInjectedTerms = (request) =>
  getRequestTexts(request)
    .filter((text) => text.startsWith('<steno-glossary>'))
    .map((text) => text.match(/(?<=^## ).*/gm).join())
/** In Code Mode a tool is declared in the system prompt. */
const hasGlossaryTool = (request) =>
  JSON.stringify([request.tools, getRequestTexts(request, 'system')]).includes('steno_glossary')

async function setUpSession(t, env?, options?) {
  const fixture = await setUpDshFixture(t, options)
  fixture.writePersonalFile('glossary/general.md', GLOSSARY)
  const state = { fixture, dsh: await fixture.startDriver(env), session: '' }
  state.session = await state.dsh.call('create', fixture.project)
  return Object.assign(state, {
    /** Sends `prompt`, and returns the term names of each glossary injection in the model request. */
    async sendPrompt(prompt, session = state.session) {
      await state.dsh.call('send', session, prompt)
      return getInjectedTerms(fixture.model.last)
    },
    async restart() {
      await state.dsh.stop()
      state.dsh = await fixture.startDriver(env)
      await state.dsh.call('resume', state.session)
    },
  })
}

test(
  'a term in the expanded prompt is injected in the same request, without changing earlier messages',
  needsDsh,
  async (t) => {
    const { fixture, sendPrompt } = await setUpSession(t)
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'the ledgers' }))
    assert.deepEqual(await sendPrompt('hello, old friend'), [])
    assert.deepEqual(await sendPrompt('check #x'), ['ledger'])
    assert.match(
      getRequestTexts(fixture.model.last).at(-1),
      /\n## ledger\n- definition: the billing table, see #x\n<\/steno-glossary>$/,
    )
    const [firstRequest, secondRequest] = fixture.model.turns
    assert.deepEqual(
      [fixture.model.turns.length, secondRequest.messages.slice(0, firstRequest.messages.length), secondRequest.tools],
      [2, firstRequest.messages, firstRequest.tools],
    )
  },
)

test('a term is reinjected after an edit or compaction, but not after a restart or fork', needsDsh, async (t) => {
  const state = await setUpSession(t)
  const { fixture, sendPrompt } = state
  await sendPrompt(`the ledger ${'and more words '.repeat(500)}`)
  await state.restart()
  assert.deepEqual(await sendPrompt('the ledger 先灰度'), ['ledger', '灰度'])
  assert.deepEqual(await sendPrompt('the ledger', await state.dsh.call('fork', state.session)), ['ledger', '灰度'])
  fixture.writePersonalFile(
    'glossary/general.md',
    GLOSSARY.replace('billing', 'payments').replace('小流量发布', '小流量发布\n- 备注：x'),
  )
  assert.deepEqual(await sendPrompt('the ledger 先灰度'), ['ledger', '灰度', 'ledger'])
  await sendPrompt('something else')
  assert.equal((await state.dsh.call('command', state.session, '/compact')).kind, 'success')
  assert.deepEqual(await sendPrompt('先灰度'), ['灰度'])
})

test(
  "a term in the model's output is injected at its next step, and a subagent gets the terms in its prompt",
  needsDsh,
  async (t) => {
    const isSubagent = (request) => getRequestTexts(request).includes('看看灰度')
    const createReply = (request) => (isSubagent(request) ? 'Child done.' : '先灰度吧')
    const { fixture, sendPrompt } = await setUpSession(t, undefined, { answer: createReply })
    fixture.model.script.push({
      reasoning: 'maybe the ledger',
      tool: 'subagent',
      args: { description: 'Look', prompt: '看看灰度', run_in_background: false },
    })
    await sendPrompt('go')
    const { true: subagentTurns, false: parentTurns } = Object.groupBy(fixture.model.turns, isSubagent)
    assert.deepEqual(subagentTurns.map(getInjectedTerms), [['灰度']])
    assert.deepEqual(parentTurns.slice(0, 2).map(getInjectedTerms), [[], ['ledger']])
    assert.deepEqual(await sendPrompt('ok'), ['ledger', '灰度'])
    fixture.writePersonalFile('settings.json', '{ "glossary": { "scanReplies": false } }')
    fixture.model.script.push('Done.')
    await sendPrompt('ok')
    fixture.writePersonalFile('glossary/more.md', '## done\n- definition: D')
    assert.deepEqual(await sendPrompt('ok'), ['ledger', '灰度'])
  },
)

test("a dsh session's mute and task switches survive a restart", needsDsh, async (t) => {
  const state = await setUpSession(t)
  const { fixture, sendPrompt } = state
  fixture.writePersonalFile('glossary/away.md', '> workspace: elsewhere\n## far\n- definition: F')
  fixture.writePersonalFile('glossary/near.md', '## near\n- definition: N')
  for (const line of ['mute', 'term use away on', 'term use near off'])
    await state.dsh.call('command', state.session, `/steno ${line}`)
  await state.restart()
  assert.deepEqual(await sendPrompt('far near ledger'), [])
  fixture.model.script.push({ tool: 'steno_glossary', args: { action: 'unmute' } })
  await sendPrompt('unmute it')
  assert.deepEqual(await sendPrompt('far near'), ['far'])
  assert.deepEqual(await sendPrompt('far near', await state.dsh.call('create', fixture.project)), ['near'])
})

test('disabling the glossary stops injection and hides the tool', needsDsh, async (t) => {
  const { fixture, sendPrompt } = await setUpSession(t)
  for (const glossary of [{ enabled: false }, { skipWorkspaces: ['Project'] }]) {
    fixture.writePersonalFile('settings.json', JSON.stringify({ glossary }))
    assert.deepEqual([await sendPrompt('ledger'), hasGlossaryTool(fixture.model.last)], [[], false])
  }
  fixture.writePersonalFile('settings.json', '{}')
  assert.deepEqual([await sendPrompt('ledger'), hasGlossaryTool(fixture.model.last)], [['ledger'], true])
})

test('the glossary tool looks up, lints and writes, and rejects a third consecutive rewrite', needsDsh, async (t) => {
  const { fixture, sendPrompt } = await setUpSession(t, undefined, { toolMode: 'native' })
  const createGlossaryCall = (args) => ({ tool: 'steno_glossary', args })
  const createWriteCall = (definition) =>
    createGlossaryCall({ action: 'write', term: 'plan', definition, project: true })
  fixture.model.script.push(
    ...[{}, { term: 'old' }, { term: 'legder' }].map((args) => createGlossaryCall({ action: 'lookup', ...args })),
    createGlossaryCall({ action: 'lint' }),
    createGlossaryCall({ action: 'write', term: 'mine', definition: 'outside the workspace' }),
    ...['zero', 'one', 'two', 'three'].map(createWriteCall),
  )
  await sendPrompt('go')
  assert.ok(
    Buffer.byteLength(
      JSON.stringify(fixture.model.last.tools.find((tool) => tool.function.name === 'steno_glossary')),
    ) <= 1000,
  )
  const expected = [
    /^3 terms: ledger, 灰度, old$/,
    /^## old\n- definition: O\n- status: retired/,
    /^There is no term "legder". Similar names: "ledger"/,
    /^0 findings/,
    /^Error: Nothing was written/,
    /^Created/,
    /^Updated/,
    /^Updated/,
    /^Error: .*twice in a row/,
  ]
  const results = getRequestTexts(fixture.model.last, 'tool')
  assert.equal(results.length, expected.length)
  for (const [index, result] of results.entries()) assert.match(result, expected[index])
  const file = join(fixture.project, '.dsh/steno/glossary/project.md')
  assert.equal(readUtf8File(file), '## plan\n- definition: two\n')
  fixture.model.script.push(createWriteCall('four'))
  await sendPrompt('I mean four')
  assert.deepEqual(
    [readUtf8File(file), readUtf8File(join(fixture.home, 'steno/glossary/general.md'))],
    ['## plan\n- definition: four\n', GLOSSARY],
  )
})

test('the model cannot write a term in read-only mode', needsDsh, async (t) => {
  const { fixture, sendPrompt } = await setUpSession(t, { DSH_PERMISSION_MODE: 'read-only' })
  fixture.model.script.push({
    tool: 'steno_glossary',
    args: { action: 'write', term: 'a', definition: 'A', project: true },
  })
  await sendPrompt('go')
  assert.match(getRequestTexts(fixture.model.last, 'tool')[0], /read-only/)
  assert.equal(existsSync(join(fixture.project, '.dsh')), false)
})

test(
  "another agent's message triggers term injection for both source kinds, but plugin context does not",
  needsDsh,
  async (t) => {
    const { fixture, dsh } = await setUpSession(t)
    for (const [kind, terms] of [
      ['coordinator', ['ledger']],
      ['agent-message', ['ledger']],
      [isDsh01 ? 'plugin' : 'plugin:other', []],
    ]) {
      await dsh.call('send', await dsh.call('create', fixture.project), 'the ledger', { kind, plugin: 'other' })
      assert.deepEqual(getInjectedTerms(fixture.model.last), terms)
    }
  },
)
