// CI has only dsh 0.1.0-rc.8, so there the branches for dsh 0.4 run against these stubs.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { buildSync } from 'esbuild'
import { registerRpcHandler } from '../../src/adapters/dsh/host.ts'
import { getMessageOffset, isModelPrompt } from '../../src/client/composer/draft-message.ts'
import { createRpcTransport, isSubmitting, withRowRegistry } from '../../src/client/host.ts'
import { launchBrowser, needsBrowser } from '../support/browser.ts'
import { REPOSITORY_ROOT } from '../support/fixture.ts'

test("the endpoint uses the connection's fetch routes, and the page finds it there", async () => {
  let route
  const scope = {
    connection: { fetch: { register: (definition) => (route = definition) } },
    effect: (effect) => effect(),
  }
  registerRpcHandler(scope, async (payload) => ({ echo: payload }))
  const postBody = (body, type = 'application/json') =>
    route.fetch(
      new Request(`http://127.0.0.1${route.path}`, { method: 'POST', body, headers: { 'content-type': type } }),
    )
  assert.deepEqual([(await postBody('{}', 'text/plain')).status, (await postBody('{')).status], [415, 400])

  const calledChannels = []
  async function call(channel, endpoint, payload) {
    calledChannels.push(channel)
    if (`${channel}/${endpoint}` !== route.path) throw new Error('transport failure: HTTP 404')
    const { type, rpcId, result } = await (await postBody(JSON.stringify({ rpcId: 'r', payload }))).json()
    assert.deepEqual([type, rpcId], ['server-response', 'r'])
    return result
  }
  const send = createRpcTransport({ get: () => undefined, connection: { rpc: { call } } })
  assert.deepEqual([await send(1), await send(2)], [{ echo: 1 }, { echo: 2 }])
  assert.deepEqual(calledChannels, ['/dsh-steno', '/api', '/api'])
})

test('rows are registered only with the newer registry', () => {
  const services = { uiConversation: { events: 'newer' }, conversationEvents: 'older' }
  const registrations = []
  withRowRegistry({ get: (name) => services[name], inject: (_, callback) => callback(services) }, (...args) =>
    registrations.push(args),
  )
  assert.deepEqual(registrations, [['newer', { precedesMessage: false, nodeFields: { groupTree: 'input' } }]])
})

test('the argument of /plan and /goal is a message, in any language and after a command chip', () => {
  for (const [input, editorText, expected] of [
    [{ phase: 'claimed', draft: '/计划 #a', claim: { name: 'plan' } }, '\ufffc #a', '#a'],
    [{ phase: 'claimed', draft: '/目标 edit #a', claim: { name: 'goal' } }, '\ufffc edit #a', '#a'],
    [{ phase: 'claimed', draft: '/plan edit #a', claim: {} }, '/plan edit #a', 'edit #a'],
    [{ phase: 'plain', draft: '/goal editor #a' }, '/goal editor #a', 'editor #a'],
    [{ phase: 'plain', draft: '@notes.txt #a' }, '\ufffc #a', '\ufffc #a'],
    [{ phase: 'claimed', draft: '/反馈 #a', claim: { name: 'feedback' } }, '\ufffc #a', false],
    [{ phase: 'plain', draft: '/steno add #a' }, '/steno add #a', false],
    [{ phase: 'sending', draft: '#a' }, '#a', false],
  ]) {
    assert.equal(isModelPrompt(input) && editorText.slice(getMessageOffset(input, editorText)), expected, input.draft)
  }
  assert.equal(isSubmitting({ phase: 'sending' }), true)
})

test(
  'in Lexical, typing continues at the requested caret offset, among chips and line breaks',
  needsBrowser,
  async (t) => {
    const browser = await launchBrowser()
    t.after(() => browser.close())
    const page = await browser.newPage()
    await page.setContent(
      '<input><div data-composer-card><div data-input-scroll><div contenteditable="true" style="white-space: pre-wrap"></div></div></div>',
    )
    const { outputFiles } = buildSync({
      entryPoints: [join(REPOSITORY_ROOT, 'test/support/rich-editor.js')],
      bundle: true,
      globalName: 'rich',
      write: false,
    })
    await page.addScriptTag({ content: outputFiles[0].text })
    // In these drafts, @ is a chip and ¶ starts a paragraph.
    for (const [draft, start, end, text, caret, expected] of [
      ['#rev and', 0, 4, '#review', 8, '#review Xand'],
      ['a@\nb¶¶请#rev', 7, 11, '#review(a)', 17, 'a\ufffc\nb\n\n请#review(a)X'],
      ['#a@', 0, 2, '#b', 3, '#b\ufffcX'],
      ['@#a', 1, 3, '#b', 0, 'X\ufffc#b'],
      ['#a\n\nz', 0, 2, '#b', 3, '#b\nX\nz'],
      ['#a¶¶z', 0, 2, '#b', 3, '#b\nX\nz'],
    ]) {
      for (const focusSelector of ['input', '[contenteditable="true"]']) {
        await page.evaluate((draftText) => rich.load(draftText), draft)
        await page.focus(focusSelector)
        await page.evaluate((args) => rich.edit(...args), [{ start, end, text }, caret])
        await page.keyboard.type('X')
        const { text: actualText, caret: actualCaret } = await page.evaluate(() => rich.read())
        assert.deepEqual([actualText, actualCaret], [expected, caret + 1], `${draft} from ${focusSelector}`)
      }
    }
  },
)
