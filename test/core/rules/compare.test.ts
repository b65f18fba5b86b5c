import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { containsWholeWords, findMostSimilarRule } from '../../../src/core/rules/compare.ts'
import { findRelatedRule, toRuleSignature } from '../../../src/core/rules/signature.ts'

test('containsWholeWords matches only at word boundaries', () => {
  assert.deepEqual(
    [containsWholeWords('Use pnpm', 'npm'), containsWholeWords('只用pnpm安装', '用 PNPM')],
    [false, true],
  )
})

test('paraphrases share a signature, and different rules do not', () => {
  const groups = [
    [
      'Use pnpm, not npm',
      'Always use pnpm instead of npm.',
      'Use pnpm in this project',
      "Don't use npm, use pnpm",
      '用pnpm不用npm',
      '不用npm用pnpm',
    ],
    ['Use npm, not pnpm', '用npm不用pnpm', '不要用 pnpm，改用 npm'],
    ['prefer tabs over spaces', 'Always prefer tabs to spaces', 'Use tabs, not spaces', 'use tabs not spaces'],
    ['prefer spaces over tabs'],
    ['Prefer tabs over spaces in Go', 'In Go, use tabs'],
    ['Run lint before tests', 'Before tests, always run lint'],
    ['Run tests before lint'],
    ['Write commit messages in English', 'Use English for commit messages', 'Commit messages must be in English'],
    ['Controllers call services'],
    ['Services call controllers'],
    ['pnpm > npm'],
    ['npm > pnpm'],
    ['先测试再提交', '一律先测试，再提交'],
    ['先提交再测试'],
    ['用户登录不用验证码'],
    ['用户登录不用密码'],
    ['不要使用已废弃的调用方式'],
    ['不要使用通用方式'],
    ['Never use pnpm', "Don't use pnpm"],
    ['回答用中文', '以后都用中文回答'],
    ['回答用英文'],
  ]
  for (const group of groups)
    assert.equal(new Set(group.map(toRuleSignature)).size, 1, group.map(toRuleSignature).join())
  assert.equal(new Set(groups.flat().map(toRuleSignature)).size, groups.length)
})

test('findMostSimilarRule returns the closest rule, or undefined if none is similar', () => {
  const rules = ['Write tests first', 'Use yarn, not npm', '价格一律用元表示', 'Use tabs']
  assert.deepEqual(
    ['Use pnpm, not npm', '价格一律用分表示', 'Use UTC'].map((rule) => findMostSimilarRule(rule, rules)),
    [rules[1], rules[2], undefined],
  )
  assert.equal(findMostSimilarRule('回答用英文', ['注释用英文', '回答用中文']), '回答用中文')
})

test('every rotation of a rule has the same signature', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom('x', 'y', 'z'), { minLength: 1, maxLength: 9 }), (words) => {
      const rotations = words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(' '))
      for (const rotation of rotations) assert.equal(toRuleSignature(rotation), rotations.toSorted()[0])
    }),
    { numRuns: 500, seed: 20270102 },
  )
})

test('findRelatedRule finds the reverse or the opposite of a rule in other words', () => {
  const rules = ['Be brief', 'Prefer tabs over spaces', '用pnpm不用npm', 'Use semicolons']
  assert.deepEqual(
    ['Use spaces, not tabs', '使用 npm 而不是 pnpm', 'No semicolons', 'Use UTC'].map((rule) =>
      findRelatedRule(rule, rules),
    ),
    [rules[1], rules[2], rules[3], undefined],
  )
})
