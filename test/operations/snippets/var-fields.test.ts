import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import {
  createVarsMerger,
  renameVarReferences,
  toVarDraft,
  toVarInput,
} from '../../../src/client/settings/var-drafts.ts'
import { upsertSnippet } from '../../../src/formats/libraries/edit.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { parseVarInputs } from '../../../src/formats/libraries/vars-field.ts'
import { serializeVars } from '../../../src/formats/libraries/write-vars.ts'
import { PAGE_TRANSLATORS } from '../../../src/i18n/page/index.ts'
import { computeFileId } from '../../../src/operations/files/file-editor.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { createFixture, readUtf8File } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

const LIBRARY_TEXT = `entries:
  - tag: all
    vars:
      plain: {}
      empty: { default: '', optional: true }
      lines: { default: "a\\nb\\n\\n", description: 多行 }
      type: { choices: { feat: a feature, none: '', 修复: 修复 }, default: FEAT }
      log: { run: 'git log "$plain"', timeout: 1500ms, default: unused }
      rules: { file: 'docs/{{plain}}.md', base: main }
      how: { skill: review }
      changes: { diff: branch, base: dev, exclude: ['*.snap', a b], timeout: 2m }
      staged: { diff: staged, exclude: [] }
    body: Text {{topic}}
`

function createVarsFixture() {
  const fixture = createFixture()
  const file = fixture.writePersonalFile('core.yaml', LIBRARY_TEXT)
  const [library, callPage] = [computeFileId(file), createPageClient(fixture)]
  const saveVars = (vars) =>
    callPage('saveSnippetForm', { tag: 'all', library, oldLibrary: library, oldTag: 'all', vars })
  return { file, saveVars, loadVars: async () => (await callPage('getSnippetForm', { library, tag: 'all' })).vars }
}

test('unchanged vars of every kind round-trip through the form', async () => {
  const { file, saveVars, loadVars } = createVarsFixture()
  const vars = await loadVars()
  const inputs = JSON.parse(JSON.stringify(vars.map(toVarDraft).map(toVarInput)))
  assert.equal(inputs.length, 9)
  assert.deepEqual(parseVarInputs(inputs, []), { vars, errors: [] })
  await saveVars(inputs)
  assert.equal(readUtf8File(file), LIBRARY_TEXT)
})

test('an invalid value is rejected with its var and field, and nothing is written', async () => {
  const { file, saveVars } = createVarsFixture()
  for (const [vars, expected] of [
    [[{ name: 'a' }, { name: ' ' }], /Var 2, field "Name": This field is required/],
    [[{ name: 'a b' }], /Var "a b", field "Name": Use at most 64/],
    [[{ name: 'a-b' }, { name: 'a_b' }], /Var "a_b", field "Name": It conflicts with the var "a-b"/],
    [[{ name: 'a', run: '' }], /field "Command": This field is required/],
    [[{ name: 'a', run: 'echo {{topic}}' }], /field "Command": .*"\$topic"/],
    [[{ name: 'a', run: 'ls', timeout: 'soon' }], /field "Timeout in seconds": .* 600/],
    [[{ name: 'a', file: 'a\tb' }], /field "File": It contains a control character/],
    [[{ name: 'a', skill: 'x'.repeat(10_001) }], /field "Skill": Use at most 10000/],
    [[{ name: 'a', diff: 'staged', exclude: ['*.{js,ts}'] }], /field "Excluded files"/],
    [[{ name: 'a', choices: [] }], /field "Choices": Enter from 1 to 500/],
    [[{ name: 'a', choices: [{ label: '', text: 'x' }] }], /field "Choices": .* no label/],
    [[{ name: 'a', choices: [{ label: 'x' }, { label: 'x ' }] }], /field "Choices": "x" is listed twice/],
    [Array.from({ length: 101 }, (_, index) => ({ name: `v${index}` })), /at most 100 vars/],
  ] as const)
    await assert.rejects(saveVars(vars), expected)
  assert.equal(readUtf8File(file), LIBRARY_TEXT)
})

test('every var that the form accepts is saved and loads back equal', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1 #:,，"\'“\\{}[]!*&|-\n中'), maxLength: 8 })
  const timeout = fc.constantFrom('', '5', '３０', '0.5', '30s', '1e2', '0')
  const kindFields = fc.oneof(
    fc.record({ default: text, optional: fc.boolean(), description: text }),
    fc.record({ run: text, timeout }),
    fc.record({ file: text }),
    fc.record({ diff: fc.constant('branch' as const), base: text, exclude: fc.array(text, { maxLength: 2 }) }),
    fc.record({ choices: fc.array(fc.record({ label: text, text }, { requiredKeys: ['label'] }), { maxLength: 3 }) }),
  )
  const parseText = (source) => parseLibrary(source, 'core.yaml')
  await fc.assert(
    fc.property(fc.constantFrom('a', '名', 'no', '1', 'a.b'), kindFields, (name, fields) => {
      const { vars } = parseVarInputs([{ name, ...fields }], [])
      fc.pre(vars.length > 0)
      const source = upsertSnippet(parseText(''), { tag: 'x', body: 'x', vars }, parseText)
      assert.deepEqual(serializeVars(parseText(source).entries[0].vars), serializeVars(vars))
    }),
    getPropertyTestOptions(400),
  )
})

test('a rename updates placeholders, sections and command variables, but not literal braces', () => {
  const vars = [
    { ...toVarDraft({ name: 'pr' }), name: 'pr-id' },
    toVarDraft({ name: 'text', run: 'gh pr view "$pr" ${pr} $prefix' }),
  ]
  const body = String.raw`{{pr}} {{#pr}}{{ pr:1 }}{{/pr}} {{pr2}} \{{pr}}`
  const renamed = renameVarReferences({ body, prepend: '', append: '${{ pr }}', vars })
  assert.deepEqual(
    [renamed.body, renamed.append, renamed.vars[1].run],
    [
      String.raw`{{pr-id}} {{#pr-id}}{{ pr-id:1 }}{{/pr-id}} {{pr2}} \{{pr}}`,
      '${{ pr }}',
      'gh pr view "$pr_id" ${pr_id} $prefix',
    ],
  )
})

test('vars merge by field, and the resolutions differ only in what both sides changed', () => {
  const base = [{ name: 'a', default: '1' }, { name: 'b' }, { name: 'c' }].map(toVarDraft)
  const ourVars = [{ ...base[0], name: 'z', default: 'mine' }, base[2], { name: 'new', kind: 'text' as const }]
  const theirVars = [{ name: 'a', default: 'disk', description: 'D' }, { name: 'b' }, { name: 'd', run: 'ls' }].map(
    toVarDraft,
  )
  const { ours, theirs } = createVarsMerger(PAGE_TRANSLATORS.en).merge(base, ourVars, theirVars)
  const createExpected = (value) => [
    { name: 'z', default: value, description: 'D' },
    { name: 'd', run: 'ls' },
    { name: 'new' },
  ]
  assert.deepEqual(JSON.parse(JSON.stringify([ours.map(toVarInput), theirs.map(toVarInput)])), [
    createExpected('mine'),
    createExpected('disk'),
  ])
})
