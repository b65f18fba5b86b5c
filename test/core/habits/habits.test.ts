import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { toDigestCandidate } from '../../../src/core/habits/digest-filter.ts'
import { countDistinctDays, createDigest, MAX_DIGEST_CHARS } from '../../../src/core/habits/digest.ts'
import { PromptCollector } from '../../../src/core/habits/prompt-collector.ts'
import { parseHabitProposals } from '../../../src/core/habits/proposals.ts'
import { parsePromptHistoryLine } from '../../../src/formats/habits/prompt-history.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const createTimestamp = (day, hour = 12, minute = 0) => new Date(2026, 0, day, hour, minute).getTime()
function createTestDigest(messages) {
  const collector = new PromptCollector(['remember:'])
  for (const [text, time] of messages) collector.add({ text, time })
  return createDigest(collector.listLines())
}

test('commands, pastes, short prompts and suspected secrets are not digest candidates', () => {
  for (const text of [
    '/compact keep the plan',
    '!npm run build --watch',
    'git rebase --continue',
    'remember: always use pnpm',
    '#review #terse #focus',
    'run tests',
    '还是不行',
    'why?\n```js\nlet a\n```',
    'look at this\nTypeError: x is not a function',
    'always do this '.repeat(70),
    `always deploy with ${'a1'.repeat(10)}`,
    'the key is abcd-1234-efgh-5678, always use it',
    'my password is correct horse, never print it',
    '数据库密码是芝麻开门，以后都用这个',
    '数据库密码 admin 你连上去看看',
    '秘钥是 abcdefg 你配置一下吧',
    '验证码 482913 你填一下试试',
    'the key is abcd-efgh-ijkl please use it',
    'card 4111 1111 1111 1111 fails at checkout',
    '身份证 110101199003071234 校验不通过',
    '手机号 13812345678 收不到短信',
    `${'never print it, '.repeat(20)} sk-${'1f'.repeat(16)}`,
  ])
    assert.equal(toDigestCandidate(text, ['remember:']), undefined, text)
})

test('a prompt that mentions a password or a date without a secret is a candidate', () => {
  for (const text of [
    'never log the password in plain text',
    '日志里不能打印密码',
    'undo the change of 2026-01-02 10:30',
  ])
    assert.equal(toDigestCandidate(text, []).text, text)
})

test('a short prompt with a rule signal is a candidate', () => {
  assert.deepEqual(toDigestCandidate('用中文回答', []), { text: '用中文回答', hasSign: true })
})

test('a candidate is collapsed to one line', () => {
  assert.deepEqual(toDigestCandidate('commit this\r\n  and open a PR', []), {
    text: 'commit this and open a PR',
    hasSign: false,
  })
})

test('a candidate is truncated to 200 characters', () => {
  assert.equal(toDigestCandidate('a long request '.repeat(30), []).text.length, 200)
})

test('duplicates and retries merge into one line with its distinct days', () => {
  const { text } = createTestDigest([
    ['No attribution in commits.', createTimestamp(3)],
    ['no attribution in commits', createTimestamp(1)],
    ['fix the login form on the settings page', createTimestamp(1, 9)],
    ['fix the login form on the settings page now', createTimestamp(1, 9, 20)],
    ['fix the login form on the settings page again', createTimestamp(1, 11)],
    ['never touch the lock file', createTimestamp(5, 23, 50)],
    ['never touch the lock file', createTimestamp(6, 0, 10)],
  ])
  assert.deepEqual(text.split('\n'), [
    '1. [2026-01-01] fix the login form on the settings page',
    '2. [2026-01-01] fix the login form on the settings page again',
    '3. [2026-01-01 +1] No attribution in commits.',
    '4. [2026-01-05] never touch the lock file',
  ])
})

const createPrompts = (prefix, count, day) =>
  Array.from({ length: count }, (_, index) => [
    `${prefix} ${day} ${index} x${index * 7} y${index * 13}`,
    createTimestamp(day, 0, (index * 1440) / count),
  ])
const taskPrompts = [
  ...createPrompts('change the page', 9000, 1),
  ...[2, 3, 4, 5, 6].flatMap((day) => createPrompts('change the page', 200, day)),
]

test('a digest keeps all of a few rule signals, and samples other prompts evenly by day', () => {
  const sparseDigest = createTestDigest([...taskPrompts, ...createPrompts('never change', 30, 7)])
  assert.equal(sparseDigest.lines.filter(({ hasSign }) => hasSign).length, 30)
  const countLinesOnDay = (day) => sparseDigest.lines.filter(({ days }) => days[0] === `2026-01-0${day}`).length
  assert.ok(
    Math.abs(countLinesOnDay(1) - countLinesOnDay(6)) <= 1 && countLinesOnDay(6) > 20,
    `day 1 has ${countLinesOnDay(1)} lines, day 6 has ${countLinesOnDay(6)}`,
  )
})

