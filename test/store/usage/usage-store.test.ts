import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { withLocks } from '../../../src/store/fs/lock.ts'
import { MAX_COUNTED_ENTRIES } from '../../../src/store/usage/counts.ts'
import { MERGE_BATCH_COUNT, UsageStore } from '../../../src/store/usage/usage-store.ts'
import { createTempDirectory, readUtf8File, REPOSITORY_ROOT, writeFixtureFile } from '../../support/fixture.ts'

function createStore() {
  const home = createTempDirectory()
  const store = new UsageStore(home)
  function writeUses(count) {
    for (let index = 0; index < count; index++) {
      store.record(() => [{ key: 'a', tokens: 2 }])
      store.flush()
    }
  }
  return { home, store, directory: join(home, 'steno/state/usage'), writeUses }
}

test('a use is neither computed nor written until the timer fires', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const { home, store, directory } = createStore()
  const listUses = t.mock.fn(() => [{ key: 'a', tokens: 2 }])
  store.record(listUses)
  assert.deepEqual([listUses.mock.callCount(), existsSync(directory)], [0, false])
  t.mock.timers.tick(1000)
  assert.partialDeepStrictEqual(new UsageStore(home).read().entries, { a: { uses: 1, tokens: 2 } })
})

test('concurrent processes lose no use, including the one that is queued at exit', async () => {
  const { home, store, directory } = createStore()
  const script = `
    import { UsageStore } from '${pathToFileURL(join(REPOSITORY_ROOT, 'src/store/usage/usage-store.ts'))}'
    const store = new UsageStore(${JSON.stringify(home)})
    for (let index = 0; index < 300; index++) {
      store.flush()
      store.record(() => [{ key: 'a', tokens: 2 }])
    }
    process.exit(0)`
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script])))
  assert.partialDeepStrictEqual(store.read().entries, { a: { uses: 900, tokens: 1800 } })
  assert.ok(existsSync(join(directory, 'counts.json')))
})

test('a merge that ends before it removes its batches adds none twice', () => {
  const { store, directory, writeUses } = createStore()
  writeUses(MERGE_BATCH_COUNT - 1)
  const batches = readdirSync(directory).map((name) => [name, readUtf8File(join(directory, name))])
  writeUses(1)
  assert.deepEqual(readdirSync(directory), ['counts.json'])
  for (const [name, text] of batches) writeFixtureFile(join(directory, name), text)
  assert.equal(store.read().entries.a.uses, MERGE_BATCH_COUNT)
  writeUses(1)
  assert.deepEqual([readdirSync(directory), store.read().entries.a.uses], [['counts.json'], MERGE_BATCH_COUNT + 1])
})

test("a use is written while another process holds the totals' lock", async () => {
  const { store, directory, writeUses } = createStore()
  writeUses(MERGE_BATCH_COUNT - 1)
  await withLocks([join(directory, 'counts.json')], () => writeUses(2))
  assert.equal(store.read().entries.a.uses, MERGE_BATCH_COUNT + 1)
})

test('above the limit the least recently used entries are dropped, and the counted period starts after them', () => {
  const { store, writeUses } = createStore()
  const rows = Array.from({ length: MAX_COUNTED_ENTRIES + 4 }, (_, index) => [
    `key${index}`,
    { uses: 1, tokens: 1, time: 1000 + index },
  ])
  writeUses(MERGE_BATCH_COUNT - 1)
  store.writeBatch({ since: 1000, entries: Object.fromEntries(rows), earlierKeys: [] })
  const { since, entries } = store.read()
  assert.deepEqual(
    [Object.keys(entries).length, 'key4' in entries, 'key5' in entries, since],
    [MAX_COUNTED_ENTRIES, false, true, 1004],
  )
})

for (const text of ['', '{"\0', '[]', 'null', '{"entries":{"a":{"uses":"x"}}}', '{"since":1e99}'])
  test(`counting continues after the state files were replaced by ${JSON.stringify(text)}`, () => {
    const { store, directory, writeUses } = createStore()
    for (const name of ['counts.json', 'batch-1-a.json']) writeFixtureFile(join(directory, name), text)
    writeUses(MERGE_BATCH_COUNT)
    assert.equal(store.read().entries.a.uses, MERGE_BATCH_COUNT)
    assert.equal(existsSync(join(directory, 'batch-1-a.json')), false)
  })

test('a home that cannot be written has no counts', () => {
  const { home, store, writeUses } = createStore()
  writeFixtureFile(join(home, 'steno/state'), 'a file in place of the directory')
  writeUses(1)
  assert.deepEqual(store.read().entries, {})
})

test('fewer than 100 uses stay queued when no timer fires', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const { store } = createStore()
  const listUses = t.mock.fn(() => [{ key: 'a', tokens: 2 }])
  for (let index = 0; index < 250; index++) store.record(listUses)
  assert.equal(listUses.mock.callCount(), 200)
  assert.equal(store.read().entries['a'].uses, 250)
})
