import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Locator } from 'playwright-core'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture, isDsh01 } from '../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../support/fixture.ts'
import { createSettingsActions } from '../support/settings-page.ts'
import { waitUntil } from '../support/wait-until.ts'

const getRect = (locator: Locator) => locator.evaluate((element) => element.getBoundingClientRect().toJSON())
const getStyle = (locator: Locator, ...properties: string[]) =>
  locator.evaluate(
    (element, names) => names.map((name) => getComputedStyle(element).getPropertyValue(name)),
    properties,
  )

test("Steno's elements among dsh's", needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const libraryFile = fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'Focus.', terse: 'Be terse.' }))
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const messages = page.locator('[data-chat-flow-kind="user"]')
  const rows = page.locator('.steno-message-footer')
  const card = page.locator('[data-composer-card]')
  for (const draft of ['check #focus ', 'no tag']) {
    await web.fill(draft)
    await web.submitPrompt()
  }
  await page.getByRole('button', { name: 'Expanded #focus' }).waitFor()

  await t.test("the row under a message starts below dsh's Copy button", async () => {
    for (const index of [0, 1]) {
      const copyRect = await getRect(messages.nth(index).getByRole('button', { name: 'Copy' }))
      const distance = (await getRect(rows.nth(index))).top - copyRect.bottom
      assert.ok(distance >= 0 && distance <= 8, `row ${index} starts ${distance} px below Copy`)
    }
  })

  await t.test(
    '"Save as a snippet…" shows only for the hovered message, and stays visible while the pointer moves to it',
    async () => {
      const buttons = page.getByRole('button', { name: 'Save as a snippet…' })
      const getOpacities = () =>
        buttons.evaluateAll((elements) => elements.map((button) => getComputedStyle(button).opacity))
      await card.hover()
      assert.deepEqual(await getOpacities(), ['0', '0'])
      await messages.last().getByText('no tag').hover()
      assert.deepEqual(await getOpacities(), ['0', '1'])
      const { x, top, bottom } = await getRect(buttons.last())
      for (let y = top - 12; y < bottom - 1; y += 2) {
        await page.mouse.move(x + 10, y)
        assert.deepEqual(await getOpacities(), ['0', '1'], `${y - top} px from the button's top`)
      }
    },
  )

  await t.test('the # menu is as wide as the message box', async () => {
    await web.type('#')
    const [menuRect, cardRect] = [await getRect(page.locator('.steno-menu')), await getRect(card)]
    assert.ok(
      Math.abs(menuRect.left - cardRect.left) <= 1 && Math.abs(menuRect.right - cardRect.right) <= 1,
      `${menuRect.width} of ${cardRect.width} px`,
    )
  })

  await t.test("dsh's queue stays attached to the message box, below the pins and the preview", async () => {
    await web.type('#ter')
    await page.getByRole('button', { name: 'Pin #terse for this session' }).click()
    await web.waitForDraft('')
    const reply = Promise.withResolvers<string>()
    fixture.model.script.push(() => reply.promise)
    const turnCount = fixture.model.turns.length
    await web.fill('slow')
    await web.editor.press('Enter')
    await waitUntil(() => fixture.model.turns.length > turnCount)
    await web.fill('queued text')
    await web.editor.press('Enter')
    await web.waitForDraft('')
    await web.fill('#focus draft')
    const dockSelectors = ['[data-steno="pins"]', '[data-steno="preview"]', '[data-queue-dock]']
    await waitUntil(async () => {
      const [pins, preview, queue] = await Promise.all(dockSelectors.map((selector) => getRect(page.locator(selector))))
      assert.ok(pins.bottom <= preview.top && preview.bottom <= queue.top, 'the order is pins, preview, queue')
      assert.ok(queue.bottom >= (await getRect(card)).top, 'the queue touches the message box')
    })
    await web.submitPrompt(async () => reply.resolve('Done.'))
    await web.fill('')
  })

  await t.test("the settings page's heading and selects are styled as dsh's", async () => {
    const settings = await openSettings(page)
    const headingProperties = ['font-size', 'font-weight', 'line-height']
    const selectProperties = ['background-color', 'font-size']
    const headingStyle = await getStyle(settings.getByRole('heading', { level: 2 }), ...headingProperties)
    const selectStyle = await getStyle(settings.getByLabel('Workspace'), ...selectProperties)
    const dialog = page.getByRole('dialog')
    await dialog.getByRole('button', { name: 'General', exact: true }).click()
    assert.deepEqual(selectStyle, await getStyle(dialog.getByRole('button', { name: 'English' }), ...selectProperties))
    // General has no heading in dsh 0.1.
    if (!isDsh01)
      assert.deepEqual(
        headingStyle,
        await getStyle(dialog.getByRole('heading', { name: 'General' }), ...headingProperties),
      )
    await page.keyboard.press('Escape')
  })

  await t.test(
    'Plugins → Steno shows the settings page',
    { skip: isDsh01 && 'dsh 0.1 has no Plugins page' },
    async () => {
      await page.getByRole('button', { name: 'Plugins', exact: true }).click()
      await page.getByRole('navigation', { name: 'Plugin navigation' }).getByRole('button', { name: 'Steno' }).click()
      const { openForm, getField, saveForm } = createSettingsActions(() => page.locator('[data-steno="settings"]'))
      await openForm(/^#focus/)
      await getField('Body').fill('Edited.')
      await saveForm()
      assert.match(readUtf8File(libraryFile), /Edited\./)
    },
  )
  assert.deepEqual(web.errors, [])
})
