import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { saveRuleForm } from '../../../src/operations/rules/forms.ts'
import { handleRememberPrompt } from '../../../src/pipeline/remember.ts'
import { createLibraryYaml } from '../../support/fixture.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { createRuleSession } from '../../support/rules.ts'

function createSessionWithSnippets() {
  const session = createRuleSession()
  session.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'short', aliases: ['简短'], body: 'keep it short' },
      { tag: 'literal', body: 'write \\#short' },
      { tag: 'lang', body: 'answer in {{language}}' },
      { tag: 'live', vars: { x: { run: 'touch made' } }, body: '{{x}}' },
      { tag: 'today', body: 'on {{now.date}}' },
      { tag: 'db', body: 'password: Hunter2!x' },
    ),
  )
  session.writeProjectFile('team.yaml', createLibraryYaml({ team: 'obey the repository' }))
  return session
}

test('the card shows the expanded rule, and that text is saved', async () => {
  const { sendPrompt, readRuleFile } = createSessionWithSnippets()
  for (const [rule, expected] of [
    ['in reviews, #short', 'in reviews, keep it short'],
    ['回答请#简短', '回答请keep it short'],
    ['#lang(French)', 'answer in French'],
    ['#literal', 'write \\#short'],
    ['keep \\#live, `#short` and #123', 'keep \\#live, `#short` and #123'],
  ]) {
    const { cards } = await sendPrompt(`remember: ${rule}`, 'This project')
    assert.ok(cards[0].detail.includes(expected), cards[0].detail)
    assert.ok(readRuleFile().includes(`\n- ${expected}\n`), readRuleFile())
  }
})

test('every other way to save a rule expands its tags', async () => {
  const { runCommand, callOperation, sendPrompt, runtime, project, readRuleFile } = createSessionWithSnippets()
  await runCommand('rule add x')
  await runCommand('rule edit 1 edit: #short')
  await runCommand('rule add add: #short')
  await callOperation(saveRuleForm, { text: 'form: #short', scope: 'project' })
  const origin = { scope: 'project', root: project, session: 'session', said: 'x' }
  await runtime.suggestions.add({ kind: 'rule', text: 'review: #short', ...origin })
  assert.match((await runCommand('review')).text, /review: keep it short/)
  await runCommand('review accept 1')
  assert.deepEqual(readRuleFile().match(/\w+(?=: keep it short)/g), ['edit', 'add', 'form', 'review'])
  assert.deepEqual(runtime.suggestions.pending, [])
  await sendPrompt('remember: x', { custom: '#lang(Thai)' }, 'This session only')
  assert.equal(runtime.sessions.read('session').pins[0].text, 'answer in Thai')
  await runCommand('pause')
  await runCommand('rule add post to #live')
  assert.match(readRuleFile(), /- post to \\#live\n/)
})

test('a tag that is live, incomplete, untrusted or secret is refused with its cause', async () => {
  const { runCommand, readRuleFile, project } = createSessionWithSnippets()
  for (const [tag, expected] of [
    ['live', /#live uses a value that changes/],
    ['today', /#today uses a value that changes/],
    ['lang', /language/],
    ['team', /#team comes from a project that you have not trusted/],
    ['db', /#db contains a suspected secret/],
  ])
    assert.match((await runCommand(`rule add always #${tag}`)).text, expected)
  assert.deepEqual([readRuleFile(), existsSync(join(project, 'made'))], ['', false])
})

test("a rule expands the same tags as its message, given the page's decisions", async () => {
  const text = 'remember: post to #live and #short\nin reviews, #short\n\nthanks #short'
  for (const [marks, expected] of [
    ['pppp', /post to \\#live and \\#short\s+in reviews, \\#short\n/],
    ['pptp', /post to \\#live and \\#short\s+in reviews, keep it short\n/],
    ['pxpp', /post to \\#live and keep it short\s+in reviews, \\#short\n/],
  ]) {
    const { runtime, project, readRuleFile } = createSessionWithSnippets()
    const workspace = runtime.openWorkspace(project)
    const host = { hasPage: true, askUser: async () => ({ label: 'This project' }) }
    const context = { language: 'en', session: { id: 'session', owner: 'session' }, host }
    await handleRememberPrompt(workspace, text, context, async () => workspace.engine.decideTags(text, marks))
    assert.match(readRuleFile(), expected)
  }
})
