import assert from 'node:assert/strict'
import { test } from 'node:test'
import { extractRule } from '../../../src/core/rules/rule.ts'

test('a fence ends a rule, unless a colon introduces it', () => {
  const rules = ['a\n```\nb\n```', 'a:\n```\nb\n```'].map((text) => extractRule(`remember: ${text}`, ['remember:']))
  assert.deepEqual(rules, ['a', 'a:\n```\nb\n```'])
})

test('a rule that ends in a colon takes the next paragraph, and no further one', () => {
  for (const [prefix, rule] of [
    ['remember: ', 'our deploy order is:\n\ndb, api,\nthen web'],
    ['记住：', '部署顺序是： \r\n\r\n\r\n先数据库，再接口'],
    ['/remember ', '**Order:**\n\n> db, api'],
    [' Remember:\n\n', 'Two orders:\n\nFor staging:\n\n1. db\n\n2. api'],
  ])
    assert.equal(extractRule(`${prefix}${rule}\n\nNow deploy it\n`, ['remember:', '记住：']), rule)
})
