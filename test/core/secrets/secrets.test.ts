import assert from 'node:assert/strict'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { hasSecret, maskSecrets, detectSecrets } from '../../../src/core/secrets/secrets.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../../support/fixture.ts'

describe('maskSecrets', () => {
  const randomToken = 'a1B2'.repeat(9)
  for (const [prefix, secret, suffix = ''] of [
    ['key是', `sk-${'0a'.repeat(16)}`, '，别用错'],
    ['', `sk-ant-api03-${randomToken}`],
    ['use ', `ghp_${randomToken}`, '.'],
    ['', `AKIA${'A1'.repeat(8)}`],
    ['', `eyJ${randomToken}.${randomToken}.${randomToken}`],
    ['Authorization: Bearer ', randomToken],
    ['postgres://app:', 'p@ss!', '@db/x'],
    ['数据库密码是 ', 'hunter2', '，记住'],
    ['密码：', 'abcdef'],
    ...['Admin_2024', 'Pass(123)', '$uper5ecret', 'Ab1;cdEf99', 'abcd,1234', '2024-Spring'].map((value) => [
      '密码是 ',
      value,
    ]),
    ['密码是“', '芝麻开门', '”'],
    ['Redis 的 requirepass 是 ', 'r3d!sPass9'],
    ['the SMTP pass for alerts is ', 'mailR0cks'],
    ['DB_PASS=', 'Xk9_mQ2vLp'],
    ['mysql -u root -p', 'Hunter22', ' db'],
    ['mysql://root:', 'p@ss/w0rd', '@db'],
    ['api_key=', 'Ab3dE_9fGh2JkL8mNp0Qr'],
    ['the password for staging is ', 'hunter2', ' now'],
    ['DB_PASSWORD="', 'correcthorse', '"'],
    ['api_key = ', randomToken],
    ['x ', ['BEGIN', 'END'].map((boundary) => `-----${boundary} RSA PRIVATE KEY-----`).join('\nMIIE\n\nabc\n'), ' y'],
  ]) {
    test(`${prefix}… is masked`, () => {
      assert.equal(maskSecrets(prefix + secret + suffix), `${prefix}[secret removed]${suffix}`)
    })
  }

  test('prose about secrets is unchanged', () => {
    for (const text of [
      'Use ${GH_TOKEN} for pushes',
      'token: $GITHUB_TOKEN',
      'https://x:${TOKEN}@host/',
      '密码是从环境变量读的',
      '密码 bcrypt 加密后再存',
      'the password is never logged',
      'password: DB_PASSWORD',
      'password: string',
      'connect(password=db_password)',
      'hash the password (sha256)',
      'password: ****',
      'the token is base64-encoded',
      'use sk-learn-compatible-estimators',
      'task-1234567890123456 is done',
      'Bearer tokens go in headers',
      'http://localhost:3000/@me',
      `pin to ${'ab12'.repeat(10)}`,
    ]) {
      assert.equal(maskSecrets(text), text)
    }
  })
})

describe('a multi-word secret', () => {
  for (const [prefix, secret, suffix] of [
    ['passphrase: ', 'correct horse battery staple', ', use it'],
    ['the passphrase for prod is ', 'red horse and battery staple', '. Never log it'],
    ['the passphrase is ', 'correct-horse-battery-staple', '. Deploy now'],
    ['passphrase: ', 'café horse b@ttery staple', ''],
    ['passphrase: ', 'my p@ssw0rd!x', ''],
    ['password: ', 'correct horse battery', ', so keep it'],
    ['记住：密码是 ', 'correct horse battery staple', '，别外传'],
    ['passphrase 是 ', 'jelly horse battery staple', '。'],
    ['DB_PASS=', 'swordfish', ' npm run dev'],
    ['passphrase: ', 'hunter2 and more', '; deploy staging'],
  ])
    test(`is masked completely: ${prefix}${secret}${suffix}`, () =>
      assert.equal(maskSecrets(prefix + secret + suffix), `${prefix}[secret removed]${suffix}`))

  for (const text of [
    'The passphrase is stored in the vault',
    'the passphrase is never logged anywhere',
    'SSH key passphrase: required for every deploy key',
    'passphrase: SSH_KEY_PASSPHRASE in CI',
    'Passphrase: ask me each time',
    'a passphrase is mandatory when generating keys',
    'the passphrase is 12 characters minimum',
    'the passphrase is kept inside Bitwarden',
    '密码 reset flow email link 都要测',
    'password: use bcrypt with cost 12',
  ])
    test(`is not detected in prose: ${text}`, () => assert.equal(maskSecrets(text), text))
})

test('hasSecret agrees with the label of each case', () => {
  const jsonLines = readUtf8File(join(REPOSITORY_ROOT, 'test/cases/secrets.jsonl')).replaceAll(
    '<HEX32>',
    '9f3c07be'.repeat(4),
  )
  const cases = jsonLines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.deepEqual(
    cases.filter(({ text, secret }) => hasSecret(text) !== secret).map(({ text }) => text),
    [],
  )
})

test('only a known key format is a key, and a password is a suspected secret', () => {
  const apiKey = `ghp_${'a1B2'.repeat(9)}`
  assert.deepEqual(detectSecrets(apiKey).keys, [apiKey])
  assert.deepEqual(detectSecrets('password Hunter2!x'), { keys: [], suspectedSecrets: ['Hunter2!x'] })
})

test('a whole password is masked on either side of its keyword', async () => {
  const passwordArbitrary = fc.stringMatching(/^[G-K][a-z]{2,6}[!@#%^&]\d{2,5}[a-zA-Z!@#%^&=+]{0,5}$/)
  const templateArbitrary = fc.constantFrom('the password is now _ there', 'use _ for the login', '密码都是_，别外传')
  const assertMasked = (secret, template) =>
    assert.equal(maskSecrets(template.split('_').join(secret)), template.replace('_', '[secret removed]'))
  await fc.assert(fc.property(passwordArbitrary, templateArbitrary, assertMasked), getPropertyTestOptions(200))
})
