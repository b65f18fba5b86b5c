import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { fitPatches, truncateHunks } from '../../../src/core/diff/budget.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const lineArbitrary = fc
  .tuple(fc.constantFrom('+', '-', ' '), fc.nat(300))
  .map(([sign, length]) => `${sign}${'x'.repeat(length)}\n`)
const hunkArbitrary = fc.array(lineArbitrary, { maxLength: 30 }).map((lines) => `@@ -1 +1 @@\n+x\n${lines.join('')}`)
const patchArbitrary = fc.record({
  header: fc.string({ maxLength: 60 }),
  hunks: fc.array(hunkArbitrary, { maxLength: 6 }).map((hunks) => hunks.join('')),
})

test('patches are truncated to whole lines within the budget, and only if they exceed it', async () => {
  await fc.assert(
    fc.property(fc.array(patchArbitrary, { maxLength: 20 }), fc.nat(60_000), (patches, budget) => {
      const fittedHunks = fitPatches(patches, budget, '[long line]')
      const sumSizes = (texts) =>
        texts.reduce((sum, text, index) => sum + (text ? text.length + patches[index].header.length : 0), 0)
      const originalHunks = patches.map(({ hunks }) => hunks)
      assert.ok(sumSizes(fittedHunks) <= budget)
      for (const [index, text] of fittedHunks.entries())
        assert.ok(originalHunks[index].startsWith(text) && /^$|\n$/.test(text))
      if (sumSizes(originalHunks) <= budget) assert.deepEqual(fittedHunks, originalHunks)
    }),
    getPropertyTestOptions(300),
  )
})

const MARKER = '[long line]'
const longLinePatchArbitrary = fc.record({
  header: fc.string({ maxLength: 60 }),
  hunks: fc
    .array(
      fc.oneof(
        hunkArbitrary,
        fc.integer({ min: 1990, max: 30_000 }).map((length) => `@@ -1 +1 @@\n+${'x'.repeat(length)}\n`),
      ),
      { minLength: 1, maxLength: 8 },
    )
    .map((hunks) => hunks.join('')),
})

test('the budget is shared equally, and the part that long lines free goes to other patches', async () => {
  const omitLongLines = (hunks) =>
    hunks
      .split('\n')
      .map((line) => (line.length > 2001 ? line[0] + MARKER : line))
      .join('\n')
  await fc.assert(
    fc.property(fc.array(longLinePatchArbitrary, { maxLength: 6 }), fc.nat(60_000), (patches, budget) => {
      const fittedHunks = fitPatches(patches, budget, MARKER)
      const rows = patches.map(({ header, hunks }, index) => {
        const fitted = fittedHunks[index]
        return { header, hunks, fitted, untruncated: fitted === hunks ? hunks : omitLongLines(hunks) }
      })
      const sumSizes = (key) => rows.reduce((sum, row) => sum + (row[key] ? row.header.length + row[key].length : 0), 0)
      assert.ok(sumSizes('fitted') <= budget)
      const equalShare = Math.floor(budget / rows.length)
      for (const { header, hunks, fitted, untruncated } of rows) {
        assert.ok(untruncated.startsWith(fitted) && (fitted === '' || /\n[+-][^]*\n$/.test(fitted)))
        if (sumSizes('untruncated') <= budget) assert.equal(fitted, untruncated)
        // Below 1,000 characters, a share is withheld from the larger patches.
        if (equalShare >= 1000 && header.length + hunks.length <= equalShare) assert.equal(fitted, hunks)
      }
    }),
    getPropertyTestOptions(300),
  )
})

test('a patch is not truncated for the sake of a long line that is omitted', () => {
  const [code, image] = [`@@ -0,0 +1,2000 @@\n${'+x\n'.repeat(2000)}`, `@@ -0,0 +1 @@\n+${'x'.repeat(9000)}\n`]
  const patches = [code, image].map((hunks) => ({ header: '', hunks }))
  assert.deepEqual(fitPatches(patches, 10_000, MARKER), [code, `@@ -0,0 +1 @@\n+${MARKER}\n`])
})

test('a patch is truncated between hunks, unless that leaves half of its budget unused', () => {
  const [firstHunk, secondHunk] = ['@@ -1 +1 @@\n-a\n+b\n', '@@ -9 +9 @@\n c\n-d\n+e\n+f\n+g\n+h\n+i\n']
  assert.equal(truncateHunks(firstHunk + secondHunk, 36), firstHunk)
  assert.equal(truncateHunks(firstHunk + secondHunk, 42), `${firstHunk}@@ -9 +9 @@\n c\n-d\n+e\n+f\n`)
  assert.equal(truncateHunks(secondHunk, 16), '')
})

test('a long line does not displace the lines below it', () => {
  const hunks = `@@ -0,0 +1,2 @@\n+${'x'.repeat(9000)}\n+fix\n`
  assert.deepEqual(fitPatches([{ header: '', hunks }], 5000, '[long line]'), ['@@ -0,0 +1,2 @@\n+[long line]\n+fix\n'])
  assert.deepEqual(fitPatches([{ header: '', hunks }], 10_000, '[long line]'), [hunks])
})
