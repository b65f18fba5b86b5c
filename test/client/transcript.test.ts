import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture, isDsh01 } from '../support/dsh.ts'
import { readUtf8File, createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

test('the transcript', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ focus: 'Focus.' }))
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the billing table\n')
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const replies = page.locator('[data-steno="reply"]')
  const messages = page.locator('[data-chat-flow-kind="user"]')
  // On dsh 0.1 Steno's row is inside the message's element.
  const rows = isDsh01 ? messages : page.locator('[data-chat-flow-kind="steno-sent"]')
  async function runSlashCommand(line) {
    await web.type(line)
    await page.keyboard.press('Enter')
  }
  async function sendPrompt(input) {
    await web.fill(input)
    return getRequestTexts(await web.submitPrompt())
  }

  await t.test('replies and errors show before the first message', async () => {
    await runSlashCommand('/steno add brief Be brief.')
    await replies.getByText(/#brief.*core\.yaml/).waitFor()
    await replies.getByText('/steno add brief Be brief.', { exact: true }).waitFor()
    await runSlashCommand('/steno preview nothing')
    await replies
      .locator('[data-outcome="error"]')
      .getByText(/nothing/)
      .waitFor()
    await runSlashCommand('/remember use pnpm')
    await answerQuestion(page, 'Everywhere')
    await replies.getByText(/Rule saved in/).waitFor()
    await replies.getByRole('button', { name: 'Close this note' }).click()
    assert.equal(await replies.count(), 0)
    await runSlashCommand('/steno paths')
    await replies.getByText(/In this dsh:\s+Slash commands work/).waitFor()
    assert.doesNotMatch(await replies.innerText(), /This dsh/)
    assert.equal(await page.locator('[data-steno="unsupported"]').count(), 0)
  })

  await t.test('after the first message, each reply is shown once and is not truncated', async () => {
    await sendPrompt('check <b>this</b> #focus ')
    await waitUntil(async () => (await replies.count()) === 4)
    await page.setViewportSize({ width: 420, height: 600 })
    const replyText = replies.first().locator('[data-outcome]')
    await waitUntil(() =>
      replyText.evaluate((element) => element.scrollWidth <= element.clientWidth && element.clientHeight > 30),
    )
    await page.setViewportSize({ width: 1200, height: 600 })
  })

  await t.test('a sent message is saved as it was typed', async () => {
    await rows.first().getByRole('button', { name: 'Save as a snippet…' }).click()
    await page.keyboard.type('mine')
    await rows.first().getByRole('button', { name: 'Save', exact: true }).dblclick()
    await rows.first().getByRole('button', { name: 'Undo' }).dblclick()
    await page.waitForTimeout(500)
    await rows.first().getByText('Undone: create #mine').waitFor()
    await rows.first().getByRole('button', { name: 'Save as a snippet…' }).click()
    await page.keyboard.type('mine')
    await page.keyboard.press('Enter')
    await rows
      .first()
      .getByText(/Saved in/)
      .waitFor()
    assert.match(readUtf8File(join(fixture.home, 'steno/core.yaml')), /check <b>this<\/b> #focus/)
    assert.ok((await sendPrompt('#mine ')).includes('check <b>this</b> Focus.'))
  })

  await t.test('sending while scrolled up scrolls to the new message', async () => {
    const scroller = page.locator('[data-conversation-scroll]')
    await sendPrompt('a line\n'.repeat(60))
    for (const input of ['plain', 'with #focus ', 'the ledger']) {
      await scroller.evaluate((element) => element.scrollTo(0, 0))
      await page.getByRole('button', { name: /bottom/i }).waitFor()
      await sendPrompt(input)
      await waitUntil(() =>
        scroller.evaluate((element) => element.scrollHeight - element.scrollTop - element.clientHeight < 30),
      )
    }
    await rows.last().getByRole('button', { name: 'Explained ledger' }).waitFor()
  })

  await t.test('missing dsh features are listed until the notice is dismissed', async () => {
    // The dsh under test has every feature, so the response is stubbed.
    await page.route('**/dsh-steno/call', async (route) => {
      if (route.request().postDataJSON().payload.name !== 'listMissingFeatures') return route.continue()
      const json = await (await route.fetch()).json()
      json.result.value.result = ['It has no tools.']
      return route.fulfill({ json })
    })
    const note = page.locator('[data-steno="unsupported"]')
    await web.reload()
    await note.getByText('It has no tools.').waitFor()
    await note.getByRole('button', { name: 'Close this note' }).click()
    await Promise.all([
      page.waitForResponse((response) => /listMissingFeatures/.test(response.request().postData() ?? '')),
      web.reload(),
    ])
    await sendPrompt('again')
    assert.equal(await note.count(), 0)
  })
  assert.deepEqual(web.errors, [])
})