test('prompts with a rule signal use about three quarters of a full digest', () => {
  const { lines, text } = createTestDigest([...taskPrompts, ...createPrompts('never change', 5000, 7)])
  const signalRatio = lines.filter(({ hasSign }) => hasSign).length / lines.length
  assert.ok(
    signalRatio > 0.7 && signalRatio < 0.8 && text.length > MAX_DIGEST_CHARS * 0.95,
    `signalRatio is ${signalRatio}, text.length is ${text.length}`,
  )
})

test('a prompt repeated on many days is selected among many unique prompts', () => {
  const repeatedPrompt = 'update the changelog and open a pull request'
  const days = Array.from({ length: 30 }, (_, index) => index + 1)
  const uniquePrompts = days.flatMap((day) =>
    Array.from({ length: 60 }, (_, index) => [
      `change page p${day} x${index} y${index * 7}`,
      createTimestamp(day, 0, index * 20 + day),
    ]),
  )
  const { text } = createTestDigest([
    ...uniquePrompts,
    ...days.map((day) => [repeatedPrompt, createTimestamp(day, 1, 5)]),
  ])
  assert.ok(text.includes(`[2026-01-01 +29] ${repeatedPrompt}`))
})

test('a digest has at most MAX_DIGEST_CHARS, with consecutively numbered lines', async () => {
  const promptArbitrary = fc.tuple(fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }), fc.nat(3e10))
  await fc.assert(
    fc.property(fc.array(promptArbitrary, { maxLength: 150, size: 'max' }), (messages) => {
      const { text, lines } = createTestDigest(messages)
      assert.ok(text.length <= MAX_DIGEST_CHARS)
      assert.deepEqual(
        text.split(/[\n\r\u2028\u2029]/).flatMap((line) => (line === '' ? [] : Number.parseInt(line))),
        lines.map((_, index) => index + 1),
      )
    }),
    getPropertyTestOptions(30),
  )
})

describe('parseHabitProposals', () => {
  const digest = createTestDigest(
    [1, 2, 3, 4, 4].map((day, index) => [
      `${['ship', 'see', 'run', 'fix', 'use'][index]} the box today`,
      createTimestamp(day, index * 2),
    ]),
  )
  const getAcceptedProposals = (...habits) =>
    parseHabitProposals(`\`\`\`json\n${JSON.stringify({ habits })}\n\`\`\``, digest).map(({ kind, name, days }) => [
      kind,
      name,
      days,
    ])
  const validProposal = { kind: 'rule', text: 'R', lines: [1, 2, 3, '4', 5] }

  test('a proposal that cites lines from four days is accepted', () => {
    assert.equal(countDistinctDays(digest.lines), 4)
    assert.deepEqual(
      getAcceptedProposals(
        validProposal,
        { ...validProposal, kind: 'term', name: 'Box' },
        { ...validProposal, kind: 'snippet', name: '#ship it' },
      ),
      [
        ['rule', '', 4],
        ['term', 'Box', 4],
        ['snippet', 'ship-it', 4],
      ],
    )
  })

  test('a proposal with an invalid field or fewer than four days is rejected', () => {
    for (const invalidFields of [
      { lines: [1, 2, 4, 5] },
      { lines: [1, 1, 1, 1] },
      { lines: [1, 2, 3, 4, 6] },
      { lines: [0, 1, 2, 3, 4] },
      { lines: '1-5' },
      { kind: 'term', name: 'crate' },
      { kind: 'snippet' },
      { kind: 'skill' },
      { text: `Use sk-${'1f'.repeat(16)}` },
    ])
      assert.deepEqual(
        getAcceptedProposals({ ...validProposal, ...invalidFields }, null),
        [],
        JSON.stringify(invalidFields),
      )
  })

  test('at most five proposals are returned', () => {
    assert.equal(getAcceptedProposals(...Array.from({ length: 9 }, () => validProposal)).length, 5)
  })

  test('a response without JSON is parsed to undefined', () => {
    assert.equal(parseHabitProposals('Sorry', digest), undefined)
  })
})

test('an external history line is parsed to its prompt and time', () => {
  const claudeEntry = {
    display: 'see [Pasted text #1 +9 lines][Image #2] now',
    pastedContents: { 1: 'x' },
    timestamp: 5000,
    project: '/p',
  }
  assert.deepEqual(parsePromptHistoryLine('Claude Code', `\ufeff${JSON.stringify(claudeEntry)}\r`), {
    text: 'see  now',
    time: 5000,
    directory: '/p',
    isExternal: true,
  })
  assert.equal(parsePromptHistoryLine('Codex', '{"session_id":"s","ts":5,"text":"hi"}').time, 5000)
})

test('a malformed history line is parsed to undefined', () => {
  for (const line of ['', '{"text":"hi"', 'null', '{"text":"hi"}', '{"text":"hi","ts":1e18}'])
    assert.equal(parsePromptHistoryLine('Codex', line), undefined, line)
})
