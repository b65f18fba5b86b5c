import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { composeBody } from '../../../src/core/snippets/compose.ts'
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'

const literalArbitrary = fc
  .array(fc.constantFrom('{{', '}}', '{', '}', 'x', ':', '#', '＃', 'other', '\\', '`', '\n', ' ', '专', '$1'), {
    maxLength: 12,
  })
  .map((parts) => parts.join(''))

test('literal text expands to itself for any tags and variables', async () => {
  let rejectedCount = 0
  let attemptCount = 0
  await fc.assert(
    fc.property(literalArbitrary, (text) => {
      const body = composeBody([text], (name) => name)
      attemptCount++
      if (body === undefined) rejectedCount++
      else
        assert.equal(
          createTestEngine({ it: body, other: 'NO', x: 'NO', 专: 'NO' }, { variables: { x: 'NO' } }).expand('#it').text,
          text,
        )
    }),
    getPropertyTestOptions(5000),
  )
  assert.ok(rejectedCount < attemptCount / 500, `${rejectedCount} of ${attemptCount} bodies are undefined`)
})

test('a placeholder between literal segments is the only replacement', async () => {
  await fc.assert(
    fc.property(literalArbitrary, literalArbitrary, (prefix, suffix) => {
      const body = composeBody([prefix, { placeholder: 'value' }, suffix], (name) => name)
      fc.pre(body !== undefined)
      assert.equal(
        createTestEngine({ it: body, other: 'NO', x: 'NO' }).expand('#it(value=V)').text,
        `${prefix}V${suffix}`,
      )
    }),
    getPropertyTestOptions(5000),
  )
})

test('composeBody returns undefined if escaping would create another escape', () => {
  assert.equal(
    composeBody(['\\{{{{x}}}}'], (name) => name),
    undefined,
  )
})
