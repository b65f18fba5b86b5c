import assert from 'node:assert/strict'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../support/fixture.ts'
import { ATTRIBUTION_PROMPTS, writeClaudeHistory, mockHabitProposals } from '../support/habits.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

describe('pins and habits in dsh web', needsBrowser, () => {
  let fixture, web, page
  const getButton = (name) => page.getByRole('button', { name, exact: true })
  const waitForChips = (...names) =>
    waitUntil(async () => assert.deepEqual(await page.locator('.steno-chip').allInnerTexts(), names))
  const waitForDraft = (text) => web.waitForDraft(text)
  const sendAndGetPinMessages = async () =>
    getRequestTexts(await web.submitPrompt()).filter((text) => text.startsWith('<steno-pins>'))

  before(async () => {
    fixture = await createDshFixture()
    fixture.writePersonalFile(
      'core.yaml',
      createLibraryYaml({ terse: 'Be terse.', teach: 'Teach {{topic}}.', 专注: 'Focus.' }),
    )
    writeClaudeHistory(fixture, ATTRIBUTION_PROMPTS)
    web = await openWebSession(fixture)
    ;({ page } = web)
  })
  after(async () => {
    await web?.close()
    await fixture.close()
    assert.deepEqual(web.errors, [])
  })

  test('the menu and the preview pin a tag, and its chip unpins it', async () => {
    await web.type('#ter')
    await getButton('Pin #terse for this session').dblclick()
    await waitForChips('#terse')
    await waitForDraft('')
    await web.type('#tea')
    await getButton('Pin #teach for this session').waitFor()
    await web.editor.press('Alt+p')
    await page.getByRole('alert').getByText(/topic/).waitFor()
    await web.fill('#teach(monads) hello')
    await page.locator('[data-steno="preview"]').getByRole('button', { name: 'Pin #teach' }).click()
    await waitForChips('#terse', '#teach(monads)')
    await waitForDraft('hello')
    assert.match((await sendAndGetPinMessages()).join(), /Be terse\.[^]*Teach monads\./)
    await web.reload()
    await getButton('Unpin #terse').dblclick()
    await waitForChips('#teach(monads)')
    await web.type('go on')
    assert.match((await sendAndGetPinMessages())[1], /has ended.*#terse/)
  })

  test('on a touch screen, each row of the menu has a touch-sized pin button', async () => {
    const devtools = await page.context().newCDPSession(page)
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: true })
    await web.type('#')
    const pinButton = page.getByRole('option', { selected: false }).getByRole('button', { name: 'Pin #专注' })
    const { width, height } = await pinButton.boundingBox()
    assert.ok(width >= 44 && height >= 44)
    await pinButton.click()
    await waitForChips('#teach(monads)', '#专注')
    await getButton('Unpin #专注').click()
    await waitForChips('#teach(monads)')
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: false })
  })

  test('a detected rule can be pinned for the session, and Options counts the call', async () => {
    fixture.model.auxiliaryReply = JSON.stringify({ rule: { text: 'Use pnpm', confidence: 0.9 } })
    await web.type('we use pnpm here')
    await web.submitPrompt()
    await page.getByRole('button', { name: 'This session only' }).click()
    await waitForChips('#teach(monads)', 'Use pnpm')
    const settings = await openSettings(page)
    await settings.getByRole('tab', { name: 'Options' }).click()
    await settings.getByText('Calls so far: 1. Suggestions from them: 1.').waitFor()
    await page.keyboard.press('Escape')
  })

  test('/steno habits shows its progress, can be stopped, and shows its suggestions', async () => {
    async function runHabitSearch(command = '/steno habits') {
      await web.fill(command)
      await web.editor.press('Enter')
      for (const question of [/Also read/, /Send this to/]) {
        await page.getByText(question).waitFor()
        await page.getByText('Yes', { exact: true }).click()
        await page.getByRole('button', { name: 'Submit' }).click()
      }
    }
    fixture.model.auxiliaryReply = () => new Promise(() => {})
    await runHabitSearch('/steno habits --json')
    await page.locator('[data-steno="habit-progress"]').getByRole('button', { name: 'Stop' }).click()
    await page.getByText('Stopped before the model answered.').first().waitFor()
    mockHabitProposals(fixture, [
      { kind: 'snippet', name: 'plain', text: 'Commit plainly.', scope: 'global', words: 'attribution' },
    ])
    await runHabitSearch()
    const suggestionPanel = page.locator('[data-steno="offer"]')
    await suggestionPanel.getByText('Said on 4 days').waitFor()
    assert.equal(await suggestionPanel.locator('q').count(), 3)
    await suggestionPanel.getByRole('button', { name: 'Everywhere' }).click()
    await waitUntil(() => assert.equal(fixture.runCli(['expand', '#plain']).stdout, 'Commit plainly.\n'))
  })

  test('the Rules tab shows the digest, and sends it once after approval', async () => {
    const digests = mockHabitProposals(fixture, [
      { kind: 'rule', text: 'Add no attribution', scope: 'global', words: 'attribution' },
    ])
    const settings = await openSettings(page)
    await settings.getByRole('tab', { name: 'Rules' }).click()
    await getButton('Find habits').click()
    await settings.getByText(/from 1 day\. Nothing was sent/).waitFor()
    await settings.getByLabel('Also read what I typed in Claude Code').check()
    await getButton('Find habits').dblclick()
    await getButton('Do not send it').click()
    const secondPage = await page.context().newPage()
    await secondPage.goto(page.url())
    const secondSettings = await openSettings(secondPage)
    await secondSettings.getByRole('tab', { name: 'Rules' }).click()
    await secondSettings.getByLabel('Also read what I typed in Claude Code').check()
    await secondSettings.getByRole('button', { name: 'Find habits' }).click()
    await secondSettings.getByLabel('What would be sent').waitFor()
    await getButton('Find habits').click()
    const digestText = await settings.getByLabel('What would be sent').inputValue()
    // Declining an older digest in another tab does not affect this one.
    await Promise.all([
      secondPage.waitForResponse((response) =>
        `${response.url()}${response.request().postData()}`.includes('stopHabitSearch'),
      ),
      secondSettings.getByRole('button', { name: 'Do not send it' }).click(),
    ])
    await secondPage.close()
    await getButton('Send it').dblclick()
    await settings.getByText('Said on 4 days').waitFor()
    assert.deepEqual(digests, [digestText])
    await settings.getByRole('region', { name: 'Steno suggestion' }).getByRole('button', { name: 'Everywhere' }).click()
    await waitUntil(() => assert.match(readUtf8File(join(fixture.home, 'AGENTS.md')), /- Add no attribution/))
  })
})
