import assert from 'node:assert/strict'
import { test } from 'node:test'
import { stripRememberPrefix, extractRule } from '../../../src/core/rules/rule.ts'

test('a prefix matches case-insensitively with either colon', () => {
  const messages = [
    ' Remember: a',
    'REMEMBER：a',
    '记住:a',
    '记住： a',
    'remember that a',
    'remember::a',
    'I remember: a',
  ]
  assert.deepEqual(
    messages.map((message) => stripRememberPrefix(message, ['remember:', '记住：'])),
    ['a', 'a', 'a', 'a', undefined, undefined, undefined],
  )
})

test('an extracted rule includes its list or code block but not the following task', () => {
  for (const rule of ['1. a\n2. b', '1. a\n\n2. b', 'Release:\n\n1. a\n2. b', 'Run:\n```\na\n\nb\n```'])
    assert.equal(extractRule(`remember:\n${rule}\n\nNow do it`, ['remember:']), rule)
  assert.deepEqual(
    ['记住，用 pnpm', '记住,用 pnpm\n\n1. 安装', 'Remember, we did that'].map((text) =>
      extractRule(text, ['remember:', '记住：']),
    ),
    ['用 pnpm', '用 pnpm', undefined],
  )
})

test('a prefix may follow "please"', () => {
  const messages = [
    'Please remember: a',
    'pls, remember：a',
    '请记住：a',
    '请你记住，a',
    'Please remember that a',
    '请记住这个文件',
  ]
  assert.deepEqual(
    messages.map((message) => extractRule(message, ['remember:', '记住：'])),
    ['a', 'a', 'a', 'a', undefined, undefined],
  )
  assert.equal(extractRule('请记住：a', ['请记住：']), 'a')
})
