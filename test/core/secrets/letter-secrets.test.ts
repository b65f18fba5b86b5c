import assert from 'node:assert/strict'
import { test } from 'node:test'
import { maskOutputSecrets } from '../../../src/core/secrets/masking.ts'

for (const secret of [
  'zyxwvutsrqponmlk',
  'zyxwvutsrqponmlkjihgfedcba',
  'abcdefghijklmnopqrstuvwxyz',
  'ZYXWVUTSRQPONMLKJIHG',
  'zyxwvutsrqponmlkJIHG',
  'kqzTbwoeHxnvPalu',
  'correcthorsebatterystaple',
])
  test(`a secret of only letters is masked: ${secret}`, () => {
    for (const template of ['secret: §', 'token = "§"', 'Authorization: Bearer §', '| api key | § |'])
      assert.equal(maskOutputSecrets(template.replace('§', secret)).text, template.replace('§', '[secret removed]'))
  })

for (const text of [
  'token: internationalization',
  'secret: databaseConnectionName',
  'token: XCsrfTokenHeaderName',
  'secret: grafana-admin-credentials',
  'secret: xxxxxxxxxxxxxxxxxxxx',
])
  test(`a word, an identifier or a placeholder is unchanged: ${text}`, () => {
    assert.equal(maskOutputSecrets(text).text, text)
  })
