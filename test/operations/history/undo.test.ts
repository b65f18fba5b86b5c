import assert from 'node:assert/strict'
import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readUtf8File, createFixture, writeFixtureFile, createLibraryYaml } from '../../support/fixture.ts'

function createUndoFixture() {
  const fixture = createFixture()
  const runCommand = (commandLine, cwd = fixture.project) => {
    const { status, stdout, stderr } = fixture.runCli(commandLine.split(' '), { cwd })
    return status === 0 ? stdout : `refused: ${stderr}`
  }
  const listChangeNumbers = () =>
    JSON.parse(runCommand('undo --list --json')).changes.map(({ number, undone }) => (undone ? -number : number))
  return { fixture, runCommand, listChangeNumbers }
}

test("undo in one project never reverts another project's files", () => {
  const { fixture, runCommand } = createUndoFixture()
  const otherProject = join(fixture.base, 'other')
  writeFixtureFile(join(otherProject, '.git/HEAD'), '')
  for (const commandLine of ['add mine M', 'add ours O --project', 'rule add Use pnpm']) runCommand(commandLine)
  assert.match(runCommand('undo 3', otherProject), /^refused: .*no change 3/)
  assert.match(runCommand('undo', otherProject), /^Undid "create #mine" in .*core\.yaml\.\n$/)
  assert.match(runCommand('undo', otherProject), /^refused: .*nothing to undo/)
  assert.match(readUtf8File(join(fixture.project, 'AGENTS.md')), /Use pnpm/)
  const subdirectory = join(fixture.project, '.dsh')
  assert.match(runCommand('undo', subdirectory), /add the rule Use pnpm/)
  assert.match(runCommand('undo'), /create #ours/)
  assert.deepEqual(readdirSync(fixture.project), ['.git'])
  assert.match(runCommand('redo'), /^Redid "create #ours"/)
  assert.equal(runCommand('expand #ours'), 'O\n')
})

test('a change to an unloaded file can be undone from the directory where it was made', () => {
  const { fixture, runCommand } = createUndoFixture()
  runCommand('init --dir ../elsewhere')
  assert.match(runCommand('undo'), /^Undid "init"/)
  assert.equal(existsSync(join(fixture.base, 'elsewhere')), false)
})

test('manual edits before, between and after changes survive undo and redo', () => {
  const { fixture, runCommand } = createUndoFixture()
  const formatWindowsLibrary = (snippets) => `\ufeff# mine\n${createLibraryYaml(snippets)}`.replaceAll('\n', '\r\n')
  const file = fixture.writePersonalFile('core.yaml', formatWindowsLibrary({ a: 'A' }))
  runCommand('add b B')
  appendFileSync(file, '  - tag: hand\r\n    body: "H"\r\n')
  runCommand('add c C')
  writeFixtureFile(file, readUtf8File(file).replace('"A"', '"edited"'))
  const textBeforeUndo = readUtf8File(file)
  assert.match(runCommand('undo') + runCommand('undo'), /create #c.*\n.*create #b/)
  assert.equal(readUtf8File(file), formatWindowsLibrary({ a: 'edited', hand: 'H' }))
  writeFixtureFile(file, readUtf8File(file).replace('# mine', '# 我的'))
  assert.match(runCommand('redo') + runCommand('redo'), /create #b.*\n.*create #c/)
  assert.equal(readUtf8File(file), textBeforeUndo.replace('# mine', '# 我的'))
})

test('undoing the rule that created AGENTS.md keeps later edits', () => {
  const { fixture, runCommand } = createUndoFixture()
  const file = join(fixture.project, 'AGENTS.md')
  runCommand('rule add Use pnpm')
  writeFixtureFile(file, `# Shop\n${readUtf8File(file)}Run the tests.\n`)
  runCommand('undo')
  assert.equal(readUtf8File(file), '# Shop\nRun the tests.\n')
})

test('a conflicting undo is rejected with the file and a hint, and blocks no other undo', () => {
  const { fixture, runCommand, listChangeNumbers } = createUndoFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'A' }))
  runCommand('add b B')
  runCommand('add c C')
  const editedText = readUtf8File(writeFixtureFile(file, readUtf8File(file).replace('body: C', 'body: by hand')))
  assert.match(runCommand('undo'), /^refused: .*core\.yaml: A later edit overlaps "create #c".*undo <number>/)
  assert.equal(readUtf8File(file), editedText)
  assert.match(runCommand('undo １'), /^Undid "create #b"/)
  assert.equal(runCommand('expand #a #b #c'), 'A #b by hand\n')
  assert.match(runCommand('undo 1'), /^refused: .*already undone/)
  runCommand('add d D')
  runCommand('undo')
  runCommand('add e E')
  assert.deepEqual(listChangeNumbers(), [4, -3, 2, -1])
  assert.match(
    runCommand('undo --list'),
    /^4\. create #e \(.*core\.yaml\) · \d{4}-\d\d-\d\d \d\d:\d\d\n3\. \[undone\] create #d/,
  )
  assert.match(runCommand('undo x'), /^refused: .*not the number/)
})

