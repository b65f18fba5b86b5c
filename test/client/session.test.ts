import assert from 'node:assert/strict'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { ENDPOINT_PATH, needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture, isDsh01 } from '../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT, createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

async function openSessionFixture(t, options?) {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'Review it. #focus', focus: 'Focus.' }))
  const web = await openWebSession(fixture, options)
  t.after(() => web.close())
  return { fixture, web, page: web.page }
}

test(
  'the row under a message and the pause survive a reload and a restart, and cost no tokens',
  needsBrowser,
  async (t) => {
    const { web, page } = await openSessionFixture(t)
    const rows = page.locator('[data-steno="sent"]')
    const sendPrompt = async (input) => {
      await web.fill(input)
      return getRequestTexts(await web.submitPrompt())
    }
    await sendPrompt('check <b>this</b> #REVIEW ')
    const sentTexts = await sendPrompt('plain')
    assert.deepEqual(
      sentTexts.filter((sentText) => !/^(<system-reminder>|Current runtime)/.test(sentText)),
      ['check <b>this</b> Review it. Focus.', 'plain'],
    )

    await page.getByRole('button', { name: 'Steno', exact: true }).press('Enter')
    await page.getByRole('switch', { name: 'Expand #tags', checked: true }).press('Space')
    await page.getByRole('switch', { name: 'Expand #tags', checked: false }).press('Escape')
    for (const [index, interrupt] of [async () => {}, web.reload, web.restart].entries()) {
      await interrupt()
      await page.getByRole('button', { name: 'Steno, paused' }).waitFor()
      await rows.getByRole('button', { name: 'Expanded #review #focus' }).click()
      assert.equal(await rows.innerText(), 'Expanded #review #focus\nYou typed\ncheck <b>this</b> #REVIEW')
      assert.ok((await sendPrompt(`${index} #focus`)).includes(`${index} #focus`))
    }

    await web.type('/steno resume')
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'Steno', exact: true }).waitFor()
    assert.ok((await sendPrompt('again #focus ')).includes('again Focus.'))
    await waitUntil(async () => (await rows.count()) === 2)
    await web.type('/steno pause')
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'Steno, paused' }).waitFor()

    await page
      .getByRole('button', { name: /Branch|Fork/i })
      .last()
      .click()
    await page.getByRole('button', { name: 'Steno, paused' }).waitFor()
    await waitUntil(async () => (await rows.count()) === 2)
  },
)

test("dsh's fork keeps the rows, the pins and the pause, and then has independent state", needsBrowser, async (t) => {
  const { web, page } = await openSessionFixture(t)
  const sessions = page.getByRole('treeitem').filter({ hasText: 'A title' })
  const unpinButton = page.getByRole('button', { name: 'Unpin #focus' })
  await web.type('#foc')
  await page.getByRole('button', { name: 'Pin #focus for this session' }).click()
  await web.waitForDraft('')
  await web.fill('check #review ')
  await web.submitPrompt()
  await page.getByRole('button', { name: 'Steno', exact: true }).click()
  await page.getByRole('switch', { name: 'Expand #tags' }).click()
  await page.getByRole('button', { name: 'Steno, paused' }).waitFor()
  await web.restart()

  await page.getByRole('button', { name: /^Branch/ }).click()
  await waitUntil(async () => assert.equal(await sessions.count(), 2))
  await sessions
    .filter({ hasText: '(1)' })
    .and(page.getByRole('treeitem', { selected: true }))
    .waitFor()
  await page.getByRole('button', { name: 'Steno, paused' }).waitFor()
  await page.getByRole('button', { name: 'Expanded #review #focus' }).click()
  await page.getByText('check #review').waitFor()
  await unpinButton.click()
  await unpinButton.waitFor({ state: 'detached' })
  await web.fill('fork #focus')
  assert.ok(getRequestTexts(await web.submitPrompt()).includes('fork #focus'))
  await sessions.filter({ hasNotText: '(1)' }).click()
  await unpinButton.waitFor()
  assert.deepEqual(web.errors, [])
})

