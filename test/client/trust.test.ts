import assert from 'node:assert/strict'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'

test('the preview, the row and the settings page show the trust state and can change it', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'my focus' }))
  fixture.writeProjectFile('core.yaml', createLibraryYaml({ focus: 'their focus' }))
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const preview = page.locator('[data-steno="preview"]')

  await web.fill('#focus now')
  await preview.getByText(/#focus is not used/).waitFor()
  await preview.getByRole('button', { name: 'Trust this project' }).click()
  await preview.getByText('their focus').waitFor()
  assert.equal(fixture.runCli(['trust', '--list']).stdout, `${fixture.project}\n`)

  const settings = await openSettings(page)
  await settings.getByRole('button', { name: 'Stop trusting' }).click()
  await settings.getByRole('button', { name: 'Trust this project' }).click()
  await settings.getByText(/These now come from the project: #focus/).waitFor()
  await settings.getByRole('button', { name: 'Stop trusting' }).click()
  await settings.getByText(/is no longer trusted/).waitFor()
  await page.keyboard.press('Escape')

  await web.fill('#focus first')
  assert.ok(getRequestTexts(await web.submitPrompt()).includes('my focus first'))
  await page
    .locator('[data-steno="sent"]')
    .getByText(/#focus is not used/)
    .waitFor()
  await web.fill('#focus again')
  await preview.getByText('my focus').waitFor()
  assert.equal(await preview.getByText(/not trusted/).count(), 0)
  assert.deepEqual(web.errors, [])
})

test('the Sources tab lists each approval, and a withdrawn command is asked again', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const createEntry = (tag) => `{ tag: ${tag}, body: "{{x}}", vars: { x: { run: "echo <b>${tag}</b>" } } }`
  fixture.writeProjectFile('core.yaml', `entries: [${createEntry('first')}, ${createEntry('second')}]`)
  fixture.runCli(['trust'])
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const settings = await openSettings(web.page)
  await settings.getByRole('tab', { name: 'Sources' }).click()
  await settings.getByText('Approved commands and files (2)').click()
  const row = settings.locator('[data-steno="approvals"] li', { hasText: 'echo <b>first</b>' })
  await row.getByRole('button', { name: 'Withdraw' }).click()
  await settings.getByText('Approved commands and files (1)').waitFor()
  assert.match(fixture.runCli(['expand', '#first']).stdout, /not been allowed/)
  assert.doesNotMatch(fixture.runCli(['expand', '#second']).stdout, /not been allowed/)
  assert.deepEqual(web.errors, [])
})
