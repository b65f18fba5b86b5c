import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { TermMatcher } from '../../../src/core/glossaries/matcher.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const names = [
  'ledger',
  'order',
  'order line',
  'line item',
  'AI',
  'IT',
  'API',
  'C',
  'C++',
  'CI/CD',
  '.NET',
  'GitHub',
  'policy',
  'box',
  'no table',
  '--force',
  '_id',
  '读/写分离',
  'café',
  '灰度',
  '灰度发布',
  '词条/词目',
  'AI助手',
  'キュー',
  '원장',
]
const matcher = new TermMatcher(names.map((name) => ({ name, value: name })))
for (const [text, ...expectedNames] of [
  ['The LEDGER, ledgers and ｌｅｄｇｅｒ', 'ledger'],
  ['ledgering sledger ledger2 ledger_id éledger'],
  ['he said it, Ai, ITS, OpenAI'],
  ['AI (IT) APIs', 'AI', 'IT', 'API'],
  ...['order line', 'OrderLine', 'orderLines', 'order_line', 'ORDER-LINE', 'order\r\n  line'].map((spelling) => [
    spelling,
    'order line',
  ]),
  ['order - line', 'order'],
  ['order_ ledger', 'ledger'],
  ['order line item', 'order line', 'line item'],
  ['an order line, then an order', 'order line', 'order'],
  ['C++17 on CI/CD, not C#', 'C++', 'CI/CD'],
  ['ASP.NET in C.', '.NET', 'C'],
  ['github git_hub policies boxes notable', 'GitHub', 'policy', 'box'],
  ['force the id, 我读了'],
  ['push --force by _id', '--force', '_id'],
  ['cafe\u0301', 'café'],
  ['先灰度发布再看ledger表', '灰度发布', 'ledger'],
  ['这个词目的灰度', '词条/词目', '灰度'],
  ['问 AI 助手', 'AI助手'],
  ['キューに입력한원장을', 'キュー', '원장'],
]) {
  test(JSON.stringify(text), () => assert.deepEqual(matcher.match(text), expectedNames))
}

for (const [units, separator] of [
  [['甲', '乙', '丙'], ''],
  [['a', 'ab', 'aba', 'b'], ' '],
] as const)
  test(`TermMatcher agrees with a naive search over ${units.join()}`, async () => {
    const phraseArbitrary = fc
      .array(fc.constantFrom(...units), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.join(separator))
    await fc.assert(
      fc.property(fc.uniqueArray(phraseArbitrary), fc.array(phraseArbitrary), (termNames, phrases) => {
        const text = phrases.join(separator)
        const occurrences = termNames.flatMap((name) =>
          Array.from(text, (_, offset) => offset)
            .filter((offset) => (separator + text + separator).startsWith(separator + name + separator, offset))
            .map((offset) => ({ name, offset, end: offset + name.length })),
        )
        const outermostOccurrences = occurrences.filter(
          (occurrence) =>
            !occurrences.some(
              (other) => other !== occurrence && other.offset <= occurrence.offset && other.end >= occurrence.end,
            ),
        )
        assert.deepEqual(
          new Set(new TermMatcher(termNames.map((name) => ({ name, value: name }))).match(text)),
          new Set(outermostOccurrences.map(({ name }) => name)),
        )
      }),
      getPropertyTestOptions(500),
    )
  })
