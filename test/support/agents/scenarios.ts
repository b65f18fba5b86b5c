// The behaviour that every connected agent must have, asserted on what the model received and what is on disk.
import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { createFixture, createLibraryYaml, readUtf8File, writeFixtureFile } from '../fixture.ts'
import type { ModelRequest } from '../model-protocols.ts'
import { getRequestTexts, startMockModel } from '../model.ts'
import { createRepository } from '../repository.ts'
import type { AgentDriver, StartAgent } from './driver.ts'

const DEFINITION = 'The append-only table of money movements.'
const SCOPED_RULE = 'Every query must name its columns.'
export const CHINESE_TEXT = Array.from({ length: 5000 }, (_, index) => `第${index + 1000}条须知保留`).join('')

/** Returns the text of every message in `request`, of any role. */
export const getAllText = (request: ModelRequest) =>
  [...new Set(request.messages.map(({ role }) => role))].flatMap((role) => getRequestTexts(request, role)).join('\n')

export const countOccurrences = (text: string, part: string) => text.split(part).length - 1

/** Registers the shared tests. The result has the fixture, the model and, once the tests run, the agent. */
export function defineAgentScenarios(startAgent: StartAgent, { hasContextLimit = false } = {}) {
  const fixture = createFixture()
  const repository = createRepository(fixture.project)
  const state = {
    fixture,
    model: undefined as any as Awaited<ReturnType<typeof startMockModel>>,
    agent: undefined as any as AgentDriver,
  }
  const getLastText = () => getAllText(state.model.last)
  async function sendPrompt(prompt: string) {
    return (await state.agent.startConversation()).send(prompt)
  }

  before(async () => {
    repository.commitFiles({ 'pay.ts': 'export const fee = 1\n' })
    fixture.runCli(['init'])
    const snippets = { teach: 'Explain {{topic}} to a {{reader:beginner}}.', 须知: CHINESE_TEXT }
    fixture.writePersonalFile('mine.yaml', createLibraryYaml(snippets))
    fixture.runCli(['term', 'add', 'ledger', DEFINITION])
    fixture.runCli(['rule', 'add', 'Never create marker files', '--deny-command', 'touch'])
    fixture.runCli(['rule', 'add', 'Run the generator instead', '--deny-write', 'generated/**'])
    fixture.runCli(['rule', 'add', SCOPED_RULE, '--paths', '**/*.sql'])
    state.model = await startMockModel()
    state.agent = await startAgent(fixture, state.model)
  })
  after(async () => {
    await state.agent?.close()
    state.model?.close()
  })

  test('the model gets a tag with its values', async () => {
    await sendPrompt('#teach(free monads, reader=child) and keep `#teach` as it is')
    assert.equal(countOccurrences(getLastText(), 'Explain free monads to a child.'), 1)
    assert.ok(getLastText().includes('keep `#teach` as it is'))
  })

  test('#commit brings the staged diff', async () => {
    repository.stageFiles({ 'pay.ts': 'export const fee = (a: number) => a < 2 && a > 0\n' })
    await sendPrompt('#commit')
    assert.ok(getLastText().includes('+export const fee = (a: number) => a < 2 && a > 0'))
  })

  test('50,000 Chinese characters arrive whole', { skip: hasContextLimit }, async () => {
    assert.equal(CHINESE_TEXT.length, 50_000)
    await sendPrompt('请看#须知')
    assert.ok(getLastText().includes(CHINESE_TEXT))
  })

  test('a term is injected once, and again after a compaction', async () => {
    const conversation = await state.agent.startConversation()
    await conversation.send('What is in the ledger?')
    await conversation.send('Is the ledger large?')
    assert.ok(getLastText().includes('Is the ledger large?'))
    assert.equal(countOccurrences(getLastText(), DEFINITION), 1)
    await conversation.compact()
    await conversation.send('Who writes the ledger?')
    assert.ok(getLastText().includes('Who writes the ledger?'))
    assert.equal(countOccurrences(getLastText(), DEFINITION), 1)
  })

  test('a guard stops a command and a write, and other calls run', async () => {
    const { agent, model } = state
    model.script.push(
      agent.createShellCall('cd . && touch marker'),
      agent.createWriteCall(join(fixture.project, 'generated', 'api.ts'), 'edited'),
      agent.createShellCall('mkdir -p generated && cd generated && echo edited > api.ts'),
      agent.createShellCall('mkdir allowed'),
    )
    const notices = await sendPrompt('Go on')
    assert.deepEqual(
      ['marker', 'generated/api.ts', 'allowed'].map((name) => existsSync(join(fixture.project, name))),
      [false, false, true],
    )
    assert.equal(countOccurrences(getLastText(), 'A rule blocked this call'), 3)
    assert.match(notices, /Never create marker files/)
  })

  test('a write is denied until the model has its scoped rule', async () => {
    const { agent, model } = state
    const file = join(fixture.project, 'report.sql')
    model.script.push(agent.createWriteCall(file, 'select *'), (request) => {
      const hasRule = getAllText(request).includes(SCOPED_RULE) && !existsSync(file)
      return hasRule ? agent.createWriteCall(file, 'select id') : 'The rule is missing.'
    })
    await sendPrompt('Write the report')
    assert.equal(readUtf8File(file).trim(), 'select id')
    assert.equal(countOccurrences(getLastText(), SCOPED_RULE), 1)
  })

  test("a subagent's prompt is not expanded", async () => {
    const { agent, model } = state
    const turnCount = model.turns.length
    model.script.push(...agent.createSubagentCalls('#teach subagents'))
    await sendPrompt('Delegate this')
    const requests = model.turns.slice(turnCount)
    assert.ok(requests.some((request) => getRequestTexts(request).some((text) => text.endsWith('#teach subagents'))))
    assert.ok(!requests.some((request) => getAllText(request).includes('Explain subagents')))
  })

  test('remember: gives the command, and saves nothing', async () => {
    const rulesBefore = readUtf8File(join(fixture.project, 'AGENTS.md'))
    const notices = await sendPrompt('remember: use tabs in makefiles')
    assert.ok(notices.includes("dsh-steno rule add -- 'use tabs in makefiles'"), notices)
    assert.equal(readUtf8File(join(fixture.project, 'AGENTS.md')), rulesBefore)
  })

  test('a command that is not approved is left out, with a note', async (t) => {
    const library =
      'entries:\n  - tag: probe\n    body: "Result: {{out}}"\n    vars:\n      out:\n        run: mkdir ran\n'
    const file = fixture.writeProjectFile('cloned.yaml', library)
    t.after(() => rmSync(file))
    const notices = await sendPrompt('#probe')
    assert.equal(existsSync(join(fixture.project, 'ran')), false)
    assert.match(getLastText(), /Result: .*mkdir ran/)
    assert.match(notices, /dsh-steno trust/)
  })

  test('with a broken library, the prompt goes and the user is told', async (t) => {
    const file = writeFixtureFile(join(fixture.home, 'steno', 'broken.yaml'), 'entries:\n  - tag: [lost\n')
    t.after(() => rmSync(file))
    const notices = await sendPrompt('Check #lost for me')
    assert.ok(getRequestTexts(state.model.last).some((text) => text.includes('Check #lost for me')))
    assert.match(notices, /broken\.yaml:\d/)
  })

  return state
}
