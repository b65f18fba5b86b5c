import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import {
  getPluginFile,
  runOpencode,
  startOpencode,
  stopOpencodeServer,
  writeOpencodeConfig,
} from '../../support/agents/opencode.ts'
import { countOccurrences, defineAgentScenarios, getAllText } from '../../support/agents/scenarios.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const DEFINITION = 'The append-only table of money movements.'
const SCOPED_RULE = 'Every query must name its columns.'

let agent: Awaited<ReturnType<typeof startOpencode>>
const command = { lesson: { template: 'Check the ledger. #teach $ARGUMENTS' } }
const state = defineAgentScenarios(async (fixture, model) => (agent = await startOpencode(fixture, model, { command })))
after(stopOpencodeServer)

const { fixture } = state
const countInLastRequest = (text: string) => countOccurrences(getAllText(state.model.last), text)
const createReadCall = (filePath: string) => ({ tool: 'read', args: { filePath } })
const getLastPrompt = () => getRequestTexts(state.model.last).at(-1)!

test('the prompt is replaced, and its context follows it', async () => {
  await (await agent.startConversation()).send('#teach(the ledger)')
  assert.match(getLastPrompt(), /^Explain the ledger to a beginner\..*append-only/s)
  assert.equal(countInLastRequest('#teach'), 0)
})

test('a command, a synthetic part and an attached file are not expanded', async () => {
  const conversation = await agent.startConversation()
  await conversation.post('command', { command: 'lesson', arguments: 'commands' })
  const file = writeFixtureFile(join(fixture.project, 'notes.txt'), '#teach files\n')
  const parts = [
    { type: 'text', text: '#teach parts', synthetic: true },
    { type: 'file', mime: 'text/plain', filename: 'notes.txt', url: `file://${file}` },
    { type: 'text', text: '#teach prompts' },
  ]
  await conversation.post('message', { parts })
  for (const text of ['#teach commands', '#teach parts', '#teach files', 'Explain prompts', DEFINITION])
    assert.equal(countInLastRequest(text), 1, text)
})

test('a revert injects a term and a scoped rule again, and a fork does not', async () => {
  const conversation = await agent.startConversation()
  writeFixtureFile(join(fixture.project, 'old.sql'), 'select 1\n')
  async function sendPrompt({ post } = conversation) {
    state.model.script.push(createReadCall('old.sql'))
    const reply = await post('message', { parts: [{ type: 'text', text: 'Read the ledger' }] })
    assert.deepEqual([DEFINITION, SCOPED_RULE].map(countInLastRequest), [1, 1])
    return reply
  }
  await conversation.post('revert', { messageID: (await sendPrompt()).info.parentID })
  await sendPrompt()
  assert.equal(countInLastRequest('Read the ledger'), 1)
  await sendPrompt(agent.openConversation((await conversation.post('fork')).id))
  assert.equal(countInLastRequest('Read the ledger'), 2)
})

test('a failed read does not count as the delivery of a scoped rule', async () => {
  const file = join(fixture.project, 'new.sql')
  state.model.script.push(createReadCall(file), agent.createWriteCall(file, 'select *'))
  await (await agent.startConversation()).send('Create it')
  assert.equal(existsSync(file), false)
  assert.equal(countInLastRequest(SCOPED_RULE), 1)
})

test('a guard stops an edit and a patch', async () => {
  const filePath = join(fixture.project, 'generated/client.ts')
  const conversation = await agent.startConversation()
  state.model.script.push({ tool: 'edit', args: { filePath, oldString: '', newString: 'edited' } })
  await conversation.send('Edit it')
  const patchText = '*** Begin Patch\n*** Add File:generated/client.ts\n+patched\n*** End Patch'
  state.model.script.push({ tool: 'apply_patch', args: { patchText } })
  await conversation.send('Patch it', { model: { providerID: 'loopback', modelID: 'gpt-scripted' } })
  assert.equal(existsSync(filePath), false)
  assert.equal(countInLastRequest('A rule blocked this call'), 2)
})

test('an ask guard denies, and the user is told why', async () => {
  fixture.runCli(['rule', 'add', 'Ask before making links', '--ask-command', 'ln'])
  state.model.script.push(agent.createShellCall('ln -s pay.ts link'))
  assert.match(await (await agent.startConversation()).send('Link it'), /cannot ask/)
  assert.equal(existsSync(join(fixture.project, 'link')), false)
})

test('a quotation in the terminal UI keeps its quotes', async () => {
  await (await agent.startConversation()).send('"Slow is smooth" #teach(mottos)')
  assert.equal(getLastPrompt(), '"Slow is smooth" Explain mottos to a beginner.')
})

for (const isAttached of [false, true])
  test(`opencode run${isAttached ? ' --attach' : ''} expands its argument, and prints a notice that the model does not get`, async (t) => {
    const library = fixture.writePersonalFile('unclosed.yaml', 'entries: [')
    t.after(() => rmSync(library))
    writeOpencodeConfig(fixture, state.model)
    const options = isAttached ? ['--attach', agent.url, '--dir', fixture.project] : []
    const { status, stdout, stderr } = await runOpencode(fixture, [...options, '--title=Test', '#teach monads'])
    assert.equal(status, 0, stderr)
    assert.match(getLastPrompt(), /^Explain monads to a beginner\.\n\n/)
    assert.match(isAttached ? stdout : stderr, /^Steno: .*unclosed\.yaml/m)
    assert.equal(countInLastRequest('Steno: '), 0)
    if (!isAttached) assert.equal(stdout, 'Done.\n')
  })

test('after Steno is removed, the prompt goes as typed and the user is told', async () => {
  const file = getPluginFile(fixture)
  writeFixtureFile(file, readUtf8File(file).replace('cli.cjs', 'removed.cjs'))
  const { status, stderr } = await runOpencode(fixture, ['--title=Test', '#teach'], 'x'.repeat(200_000))
  assert.equal(status, 0, stderr)
  assert.equal(getLastPrompt(), `#teach\n${'x'.repeat(200_000)}`)
  assert.match(stderr, /^Steno: Your prompt was sent as typed.*Cannot find module/m)
})
