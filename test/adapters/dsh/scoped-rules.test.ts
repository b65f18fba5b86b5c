import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const listRuleNames = (request) =>
  getRequestTexts(request)
    .filter((text) => text.startsWith('<steno-rules>'))
    .flatMap((text) => text.match(/RULE-\w+/g) ?? [])
const createWrite = (path, content) => ({ tool: 'write', args: { file_path: path, content } })

function throwContextOverflow(): never {
  throw new Error("This model's maximum context length is 1000 tokens")
}

async function startRuleSession(t, toolMode) {
  const fixture = await setUpDshFixture(t, { toolMode })
  const writeRule = (name, fields, text = `RULE-${name}`) =>
    writeFixtureFile(join(fixture.project, `.cursor/rules/${name}.mdc`), `---\n${fields}\n---\n${text}\n`)
  fixture.writePersonalFile('settings.json', '{ "detect": { "rules": false, "terms": false } }')
  fixture.writeProjectFile('settings.json', '{ "use": [".cursor/rules"] }')
  for (const extension of ['go', 'py', 'rs']) writeRule(extension, `globs: *.${extension}`)
  writeRule('always', 'alwaysApply: true')
  writeRule('deploy', 'description: Use when: deploying')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  async function sendPrompt(prompt, ...replies) {
    fixture.model.script.push(...replies)
    await dsh.call('send', session, prompt)
    return listRuleNames(fixture.model.last)
  }
  return { ...fixture, dsh, writeRule, sendPrompt, resolveFile: (name) => join(fixture.project, name) }
}

test('scoped rules arrive once, with their files and before the first write', needsDsh, async (t) => {
  const { model, dsh, writeRule, sendPrompt, resolveFile } = await startRuleSession(t, 'native')
  assert.deepEqual(await sendPrompt('Hello'), ['RULE-always'])
  assert.match(getRequestTexts(model.last).join(), /`deploy`: Use when: deploying/)

  const read = { tool: 'read', args: { file_path: writeFixtureFile(resolveFile('src/a.py'), 'pass\n') } }
  assert.deepEqual(await sendPrompt('Look', read, read), ['RULE-always', 'RULE-py'])
  assert.deepEqual(listRuleNames(model.turns.at(-2)), ['RULE-always', 'RULE-py'])

  let stateAfterDenial
  await sendPrompt('Write', createWrite('a.go', 'first'), (request) => {
    stateAfterDenial = [existsSync(resolveFile('a.go')), listRuleNames(request).at(-1)]
    return createWrite('a.go', 'second')
  })
  assert.deepEqual([stateAfterDenial, readUtf8File(resolveFile('a.go'))], [[false, 'RULE-go'], 'second'])
  assert.match(getRequestTexts(model.last, 'tool').at(-2)!, /Nothing was written.*\.cursor\/rules\/go\.mdc/)

  writeRule('go', 'globs: *.go', 'RULE-edited')
  assert.deepEqual((await sendPrompt('Now lib.rs', createWrite('lib.rs', 'x'))).slice(3), ['RULE-edited', 'RULE-rs'])
  assert.equal(readUtf8File(resolveFile('lib.rs')), 'x')

  const delegation = { tool: 'subagent', args: { description: 'Write', prompt: 'delegated', run_in_background: false } }
  const isSubagent = (request) => getRequestTexts(request).includes('delegated')
  const subagentReplies = [createWrite('b.go', 'first'), createWrite('b.go', 'second')]
  const createReply = (request) => (isSubagent(request) && subagentReplies.shift()) || 'Done.'
  await sendPrompt('Delegate', delegation, ...Array.from({ length: 6 }, () => createReply))
  model.script.length = 0
  assert.deepEqual(listRuleNames(model.turns.findLast(isSubagent)), ['RULE-always', 'RULE-edited'])
  assert.equal(readUtf8File(resolveFile('b.go')), 'second')

  await sendPrompt(`filler ${'word '.repeat(3000)}`)
  const namesAfterCompaction = await sendPrompt('Again', read, throwContextOverflow)
  assert.deepEqual(namesAfterCompaction, ['RULE-always', 'RULE-py'])

  // From here on, the hook throws when it looks up the working directory.
  await dsh.call('moveSessions')
  await sendPrompt('Fail', createWrite(resolveFile('c.go'), 'written'))
  assert.equal(readUtf8File(resolveFile('c.go')), 'written')
})

test('a program cannot write before the rule, in parallel or by catching the denial', needsDsh, async (t) => {
  const { sendPrompt, resolveFile } = await startRuleSession(t, 'code')
  const code = `for (let attempt = 0; attempt < 2; attempt++)
    await Promise.allSettled(['a.go', 'b.go', 'c.txt'].map((file_path) => tools.write({ file_path, content: 'x' })))`
  const program = { tool: 'run_code', args: { code, description: 'Write' } }
  const listWrittenFiles = () => ['a.go', 'b.go', 'c.txt'].filter((name) => existsSync(resolveFile(name)))
  let stateAfterDenial
  await sendPrompt('Write', program, (request) => {
    stateAfterDenial = [listWrittenFiles(), listRuleNames(request)]
    return program
  })
  assert.deepEqual(stateAfterDenial, [['c.txt'], ['RULE-always', 'RULE-go']])
  assert.deepEqual(listWrittenFiles(), ['a.go', 'b.go', 'c.txt'])
})
