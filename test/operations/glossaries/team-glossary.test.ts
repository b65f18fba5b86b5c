import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readUtf8File, createFixture, writeFixtureFile } from '../../support/fixture.ts'

const GLOSSARY_TEXT = '# Glossary\n\n- **Tenant**: A company.\n- **Merge Request (MR)**: A change.\n'
const listTermRows = (fixture) =>
  JSON.parse(fixture.runCli(['term', 'list', '--json']).stdout).map(({ name, aliases, fields }) => [
    name,
    ...aliases,
    ...fields.map(({ value }) => value),
  ])

test("a project's glossary is discovered but not loaded until it is imported into the project", () => {
  const fixture = createFixture()
  writeFixtureFile(join(fixture.project, 'docs/Glossary.md'), GLOSSARY_TEXT)
  writeFixtureFile(join(fixture.project, 'CONTEXT.md'), '# App\n\n## Stack\n\nNode.\n')
  symlinkSync(writeFixtureFile(join(fixture.base, 'mine.md'), GLOSSARY_TEXT), join(fixture.project, '术语表.md'))
  fixture.writePersonalFile('hello.md', 'Hello.')
  const checkResult = fixture.runCli(['check'])
  assert.match(checkResult.stdout, /^\S+Glossary\.md: This glossary has 2 terms.*import "docs\/Glossary\.md".*\n$/)
  assert.equal(checkResult.status, 0)
  assert.match(fixture.runCli(['import']).stdout, /Glossary\.md.*2 terms/)
  assert.deepEqual(listTermRows(fixture), [])

  assert.equal(fixture.runCli(['import', 'docs/Glossary.md']).status, 0)
  const importedFile = join(fixture.project, '.dsh/steno/glossary/Glossary.md')
  assert.equal(readUtf8File(importedFile), GLOSSARY_TEXT)
  assert.match(fixture.runCli(['check']).stdout, /No problems.*2 terms/)
  assert.match(fixture.runCli(['term', 'show', 'MR']).stdout, /A change/)

  fixture.runCli(['term', 'add', 'Seat', 'One login.', '--project'])
  assert.equal(readUtf8File(importedFile), `${GLOSSARY_TEXT}- **Seat**: One login.\n`)
  fixture.runCli(['term', 'remove', 'Seat', '--project'])
  assert.equal(readUtf8File(importedFile), GLOSSARY_TEXT)

  writeFixtureFile(join(fixture.project, 'docs/Glossary.md'), `${GLOSSARY_TEXT}- **Plan**: A price.\n`)
  fixture.runCli(['import', 'docs/Glossary.md'])
  assert.deepEqual(
    listTermRows(fixture).map(([name]) => name),
    ['Tenant', 'Merge Request', 'Plan'],
  )
})

test('CSV and TSV files exported by spreadsheets are imported', () => {
  for (const [name, text] of [
    ['a.csv', '\ufeff术语,英文,含义,负责人\r\n批次,Batch,"一起结算, 见""日切""\r\n第二行",运营\r\n,,,\r\n'],
    ['b.CSV', 'Our words;;;\n术语;英文;含义;负责人\n批次;Batch;"一起结算, 见""日切""\n第二行";运营\n'],
    ['c.tsv', 'Term\tAlias\tDescription\tOwner\n批次\tBatch\t"一起结算, 见""日切""\n第二行"\t运营'],
  ]) {
    const fixture = createFixture()
    assert.equal(fixture.runCli(['import', writeFixtureFile(join(fixture.base, name), text)]).status, 0, name)
    assert.deepEqual(listTermRows(fixture), [['批次', 'Batch', '一起结算, 见"日切"\n第二行', '运营']], name)
  }
})

test('without a definition column, the translation column is the definition', () => {
  const fixture = createFixture()
  assert.equal(
    fixture.runCli(['import', writeFixtureFile(join(fixture.base, 'a.csv'), '英文,中文\nshop,商店\n')]).status,
    0,
  )
  assert.deepEqual(listTermRows(fixture), [['shop', '商店']])
})

test('a row without a definition is skipped, regardless of its other cells', () => {
  const fixture = createFixture()
  const text = 'Term,Meaning,Owner,Team\nSeat,,Ann,\nPlan,,Bo,Ops\nFee,A cost,Cy,\n'
  const { stdout } = fixture.runCli(['import', writeFixtureFile(join(fixture.base, 'a.csv'), text)])
  assert.match(stdout, /"Seat".*no definition[^]*"Plan".*no definition/)
  assert.deepEqual(listTermRows(fixture), [['Fee', 'A cost', 'Cy']])
})

test('importing a file without terms reports the reason', () => {
  const fixture = createFixture()
  for (const [name, text, expectedMessage] of [
    ['a.csv', 'Tenant,A company\nSeat,A login\n', /1: .*"Term,Meaning"/],
    ['b.csv', 'Term,Meaning\nSeat,"A login\n', /2: .*not closed/],
    ['GLOSSARY.md', '# Glossary\n\nTo do.\n', /No term was found/],
  ] as const) {
    const { status, stdout } = fixture.runCli(['import', writeFixtureFile(join(fixture.base, name), text)])
    assert.match(stdout, expectedMessage)
    assert.equal(status, 1)
  }
})
