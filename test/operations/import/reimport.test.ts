import assert from 'node:assert/strict'
import { existsSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseGlossary } from '../../../src/formats/glossaries/parse.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'
import { readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'
import { runImportCommand } from '../../support/import.ts'

function createReimportFixture() {
  const fixture = createFixture()
  const libraryFile = join(fixture.home, 'steno/claude-code.yaml')
  return {
    ...fixture,
    libraryFile,
    writeSource: (name: string, text: string) => writeFixtureFile(join(fixture.base, 'mine', name), text),
    readBodies: (file = libraryFile) =>
      Object.fromEntries(parseLibrary(readUtf8File(file), file).entries.map(({ tag, body }) => [tag, body])),
    runImport: (directory = 'mine', ...args: string[]) =>
      runImportCommand(fixture, join(fixture.base, directory), '--from', 'claude-code', ...args),
  }
}

test('reimport updates only unedited snippets, even after an undo', () => {
  const fixture = createReimportFixture()
  for (const name of ['issue', 'plan']) fixture.writeSource(`${name}.md`, `Old ${name}`)
  fixture.runImport()
  writeFixtureFile(fixture.libraryFile, readUtf8File(fixture.libraryFile).replace('Old plan', 'My own words'))
  for (const name of ['issue', 'plan']) fixture.writeSource(`${name}.md`, 'Wholly new')
  assert.match(fixture.runImport(), /You have edited #plan[^]*Updated 1 snippet[^]*Not modified: 1/)
  assert.deepEqual(fixture.readBodies(), { issue: 'Wholly new', plan: 'My own words' })
  fixture.runCli(['undo'])
  assert.equal(fixture.readBodies()['issue'], 'Old issue')
  fixture.runImport()
  assert.deepEqual(fixture.readBodies(), { issue: 'Wholly new', plan: 'My own words' })
})

test('a moved source still updates its entry, but a different source with the same name does not', () => {
  const fixture = createReimportFixture()
  fixture.writeSource('a.md', 'Read the whole diff with care')
  fixture.runImport()
  fixture.writeSource('a.md', 'Read the whole diff with more care')
  renameSync(join(fixture.base, 'mine'), join(fixture.base, 'moved'))
  fixture.runImport('moved')
  rmSync(join(fixture.base, 'moved'), { recursive: true })
  fixture.writeSource('a.md', 'Something else')
  fixture.runImport()
  assert.deepEqual(fixture.readBodies(), { a: 'Read the whole diff with more care', 'a-2': 'Something else' })
})

test('an entry without an import record keeps its name, and tracks its source after a match', () => {
  const fixture = createReimportFixture()
  const existingBodies = { start: 'Begin work', 'start-2': 'Begin tests', issue: 'Fix it' }
  fixture.writePersonalFile('claude-code.yaml', createLibraryYaml(existingBodies))
  fixture.writeSource('dev/start.md', 'Begin work')
  fixture.writeSource('qa/start.md', 'Begin tests')
  fixture.writeSource('issue.md', 'Changed upstream')
  assert.match(fixture.runImport(), /#issue has another text[^]*Already there: 2/)
  fixture.writeSource('qa/start.md', 'Run them')
  fixture.runImport()
  assert.deepEqual(fixture.readBodies(), { ...existingBodies, 'start-2': 'Run them' })
})

test('reimport keeps approved commands, and adds no command without approval', () => {
  const fixture = createReimportFixture()
  fixture.writeSource('a.md', 'One !`echo a`')
  fixture.runImport('mine', '--allow-commands')
  fixture.writeSource('a.md', 'Two !`echo a`')
  fixture.runImport()
  fixture.writeSource('a.md', 'Three !`echo b`')
  assert.match(fixture.runImport(), /has new commands/)
  assert.equal(fixture.runCli(['expand', '#a']).stdout.trim(), 'Two a')
})

test("a project's commands are imported into the project, with directory prefixes", () => {
  const fixture = createReimportFixture()
  for (const name of ['qa/start', 'dev/start', 'git/ship'])
    writeFixtureFile(join(fixture.project, `.claude/commands/${name}.md`), name)
  fixture.runCli(['import', '.claude'])
  assert.equal(existsSync(fixture.libraryFile), false)
  assert.equal(
    fixture.runCli(['expand', '#qa-start #git-ship #ship #start']).stdout.trim(),
    'qa/start git/ship git/ship #start',
  )
})

for (const args of [[], ['--library', 'core']])
  test(`an import replaces an unedited starter with the same name (${args.join(' ')})`, () => {
    const fixture = createReimportFixture()
    fixture.runCli(['init'])
    fixture.writeSource('review.md', 'Theirs')
    fixture.runImport('mine', ...args)
    assert.equal(fixture.runCli(['expand', '#review']).stdout.trim(), 'Theirs')
  })

test('the import report lists every skipped file and stays under 24 lines', () => {
  const fixture = createReimportFixture()
  for (let index = 0; index < 30; index++) fixture.writeSource(`c${index}.md`, `---\nmodel: x\n---\n!\`echo ${index}\``)
  for (const name of ['README.md', 'LICENSE.md', 'a.toml', 'b.csv', 'c.txt']) fixture.writeSource(name, 'x')
  const report = fixture.runImport('mine', '--dry-run')
  assert.match(
    report,
    /2 skipped \(LICENSE\.md[^]*2 skipped \(a\.toml[^]*1 skipped \(c\.txt[^]*30 changed[^]*30 commands/,
  )
  assert.ok(report.split('\n').length < 24)
  assert.equal(fixture.runImport('mine', '--allow-commands').match(/\$ echo/g)?.length, 30)
})

test('reimport updates only unedited terms, even after an undo or a move', () => {
  const fixture = createFixture()
  const glossaryFile = join(fixture.home, 'steno/glossary/shop.md')
  const importCsv = (directory: string, rows: string) => {
    const file = writeFixtureFile(join(fixture.base, directory, 'shop.csv'), `Term,Meaning,Aliases\n${rows}`)
    return runImportCommand(fixture, file)
  }
  const readTermRows = () =>
    parseGlossary(readUtf8File(glossaryFile), glossaryFile).terms.map(({ name, aliases, fields }) =>
      [name, ...aliases, fields[0]?.value].join('|'),
    )
  importCsv('a', 'Order,old,\n库存,旧,\nCart,old,\n')
  writeFixtureFile(
    glossaryFile,
    readUtf8File(glossaryFile)
      .replace(/old\n$/, 'mine\n')
      .replaceAll('\n', '\r\n'),
  )
  const rows = 'Order,new,PO\n库存,旧,\nCart,new,\nSKU,new,\n'
  const expected = ['Order|PO|new', '库存|旧', 'Cart|mine', 'SKU|new']
  assert.match(importCsv('a', rows), /You have edited "Cart"[^]*Added 1 term[^]*Updated 1 term[^]*Not modified: 1/)
  assert.deepEqual(readTermRows(), expected)
  assert.doesNotMatch(readUtf8File(glossaryFile), /[^\r]\n/)
  assert.equal(fixture.runCli(['undo']).status, 0)
  assert.deepEqual(readTermRows(), ['Order|old', '库存|旧', 'Cart|mine'])
  importCsv('a', rows)
  assert.deepEqual(readTermRows(), expected)

  rmSync(join(fixture.base, 'a'), { recursive: true })
  importCsv('b', '库存,新,\n')
  assert.deepEqual(readTermRows(), expected.with(1, '库存|新'))
  // Another source of the same name does not replace a term.
  importCsv('c', '库存,别的,\n')
  assert.deepEqual(readTermRows(), [...expected.with(1, '库存|新'), 'shop 库存|别的'])

  rmSync(join(fixture.home, 'steno/state/imports'), { recursive: true })
  importCsv('b', '库存,新,\n')
  importCsv('b', '库存,最新,\n')
  assert.equal(readTermRows()[1], '库存|最新')
})
