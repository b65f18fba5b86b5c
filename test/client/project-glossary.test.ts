import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

test("a project's glossary is offered, edited in its own format, and injected", needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const originalText =
    '# Words\n\n| Term | Definition | Aliases to avoid |\n|---|---|---|\n| **Merge Request (MR)** | A change. | patch |\n| **Seat** | A login. | |\n'
  writeFixtureFile(join(fixture.project, 'GLOSSARY.md'), originalText)
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const settings = await openSettings(page)
  await settings.getByRole('tab', { name: 'Glossary' }).click()
  const offer = settings.getByRole('group', { name: 'GLOSSARY.md' })
  await offer.getByText(/Terms in it: 2/).waitFor()
  await offer.getByRole('button', { name: 'Import' }).click()
  await offer.waitFor({ state: 'detached' })

  await settings.getByText('Merge Request').click()
  await settings.getByLabel('Definition').fill('A change | for review.')
  await settings.getByRole('button', { name: 'Save' }).click()
  const copyFile = join(fixture.project, '.dsh/steno/glossary/GLOSSARY.md')
  await waitUntil(() => readUtf8File(copyFile) !== originalText)
  assert.equal(readUtf8File(copyFile), originalText.replace('A change.', 'A change \\| for review.'))
  assert.equal(readUtf8File(join(fixture.project, 'GLOSSARY.md')), originalText)
  await settings.getByRole('form').waitFor({ state: 'detached' })
  await page.keyboard.press('Escape')

  await web.fill('send a patch')
  assert.doesNotMatch(getRequestTexts(await web.submitPrompt()).join(), /steno-glossary/)
  await web.fill('look at my MR')
  assert.match(
    getRequestTexts(await web.submitPrompt()).join(),
    /Merge Request \(MR\)\n- Definition: A change \| for review\.\n- Aliases to avoid: patch/,
  )
  assert.deepEqual(web.errors, [])
})