test('an undo that would duplicate a tag is rejected', () => {
  const { fixture, runCommand } = createUndoFixture()
  const file = fixture.writePersonalFile('core.yaml', createLibraryYaml({ a: 'old', b: 'B' }))
  runCommand('remove a')
  runCommand('add a new')
  const before = readUtf8File(file)
  assert.match(runCommand('undo 1'), /^refused: .*overlaps/)
  assert.equal(readUtf8File(file), before)
})

test('a no-op save leaves nothing to undo', () => {
  const { runCommand, listChangeNumbers } = createUndoFixture()
  runCommand('add a A')
  runCommand('add a A')
  assert.deepEqual(listChangeNumbers(), [1])
})

test('undo on a branch that lacks the change keeps the record, and reverts nothing else', () => {
  const { fixture, runCommand, listChangeNumbers } = createUndoFixture()
  const originalText = createLibraryYaml({ a: 'A' })
  const file = fixture.writeProjectFile('core.yaml', originalText)
  runCommand('add mine M')
  runCommand('add b B --project')
  const savedText = readUtf8File(file)
  for (const branchText of [originalText, `# on another branch\n${originalText}`]) {
    writeFixtureFile(file, branchText)
    assert.match(runCommand('undo'), /^refused: .*#b" does not apply here/)
    assert.deepEqual([listChangeNumbers(), readUtf8File(file)], [[2, 1], branchText])
  }
  writeFixtureFile(file, savedText)
  assert.match(runCommand('undo'), /^Undid .*#b/)
  assert.equal(readUtf8File(file), originalText)
})

for (const [first, second, listCommand] of [
  ['add first A', 'add second B', 'list'],
  ['term add first A', 'term add second B', 'term list'],
  ['rule add first', 'rule add second', 'rule list'],
  ['use ../first', 'use ../second', 'list'],
])
  test(`"${first}" can be undone after "${second}", although it created the file`, () => {
    const { fixture, runCommand } = createUndoFixture()
    for (const name of ['first', 'second']) writeFixtureFile(join(fixture.base, name, `${name}.md`), 'text')
    const listNames = () => [...new Set(runCommand(listCommand).match(/first|second/g))].toSorted()
    runCommand(first)
    runCommand(second)
    assert.match(runCommand('undo 1'), /^Undid/)
    assert.deepEqual(listNames(), ['second'])
    assert.match(runCommand('redo 1'), /^Redid/)
    assert.deepEqual(listNames(), ['first', 'second'])
    assert.match(runCommand('undo 1') + runCommand('undo 2'), /^Undid.*\nUndid/)
    assert.deepEqual(listNames(), [])
  })

test('an unreadable history record is named by undo, and blocks no save', () => {
  const { fixture, runCommand } = createUndoFixture()
  runCommand('add a A')
  mkdirSync(join(fixture.home, 'steno/state/history/000000000002.json'))
  assert.match(runCommand('undo'), /^refused: .*2\.json: This history record is corrupt or unreadable/)
  assert.doesNotMatch(runCommand('add b B'), /refused/)
  assert.match(runCommand('undo'), /^Undid .*#b/)
})

test('a save that cannot write the history names that path, and not the rule file', () => {
  const { fixture, runCommand } = createUndoFixture()
  fixture.writePersonalFile('state', 'a file in place of the directory')
  assert.match(
    runCommand('rule add Use pnpm'),
    /^refused: .*steno.state.history: The change was not saved, because Steno/,
  )
  assert.deepEqual(readdirSync(fixture.project), ['.git'])
})

test('a corrupt history record is reported, and other changes can be undone by number', () => {
  const { fixture, runCommand } = createUndoFixture()
  runCommand('add a A')
  runCommand('term add SKU variant')
  writeFixtureFile(join(fixture.home, 'steno/state/history/000000000002.json'), '{')
  assert.match(runCommand('undo'), /^refused: .*2\.json: This history record is corrupt/)
  assert.match(runCommand('undo 1'), /^Undid "create #a"/)
})

test('the history stores one copy of a large library across repeated saves and edits', () => {
  const { fixture, runCommand } = createUndoFixture()
  const file = fixture.writePersonalFile(
    'core.yaml',
    createLibraryYaml(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`t${index}`, 'x'.repeat(80)]))),
  )
  for (const tag of 'abcd') {
    runCommand(`add ${tag} X`)
    writeFixtureFile(file, `# ${tag}\n${readUtf8File(file).replace('tag: t1', `tag: ${tag}1`)}`)
  }
  const historyDirectory = join(fixture.home, 'steno/state/history')
  const totalBytes = readdirSync(historyDirectory, { recursive: true }).reduce(
    (sum, name) => sum + statSync(join(historyDirectory, String(name))).size,
    0,
  )
  assert.ok(totalBytes < 1.2 * statSync(file).size, `${totalBytes} bytes`)
  assert.match(runCommand('undo 1'), /^Undid/)
  assert.equal(runCommand('expand #a #b'), '#a X\n')
})
