import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { mayContainRule } from '../../../src/core/rules/filter.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../../support/fixture.ts'
import { parseManualPage } from '../../support/manual.ts'

const readCaseLines = (name) =>
  readUtf8File(join(REPOSITORY_ROOT, 'test/cases', name))
    .trim()
    .split('\n')
const readLabelledTexts = (name, isRule) =>
  readCaseLines(name)
    .map((line) => JSON.parse(line))
    .flatMap(({ text, is_rule }) => (is_rule === isRule ? text : []))

test('the pass counts of the filter match the documented table', () => {
  const datasets = [
    readLabelledTexts('corrections.jsonl', true),
    readLabelledTexts('corrections.jsonl', false),
    readLabelledTexts('tasks.jsonl', false),
    readCaseLines('everyday.txt'),
    readLabelledTexts('passing.jsonl', true),
    readLabelledTexts('passing.jsonl', false),
  ]
  for (const page of ['docs/rules.md', 'docs/zh/rules.md']) {
    assert.deepEqual(
      parseManualPage(page)
        .tables.at(-1)
        .rows.map((row) => row.map((cell) => Number.parseInt(cell))),
      datasets.map((texts) => [texts.length, texts.filter(mayContainRule).length]),
    )
  }
})

test('a prompt with any kind of rule signal passes', () => {
  for (const text of [
    'Write commit messages in English',
    'by "the box" I mean the CI runner, ok?',
    '大盘指的是监控首页',
    'Why do you keep using var?',
    '这个项目用 pnpm',
    '给我的回答用中文',
    '以后都用中文回答好吗？',
    'Always answer in Chinese, ok?',
    'Warning: never run migrations against prod',
    '翻译时一律保留英文术语',
    'put that in AGENTS.md',
    'I told you, tabs',
    'it is yarn here',
    'DON’T SQUASH MY COMMITS',
    '#review and never use any',
    'TypeError: x is undefined\nfrom now on check for null',
  ])
    assert.ok(mayContainRule(text), text)
})

test('tag names and fenced code are not rule signals', () => {
  for (const text of [
    '#always',
    '#never-push #terse',
    '＃以后都用中文',
    '请#不要啰嗦',
    '```\n// never call this\n```',
    '',
  ])
    assert.ok(!mayContainRule(text), text)
})
