import assert from 'node:assert/strict'
import { test } from 'node:test'
import { readSpreadsheetTerms } from '../../src/formats/external/spreadsheet.ts'

test('a definition with an unquoted comma is kept whole, or its line is reported', () => {
  for (const [text, definitions, lines] of [
    ['Term,Meaning\nSeat,A login, paid monthly,\n', ['A login, paid monthly'], []],
    ['Term,Meaning,Owner\nSeat,A login,paid,Ann\nFee,A cost, in cents\nPlan,"A, B", Bo\n', ['A, B'], [2, 3]],
    ['Term,Aliases,Meaning,Owner\nSeat,login, user,A login\nFee, cost, A cost, Ann\n', ['A cost'], [2]],
  ] as const) {
    const notes: { line?: number }[] = []
    const terms = readSpreadsheetTerms({ file: 'a.csv', text, directories: [] }, notes as never)
    assert.deepEqual(
      [terms.map(({ fields }) => fields.definition), notes.map(({ line }) => line)],
      [definitions, lines],
    )
  }
})
