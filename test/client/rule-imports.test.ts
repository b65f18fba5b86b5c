import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../support/fixture.ts'

const NOTICE = 'Add the line "@AGENTS.md" to CLAUDE.md, or run "/steno check --fix".'

test(
  'the card, the suggestion panel and the Rules tab offer the import, and the chat adds it',
  needsBrowser,
  async (t) => {
    const fixture = await setUpDshFixture(t)
    const claudeFile = writeFixtureFile(join(fixture.project, 'CLAUDE.md'), '# Notes\n')
    const web = await openWebSession(fixture)
    t.after(() => web.close())
    const { page } = web
    const submitText = async (text: string) => {
      await web.fill(text)
      await page.keyboard.press('Enter')
    }

    await submitText('remember: Use pnpm')
    const request = await web.submitPrompt(() => answerQuestion(page, 'This project'))
    await page.locator('[data-steno="sent"]').getByText(NOTICE).waitFor()
    assert.doesNotMatch(JSON.stringify(request.messages), /check --fix/)

    await submitText('/remember Write tests first')
    await answerQuestion(page, 'Edit first…')
    await page
      .getByRole('region', { name: 'Steno suggestion' })
      .getByRole('button', { name: /^This project/ })
      .click()
    await page.locator('.steno-dock-status').getByText(NOTICE).waitFor()

    const settings = await openSettings(page)
    await settings.getByRole('tab', { name: 'Rules' }).click()
    await settings.getByRole('button', { name: /^Use pnpm/ }).click()
    await settings.getByRole('textbox').first().fill('Use pnpm only')
    await settings.getByRole('button', { name: 'Save', exact: true }).click()
    await settings.getByRole('status').getByText(NOTICE).waitFor()
    assert.equal(readUtf8File(claudeFile), '# Notes\n')
    await page.reload()

    await submitText('/steno check --fix')
    await page.getByText('Added the line "@AGENTS.md"').first().waitFor()
    assert.equal(readUtf8File(claudeFile), '@AGENTS.md\n\n# Notes\n')
    assert.deepEqual(web.errors, [])
  },
)
