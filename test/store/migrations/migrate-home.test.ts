import assert from 'node:assert/strict'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { withLocks } from '../../../src/store/fs/lock.ts'
import { resolveRealPath } from '../../../src/store/fs/paths.ts'
import { ChangeHistory } from '../../../src/store/history/history.ts'
import { migrateHome } from '../../../src/store/migrations/migrate-home.ts'
import { createTempDirectory, readUtf8File, writeFixtureFile } from '../../support/fixture.ts'

const SUGGESTION = { id: 'a', number: 1, text: 'Use pnpm', scope: 'global', root: '/', session: 's', said: 'x' }
const V1_RECORD = JSON.stringify({
  version: 1,
  summary: 'save #review',
  changes: [{ file: '/core.yaml', before: 'a', after: 'b', from: 0, to: 1, old: 'x' }],
})
const V1_RECORD_PATH = 'history/000000000001.json'

const writeState = (home, path, text) => writeFixtureFile(join(home, 'steno/state', path), text)
const readIfExists = (file) => (existsSync(file) ? readUtf8File(file) : undefined)

for (const [name, lockTarget, path, oldText] of [
  ['the parse cache', 'parsed', 'parsed/abc', 'a copy of a library'],
  [
    'a skipped suggestion',
    'suggestions/suggestions.json',
    'suggestions/suggestions.json',
    JSON.stringify({ lastSkipped: [SUGGESTION] }),
  ],
  ['a version 1 history record', 'history', V1_RECORD_PATH, V1_RECORD],
]) {
  test(`the migration of ${name} runs once`, () => {
    const home = createTempDirectory()
    const file = writeState(home, path, oldText)
    migrateHome(home)
    assert.notEqual(readIfExists(file), oldText)
    const getRecordInode = () => statSync(join(home, 'steno/state/migrations/completed.json')).ino
    const recordInode = getRecordInode()
    writeState(home, path, oldText)
    migrateHome(home)
    assert.deepEqual([readIfExists(file), getRecordInode()], [oldText, recordInode])
  })

  test(`the migration of ${name} is deferred while its target is locked`, async () => {
    const home = createTempDirectory()
    const file = writeState(home, path, oldText)
    await withLocks([resolveRealPath(join(home, 'steno/state', lockTarget))], () => migrateHome(home))
    assert.equal(readIfExists(file), oldText)
    migrateHome(home)
    assert.notEqual(readIfExists(file), oldText)
  })
}

test('a history record reads the same before and after its migration', () => {
  const home = createTempDirectory()
  writeState(home, V1_RECORD_PATH, V1_RECORD)
  const records = new ChangeHistory(home).listRecords()
  migrateHome(home)
  assert.partialDeepStrictEqual(records, [{ number: 1, summary: { code: 'did.save-snippet' } }])
  assert.partialDeepStrictEqual(new ChangeHistory(home).listRecords(), records)
})

test('no file is created in a home without state', () => {
  const home = createTempDirectory()
  writeFixtureFile(join(home, 'steno/core.yaml'), 'entries:\n')
  migrateHome(home)
  assert.deepEqual(readdirSync(join(home, 'steno')), ['core.yaml'])
})

test('a home whose migrations cannot be recorded still starts', () => {
  const home = createTempDirectory()
  writeState(home, V1_RECORD_PATH, V1_RECORD)
  writeState(home, 'migrations', 'a file in place of the directory')
  migrateHome(home)
  assert.equal(new ChangeHistory(home).listRecords().length, 1)
})
