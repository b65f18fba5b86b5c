import assert from 'node:assert/strict'
import { after, afterEach, before, describe, test } from 'node:test'
import { needsBrowser, openWebSession } from '../support/browser.ts'
import { createDshFixture, isDsh01 } from '../support/dsh.ts'
import { createLibraryFromEntries } from '../support/live-values.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

/** Without marks, this text is classified as prose and both tags expand. */
const CHAT_LOG = 'alice joined the channel #review\nbob asked about #count there\nalice left'

describe('pasted tags in dsh web', needsBrowser, () => {
  let fixture, web, page
  before(async () => {
    fixture = await createDshFixture()
    fixture.writePersonalFile(
      'core.yaml',
      createLibraryFromEntries(
        { tag: 'review', body: 'Review it.' },
        { tag: 'count', vars: { x: { run: 'echo 42' } }, body: 'got {{x}}' },
        { tag: 'literal', body: 'Say \\#review.' },
        { tag: 'fence', body: 'Use `a\n#review now`' },
      ),
    )
    web = await openWebSession(fixture)
    ;({ page } = web)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
  })
  afterEach(() => assert.deepEqual(web.errors, []))

  const getPreview = () => page.getByRole('region', { name: 'Steno preview' })
  const waitForPreview = (pattern) => waitUntil(async () => assert.match(await getPreview().innerText(), pattern))
  const getLastMessage = (request) =>
    getRequestTexts(request).findLast((text) => !/^(?:<|Current runtime context)/.test(text))
  const sendDraft = async (action?) => getLastMessage(await web.submitPrompt(action))
  async function startWithPaste(text) {
    await web.fill('')
    await web.waitForDraft('')
    await web.paste(text)
    await web.waitForDraft(text)
  }
  async function expandInPlace(input, expected) {
    await web.type(input)
    await getPreview().getByRole('button', { name: 'Expand in place' }).click()
    await web.waitForDraft(expected)
  }
  async function togglePause() {
    await page.getByRole('button', { name: /^Steno/ }).click()
    await page.getByRole('switch', { name: 'Expand #tags' }).click()
    await page.keyboard.press('Escape')
  }
  async function saveLastMessage(name) {
    const row = page.locator('.steno-message-footer').last()
    await row.getByRole('button', { name: 'Save as a snippet…' }).press('Enter')
    await page.keyboard.type(`${name}\n`)
    await row.getByText(/Saved in/).waitFor()
  }

  test('the tags of a paste stay text when Enter follows at once', async () => {
    await startWithPaste(CHAT_LOG)
    assert.equal(await sendDraft(), CHAT_LOG)
  })

  test('the same text expands when it is typed', async () => {
    await web.type('alice joined the channel #review too')
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('alice left')
    assert.equal(await sendDraft(), 'alice joined the channel Review it. too\nalice left')
  })

  test('a tag typed at the start of a line expands inside pasted code', async () => {
    await startWithPaste('a = 1\n\nb = 2')
    await page.keyboard.press('ArrowUp')
    await page.keyboard.type('#review the rows')
    assert.equal(await sendDraft(), 'a = 1\nReview it. the rows\nb = 2')
  })

  test('one click expands only that pasted tag, with its live value', async () => {
    await startWithPaste(CHAT_LOG)
    await waitForPreview(/#review on line 1 was pasted[^]*#count on line 2 was pasted/)
    await getPreview().getByRole('button', { name: 'Expand it' }).last().dblclick({ delay: 150 })
    await waitForPreview(/got \[the output of: echo 42\]/)
    assert.equal(await web.readDraft(), CHAT_LOG)
    const clickSend = () => page.getByRole('button', { name: 'Send message' }).click()
    assert.equal(await sendDraft(clickSend), CHAT_LOG.replace('#count', 'got 42'))
  })

  test('a paste that starts with a known tag is a saved prompt, and a one-line paste is classified from its text', async () => {
    await startWithPaste('#review the login page\nand then #count please')
    assert.equal(await sendDraft(), 'Review it. the login page\nand then got 42 please')
    await startWithPaste('please #review it')
    assert.equal(await sendDraft(), 'please Review it. it')
    await startWithPaste('#general is quiet\nbut #review is not')
    assert.equal(await sendDraft(), '#general is quiet\nbut #review is not')
  })

  test('the marks survive edits, undo and a reload', async () => {
    await startWithPaste(CHAT_LOG)
    await page.keyboard.press('ControlOrMeta+Home')
    await page.keyboard.type('#review this: ')
    const draft = `#review this: ${CHAT_LOG}`
    await web.waitForDraft(draft)
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.press('Backspace')
    await web.waitForDraft('')
    await page.keyboard.press('ControlOrMeta+z')
    await web.waitForDraft(draft)
    await waitForPreview(/#count on line 2 was pasted/)
    await web.reload()
    await web.waitForDraft(draft)
    assert.equal(await sendDraft(), `Review it. this: ${CHAT_LOG}`)
  })

  test('the marks survive the queue, and an edit in it', async () => {
    const reply = Promise.withResolvers<string>()
    const turnCount = fixture.model.turns.length
    fixture.model.script.push(() => reply.promise)
    await web.type('slow\n')
    await waitUntil(() => fixture.model.turns.length > turnCount)
    await startWithPaste(CHAT_LOG)
    await page.keyboard.press('Enter')
    await web.waitForDraft('')
    const queue = page.locator('[data-queue-dock]')
    await queue.getByRole('button', { name: /^Edit/ }).click()
    await queue.getByRole('textbox').press('ControlOrMeta+End')
    await page.keyboard.type(' early')
    await queue.getByRole('button', { name: /^Save/ }).click()
    await queue.getByRole('textbox').waitFor({ state: 'detached' })
    const sentText = await sendDraft(async () => reply.resolve('Done.'))
    // The queue editor of dsh 0.1 has one line.
    assert.equal(sentText.replaceAll(/\s/g, ''), `${CHAT_LOG} early`.replaceAll(/\s/g, ''))
  })

  test('text that was expanded in place has no backslash, and is sent unchanged', async () => {
    await expandInPlace('#literal ', 'Say #review. ')
    await page.keyboard.type('More')
    await web.reload()
    await web.waitForDraft('Say #review. More')
    assert.equal(await sendDraft(), 'Say #review. More')

    await expandInPlace('#literal ', 'Say #review. ')
    await page.keyboard.press('ControlOrMeta+z')
    await web.waitForDraft('#literal ')
    await waitForPreview(/Will send/)
    await page.keyboard.press('ControlOrMeta+Shift+z')
    await web.waitForDraft('Say #review. ')
    assert.equal((await sendDraft()).trim(), 'Say #review.')

    await expandInPlace('#fence please', 'Use `a\n#review now`\n\nplease')
    assert.equal(await sendDraft(), 'Use `a\n#review now`\n\nplease')
  })

  test('a message that is saved as a snippet expands to the text that was sent, even if the session was paused', async () => {
    await startWithPaste(CHAT_LOG)
    await page.keyboard.type(' #review now')
    const sentText = await sendDraft()
    assert.equal(sentText, `${CHAT_LOG} Review it. now`)
    await saveLastMessage('chat')
    await web.type('#chat ')
    assert.equal((await sendDraft()).trim(), sentText)

    await togglePause()
    await web.type('keep #review as is')
    assert.equal(await sendDraft(), 'keep #review as is')
    await togglePause()
    await saveLastMessage('kept')
    await web.type('#kept ')
    assert.equal((await sendDraft()).trim(), 'keep #review as is')
  })

  test(
    'a message that is recalled after a reload keeps its marks',
    { skip: isDsh01 && 'no input history' },
    async () => {
      await startWithPaste(`${CHAT_LOG} again`)
      await web.submitPrompt()
      await web.reload()
      await web.editor.press('ArrowUp')
      await web.waitForDraft(`${CHAT_LOG} again`)
      assert.equal(await sendDraft(), `${CHAT_LOG} again`)
    },
  )

  test('the tags of a paste stay text after /plan', async () => {
    await web.type('/plan ')
    await page.locator('[data-composer-card] [data-phase="claimed"]').waitFor()
    await web.paste(`plan: ${CHAT_LOG}`)
    await web.waitForDraft(`/plan plan: ${CHAT_LOG}`)
    assert.ok(getRequestTexts(await web.submitPrompt()).includes(`plan: ${CHAT_LOG}`))
  })
})
