import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { isDsh01, needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

const RULES = `- Run the generator instead <!-- steno: deny-write "generated/**" -->
- Ask before a migration <!-- steno: ask-write "migrations/**" -->
`
const needsApplyPatch = { ...needsDsh, skip: isDsh01 && 'this dsh has no apply_patch' }
const createPatchCall = (...lines) => ({
  tool: 'apply_patch',
  args: { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') },
})

async function startGuardedSession(t) {
  const { project, model, startDriver, writeProjectFile } = await setUpDshFixture(t, { toolMode: 'native' })
  writeFixtureFile(join(project, 'AGENTS.md'), RULES)
  writeProjectFile('rules/go.md', '---\npaths: "*.go"\n---\nWrap errors\n')
  const dsh = await startDriver()
  const session = await dsh.call('create', project)
  return {
    dsh,
    model,
    resolveFile: (name) => join(project, name),
    async runToolCalls(...calls) {
      model.script.push(...calls)
      await dsh.call('send', session, 'go')
      return getRequestTexts(model.last, 'tool').slice(-calls.length)
    },
  }
}

test('apply_patch is checked against write guards and scoped rules', needsApplyPatch, async (t) => {
  const { model, resolveFile, runToolCalls } = await startGuardedSession(t)
  const guardResults = await runToolCalls(
    createPatchCall('*** Add File: a.txt', '+x', '*** Add File: generated/a.txt', '+x'),
    createPatchCall('*** Update File: AGENTS.md', '*** Move to: generated/b.md', '@@', '+x'),
  )
  for (const result of guardResults) assert.match(result, /A rule blocked this call.*Run the generator instead/)
  assert.deepEqual(['a.txt', 'generated'].map(resolveFile).filter(existsSync), [])

  const [denial] = await runToolCalls(
    createPatchCall('*** Add File: a.go', '+first'),
    createPatchCall('*** Add File: a.go', '+second'),
  )
  assert.match(denial, /Nothing was written.*rules\/go\.md/)
  assert.match(getRequestTexts(model.turns.at(-2)).join(), /<steno-rules>[^]*Wrap errors/)
  assert.equal(readUtf8File(resolveFile('a.go')), 'second\n')
})

test('an ask guard raises no card for a write that an unseen scoped rule denies', needsDsh, async (t) => {
  const { dsh, resolveFile, runToolCalls } = await startGuardedSession(t)
  await dsh.call('answerWith', 'Allow once', 'Allow once')
  const [denial] = await runToolCalls(
    ...['first', 'second'].map((content) => ({ tool: 'write', args: { file_path: 'migrations/a.go', content } })),
  )
  assert.match(denial, /Nothing was written/)
  assert.deepEqual([(await dsh.call('cards')).length, readUtf8File(resolveFile('migrations/a.go'))], [1, 'second'])
})
