import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { type ClaudeCode, getPluginDirectory, startClaudeCode } from '../../support/agents/claude-code.ts'
import { CHINESE_TEXT, countOccurrences, defineAgentScenarios, getAllText } from '../../support/agents/scenarios.ts'
import { CLI_PATH, createLibraryYaml, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

/** Registers the shared scenarios, and the tests that apply with and without the mod. */
function defineModeTests(hasMod: boolean) {
  const state = defineAgentScenarios((fixture, model) => startClaudeCode(fixture, model, { hasMod }), {
    hasContextLimit: !hasMod,
  })
  const startConversation = () => (state.agent as ClaudeCode).startConversation()
  const getLastText = () => getAllText(state.model.last)

  test("a subagent's report is not expanded", async () => {
    const { model } = state
    const isSubagent = (request) => getRequestTexts(request).includes('Report back')
    const reply = (request) => (isSubagent(request) ? '#teach reports' : 'Done.')
    const args = { description: 'Subtask', prompt: 'Report back', run_in_background: true }
    model.script.push({ tool: 'Agent', args }, reply, reply)
    const conversation = await startConversation()
    await conversation.send('Delegate this')
    if (!getLastText().includes('<result>')) await conversation.waitForTurn()
    assert.ok(getLastText().includes('<result>#teach reports</result>'))
    assert.ok(!getLastText().includes('Explain reports'))
  })

  test('a tag in the arguments of a slash command is added as context', async () => {
    writeFixtureFile(join(state.fixture.project, '.claude/commands/lesson.md'), 'Plan a lesson: $ARGUMENTS\n')
    await (await startConversation()).send('/lesson #teach(sets)')
    assert.ok(getLastText().includes('Plan a lesson: #teach(sets)'))
    assert.equal(countOccurrences(getLastText(), 'Explain sets to a beginner.'), 1)
  })

  return { state, startConversation, getLastText }
}

describe('with the mod', () => {
  const { state, startConversation, getLastText } = defineModeTests(true)
  const { fixture } = state

  test('the prompt is replaced, and the command hook does not expand the result', async () => {
    fixture.writePersonalFile('escaped.yaml', createLibraryYaml({ tip: 'Type \\#teach to learn.' }))
    await (await startConversation()).send('#tip')
    assert.ok(getRequestTexts(state.model.last).includes('Type #teach to learn.'))
    assert.doesNotMatch(getLastText(), /#tip|steno-expansion/)
  })

  test("a term in the model's reply is injected with the next prompt", async () => {
    state.model.script.push('It is in the ledger.')
    const conversation = await startConversation()
    await conversation.send('Where is the fee?')
    await conversation.send('Go on')
    assert.match(getLastText(), /append-only table/)
  })

  test('an ask guard runs the command only after an approval', async () => {
    fixture.runCli(['rule', 'add', 'Ask before linking', '--ask-command', 'ln'])
    const conversation = await startConversation()
    for (const approval of ['deny', 'allow'] as const) {
      state.model.script.push(state.agent.createShellCall('ln pay.ts link.ts'))
      assert.match(await conversation.send('Link it', approval), /"Ask before linking" .* requires your approval/)
      assert.equal(existsSync(join(fixture.project, 'link.ts')), approval === 'allow')
    }
  })

  test("the project's guards apply after the shell enters a nested repository", async () => {
    writeFixtureFile(join(fixture.project, 'vendor/.git/HEAD'), 'ref: refs/heads/main\n')
    state.model.script.push(state.agent.createShellCall('cd vendor'), state.agent.createShellCall('touch marker'))
    assert.match(await (await startConversation()).send('Go on'), /Never create marker files/)
    assert.equal(existsSync(join(fixture.project, 'vendor/marker')), false)
  })

  test("the project's guards apply to a subagent that starts in a nested repository", async () => {
    const { agent, model } = state
    writeFixtureFile(join(fixture.project, 'vendor/.git/HEAD'), 'ref: refs/heads/main\n')
    model.script.push(agent.createShellCall('cd vendor'), ...agent.createSubagentCalls('Create the marker'))
    model.script.push(agent.createShellCall('touch delegated'), getAllText)
    await (await startConversation()).send('Go on')
    assert.equal(existsSync(join(fixture.project, 'vendor/delegated')), false)
    assert.match(getLastText(), /A rule blocked this call/)
  })

  test('a read brings each scoped rule once, including one that Claude Code loads itself', async () => {
    writeFixtureFile(
      join(fixture.project, '.claude/rules/sql.md'),
      '---\npaths: ["*.sql"]\n---\nKeywords are upper case.\n',
    )
    fixture.runCli(['use', '.claude/rules'])
    const file = writeFixtureFile(join(fixture.project, 'old.sql'), 'select 1\n')
    assert.match(fixture.runCli(['rule', 'list']).stdout, /sql\.md/)
    state.model.script.push({ tool: 'Read', args: { file_path: file } })
    await (await startConversation()).send('Read it')
    assert.equal(countOccurrences(getLastText(), 'Every query must name its columns.'), 1)
    assert.equal(countOccurrences(getLastText(), 'Keywords are upper case.'), 1)
  })

  test('every write of one response is denied, since none has seen the scoped rule', async () => {
    const files = ['a.sql', 'b.sql'].map((name) => join(fixture.project, name))
    state.model.script.push({ calls: files.map((file) => state.agent.createWriteCall(file, 'select *')) })
    await (await startConversation()).send('Write both')
    assert.equal(getRequestTexts(state.model.last, 'tool').length, 2)
    assert.deepEqual(files.filter(existsSync), [])
  })

  for (const [failure, source, cause] of [
    ['is missing', undefined, /Cannot find module/],
    ['prints no JSON', 'console.log("hello")', /SyntaxError/],
    ['hangs', 'setInterval(() => {}, 1000)', /timed out|still running/],
  ] as const)
    test(`if the CLI ${failure}, the prompt goes as typed and the user is told`, async (t) => {
      const modFile = join(getPluginDirectory(fixture), 'hooks', 'register.js')
      const [modText, cliFile] = [readUtf8File(modFile), join(fixture.base, 'broken.cjs')]
      t.after(() => {
        writeFixtureFile(modFile, modText)
        rmSync(cliFile, { force: true })
      })
      if (source) writeFixtureFile(cliFile, source)
      const timeoutMs = failure === 'hangs' ? 200 : 30_000
      writeFixtureFile(modFile, modText.replace(CLI_PATH, cliFile).replace(/(?<="timeoutMs":)\d+/, `${timeoutMs}`))
      const notices = await (await startConversation()).send('#teach(sets)')
      assert.ok(getRequestTexts(state.model.last).includes('#teach(sets)'))
      assert.match(notices, /sent as typed.*dsh-steno connect claude-code/)
      assert.match(notices, cause)
    })
})

describe('where an organization allows no mods', () => {
  const { startConversation, getLastText } = defineModeTests(false)

  test('50,000 Chinese characters are saved to a file, and the model and the user are told', async () => {
    const notices = await (await startConversation()).send('请看#须知')
    assert.match(notices, /最多直接发送 10000 个。全文已存入文件/)
    assert.match(getLastText(), /Read all of the saved file/)
    const [, file] = /saved to: (\S+)/.exec(getLastText())!
    assert.ok(readUtf8File(file).includes(CHINESE_TEXT))
  })
})
