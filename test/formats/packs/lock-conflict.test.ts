import assert from 'node:assert/strict'
import { test } from 'node:test'
import { diffLines } from 'diff'
import * as fc from 'fast-check'
import { parseLockFile, repairLockEntries } from '../../../src/formats/packs/lock-conflict.ts'
import { formatPackLock, type LockChange, type PackLock } from '../../../src/formats/packs/lock.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { toWindowsText } from '../helpers.ts'

const SOURCES = ['../a.git', '../b.git#v1', '../提示.git', 'https://h.test/d.git']
const NEW_ENTRY = { commit: 'f'.repeat(40) }
const ENTRY_ARBITRARY = fc.constantFrom(
  { commit: 'a'.repeat(40) },
  { commit: 'b'.repeat(40), tags: '======= 专注' },
  { commit: 'c'.repeat(64), folder: 'prompts', tags: '' },
)
const LOCK_ARBITRARY = fc
  .array(fc.tuple(fc.constantFrom(...SOURCES), ENTRY_ARBITRARY), { maxLength: 6 })
  .map((entries): PackLock => new Map(entries))

/** Two different locks, and their text with conflict markers around each differing run of lines. */
const CONFLICT_ARBITRARY = fc
  .record({ ours: LOCK_ARBITRARY, theirs: LOCK_ARBITRARY, hasBase: fc.boolean(), isWindows: fc.boolean() })
  .filter(({ ours, theirs }) => formatPackLock(ours) !== formatPackLock(theirs))
  .map(({ ours, theirs, hasBase, isWindows }) => {
    const base = hasBase ? '||||||| base\n"commit": {\n' : ''
    const text = diffLines(formatPackLock(ours), formatPackLock(theirs))
      .map(({ added, removed, value }) =>
        added || removed
          ? `<<<<<<< HEAD\n${removed ? value : ''}${base}=======\n${added ? value : ''}>>>>>>> main\n`
          : value,
      )
      .join('')
    const conflictingEntries = new Map(
      [...ours]
        .filter(([source, entry]) => (theirs.get(source) ?? entry).commit !== entry.commit)
        .map(([source, entry]) => [source, [entry, theirs.get(source)]]),
    )
    const mergedEntries = new Map([...ours, ...theirs].filter(([source]) => !conflictingEntries.has(source)))
    return { text: isWindows ? toWindowsText(text) : text, conflictingEntries, mergedEntries }
  })

test('a conflict is read as the entries that merge and both sides of the others', async () => {
  await fc.assert(
    fc.property(CONFLICT_ARBITRARY, ({ text, conflictingEntries, mergedEntries }) => {
      const { entries, conflict } = parseLockFile(text, 'lock')
      assert.deepEqual([entries, conflict?.entries], [mergedEntries, conflictingEntries])
    }),
    getPropertyTestOptions(200),
  )
})

test('a repair resolves the changed sources, and preserves every other entry and conflict', async () => {
  await fc.assert(
    fc.property(CONFLICT_ARBITRARY, fc.subarray(SOURCES), (merge, changedSources) => {
      const changes = changedSources.map((source) => [source, NEW_ENTRY] as const satisfies LockChange)
      const { entries, conflict } = parseLockFile(repairLockEntries(merge.text, 'lock', changes) ?? '', 'lock')
      const remainingEntries = [...merge.conflictingEntries].filter(([source]) => !changedSources.includes(source))
      assert.deepEqual(entries, new Map([...merge.mergedEntries, ...changes]))
      assert.deepEqual(conflict?.entries, remainingEntries.length > 0 ? new Map(remainingEntries) : undefined)
    }),
    getPropertyTestOptions(200),
  )
})
