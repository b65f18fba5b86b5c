import assert from 'node:assert/strict'
import { test } from 'node:test'
import { TermMatcher } from '../../../src/core/glossaries/matcher.ts'

const NAMES = ['ledger', 'order line', 'CI/CD', 'Vue', '读', '灰度', 'package.json', 'src/core', 'Dockerfile']
const matcher = new TermMatcher(NAMES.map((name) => ({ name, value: name })))

for (const [text, ...expectedNames] of [
  ['src/ledger ./ledger ~/ledger /var/ledger ledger/ @acme/ledger `billing/ledger`'],
  ['ledger.ts:12 (order_line.py) a/ledger/b.rb. C:\\ledger\\x github.com/acme/ledger'],
  ['https://example.com/a?b=ledger git@example.com:acme/ledger www.example.com/灰度'],
  ['看下docs/灰度/方案.md 灰度方案.md 改src/ledger吧'],
  ['src/ledger.ts has the ledger.', 'ledger'],
  ['[ledger](docs/order-line.md)', 'ledger'],
  ['ledger and/or invoice/order-line', 'ledger', 'order line'],
  ['ledger.balance on CI/CD with React/Vue.js', 'ledger', 'CI/CD', 'Vue'],
  ['读/写 回滚/灰度/发布 账本/ledger', '读', '灰度', 'ledger'],
  ['看src/ledger.ts里的灰度', '灰度'],
  ['src/api/里的灰度', '灰度'],
  ['灰度在/etc/ledger.conf里', '灰度'],
  ['app/package.json src/core/ledger.ts app/Dockerfile', 'package.json', 'src/core', 'Dockerfile'],
])
  test(`${text} matches ${expectedNames.join() || 'no term'}`, () =>
    assert.deepEqual(matcher.match(text), expectedNames))
