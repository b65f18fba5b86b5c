import assert from 'node:assert/strict'
import { test } from 'node:test'
import { removeSnippetEntry, upsertSnippet } from '../../../src/formats/libraries/edit.ts'
import { parseLibrary } from '../../../src/formats/libraries/parse.ts'

const parseText = (text) => parseLibrary(text, 'core.yaml')
const FIRST_LINES = 'entries: [\n  { tag: a, body: A },\n'
const LIBRARY = parseText(`${FIRST_LINES}  # about b\n  { tag: b, body: B },\n]\n`)

test('the last entry before an unindented closing bracket is removed with its comment', () => {
  assert.equal(removeSnippetEntry(LIBRARY, LIBRARY.entries[1], parseText), `${FIRST_LINES}]\n`)
})

test('an entry that is added before an unindented closing bracket loads', () => {
  const { entries } = parseText(upsertSnippet(LIBRARY, { tag: 'c', body: 'C' }, parseText))
  assert.deepEqual(
    entries.map(({ body }) => body),
    ['A', 'B', 'C'],
  )
})
