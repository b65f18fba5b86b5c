import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { StenoRuntime } from '../../src/operations/runtime.ts'
import { processPrompt } from '../../src/pipeline/process-prompt.ts'
import { reinjectAfterCompaction } from '../../src/pipeline/reinject.ts'
import { localHost } from '../../src/store/live/local-host.ts'
import { enterFixture } from '../support/api.ts'
import { writeFixtureFile } from '../support/fixture.ts'
import { createLibraryFromEntries } from '../support/live-values.ts'

const LIVE_HOST = { live: { host: localHost } }

/** A session of a host that is not dsh. `sendPrompt` commits, and adds the injections to the history. */
function createSession(...entries) {
  const fixture = enterFixture()
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'pay', body: 'Check the ledger.' }, ...entries),
  )
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: The table of payments.\n')
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  const history: string[] = []
  const createRequest = (text, author = 'user') => ({
    prompts: [{ id: `prompt-${history.length}`, author, texts: [text] }],
    language: 'en',
    session: { id: 'session', owner: 'session' },
    conversation: {
      visibleMessageIds: history,
      lastAssistantText: '',
      hasIncomingMessages: true,
      listInstructions: () => [],
    },
  })
  const openWorkspace = () => runtime.openWorkspace(fixture.project)
  async function sendPrompt(text, author?) {
    const result = await processPrompt(openWorkspace(), createRequest(text, author), LIVE_HOST)
    await result.commit()
    history.push(...result.injections.map(({ idPrefix }) => `${idPrefix}:unique`))
    return {
      ...result,
      text: result.prompts[0].texts[0],
      injected: result.injections.map((injection) => injection.text).join(),
    }
  }
  const pinSnippet = (name) =>
    runtime.sessions.update('session', () => ({ pins: [{ kind: 'snippet', name, text: name }] }))
  return { ...fixture, runtime, history, createRequest, openWorkspace, sendPrompt, pinSnippet }
}

test('a term in an expanded snippet is injected once', async () => {
  const { sendPrompt } = createSession()
  const { text, injected } = await sendPrompt('#pay')
  assert.equal(text, 'Check the ledger.')
  assert.match(injected, /The table of payments/)
  assert.equal((await sendPrompt('#pay')).injected, '')
})

test("an agent's prompt is scanned for terms, and its tags stay", async () => {
  const { text, injectedTermNames } = await createSession().sendPrompt('#pay the ledger', 'agent')
  assert.deepEqual([text, injectedTermNames], ['#pay the ledger', ['ledger']])
})

test('a preview runs no command and records nothing', async () => {
  const session = createSession({ tag: 'make', vars: { x: { run: 'touch made' } }, body: 'ledger {{x}}' })
  const { prompts, injectedTermNames } = await processPrompt(
    session.openWorkspace(),
    session.createRequest('#make'),
    {},
  )
  assert.deepEqual([prompts[0].texts, injectedTermNames], [['ledger [the output of: touch made]'], ['ledger']])
  assert.equal(existsSync(join(session.project, 'made')), false)
  assert.deepEqual(session.runtime.sessions.read('session').sent, [])
})

test('a compaction brings back the pins and the terms, but no diagnostic', async () => {
  const session = createSession()
  session.writePersonalFile('broken.yaml', 'entries: [')
  await session.pinSnippet('#pay')
  const getKinds = ({ injections }) => injections.map(({ idPrefix }) => idPrefix.split(':')[0])
  assert.deepEqual(getKinds(await session.sendPrompt('#pay')), ['steno-terms', 'steno-notice', 'steno-pins'])
  session.history.length = 0
  const retry = await reinjectAfterCompaction(session.openWorkspace(), session.createRequest('go on'), LIVE_HOST)
  assert.deepEqual(getKinds(retry), ['steno-terms', 'steno-pins'])
  assert.deepEqual(getKinds(await session.sendPrompt('#pay')), ['steno-terms', 'steno-pins'])
})

test('a pin runs no command, also in a section that a file opens', async () => {
  const vars = { notes: { file: 'notes.md' }, x: { run: 'touch made' } }
  const session = createSession({ tag: 'hidden', vars, body: 'Notes: {{^notes}}{{x}}{{/notes}}' })
  writeFixtureFile(join(session.project, 'notes.md'), '')
  await session.pinSnippet('#hidden')
  assert.match((await session.sendPrompt('go')).injected, /Notes: /)
  assert.equal(existsSync(join(session.project, 'made')), false)
})

test('the public hook sends a prompt as typed if its expansion is empty', async () => {
  const fixture = createSession({ tag: 'nothing', vars: { x: { run: 'true' } }, body: '{{x}}' })
  const { message, meta } = await (await fixture.createPlugin()).hooks['message.beforeSend']({ message: '#nothing' })
  assert.deepEqual([message, meta.steno.applied], ['#nothing', false])
})

test('a message that is not a string also resets the limit on term rewrites', async () => {
  const plugin = await createSession().createPlugin()
  const tool = plugin.tools.find(({ name }) => name === 'steno.glossary')
  const writeTerm = (definition) => tool.run({ action: 'write', term: 'SLO', definition })
  for (const definition of ['one', 'two', 'three']) await writeTerm(definition)
  await assert.rejects(writeTerm('four'), /twice in a row/)
  await plugin.hooks['message.beforeSend']({ message: [{ type: 'text', text: 'go on' }] })
  assert.equal((await writeTerm('four')).action, 'updated')
})

test("a live value's output has no terms in a preview, a prompt, a pin or a retry, but the typed text has", async () => {
  const session = createSession({ tag: 'notes', body: 'See {{text}}', vars: { text: { file: 'ledger' } } })
  writeFixtureFile(join(session.project, 'ledger'), 'ledger')
  const preview = await processPrompt(session.openWorkspace(), session.createRequest('#notes'), {})
  assert.deepEqual(preview.injectedTermNames, [])
  await session.pinSnippet('#notes')
  const { text, injectedTermNames } = await session.sendPrompt('#notes')
  assert.deepEqual([text, injectedTermNames], ['See ledger', []])
  const retry = await reinjectAfterCompaction(session.openWorkspace(), session.createRequest(text, 'agent'), LIVE_HOST)
  assert.deepEqual(retry?.injections, [])
  assert.deepEqual((await session.sendPrompt('ledger #notes')).injectedTermNames, ['ledger'])
})
