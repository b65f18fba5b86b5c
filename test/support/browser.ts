import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { type DshFixture, testHost, isDsh01 } from './dsh.ts'
import { waitUntil } from './wait-until.ts'

const BROWSER_EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const executablePath = BROWSER_EXECUTABLE_NAMES.flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((directory) => join(directory, name)),
).find(existsSync)
const skipReason = !executablePath && `none of ${BROWSER_EXECUTABLE_NAMES.join(', ')} is on PATH`
if (skipReason && process.env.CI) throw new Error(skipReason)

/** Test options that skip the test, with the reason, if no browser is installed. */
export const needsBrowser = { skip: skipReason, timeout: 300_000 }

export function launchBrowser() {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ]
  return chromium.launch({ executablePath, args })
}

const EDITOR_SELECTOR = `[data-composer-card] ${isDsh01 ? '[data-input-scroll] textarea' : '[data-composer-input]'}`
const CHIP_SELECTOR = isDsh01 ? '[data-decoration="chip"]' : '[data-composer-input] [data-composer-chip]'

/** The path of Steno's endpoint on the dsh under test. */
export const ENDPOINT_PATH = isDsh01 ? '/dsh-steno/call' : '/api/dsh-steno/call'

/** The mode of a new session. dsh 0.4.1 changed it. */
export const DEFAULT_MODE = /^0\.(?:[1-3]\.|4\.0)/.test(testHost.version)
  ? { id: 'standard', name: 'Standard mode' }
  : { id: 'ptc', name: 'Agent Mode' }

/** Runs in the page. Omits Lexical's padding: a `<br>` that ends a paragraph, and U+200B during a composition. */
function readDraftText(editor: HTMLElement): string {
  if (editor instanceof HTMLTextAreaElement) return editor.value
  const readNode = (node: Node): string => {
    if (node instanceof HTMLBRElement) return node.nextSibling ? '\n' : ''
    return node instanceof Text ? node.data.replaceAll('\u200b', '') : Array.from(node.childNodes, readNode).join('')
  }
  return Array.from(editor.childNodes, readNode).join('\n')
}

/** Runs in the page. */
function pasteText(editor: HTMLElement, text: string): void {
  const clipboardData = new DataTransfer()
  clipboardData.setData('text/plain', text)
  editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
}

/** Runs in the page. It uses the prototype's setter, because React ignores a value set through the element's own. */
function setTextAreaValue(editor: HTMLElement, text: string): void {
  editor.focus()
  Reflect.set(HTMLTextAreaElement.prototype, 'value', text, editor)
  editor.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: 'insertFromPaste' }))
}

