import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { findPromptSecrets, hasPromptSecret } from '../../src/core/rules/prompt-secrets.ts'
import { describeRuleDecision } from '../../src/operations/rules/outcome.ts'
import { getPropertyTestOptions, renderInEnglish } from '../support/api.ts'
import { createRuleSession } from '../support/rules.ts'

const PREFIXES = ['remember:', '记住：']

test('a secret anywhere in the prose of a remember prompt is masked, and is not saved', async () => {
  for (const [template, secret] of [
    ['remember: use these for staging:\n\npassword: @', 'Hunter2!x'],
    ['记住：测试环境用这些：\r\n\r\n密码：@', 'Abc@12345'],
    ['remember: the staging password is:\n\n@\n\nNow deploy', 'swordfish'],
    ['记住：测试环境的密码是：\n\n- @', 'swordfish'],
    ['remember: use pnpm\n\n```\ncode\n```\n\nThen connect, password: @', 'Hunter2!x'],
    ['remember: use pnpm\n\nConnect with password @\n\nThanks', 'swordfish'],
    ['remember: use @ for staging\n\nThat is the password.', 'Hunter2!x'],
    ['/remember use pnpm\n\nCall it with @', `sk-${'1f'.repeat(16)}`],
  ]) {
    const { sendPrompt, readRuleFile } = createRuleSession()
    const prompt = template.replace('@', secret)
    const { sentText, decision } = await sendPrompt(prompt, 'This project')
    assert.equal(sentText, template.replace('@', '[secret removed]'))
    assert.ok(!(readRuleFile() + JSON.stringify(decision)).includes(secret), prompt)
    assert.match(renderInEnglish(describeRuleDecision(decision, 'chat', true)), /masked/)
    assert.ok(hasPromptSecret(prompt, PREFIXES))
  }
})

test('the rule and the text below it are cleared separately', async () => {
  const { sendPrompt, readRuleFile } = createRuleSession()
  const prompt = 'remember: the demo password is Demo1234\n\nThe db password is Hunter2!x'
  const { sentText, cards } = await sendPrompt(prompt, 'It is not a secret', 'This project', 'Mask it')
  assert.equal(sentText, prompt.replace('Hunter2!x', '[secret removed]'))
  assert.equal(cards[2].detail, '```\nHunter2!x\n```')
  assert.match(readRuleFile(), /- the demo password is Demo1234\n/)
  const cleared = await sendPrompt(prompt, 'It is not a secret', 'Leave it there', 'It is not a secret')
  assert.deepEqual([cleared.sentText, cleared.decision.isMasked], [prompt, undefined])
})

test('a password in any paragraph is found at its exact offsets', async () => {
  const paragraphs = fc.array(fc.constantFrom('Use pnpm', 'Order:', '- a\n- b', '```\nx\n```', '用中文回答：', '  b'))
  await fc.assert(
    fc.property(paragraphs, paragraphs, fc.constantFrom('\n', '\r\n'), (before, after, eol) => {
      const prompt = `remember: ${[...before, 'password: Hunter2!x', ...after].join('\n\n')}`.replaceAll('\n', eol)
      const spans = Object.values(findPromptSecrets(prompt, PREFIXES)).flat()
      assert.deepEqual(
        spans.map(({ start, end }) => prompt.slice(start, end)),
        ['Hunter2!x'],
      )
    }),
    getPropertyTestOptions(200),
  )
})
