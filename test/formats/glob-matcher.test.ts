import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import picomatch from 'picomatch'
import { createGlobMatcher } from '../../src/formats/globs.ts'
import { getPropertyTestOptions } from '../support/api.ts'

const joinTokens = (tokens: string, maxLength: number) =>
  fc.array(fc.constantFrom(...tokens.split(' ')), { minLength: 1, maxLength }).map((parts) => parts.join(''))

test('a glob matcher agrees with picomatch, although it compiles only for a path with its words', async () => {
  const globs = joinTokens(
    'a b ab 中 / . ./ - * ** **/ /** ? + | ! " \\ {a,b} {,a} {0} {0,1} {1..3} [ab] [^a] \\(a\\)',
    5,
  )
  const paths = fc.array(joinTokens('a b 1 中 / . - (a)', 4), { minLength: 30, maxLength: 30 })
  await fc.assert(
    fc.property(globs, paths, (glob, candidates) => {
      const isMatch = picomatch(glob, { dot: true, noextglob: true, windows: false })
      assert.deepEqual(
        candidates.filter(createGlobMatcher(glob)),
        candidates.filter((path) => isMatch(path)),
      )
    }),
    getPropertyTestOptions(500),
  )
})
