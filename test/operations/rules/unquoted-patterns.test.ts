import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createRuleSession } from '../../support/rules.ts'

test('the chat rejects an unquoted pattern whose end is ambiguous', async () => {
  const { runCommand, readRuleFile } = createRuleSession()
  await runCommand('rule add Push only when I ask')
  const expectedText = readRuleFile()
  for (const input of [
    'rule edit 1 --deny-command git push origin',
    'rule edit 1 --deny-command=git push origin',
    'rule edit 1 --paths a.go b.go c.go',
    'rule add --ask-command git push origin',
    'rule add Wrap errors --paths a.go b.go',
  ]) {
    assert.match((await runCommand(input)).text, /Nothing was saved.*quotes/, input)
    assert.equal(readRuleFile(), expectedText)
  }
})

test('the chat accepts a text after a pattern if either is quoted', async () => {
  const { runCommand, readRuleFile } = createRuleSession()
  await runCommand('rule add --ask-command "git push" Push only when I ask')
  await runCommand('rule add --deny-command npm "Use pnpm here"')
  assert.match(readRuleFile(), /- Push only when I ask <!--.*"git push" -->\n- Use pnpm here <!--.*"npm" -->/)
})

test('the chat accepts the typographic dashes of an option, and keeps those of the text', async () => {
  const { runCommand, readRuleFile } = createRuleSession()
  await runCommand('rule add 不要改生成代码 ——deny-write gen/')
  await runCommand('rule add Ask first —always —ask-command=“git push”')
  assert.match(
    readRuleFile(),
    /- 不要改生成代码 <!-- steno: deny-write "gen\/" -->\n- Ask first —always <!-- steno: ask-command "git push" -->/,
  )
})
