import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File } from '../support/fixture.ts'
import { createLibraryFromEntries } from '../support/live-values.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

/** It ends when the fixture is removed, in case a killed dsh leaves it running. */
const SLOW_COMMAND = 'while [ -d "$PWD" ]; do echo >> beat; sleep 0.1; done'

test('slow commands and stopped messages in dsh web', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const library = createLibraryFromEntries({
    tag: 'slow',
    vars: { x: { run: SLOW_COMMAND, timeout: 600 } },
    body: '{{x}}',
  })
  fixture.writePersonalFile('core.yaml', 'entries:\n  - tag: a\n   body: [')
  const web = await openWebSession(fixture, { viewport: { width: 1280, height: 800 } })
  t.after(() => web.close())
  const { page, editor } = web
  page.setDefaultTimeout(15_000)
  const preview = page.locator('[data-steno="preview"]')
  const unsentRow = page.locator('[data-steno="unsent"]')
  const heartbeatFile = join(fixture.project, 'beat')

  await t.test('the menu shows why a library that was never valid is not loaded', async () => {
    await web.type('#')
    const menu = page.locator('.steno-menu')
    await menu.getByText('No snippet could be loaded.').waitFor()
    assert.match(await menu.innerText(), /core\.yaml:\d/)
    assert.equal(await menu.getByRole('option').count(), 0)
  })
  fixture.writePersonalFile('core.yaml', library)

  await t.test('"Run now" has no 70 s timeout, and Stop terminates its command', async () => {
    await web.fill('#slow ')
    const runButton = preview.getByRole('button', { name: 'Run now' })
    await runButton.waitFor()
    await page.evaluate(() => {
      const createTimeout = AbortSignal.timeout.bind(AbortSignal)
      AbortSignal.timeout = (ms) => (ms > 600_000 ? createTimeout(ms) : AbortSignal.abort())
      Reflect.set(window, 'restoreTimeout', () => (AbortSignal.timeout = createTimeout))
    })
    await runButton.click()
    await page.evaluate('restoreTimeout(), null')
    await waitUntil(() => existsSync(heartbeatFile))
    await preview.getByRole('button', { name: 'Stop' }).click()
    await preview
      .getByText(/was stopped/)
      .last()
      .waitFor()
  })

  await t.test('the approval button is in view, and needs the whole command to have been in view', async () => {
    const run = `${'echo line\n'.repeat(30)}echo end`
    const file = fixture.writeProjectFile(
      'core.yaml',
      createLibraryFromEntries({ tag: 'long', vars: { x: { run } }, body: '{{x}}' }),
    )
    await web.fill('#long ')
    assert.ok(await preview.getByRole('button', { name: /^Scroll to the end/ }).isDisabled())
    await preview.locator('.steno-live-approvals').evaluate((box) => box.scrollTo(0, box.scrollHeight))
    const isOnTop = await preview.getByRole('button', { name: 'Allow and run now' }).evaluate((button) => {
      const { left, top, bottom } = button.getBoundingClientRect()
      return [top + 1, bottom - 1].every((y) => document.elementFromPoint(left + 5, y) === button)
    })
    assert.ok(isOnTop)
    rmSync(file)
  })

  await t.test('a stopped message survives a restart, and moves to the draft', async () => {
    await web.fill('#slow first words')
    await editor.press('Enter')
    await page
      .locator('[data-steno="running"]')
      .getByText(/Running/)
      .waitFor()
    await page.getByRole('button', { name: /^Stop/ }).click()
    await unsentRow.getByText('#slow first words').waitFor()
    await web.restart()
    await unsentRow.getByText('#slow first words').waitFor()
    await web.fill('and more')
    await unsentRow.getByRole('button', { name: 'Move to draft' }).click()
    await web.waitForDraft('#slow first words\n\nand more')
    await unsentRow.getByRole('button').first().waitFor({ state: 'detached' })
  })

  await t.test('a message that is discarded after dsh was killed is never sent', async () => {
    await web.fill('#slow second words')
    const stateFile = join(fixture.home, 'steno/state/unsent/messages.json')
    await editor.press('Enter')
    await page
      .locator('[data-steno="running"]')
      .getByText(/Running/)
      .waitFor()
    await waitUntil(() => JSON.parse(readUtf8File(stateFile)).messages.some(({ removed }: any) => !removed))
    await web.restart('SIGKILL')
    await unsentRow.getByText('#slow second words').waitFor()
    await unsentRow.getByRole('button', { name: 'Discard' }).click()
    await unsentRow.getByRole('button').first().waitFor({ state: 'detached' })
    await web.fill('go on')
    const sentText = getRequestTexts(await web.submitPrompt()).join()
    assert.match(sentText, /go on/)
    assert.doesNotMatch(sentText, /first words|second words/)
  })
})
