import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { createLibraryYaml, readUtf8File } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'

test('a password below a rule is masked, and the edited rule replaces its reverse', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ indent: 'prefer spaces over tabs' }))
  fixture.runCli(['rule', 'add', 'prefer tabs over spaces'])
  const file = join(fixture.project, 'AGENTS.md')
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  await web.fill('remember: indentation\n\nDeploy it, password: Hunter2!x')
  await page.getByText('This message contains a suspected secret').waitFor()
  await page.keyboard.press('Enter')
  await answerQuestion(page, 'Edit first…')
  const request = await web.submitPrompt(() => answerQuestion(page, 'Mask it'))
  assert.ok(getRequestTexts(request).includes('remember: indentation\n\nDeploy it, password: [secret removed]'))
  assert.doesNotMatch(JSON.stringify([fixture.model.turns, fixture.model.auxiliaryRequests]), /Hunter2/)

  const [row, panel] = [page.locator('[data-steno="sent"]'), page.getByRole('region', { name: 'Steno suggestion' })]
  await row.getByText(/masked a suspected secret.*edit the rule first/).waitFor()
  await panel.getByRole('textbox').fill('Prefer tabs over spaces.')
  await panel.getByText(`That rule is in ${file} already.`).waitFor()
  await panel.getByRole('textbox').fill('#indent')
  await panel.getByText('It will be saved as: prefer spaces over tabs').waitFor()
  await panel.getByRole('button', { name: /^Replace the similar rule.*prefer tabs over spaces/ }).click()
  await row.getByText(`Rule saved in ${file}`).waitFor()
  assert.deepEqual([readUtf8File(file).match(/prefer.*/g), web.errors], [['prefer spaces over tabs'], []])
})
