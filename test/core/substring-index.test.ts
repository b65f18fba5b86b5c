import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { SubstringIndex } from '../../src/core/substring-index.ts'
import { getPropertyTestOptions } from '../support/api.ts'

test('findItems returns the texts that contain every word, and never matches across two texts', async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '专', '\n'), maxLength: 6 }))
  const word = fc.string({ unit: fc.constantFrom('a', 'b', '专'), minLength: 1, maxLength: 3 })
  await fc.assert(
    fc.property(texts, word, fc.array(word, { maxLength: 2 }), (items, firstWord, otherWords) => {
      assert.deepEqual(
        [...new SubstringIndex(items, (text) => text).findItems(firstWord, otherWords)],
        items.filter((text) => [firstWord, ...otherWords].every((part) => text.includes(part))),
      )
    }),
    getPropertyTestOptions(500),
  )
})
