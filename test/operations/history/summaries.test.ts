import assert from 'node:assert/strict'
import { test } from 'node:test'
import { renderMessage } from '../../../src/i18n/render.ts'
import { computeFileId } from '../../../src/operations/files/file-editor.ts'
import { createFixture, createLibraryYaml } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

async function listSummaries(callPage, language) {
  return (await callPage('listRecentChanges', {})).map(({ summary }) => renderMessage(summary, language)).toReversed()
}

test('creating, editing and renaming each have their own summary, also in undo --list', async () => {
  const fixture = createFixture()
  const library = computeFileId(fixture.writePersonalFile('core.yaml', createLibraryYaml({ other: 'O' })))
  const callPage = createPageClient(fixture)
  await callPage('saveSnippetForm', { tag: 'a', body: 'A', library })
  await callPage('saveSnippetForm', { tag: 'a', body: 'B', library, oldLibrary: library, oldTag: 'a' })
  await callPage('saveSnippetForm', { tag: 'b', library, oldLibrary: library, oldTag: 'a' })
  const { id: glossary } = await callPage('saveGlossary', { title: 'CI', workspaces: [] })
  await callPage('saveGlossary', { glossary, title: 'CI', workspaces: ['project'] })
  await callPage('saveGlossary', { glossary, title: 'Builds', workspaces: [] })
  await callPage('saveTermForm', { glossary, name: 'job', fields: { definition: 'one run' } })
  await callPage('saveTermForm', { glossary, oldName: 'job', name: 'job', fields: { definition: 'a run' } })
  await callPage('saveTermForm', { glossary, oldName: 'job', name: 'task', fields: {} })
  await callPage('saveRuleForm', { scope: 'project', text: 'Use npm' })
  await callPage('saveRuleForm', { scope: 'project', text: 'Use pnpm', oldText: 'Use npm' })
  const expected = [
    'create #a',
    'edit #a',
    'rename #a to #b',
    'create the glossary CI',
    'edit the glossary CI',
    'rename the glossary CI to Builds',
    'create the term job',
    'edit the term job',
    'rename the term job to task',
    'add the rule Use npm',
    'edit the rule Use npm → Use pnpm',
  ]
  assert.deepEqual(await listSummaries(callPage, 'en'), expected)
  assert.deepEqual(fixture.runCli(['undo', '--list']).stdout.match(/(?<=^\d+\. ).*?(?= \()/gm), expected.toReversed())
})

test("an option's summary has its label and its values, and no secret", async () => {
  const callPage = createPageClient(createFixture())
  const token = `ghp_${'Zq8Lm2Xv1'.repeat(4)}`
  const fields = ['definition', 'refers to', 'boundary', 'counterexample']
  const cases = [
    ['menu', false, 'change “Open a menu when you type #” from on to off', '修改「输入 # 时弹出菜单」：开 → 关'],
    [
      'glossary.maxTerms',
      8,
      'change “Maximum terms visible at a time” from 64 to 8',
      '修改「同时可见的术语数上限」：64 → 8',
    ],
    [
      'glossary.maxTerms',
      undefined,
      'change “Maximum terms visible at a time” from 8 to 64',
      '修改「同时可见的术语数上限」：8 → 64',
    ],
    ['detect.model', 'small', 'change “Model” from (not set) to small', '修改「模型」：未设置 → small'],
    ['glossary.fields', fields, 'remove avoid from “Fields that the model gets”', '从「发给模型的字段」中移除：避免'],
    ['glossary.presets', ['a', 'b'], 'add a, b to “Only in these modes”', '在「仅在这些模式中启用」中添加：a、b'],
    ['glossary.presets', ['c'], 'change “Only in these modes” from a, b to c', '修改「仅在这些模式中启用」：a、b → c'],
  ]
  for (const [key, value] of cases) await callPage('setOption', { key, value })
  assert.deepEqual(
    await listSummaries(callPage, 'en'),
    cases.map((row) => row[2]),
  )
  assert.deepEqual(
    await listSummaries(callPage, 'zh'),
    cases.map((row) => row[3]),
  )
  for (const value of [token, 'large']) await callPage('setOption', { key: 'detect.model', value })
  const [changedToToken, changedFromToken] = (await listSummaries(callPage, 'en')).slice(-2)
  assert.match(changedToToken + changedFromToken, /from small to .* to large$/)
  assert.doesNotMatch(changedToToken + changedFromToken, /Zq8Lm2Xv/)
})
