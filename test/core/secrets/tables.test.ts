import assert from 'node:assert/strict'
import { test } from 'node:test'
import { maskOutputSecrets } from '../../../src/core/secrets/masking.ts'
import { createDiffFixture } from '../../support/diff.ts'

const MASK = '[secret removed]'

for (const [title, template, secret = 'hunter22'] of [
  ['psql', ' id | password | host\n----+----------+-----\n  1 | § | db1host\n(1 row)'],
  ['psql with a null first value', ' name | password\n------+---------\n      | §\n'],
  ['psql with one column', ' password\n----------\n §\n §\n(2 rows)\n\nbuild42x'],
  ['psql in expanded mode', '-[ RECORD 1 ]---\nid       | 1\npassword | §\nhost     | db1host'],
  ['unaligned output', 'id|password|host\n1|§|db1host'],
  ['box-drawing characters', '┌──┬──┐\n│ id │ password │\n├──┼──┤\n│ 1 │ § │\n└──┴──┘'],
  ['a border after each row', '| id | password |\n+--+--+\n| 1 | § |\n+--+--+\n| 2 | § |\n+--+--+'],
  ['Markdown without outer pipes', '密码 | 账号\r\n--- | ---\r\n§ | admin1\r\n| § | admin2 |', '123456'],
  ['Markdown with optional outer pipes', '| password | user |\n|-|-|\n§ | admin1'],
  ['a blockquote', '> | user | password |\n> |---|---|\n> | admin1 | § |'],
  ['added lines', '@@ -0,0 +1,3 @@\n+password | user\n+--- | ---\n+§ | admin1\n'],
  ['a hunk without the header', '@@ -9 +9 @@\n-| db1host | § |\n+| db2host | § |\n', 'Adm1n!23'],
])
  test(`a secret table cell is masked: ${title}`, () => {
    assert.equal(maskOutputSecrets(template.replaceAll('§', secret)).text, template.replaceAll('§', MASK))
  })

for (const text of [
  'cat password | base64x',
  ' id | host\n----+------\n  1 | db1host',
  'Password\n--------\nUse the Argon2x hash',
  '@@ -9 +9 @@\n+| 9f3c07be | react@18.2.0 | checkout@v4 | Qwen3Coder | x86_64 |\n',
])
  test(`text without a secret cell is unchanged: ${JSON.stringify(text)}`, () => {
    assert.equal(maskOutputSecrets(text).text, text)
  })

for (const [scope, outerPipe] of [
  ['staged', '|'],
  ['worktree', ''],
])
  test(`a ${scope} diff masks the column of a header outside the hunk`, async () => {
    const { commitFiles, stageFiles, sendMessage } = createDiffFixture()
    const createTable = (password) =>
      [
        'host | 密码',
        '--- | ---',
        ...Array.from({ length: 20 }, (_, index) => `db${index}host | ${index === 15 ? password : 770_000 + index}`),
      ]
        .map((row) => `${outerPipe}${row}${outerPipe}\n`)
        .join('')
    commitFiles({ 'hosts.md': createTable('hunter22') })
    stageFiles({ 'hosts.md': createTable('hunter33') })
    const { patches } = await sendMessage(`#${scope}`)
    assert.doesNotMatch(patches, /hunter|7700|密码/)
    assert.ok(patches.includes(`\n+${outerPipe}db15host | ${MASK}${outerPipe}\n`), patches)
  })