/** Starts dsh web for `fixture`, and opens a new dsh session in its project in Chromium. */
export async function openWebSession(
  fixture: DshFixture,
  options: BrowserContextOptions & { env?: Record<string, string> } = {},
) {
  const { env, ...contextOptions } = options
  let server = await fixture.startWebServer(env)
  const browser = await launchBrowser()
  const context = await browser.newContext({
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
    viewport: { width: 1200, height: 800 },
    ...contextOptions,
  })
  // With only a loopback interface Chromium reports offline, and dsh 0.4 then does not connect.
  await context.addInitScript("Object.defineProperty(navigator, 'onLine', { get: () => true })")
  const page = await context.newPage()
  page.setDefaultTimeout(30_000)
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(String(error)))
  page.on(
    'console',
    (message) =>
      message.type() === 'error' &&
      /steno/i.test(message.text() + message.location().url) &&
      errors.push(message.text()),
  )
  const editor = page.locator(EDITOR_SELECTOR)
  const waitForComposer = () => page.locator('[data-composer-card] [data-phase="plain"]').waitFor()

  // `editor.press` blurs the active element before it focuses a contenteditable, so `focusout` has no `relatedTarget`.
  const pressEnter = () => editor.evaluate((element) => element.focus()).then(() => page.keyboard.press('Enter'))

  const web = {
    page,
    editor,
    chips: page.locator(CHIP_SELECTOR),
    errors,
    url: server.url,
    close: () => browser.close(),
    readDraft: () => editor.evaluate(readDraftText),
    waitForDraft: (expected: string) => waitUntil(async () => assert.equal(await web.readDraft(), expected)),
    /** Replaces the draft, as select-all and paste do. */
    async fill(text: string) {
      // Chromium inserts filled text line by line, which can exceed the timeout for 100 KB.
      if (isDsh01) return text.length < 5000 ? editor.fill(text) : editor.evaluate(setTextAreaValue, text)
      // Playwright's `fill` bypasses Lexical's selection, so it leaves chips behind and makes no line breaks.
      await page.locator(`${EDITOR_SELECTOR}[contenteditable="true"]`).press('ControlOrMeta+a')
      await (text === '' ? editor.press('Backspace') : editor.evaluate(pasteText, text))
    },
    /** Pastes `text` at the caret, through the real clipboard. */
    async paste(text: string) {
      await editor.evaluate(
        (element, clipboardText) => (element.focus(), navigator.clipboard.writeText(clipboardText)),
        text,
      )
      await page.keyboard.press('ControlOrMeta+v')
    },
    /** Clears the draft and types `text`, one key at a time. */
    async type(text: string) {
      await web.fill('')
      await editor.pressSequentially(text)
    },
    /** Runs `action` to submit the draft, waits for the turn to end, and returns the last model request. */
    async submitPrompt(action: () => Promise<unknown> = pressEnter) {
      const previousTurnCount = fixture.model.turns.length
      await action()
      await waitUntil(() => fixture.model.turns.length > previousTurnCount)
      await page.getByRole('button', { name: /^(Send message|发送消息)$/ }).waitFor()
      await waitForComposer()
      return fixture.model.last
    },
    /** Adds a workspace through dsh's API, and leaves the open session selected. */
    async createWorkspace(path: string) {
      const [method, payload] = isDsh01
        ? ['workspace.create', { path }]
        : ['workspace/create', { args: { request: { path } } }]
      const data = { type: 'client-request', rpcId: path, method, payload }
      const response = await page.request.post(new URL(`/api/${method}`, server.url).href, { data })
      assert.equal((await response.json()).result.ok, true)
    },
    async reload() {
      await page.reload()
      await waitForComposer()
    },
    async restart(signal?: NodeJS.Signals) {
      await page.goto('about:blank')
      await server.stop(signal)
      server = await fixture.startWebServer(env, Number(new URL(server.url).port))
      await page.goto(server.url)
      await waitForComposer()
    },
  }
  try {
    await page.goto(server.url)
    await chooseWorkspace(page, fixture.project)
    await waitForComposer()
  } catch (error) {
    await browser.close()
    throw error
  }
  return web
}

export type WebSession = Awaited<ReturnType<typeof openWebSession>>

async function chooseWorkspace(page: Page, directory: string) {
  await page.getByRole('button', { name: /^(Continue|继续)$/ }).click()
  await page.locator('[data-composer-card]').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('button', { name: /Edit path|编辑路径/ }).click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(directory)
  await page.keyboard.press('Enter')
  await dialog.getByRole('button', { name: /^(Open|打开)$/ }).click()
}

/** Opens dsh's Settings on the Steno section. */
export async function openSettings(page: Page) {
  if (!isDsh01) await page.getByRole('button', { name: /^(Account menu|账号菜单)$/ }).click()
  await page.getByRole(isDsh01 ? 'button' : 'menuitem', { name: /^(Settings|设置)/ }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Steno', exact: true }).click()
  return page.locator('[data-steno="settings"]')
}

/** Selects `option` on dsh's question card, and submits it. */
export async function answerQuestion(page: Page, option: string | RegExp) {
  const card = page.locator('[data-question-key]')
  await card.getByRole('radio', { name: option }).click()
  await card.getByRole('button', { name: /^(Submit|提交)/ }).click()
}
