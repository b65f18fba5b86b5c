import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { createTestEngine } from '../../support/api.ts'

/** Defines one test for each `[input, expected]` of `rows`. `expected` defaults to `input`. */
export function testExpansions(title, snippets, rows) {
  const engine = createTestEngine(snippets)
  describe(title, () => {
    for (const [input, expected = input] of rows)
      test(JSON.stringify(input), () => assert.equal(engine.expand(input).text, expected))
  })
}
