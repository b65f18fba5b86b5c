import assert from 'node:assert/strict'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createPatch, createProgramCall, startCodex } from '../../support/agents/codex.ts'
import { countOccurrences, defineAgentScenarios, getAllText } from '../../support/agents/scenarios.ts'
import { createLibraryYaml, readUtf8File } from '../../support/fixture.ts'

let codex: Awaited<ReturnType<typeof startCodex>>
const state = defineAgentScenarios(async (...args) => (codex = await startCodex(...args)))
const { fixture } = state
const countInLastRequest = (text: string) => countOccurrences(getAllText(state.model.last), text)
const sendPrompt = async (prompt: string) => (await codex.startConversation()).send(prompt)
const hasProjectFile = (name: string) => existsSync(join(fixture.project, name))
const DEFINITION = 'The append-only table'

test('each compaction in a turn restores its expansions and terms once, and no later turn does', async () => {
  const { model } = state
  fixture.writePersonalFile('audit.yaml', createLibraryYaml({ audit: 'Audit the ledger twice.' }))
  // The reported usage makes Codex compact after the tool call.
  const overflowingStep = { ...codex.createShellCall('true'), totalTokens: 10_000_000 }
  const counts: number[][] = []
  const recordCounts = (reply) => () => {
    counts.push(['Audit the ledger twice.', DEFINITION, 'Explain sums'].map(countInLastRequest))
    return reply
  }
  const conversation = await codex.startConversation()
  await conversation.send('#teach(sums)')
  const compactionCount = model.auxiliaryRequests.length
  model.script.push(...[overflowingStep, overflowingStep, 'Done.', 'Done.', 'Done.'].map(recordCounts))
  await conversation.send('Please #audit')
  assert.equal(model.auxiliaryRequests.length, compactionCount + 2)
  await conversation.send('Is the ledger right?')
  await conversation.compact()
  await conversation.send('Thanks')
  assert.deepEqual(counts, [
    [1, 1, 1],
    [1, 1, 0],
    [1, 1, 0],
    [1, 1, 0],
    [0, 0, 0],
  ])
})

test('a term is injected again after a rewind removed it', async () => {
  const conversation = await codex.startConversation()
  await conversation.send('Hello')
  await conversation.send('What is the ledger?')
  await conversation.revertLastTurn()
  await conversation.send('Where is the ledger?')
  assert.deepEqual(['Hello', 'What is the ledger?', DEFINITION].map(countInLastRequest), [1, 0, 1])
})

test("a term in the model's last reply is explained with the next prompt", async () => {
  const conversation = await codex.startConversation()
  state.model.script.push('I would change the ledger.')
  await conversation.send('Any idea?')
  assert.equal(countInLastRequest(DEFINITION), 0)
  await conversation.send('Go on')
  assert.equal(countInLastRequest(DEFINITION), 1)
})

test("the project's guards apply to a command in another directory, and to a patch that the shell applies", async () => {
  const patchCommand = `cd generated && apply_patch <<'EOF'\n${createPatch('shell.ts', 'edited')}\nEOF`
  mkdirSync(join(fixture.project, 'generated'), { recursive: true })
  state.model.script.push(
    createProgramCall(
      ['exec_command', { cmd: 'touch outside', workdir: fixture.base }],
      ['exec_command', { cmd: patchCommand }],
    ),
  )
  await sendPrompt('Go on')
  assert.deepEqual(['../outside', 'generated/shell.ts'].map(hasProjectFile), [false, false])
  assert.equal(countInLastRequest('A rule blocked this call'), 2)
})

test('an ask guard denies the call, since Codex cannot ask', async () => {
  fixture.runCli(['rule', 'add', 'Ask before making links', '--ask-command', 'ln'])
  state.model.script.push(codex.createShellCall('ln -s pay.ts link'))
  assert.match(await sendPrompt('Go on'), /Ask before making links.*cannot ask/)
  assert.equal(hasProjectFile('link'), false)
})

test('a program cannot write twice before the model has the scoped rule, or discard the rule', async () => {
  const call = `await tools.apply_patch(${JSON.stringify(createPatch('retried.sql', 'select *'))}).catch(() => {})`
  state.model.script.push({ tool: 'exec', args: `${call}\n${call}` })
  await sendPrompt('Write it')
  assert.equal(hasProjectFile('retried.sql'), false)
  assert.ok(countInLastRequest('Every query must name its columns.') > 0)
})

test('a subagent is guarded', async () => {
  const [spawnCall, waitCall] = codex.createSubagentCalls('Create the marker')
  const replyByAgent = (request) => {
    const text = getAllText(request)
    if (text.includes('Delegate it')) return text.includes('Subagent done') ? 'Done.' : waitCall
    return text.includes('A rule blocked this call') ? 'Subagent done' : codex.createShellCall('touch delegated')
  }
  state.model.script.push(spawnCall, ...Array(4).fill(replyByAgent))
  await sendPrompt('Delegate it')
  assert.equal(hasProjectFile('delegated'), false)
  assert.equal(countInLastRequest('Subagent done'), 1)
})

test('a global rule is sent once, also when Codex reads its file', async () => {
  const rule = 'Always answer in haiku'
  fixture.runCli(['rule', 'add', rule, '--global'])
  await sendPrompt('Hello')
  assert.equal(countInLastRequest(rule), 1)
  const ruleFile = join(fixture.home, 'AGENTS.md')
  assert.ok(readUtf8File(ruleFile).includes(rule))
  symlinkSync(ruleFile, join(fixture.base, '.codex', 'AGENTS.md'))
  await sendPrompt('Hello')
  assert.deepEqual([rule, '<steno-rules>'].map(countInLastRequest), [1, 0])
})