test('a tag completed in /goal reaches the model as the preview shows it', needsBrowser, async (t) => {
  const { fixture, web, page } = await openSessionFixture(t)
  // The first round never ends, so dsh starts no other.
  fixture.model.script.push(() => new Promise(() => {}))
  await web.type('/goal ship #rev')
  await page.getByRole('option', { name: /^#review/ }).click()
  await waitUntil(async () =>
    assert.equal(await page.locator('.steno-dock-text').textContent(), 'ship Review it. Focus. '),
  )
  await page.keyboard.press('Enter')
  await waitUntil(() =>
    assert.match(getRequestTexts(fixture.model.last).join(), /Objective: "ship Review it\. Focus\."/),
  )
})

test("a page that the endpoint rejects, such as a guest's, shows no Steno UI", needsBrowser, async (t) => {
  const { web, page } = await openSessionFixture(t)
  await web.fill('check #focus ')
  await web.submitPrompt()
  await page.route(`**${ENDPOINT_PATH}`, (route) => route.fulfill({ status: 403 }))
  await web.reload()
  await web.type('guest #rev')
  assert.ok(getRequestTexts(await web.submitPrompt()).includes('guest #rev'))
  await Promise.all([
    page.waitForResponse((response) => !!response.request().postData()?.includes('"name":"previewDraft"')),
    web.type('#focus'),
  ])
  assert.deepEqual(await page.locator('[class^="steno-"]:not(.steno-visually-hidden):visible').allInnerTexts(), [])
})

test('the composer UI is localized to Chinese and fits a phone viewport', needsBrowser, async (t) => {
  const { web, page } = await openSessionFixture(t, { locale: 'zh-CN', colorScheme: 'dark' })
  await page.setViewportSize({ width: 375, height: 600 })
  await web.type('#review #')
  await page.getByRole('option').first().getByText('个人').waitFor()
  await page.getByText('将发送').waitFor()
  for (const selector of ['.steno-menu', '.steno-dock']) {
    await waitUntil(async () => {
      const { x, y, width } = await page.locator(selector).boundingBox()
      assert.ok(x >= 0 && y >= 0 && x + width <= 375, selector)
    })
  }
  assert.deepEqual(web.errors, [])
})

test("the endpoint is behind dsh's checks, validates its input and takes no path", needsBrowser, async (t) => {
  const { fixture, web, page } = await openSessionFixture(t)
  const [capturedRequest] = await Promise.all([page.waitForRequest('**/dsh-steno/call'), web.type('#')])
  const {
    method,
    payload: { session },
  } = capturedRequest.postDataJSON()
  const cookie = (await capturedRequest.headerValue('cookie')) ?? ''
  const postPayload = (payload, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = { method: 'POST', headers: { 'content-type': 'application/json', cookie, ...headers } }
      request(new URL(ENDPOINT_PATH, web.url), options, (response) => {
        text(response).then(
          (body) => resolve(response.statusCode === 200 ? JSON.parse(body).result.value : response.statusCode),
          reject,
        )
      }).end(JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }))
    })
  const validPayload = { name: 'listMenuItems', session, input: { query: 'foc' } }
  assert.equal((await postPayload(validPayload)).result.rows[0].name, 'focus')
  assert.equal(await postPayload(validPayload, { host: 'other.invalid' }), 403)
  assert.equal(await postPayload(validPayload, { origin: 'http://other.invalid' }), 403)
  assert.equal(await postPayload(validPayload, { 'content-type': 'text/plain' }), 415)
  // dsh 0.1 has no login.
  if (!isDsh01) assert.equal(await postPayload(validPayload, { cookie: '' }), 401)
  for (const [payload, expectedError] of [
    ['text', /must be an object/],
    [{ ...validPayload, name: 'toString' }, /no such operation/],
    [{ ...validPayload, session: fixture.base }, /no such dsh session/],
    [{ name: 'listSnippetPage', workspace: fixture.base }, /no such dsh workspace/],
    [{ name: 'readFileText', workspace: '', input: { id: join(fixture.home, 'steno/core.yaml') } }, /no longer there/],
    [{ name: 'createLibrary', workspace: '', input: { name: '../x' } }, /Give a name/],
    [{ name: 'setOption', workspace: '', input: { key: 'libraries', value: ['/'] } }, /"key" cannot be "libraries"/],
    [{ ...validPayload, cwd: fixture.base }, /no argument "cwd"/],
    [{ ...validPayload, input: { query: 5 } }, /"query" must be text/],
    [{ name: 'previewDraft', session, input: { text: 'x'.repeat(4_000_001) } }, /the maximum is 4000000/],
  ]) {
    assert.match((await postPayload(payload)).refusal, expectedError)
  }
})

test('the gzipped browser bundle is under 76,000 bytes', () => {
  assert.ok(gzipSync(readUtf8File(join(REPOSITORY_ROOT, 'dist/client.js'))).length < 76_000)
})
