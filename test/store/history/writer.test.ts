import assert from 'node:assert/strict'
import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs, { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { createMessage } from '../../../src/i18n/message.ts'
import { createRevertEdits } from '../../../src/store/history/revert.ts'
import { FileWriter } from '../../../src/store/history/writer.ts'
import {
  CLI_PATH,
  readUtf8File,
  REPOSITORY_ROOT,
  createFixture,
  writeFixtureFile,
  createLibraryYaml,
} from '../../support/fixture.ts'

const createAppendEdit = (file, text) => ({ file, kind: 'library' as const, edit: (oldText = '') => oldText + text })
const createChangeMetadata = (text) => ({ summary: createMessage('did.other', { text }) })
const listActiveRecords = (writer) => writer.history.listRecords().filter(({ undone }) => !undone)
function undoRecord(writer, [record] = listActiveRecords(writer)) {
  return writer.applyEdits({ summary: record.summary, reverts: record }, createRevertEdits(writer.history, record))
}
const listTags = (fixture) => JSON.parse(fixture.runCli(['list', '--json']).stdout).map(({ tag }) => tag)

test('twenty concurrent processes from two homes lose no update', async () => {
  const fixture = createFixture()
  const file = fixture.writeProjectFile('core.yaml', '# team\nentries: []\n')
  const names = Array.from({ length: 20 }, (_, index) => `t${index}`)
  await Promise.all(
    names.map((name, index) =>
      promisify(execFile)(process.execPath, [CLI_PATH, 'add', name, 'text', '--project'], {
        cwd: fixture.project,
        env: { DSH_HOME: `${fixture.home}${index % 2}` },
      }),
    ),
  )
  assert.deepEqual(new Set(listTags(fixture)), new Set(names))
  assert.deepEqual(readdirSync(dirname(file)), ['core.yaml'])
})

test('a save preserves a symlink and the mode of its target', async () => {
  const fixture = createFixture()
  const targetPath = writeFixtureFile(join(fixture.base, 'dotfiles/x.yaml'), 'one')
  chmodSync(targetPath, 0o660)
  const linkPath = join(fixture.base, 'link.yaml')
  symlinkSync(targetPath, linkPath)
  const writer = new FileWriter(fixture.home)
  await writer.applyEdits(createChangeMetadata('test'), [createAppendEdit(linkPath, ' two')])
  assert.deepEqual(
    [lstatSync(linkPath).isSymbolicLink(), statSync(targetPath).mode & 0o777, readUtf8File(targetPath)],
    [true, 0o660, 'one two'],
  )
})

test('a save to a dangling symlink is rejected', async () => {
  const fixture = createFixture()
  const danglingLinkPath = join(fixture.base, 'dangling.yaml')
  symlinkSync('nowhere', danglingLinkPath)
  const writer = new FileWriter(fixture.home)
  await assert.rejects(
    writer.applyEdits(createChangeMetadata('test'), [createAppendEdit(danglingLinkPath, 'x')]),
    /links to a file that does not exist/,
  )
})

test('a save and an undo preserve a hard link', async () => {
  const fixture = createFixture()
  const [file, hardLinkPath] = [writeFixtureFile(join(fixture.base, 'files/x'), 'one'), join(fixture.base, 'other')]
  linkSync(file, hardLinkPath)
  const writer = new FileWriter(fixture.home)
  await writer.applyEdits(createChangeMetadata('test'), [createAppendEdit(file, ' two')])
  assert.deepEqual([readUtf8File(file), readUtf8File(hardLinkPath)], ['one two', 'one two'])
  await undoRecord(writer)
  assert.deepEqual(
    [readUtf8File(hardLinkPath), statSync(hardLinkPath).ino, statSync(hardLinkPath).nlink],
    ['one', statSync(file).ino, 2],
  )
  assert.deepEqual(readdirSync(dirname(file)), ['x'])
})

test('ENOSPC during a save leaves the old text in both hard links', async (t) => {
  const fixture = createFixture()
  const [file, hardLinkPath] = [writeFixtureFile(join(fixture.base, 'files/x'), 'one'), join(fixture.base, 'other')]
  linkSync(file, hardLinkPath)
  t.mock.method(fs, 'ftruncateSync').mock.mockImplementationOnce(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' })
  })
  syncBuiltinESMExports()
  const writer = new FileWriter(fixture.home)
  await assert.rejects(
    writer.applyEdits(createChangeMetadata('test'), [createAppendEdit(file, ' two')]),
    /not saved \(ENOSPC\)/,
  )
  assert.deepEqual(
    [readUtf8File(file), readUtf8File(hardLinkPath), statSync(file).nlink, listActiveRecords(writer)],
    ['one', 'one', 2, []],
  )
})

test('a concurrent save by an editor is preserved', async () => {
  const fixture = createFixture()
  const file = writeFixtureFile(join(fixture.base, 'x'), 'one')
  const edit = (text) => {
    if (text === 'one') writeFixtureFile(file, 'by hand')
    return `${text}, ours`
  }
  const writer = new FileWriter(fixture.home)
  await writer.applyEdits(createChangeMetadata('test'), [{ file, kind: 'library', edit }])
  assert.equal(readUtf8File(file), 'by hand, ours')
  await undoRecord(writer)
  assert.equal(readUtf8File(file), 'by hand')
  assert.deepEqual(listActiveRecords(writer), [])
})

