import assert from 'node:assert/strict'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { migrateHome } from '../../src/store/migrations/migrate-home.ts'
import { SuggestionStore } from '../../src/store/state/suggestions.ts'
import { enterFixture } from '../support/api.ts'
import { readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../support/fixture.ts'

const SUSPECTED_SECRET = 'the db password is now Hunter2!x'
const GITHUB_TOKEN = `ghp_${'a1B2'.repeat(9)}`

for (const [name, buildArguments] of Object.entries({
  rule: (_, text) => ['rule', 'add', text],
  snippet: (_, text) => ['add', 'db', text, '--project'],
  term: (_, text) => ['term', 'add', 'db', text, '--project'],
  import: ({ base }, text) => [
    'import',
    writeFixtureFile(join(base, 'db.md'), text),
    '--from',
    'opencode',
    '--project',
  ],
})) {
  test(`${name}: a suspected secret requires --not-secret, and a known key format is never saved`, () => {
    const fixture = createFixture()
    const rejectedResult = fixture.runCli(buildArguments(fixture, SUSPECTED_SECRET))
    assert.equal(rejectedResult.status, 1)
    assert.match(rejectedResult.stderr, /"Hun…"[^]*--not-secret/)
    assert.match(
      fixture.runCli([...buildArguments(fixture, `use ${GITHUB_TOKEN}`), '--not-secret']).stderr,
      /looks like a secret/,
    )
    assert.deepEqual(readdirSync(fixture.project), ['.git'])
    assert.equal(fixture.runCli([...buildArguments(fixture, SUSPECTED_SECRET), '--not-secret']).status, 0)
    assert.equal(readdirSync(fixture.project).length, 2)
  })
}

test("only new project text is scanned, and the model's tools cannot override a suspected secret", async () => {
  const fixture = enterFixture()
  const file = fixture.writeProjectFile('core.yaml', createLibraryYaml({ db: SUSPECTED_SECRET }))
  const saveTool = (await fixture.createPlugin()).tools.find(({ name }) => name === 'steno.save')
  await saveTool.run({ tag: 'db', description: 'The database', project: true })
  await saveTool.run({ tag: 'mine', body: SUSPECTED_SECRET })
  const input = { tag: 'other', body: '密码是 Abc@12345', project: true }
  await assert.rejects(saveTool.run(input), /contains a suspected secret/)
  await assert.rejects(saveTool.run({ ...input, notSecret: true }), /notSecret/)
  assert.match(readUtf8File(file), /The database/)
  assert.doesNotMatch(readUtf8File(file), /Abc@/)
})

test('undo masks the secret of a removed rule', () => {
  const fixture = createFixture()
  fixture.runCli(['rule', 'add', SUSPECTED_SECRET, '--not-secret'])
  fixture.runCli(['rule', 'remove', '1'])
  assert.match(fixture.runCli(['undo']).stdout, /password is now \[secret removed]/)
})

test('the suggestion file stores no suspected secret and only hashes of skipped rules, even after migration', async () => {
  const { home } = createFixture()
  const rule = { kind: 'rule', text: 'Use pnpm', scope: 'global', root: '/', session: 's', said: 'x' }
  const legacySuggestion = { ...rule, id: 'old', number: 1 }
  const file = writeFixtureFile(
    join(home, 'steno/state/suggestions/suggestions.json'),
    JSON.stringify({
      version: 1,
      waiting: [{ ...legacySuggestion, text: SUSPECTED_SECRET }],
      lastSkipped: [legacySuggestion],
    }),
  )
  migrateHome(home)
  const store = new SuggestionStore(home)
  assert.equal(await store.add({ ...rule, text: SUSPECTED_SECRET }), undefined)
  assert.doesNotMatch(readUtf8File(file), /pnpm|Hunter/)
  const suggestion = await store.add(rule)
  await store.resolvePending(suggestion, true)
  assert.doesNotMatch(readUtf8File(file), /pnpm/)
  assert.deepEqual([await store.unskip(suggestion.id), store.pending], [true, [suggestion]])
  if (process.platform !== 'win32') assert.equal(statSync(file).mode & 0o777, 0o600)
})
