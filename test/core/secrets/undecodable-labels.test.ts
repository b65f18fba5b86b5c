import assert from 'node:assert/strict'
import { test } from 'node:test'
import { maskOutputSecrets } from '../../../src/core/secrets/masking.ts'
import { createDiffFixture } from '../../support/diff.ts'

const MASK = '[secret removed]'
const GBK_BYTES = {
  密: 'c3dc',
  码: 'c2eb',
  钥: 'd4bf',
  口: 'bfda',
  令: 'c1ee',
  数: 'cafd',
  据: 'bedd',
  库: 'bfe2',
  是: 'cac7',
  '：': 'a3ba',
  '，': 'a3ac',
}

const encodeGbk = (text) =>
  Buffer.concat(Array.from(text, (char) => (GBK_BYTES[char] ? Buffer.from(GBK_BYTES[char], 'hex') : Buffer.from(char))))

for (const [template, secret, path] of [
  ['密码：§', 'Abc@1234'],
  ['密码：§\r\n', 'sunshine', 'notes.txt'],
  ['数据库数据库密码：§', 'sunshine'],
  ['MySQL密码: §', '123456'],
  ['口令=§', 'qwer1234', 'app.properties'],
  ['密钥：§', 'Zq8Lm2Xv9f'],
  ['password：§', 'hunter22'],
  ['**密码**：§', 'hunter22'],
  ['密码2：§', 'hunter22'],
  ['"密码": "§"', 'tulips', 'a.json'],
  ['// 数据库 admin，密码是§，数据', 'qwer1234', 'A.java'],
  ['| id | 密码 |\n|---|---|\n| 1 | § |', '123456'],
])
  test(`a secret after a GBK label is masked: ${JSON.stringify(template)}`, () => {
    const text = encodeGbk(template).toString()
    assert.equal(maskOutputSecrets(text.replace('§', secret), { path }).text, text.replace('§', MASK))
  })

test('a secret after a Big5 label is masked', () => {
  const label = Buffer.from('b14bbd58', 'hex').toString()
  assert.equal(maskOutputSecrets(`${label}: hunter22`).text, `${label}: ${MASK}`)
})

test('code and technical terms beside GBK text are unchanged', () => {
  const text = encodeGbk(
    '// 数据是SHA256数据\n// 数据库：MySQL\nlog("数据：" + user1);\n// 数据库：0->PC，数据库`master`',
  ).toString()
  assert.equal(maskOutputSecrets(text, { path: 'A.java' }).text, text)
})

test('a diff masks the password in a GBK file, and keeps the other lines', async () => {
  const { stageFiles, sendMessage } = createDiffFixture()
  stageFiles({ 'notes.txt': encodeGbk('port=3306\n密码：Abc@1234\n') })
  const { patches } = await sendMessage('#staged')
  assert.ok(patches.endsWith(`+port=3306\n+${encodeGbk('密码：').toString()}${MASK}`), patches)
})
