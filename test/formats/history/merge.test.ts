import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { mergeFieldText } from '../../../src/formats/history/merge-field.ts'
import { mergeThreeWay, splitLines } from '../../../src/formats/history/merge.ts'
import { applyDelta, computeReverseDelta } from '../../../src/store/history/delta.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const mergeOrUndefined = (base, ours, theirs) => {
  const result = mergeThreeWay(base, ours, theirs)
  return result.hasConflict ? undefined : result.text
}
const formatEntry = (tag) => `  - tag: ${tag}\n    body: same\n`
const [entryA, entryB, entryC] = ['a', 'b', 'c'].map(formatEntry)
const RULES_SECTION = '\n<!-- steno: learned rules -->\n## Learned rules\n\n- x\n\n<!-- end steno -->\n'

for (const [name, base, ours, theirs, expected] of [
  ['non-adjacent changes', 'a\nb\nc\n', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
  ['changes to adjacent lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n'],
  ['the same change on both sides', 'a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nC\n', 'A\nb\nC\n'],
  ['two changes to one line', 'a\n', 'b\n', 'c\n', undefined],
  ['a change inside a deleted entry', entryA + entryB, entryA, entryA + entryB.replace('same', 'mine'), undefined],
  ['an entry after one that is deleted', entryA + entryB, entryA, entryA + entryB + entryC, entryA + entryC],
  [
    'an entry after one that is deleted, and an edit above',
    entryA + entryB,
    entryA,
    `#\n${entryA + entryB + entryC}`,
    `#\n${entryA + entryC}`,
  ],
  ['two new entries at the same position', entryA, entryA + entryB, entryA + entryC, entryA + entryB + entryC],
  ['a field of an entry that is deleted', entryA + entryB, entryA, `${entryA + entryB}    aliases: [x]\n`, undefined],
  [
    'a field of a term that is deleted',
    '## a\n- x\n## b\n- y\n',
    '## a\n- x\n',
    '## a\n- x\n## b\n- y\n- z\n',
    undefined,
  ],
  [
    'text after a section that is deleted',
    `# T\n${RULES_SECTION}`,
    '# T\n',
    `# T\n${RULES_SECTION}Mine\n`,
    '# T\nMine\n',
  ],
  ['a BOM and CRLF that are new', 'a\nb\nc\n', 'a\nB\nb\nc\n', '\ufeffa\r\nb\r\nC\r\n', '\ufeffa\r\nB\r\nb\r\nC\r\n'],
  ['a BOM before a line that changes', '\ufeffa\nb\n', '\ufeffb\n', '\ufeffa\nb\nc\n', '\ufeffb\nc\n'],
  ['mixed line endings', 'a\r\nb\nc\r\n', 'a\r\nb\n', 'A\r\nb\nc\r\n', 'A\r\nb\n'],
  ['no final newline', 'a\nb', 'a\nb\nc', 'A\nb', 'A\nb\nc'],
])
  test(`merge: ${name}`, () => assert.equal(mergeOrUndefined(base, ours, theirs), expected))

test('changes to different lines are all merged, from either side', async () => {
  const rowArbitrary = fc.record({ by: fc.constantFrom('ours', 'theirs', 'both', ''), lines: fc.nat(2) })
  await fc.assert(
    fc.property(fc.array(rowArbitrary), fc.constantFrom('\n', '\r\n'), (rows, eol) => {
      const buildVersion = (...sides) =>
        rows
          .map(
            ({ by: changedSide, lines: lineCount }, index) =>
              `kept ${index}${eol}${sides.includes(changedSide) ? `新 ${index}${eol}`.repeat(lineCount) : `old ${index}${eol}`}`,
          )
          .join('')
      assert.equal(
        mergeOrUndefined(buildVersion(), buildVersion('ours', 'both'), buildVersion('theirs', 'both')),
        buildVersion('ours', 'theirs', 'both'),
      )
    }),
    getPropertyTestOptions(500),
  )
})

/** Generates a base with many equal lines, and two edits of it. Each added line is unique and names its side. */
const editsArbitrary = fc
  .array(
    fc.tuple(
      fc.constantFrom('## term', '- field', '  more', '', 'unique'),
      ...[0, 1].map(() => fc.constantFrom('keep', 'keep', 'keep', 'keep', 'drop', 'change', 'add', 'add below')),
    ),
    { maxLength: 10 },
  )
  .map((rows) => {
    const getBaseLine = (index) => (rows[index][0] === 'unique' ? `base ${index}` : rows[index][0])
    const applyEdits = (side, column) =>
      rows.flatMap((row, index) => {
        const [line, newLine] = [getBaseLine(index), `${side} ${index}`]
        return { keep: [line], drop: [], change: [newLine], add: [newLine, line], 'add below': [line, `  ${newLine}`] }[
          row[column]
        ]
      })
    return [rows.map((_, index) => getBaseLine(index)), applyEdits('ours', 1), applyEdits('theirs', 2)]
  })
const filterLinesContaining = (lines, marker) => lines.filter((line) => line.includes(marker))

test("a merge preserves the order of each side's added lines and restores no deleted line", async () => {
  let mergeCount = 0
  await fc.assert(
    fc.property(editsArbitrary, fc.constantFrom('\n', '\r\n'), ([base, ours, theirs], eol) => {
      const joinLines = (lines, lineEnd = '\n') => lines.map((line) => line + lineEnd).join('')
      const result = mergeOrUndefined(joinLines(base), joinLines(ours), joinLines(theirs, eol))
      if (result === undefined) return
      mergeCount++
      const lines = splitLines(result).map((line) => line.trimEnd())
      assert.deepEqual(filterLinesContaining(lines, 'ours'), filterLinesContaining(ours, 'ours'))
      assert.deepEqual(filterLinesContaining(lines, 'theirs'), filterLinesContaining(theirs, 'theirs'))
      assert.deepEqual(
        filterLinesContaining(lines, 'base'),
        filterLinesContaining(ours, 'base').filter((line) => theirs.includes(line)),
      )
    }),
    getPropertyTestOptions(500),
  )
  assert.ok(mergeCount > 150, `only ${mergeCount} merges were made`)
})

test('either resolution of a field conflict includes the non-conflicting changes of both sides', () => {
  assert.deepEqual(mergeFieldText('a\nb', 'A\nb', 'a\nb\nc'), { text: 'A\nb\nc' })
  assert.deepEqual(mergeFieldText('', 'mine', 'theirs'), { ours: 'mine', theirs: 'theirs' })
  assert.deepEqual(mergeFieldText('a\nb\nc\nd\ne', 'A\nb\nmine\nd\ne', 'a\nb\ntheirs\nd\nE'), {
    ours: 'A\nb\nmine\nd\nE',
    theirs: 'A\nb\ntheirs\nd\nE',
  })
})

test('each resolution of a field conflict contains all lines added by its side', async () => {
  await fc.assert(
    fc.property(editsArbitrary, (edits) => {
      const [base, ours, theirs] = edits.map((lines) => lines.join('\n'))
      const result = mergeFieldText(base, ours, theirs)
      for (const [side, lines] of Object.entries({ ours: edits[1], theirs: edits[2] }))
        assert.deepEqual(
          filterLinesContaining(('text' in result ? result.text : result[side]).split('\n'), side),
          filterLinesContaining(lines, side),
        )
    }),
    getPropertyTestOptions(500),
  )
})

test('a repetitive library of 50,000 lines merges, and conflicts if it was rewritten', { timeout: 20_000 }, () => {
  const base = Array.from(
    { length: 10_000 },
    (_, index) => `  - tag: t${index}\n    body: |\n${'      x\n'.repeat(3)}`,
  ).join('')
  const applyOurEdit = (text) => text.replace('t5000\n', 'ours\n')
  const theirs = `# top\n${base.replaceAll('99\n', '99 # mine\n')}# end\n`
  assert.equal(mergeOrUndefined(base, applyOurEdit(base), theirs), applyOurEdit(theirs))
  assert.equal(mergeOrUndefined(base, applyOurEdit(base), base.replaceAll('tag: t', 'tag: u')), undefined)
})

test('applying a reverse delta restores the old text', async () => {
  const textArbitrary = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '😀', '😁'), maxLength: 40 })
  await fc.assert(
    fc.property(
      textArbitrary,
      textArbitrary,
      textArbitrary,
      fc.constantFrom(1, 150),
      (commonText, oldAffix, newAffix, repeatCount) => {
        const [before, after] = [oldAffix, newAffix].map((affix) => affix + commonText.repeat(repeatCount) + affix)
        return applyDelta(after, JSON.parse(JSON.stringify(computeReverseDelta(before, after)))) === before
      },
    ),
    getPropertyTestOptions(500),
  )
})

test('a reverse delta omits unchanged text', () => {
  assert.ok(
    JSON.stringify(computeReverseDelta(`1\n${entryA.repeat(999)}1\n`, `2\n${entryA.repeat(999)}2\n`)).length < 100,
  )
})
