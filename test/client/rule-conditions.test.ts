import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File } from '../support/fixture.ts'
import { createSettingsActions } from '../support/settings-page.ts'

test('the card, the suggestion panel and the Rules tab save guards and paths', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const file = join(fixture.project, 'AGENTS.md')
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const card = page.locator('[data-question-key]')
  async function openCard(rule) {
    await web.fill(`remember: ${rule}`)
    await page.keyboard.press('Enter')
  }

  await openCard('Use pnpm, not npm')
  await answerQuestion(page, 'Enforce it too…')
  await card.getByText(/^Guards: deny-command/).waitFor()
  await web.submitPrompt(() => answerQuestion(page, 'This project'))
  assert.match(readUtf8File(file), /- Use pnpm, not npm <!-- steno: deny-command "npm/)

  await openCard('Wrap errors with context')
  await answerQuestion(page, 'Only for some files…')
  await card.getByText(/^Which files is the rule for/).waitFor()
  await card.getByRole('textbox').fill('**/*.go')
  await card.getByRole('button', { name: 'Submit' }).click()
  await web.submitPrompt(() => answerQuestion(page, 'This project'))
  const scopedFile = JSON.parse(fixture.runCli(['rule', 'list', '--json']).stdout).rules[1].file
  assert.match(readUtf8File(scopedFile), /paths:[^]*\*\*\/\*\.go[^]*Wrap errors with context/)

  await openCard('Never force-push')
  await web.submitPrompt(() => answerQuestion(page, 'Edit first…'))
  const panel = page.getByRole('region', { name: 'Steno suggestion' })
  await panel.getByRole('checkbox', { name: /^Enforce it.*git push/ }).check()
  await panel.getByRole('button', { name: /^This project/ }).click()
  await panel.waitFor({ state: 'detached' })
  assert.match(readUtf8File(file), /- Never force-push <!-- steno: deny-command "git push/)

  const root = await openSettings(page)
  const { selectTab, openForm, getField, saveForm } = createSettingsActions(() => root)
  await selectTab('Rules')
  await openForm(/^Use pnpm.*Block commands: npm/)
  await getField('Block commands').fill('')
  await getField('Ask before writes to').fill('package.json\npnpm-lock.yaml')
  await saveForm()
  const item =
    '- Use pnpm, not npm <!-- steno: ask-write "package.json" --> <!-- steno: ask-write "pnpm-lock.yaml" -->\n'
  assert.ok(readUtf8File(file).includes(item), readUtf8File(file))
  await openForm(/^Wrap errors.*\*\.go/)
  await getField('Only for these files').fill('')
  await saveForm()
  assert.deepEqual([existsSync(scopedFile), readUtf8File(file).includes('- Wrap errors with context\n')], [false, true])
  assert.deepEqual(web.errors, [])
})