test('a short write leaves the file unchanged and does not block the next save', () => {
  const fixture = createFixture()
  const before = createLibraryYaml({ a: 'x'.repeat(100_000) })
  const file = fixture.writePersonalFile('core.yaml', before)
  const { status } = spawnSync(
    'sh',
    ['-c', 'ulimit -f 40; exec "$@"', 'sh', process.execPath, CLI_PATH, 'add', 'b', 'B'],
    {
      env: { DSH_HOME: fixture.home },
      cwd: fixture.project,
    },
  )
  assert.notEqual(status, 0)
  assert.equal(readUtf8File(file), before)
  assert.equal(fixture.runCli(['add', 'c', 'C']).status, 0)
  assert.deepEqual(listTags(fixture), ['a', 'c'])
})

test('a write that is killed between two files is recovered by the next save and can be undone', async () => {
  const fixture = createFixture()
  const [firstFile, secondFile] = ['a', 'b'].map((name) => writeFixtureFile(join(fixture.base, 'files', name), 'old'))
  const script = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { renameSync } = fs
    fs.renameSync = (from, to) => (to === process.argv[3] ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to))
    syncBuiltinESMExports()
    const { FileWriter } = await import('./src/store/history/writer.ts')
    await new FileWriter(process.argv[1]).applyEdits({ summary: { code: 'did.init', params: {} } }, process.argv.slice(2).map((file) => ({ file, kind: 'library', edit: () => 'new' })))`
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, fixture.home, firstFile, secondFile], {
    cwd: REPOSITORY_ROOT,
  })
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGKILL'])
  assert.deepEqual([readUtf8File(firstFile), readUtf8File(secondFile)], ['new', 'old'])
  const writer = new FileWriter(fixture.home)
  await writer.applyEdits(createChangeMetadata('next'), [createAppendEdit(secondFile, '!')])
  assert.equal(readUtf8File(secondFile), 'old!')
  await undoRecord(writer)
  await undoRecord(writer)
  assert.deepEqual(
    [readUtf8File(firstFile), readUtf8File(secondFile), readdirSync(dirname(firstFile))],
    ['old', 'old', ['a', 'b']],
  )
})

test('an undo of several files reverts all of them, or none if one has a conflict', async () => {
  const fixture = createFixture()
  const [existingFile, createdFile] = [
    writeFixtureFile(join(fixture.project, 'old'), 'one'),
    join(fixture.project, 'new/folder/file'),
  ]
  const writer = new FileWriter(fixture.home)
  await writer.applyEdits(createChangeMetadata('both'), [
    createAppendEdit(existingFile, ' two'),
    createAppendEdit(createdFile, 'made'),
  ])
  writeFixtureFile(createdFile, 'by hand')
  await assert.rejects(undoRecord(writer), /file: A later edit overlaps "both"/)
  assert.equal(readUtf8File(existingFile), 'one two')
  writeFixtureFile(createdFile, 'made')
  await undoRecord(writer)
  assert.deepEqual([readUtf8File(existingFile), readdirSync(fixture.project)], ['one', ['.git', 'old']])
})

test('an edit over the size limit is rejected and leaves no directory or history record', async () => {
  const fixture = createFixture()
  const writer = new FileWriter(fixture.home)
  await assert.rejects(
    writer.applyEdits(createChangeMetadata('big'), [
      createAppendEdit(join(fixture.project, 'new/x'), '中'.repeat(6e6)),
    ]),
    /limit of 16 MiB/,
  )
  assert.equal(existsSync(join(fixture.project, 'new')), false)
  assert.deepEqual(listActiveRecords(writer), [])
})

test('each of the last 50 changes can be undone exactly once', async () => {
  const fixture = createFixture()
  const file = join(fixture.project, 'x')
  const writer = new FileWriter(fixture.home)
  for (let index = 0; index < 53; index++)
    await writer.applyEdits(createChangeMetadata(index), [createAppendEdit(file, 'x')])
  for (let index = 0; index < 50; index++) await undoRecord(writer)
  assert.equal(readUtf8File(file), 'xxx')
  assert.deepEqual(listActiveRecords(writer), [])
  await writer.applyEdits(createChangeMetadata('one'), [createAppendEdit(file, 'y')])
  const records = listActiveRecords(writer)
  await undoRecord(writer, records)
  await assert.rejects(undoRecord(writer, records), /undone or redone somewhere else/)
  assert.deepEqual([readUtf8File(file), records[0].number], ['xxx', 54])
})

test('the edits of one process apply in FIFO order, even after a rejected edit', async () => {
  const fixture = createFixture()
  const [writer, file] = [new FileWriter(fixture.home), join(fixture.project, 'a.txt')]
  const rejection = assert.rejects(
    writer.applyEdits(createChangeMetadata('no'), [{ file, kind: 'library', edit: () => assert.fail('no') }]),
  )
  await Promise.all([
    rejection,
    ...Array.from('abcdefghij', (letter) =>
      writer.applyEdits(createChangeMetadata(letter), [createAppendEdit(file, letter)]),
    ),
  ])
  assert.equal(readUtf8File(file), 'abcdefghij')
})
