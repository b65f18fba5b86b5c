import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, afterEach, before, describe, test } from 'node:test'
import { needsBrowser, openWebSession } from '../support/browser.ts'
import { createDshFixture, isDsh01 } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

const UNESCAPED_MARKUP = '<img src=x onerror="window.ran=1"> $& {count}'

describe('the composer', needsBrowser, () => {
  let fixture, web, page, editor
  before(async () => {
    fixture = await createDshFixture()
    fixture.writePersonalFile(
      'core.yaml',
      JSON.stringify({
        entries: [
          { tag: 'review', aliases: ['cr'], description: 'Code review', body: 'Review it.' },
          { tag: 'review-deep', body: 'Review it deeply.' },
          { tag: 'focus', body: 'My focus.' },
          { tag: '专注模式', body: '认真' },
          { tag: 'move', body: 'Move {{from}} to {{to}} {{when:now}}.' },
          { tag: 'literal', body: 'Say \\#review.' },
          { tag: 'loop', body: 'Again #loop' },
          { tag: 'html', description: UNESCAPED_MARKUP, body: UNESCAPED_MARKUP },
        ],
      }),
    )
    fixture.trustProject()
    fixture.writeProjectFile('team.yaml', createLibraryYaml({ focus: 'Our focus.' }))
    writeFixtureFile(join(fixture.project, 'notes.txt'), 'x')
    web = await openWebSession(fixture)
    ;({ page, editor } = web)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
  })
  afterEach(() => assert.deepEqual(web.errors, []))

  const getOptions = () => page.getByRole('listbox', { name: 'Snippets' }).getByRole('option')
  const waitForRows = (...names) =>
    waitUntil(async () => assert.deepEqual(await getOptions().locator('.steno-menu-name').allTextContents(), names))
  const waitForDraft = (text) => web.waitForDraft(text)
  const getPreview = () => page.getByRole('region', { name: 'Steno preview' })
  const waitForPreview = (pattern) => waitUntil(async () => assert.match(await getPreview().innerText(), pattern))
  const pressKeys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const sendAndGetTexts = async (action?) => getRequestTexts(await web.submitPrompt(action))
  const waitForRpcResponse = (name, action) =>
    Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes(`"name":"${name}"`)),
      action(),
    ])
  async function typeWithChip(prefix, suffix) {
    await web.type(`${prefix}@not`)
    await page.getByRole('option', { name: /notes.txt/ }).click()
    await web.chips.waitFor()
    await page.keyboard.type(suffix)
  }

  test('a menu row shows its names, description and scope, and the selected row shows its body', async () => {
    await web.type('#rev')
    await waitForRows('#review', '#review-deep', '#literal')
    assert.equal(await getOptions().first().innerText(), '#review\n#cr\nCode review\nPersonal')
    await pressKeys('ArrowDown')
    assert.equal(
      await editor.getAttribute('aria-activedescendant'),
      await page.getByRole('option', { selected: true }).getAttribute('id'),
    )
    assert.equal(await page.locator('.steno-menu-body').innerText(), 'Review it deeply.')
    await web.type('＃foc')
    await waitForRows('#focus', '#core:focus')
    assert.match(await getOptions().first().innerText(), /#focus\nProject/)
    await pressKeys('Escape')
    await waitForRows()
    assert.equal(await editor.getAttribute('aria-activedescendant'), null)
  })

  test('Tab, arrow keys, a click and Enter on a prefix accept a row without submitting', async () => {
    for (const [input, keys, draft] of [
      ['#rev', ['Enter'], '#review '],
      ['请#zzms', ['Enter'], '请#专注模式'],
      ['＃c', ['Enter'], '＃cr '],
      ['#deeply', ['Tab'], '#review-deep '],
    ]) {
      await web.type(input)
      await pressKeys(...keys)
      await waitForDraft(draft)
    }
    await web.type('#review')
    await waitForRows('#review', '#review-deep', '#literal')
    await pressKeys('ArrowUp', 'ArrowUp', 'Enter')
    await waitForDraft('#review-deep ')
    await web.type('#')
    await getOptions().filter({ hasText: '#专注模式' }).click()
    await page.keyboard.type('x')
    await waitForDraft('#专注模式x')
    assert.equal(fixture.model.turns.length, 0)
  })

  test('Enter submits on a complete tag, a non-prefix match, a bare # and no match', async () => {
    for (const [input, expected] of [
      ['1 #review', '1 Review it.'],
      ['2 #deeply', '2 #deeply'],
      ['3 #', '3 #'],
      ['4 #qqq', '4 #qqq'],
      ['5 #专注模式', '5 认真'],
    ]) {
      await web.type(input)
      assert.ok((await sendAndGetTexts()).includes(expected), input)
    }
  })

  test('a bare # lists recently used snippets first', async () => {
    await web.type('#')
    await waitUntil(async () =>
      assert.deepEqual((await getOptions().locator('.steno-menu-name').allTextContents()).slice(0, 3), [
        '#专注模式',
        '#review',
        '#focus',
      ]),
    )
  })

  test('the menu stays closed where no tag can expand, and after Escape', async () => {
    for (const input of ['a#rev', 'https://x.io/#rev', 'this.#rev', '\\#rev']) {
      await web.type(input)
      assert.ok((await sendAndGetTexts()).includes(input), input)
    }
    await web.type('``')
    await pressKeys('ArrowLeft')
    await page.keyboard.type('#rev')
    assert.ok((await sendAndGetTexts()).includes('`#rev`'))
    await web.type('6 #re')
    await getOptions().first().waitFor()
    await pressKeys('Escape', 'v')
    assert.ok((await sendAndGetTexts()).includes('6 #rev'))
  })

  test('a completion works mid-draft, preserves a chip and can be undone', async () => {
    await typeWithChip('see ', 'now')
    const draft = await web.readDraft()
    await pressKeys('Home')
    await page.keyboard.type('#rev')
    await pressKeys('Tab')
    await waitForDraft(`#review ${draft}`)
    await pressKeys('ControlOrMeta+z')
    await waitForDraft(`#rev${draft}`)
    await pressKeys('ControlOrMeta+Shift+z')
    await waitForDraft(`#review ${draft}`)
    assert.equal(await web.chips.count(), 1)
    await web.type('one two')
    await pressKeys('Home', 'ArrowRight', 'ArrowRight', 'ArrowRight')
    await page.keyboard.type(' #foc')
    await pressKeys('Tab')
    await waitForRows()
    await waitUntil(async () => (await web.readDraft()).includes('#focus'))
    await page.keyboard.type('x')
    await waitForDraft('one #focus xtwo')
  })

  test('on a slow host, keys are buffered until the rows load, and further typing never submits', async () => {
    const turnCount = fixture.model.turns.length
    await page.route('**/dsh-steno/**', (route) => setTimeout(() => void route.continue().catch(() => {}), 200))
    await web.type('#fo')
    await getOptions().first().waitFor()
    await pressKeys('c', 'Enter', 'n')
    await waitForDraft('#focus n')
    await web.type('#revie')
    await pressKeys('ArrowDown', 'Enter')
    await waitForDraft('#review-deep ')
    await page.unroute('**/dsh-steno/**')
    assert.equal(fixture.model.turns.length, turnCount)
  })

  test('type-ahead on a slow host produces the same result as slow typing', async (t) => {
    await page.route('**/dsh-steno/**', (route) => setTimeout(() => void route.continue().catch(() => {}), 250))
    t.after(() => page.unroute('**/dsh-steno/**'))
    const turnCount = fixture.model.turns.length
    await web.type('#mov')
    await page.keyboard.type('\nabx')
    await pressKeys('Backspace')
    await page.keyboard.type('c\ndef\nok #foc\n!')
    await waitForDraft('#move(from=abc, to=def) ok #focus !')
    assert.equal(fixture.model.turns.length, turnCount)
    await web.type('ahead #review')
    assert.ok((await sendAndGetTexts(() => page.keyboard.type('\nnext'))).includes('ahead Review it.'))
    await waitForDraft('next')
  })

  test('keys typed while dsh is still submitting the message follow the buffered keys', async (t) => {
    const { promise: accepted, resolve: accept } = Promise.withResolvers<void>()
    const promptUrlPattern = /\/api\/session[./]prompt/
    await page.route('**/dsh-steno/**', (route) => setTimeout(() => void route.continue().catch(() => {}), 250))
    await page.route(promptUrlPattern, (route) => accepted.then(() => route.continue()))
    t.after(() => page.unrouteAll())
    await web.type('slow #review')
    const sentTexts = await sendAndGetTexts(async () => {
      await Promise.all([page.waitForRequest(promptUrlPattern), page.keyboard.type('\nbefore')])
      await page.keyboard.type(' duringx', { delay: 30 })
      await pressKeys('Backspace')
      accept()
    })
    assert.ok(sentTexts.includes('slow Review it.'))
    await page.keyboard.type(' after')
    await waitForDraft('before during after')
  })

  test('a complete tag that lacks a value opens the form once, and the menu does not cover the warning', async () => {
    await web.type('once #move')
    await waitForPreview(/No value for: from, to/)
    const [menuBox, previewBox] = [await page.locator('.steno-menu').boundingBox(), await getPreview().boundingBox()]
    assert.ok(menuBox.y + menuBox.height <= previewBox.y)
    await pressKeys('Enter')
    await page.getByRole('textbox', { name: 'from', exact: true }).waitFor()
    await pressKeys('Escape')
    assert.ok((await sendAndGetTexts()).includes('once Move {{from}} to {{to}} now.'))
  })

  test('a completion inside a word replaces the whole word', async () => {
    await web.fill('')
    await page.keyboard.type('#rxyz')
    await pressKeys('ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'e', 'Tab')
    await waitForDraft('#review ')
  })

  test('a failed in-place expansion shows an error', async (t) => {
    await web.fill('#review ')
    await page.route('**/dsh-steno/**', (route) =>
      route.request().postData()?.includes('"name":"rewriteDraft"') ? route.fulfill({ json: {} }) : route.continue(),
    )
    t.after(() => page.unroute('**/dsh-steno/**'))
    await getPreview().getByRole('button', { name: 'Expand in place' }).click()
    await waitForPreview(/dsh did not answer/)
    await waitForDraft('#review ')
  })

  test('the mouse does not cancel keyboard navigation, and a completion preserves the next word', async () => {
    await web.type('us too')
    await pressKeys('Home', '#')
    await getOptions().first().waitFor()
    await pressKeys('ArrowDown')
    await getOptions().filter({ hasText: '#focus' }).hover()
    await getOptions()
      .filter({ hasText: '#focus' })
      .hover({ position: { x: 9, y: 9 } })
    await pressKeys('Enter')
    await waitForDraft('#focus us too')
  })

  test('the menu ignores keys during IME composition', async () => {
    const devtools = await page.context().newCDPSession(page)
    await web.type('请#')
    await getOptions().first().waitFor()
    await devtools.send('Input.imeSetComposition', { text: 'zhuan', selectionStart: 5, selectionEnd: 5 })
    await waitForRows()
    for (const key of ['ArrowDown', 'Enter'])
      await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 })
    await waitForDraft('请#zhuan')
    await devtools.send('Input.insertText', { text: '专注' })
    await waitForDraft('请#专注')
    await waitForRows('#专注模式')
  })

  test('a completion opens the values form, which inserts arguments into the draft', async () => {
    await web.type('please #mov')
    await pressKeys('Enter')
    await page.getByRole('textbox', { name: 'from', exact: true }).waitFor()
    await page.keyboard.type('a, "b" (c')
    await pressKeys('Enter')
    await page.keyboard.type('目录')
    await pressKeys('Enter')
    await page.keyboard.type('ok')
    await waitForDraft('please #move(from=“a, "b" (c”, to=目录) ok')
    assert.ok((await sendAndGetTexts()).includes('please Move a, "b" (c to 目录 now. ok'))

    await web.type('#mov')
    await pressKeys('Tab')
    await page.getByRole('textbox', { name: 'from', exact: true }).fill('kept')
    await pressKeys('Escape')
    await waitForDraft('#move(from=kept) ')
  })

  test('the preview shows the expansion, missing values, warnings and shadowed snippets', async () => {
    await web.fill('Do #move(a) #loop #focus `#review` \\#cr.')
    await waitForPreview(
      /No value for: to\. .*#move\(to=…\)\.\n.*#loop was not expanded.*\nThe project's #focus is used instead of yours: .*core.yaml:1/,
    )
    const previewText = await getPreview().locator('.steno-dock-text').innerText()
    assert.equal(previewText, 'Do Move a to {{to}} now. Again #loop Our focus. `#review` #cr.')
    await getPreview()
      .getByRole('button', { name: /Will send/ })
      .click()
    assert.equal(await getPreview().locator('.steno-dock-text').count(), 0)
    await getPreview().getByRole('button', { expanded: false }).click()
    assert.ok((await sendAndGetTexts()).includes(previewText))
    await getPreview().waitFor({ state: 'detached' })
  })

  test('expanding in place keeps the meaning and the chips', async () => {
    await typeWithChip('#literal ', '#cr end')
    await getPreview().getByRole('button', { name: 'Expand in place' }).click()
    await waitUntil(async () => assert.match(await web.readDraft(), /^Say #review\. .*notes.txt Review it\. end$/))
    assert.equal(await web.chips.count(), 1)
    // dsh 0.4 sends a file chip as an absolute path.
    const path = isDsh01 ? 'notes.txt' : join(fixture.project, 'notes.txt')
    assert.ok((await sendAndGetTexts()).includes(`Say #review. @${path} Review it. end`))
  })

  test('the preview pins a tag that follows a chip', async () => {
    await typeWithChip('see ', '#cr end')
    await getPreview()
      .getByRole('button', { name: /^Pin #/ })
      .click()
    await waitUntil(async () => assert.match(await web.readDraft(), /^see @?notes.txt end$/))
    assert.equal(await web.chips.count(), 1)
    await page.getByRole('button', { name: /^Unpin #/ }).click()
    await page.locator('[data-steno="pins"]').waitFor({ state: 'detached' })
  })

  test('the menu, the preview and expanding in place work on the argument of /plan and /goal', async (t) => {
    const file = fixture.writeProjectFile('blocks.yaml', 'entries: [{ tag: jira, body: Jira, prepend: Top }]')
    t.after(() => rmSync(file))
    for (const command of ['/plan ', '/goal ', '/goal edit ']) {
      await web.type(command)
      await page.locator('[data-composer-card] [data-phase="claimed"]').waitFor()
      await page.keyboard.type('#jir')
      await waitForRows('#jira')
      await pressKeys('Enter')
      await page.keyboard.type('now')
      await waitForDraft(`${command}#jira now`)
      await waitUntil(async () =>
        assert.equal(await getPreview().locator('.steno-dock-text').innerText(), 'Top\n\nJira now'),
      )
      await getPreview().getByRole('button', { name: 'Expand in place' }).click()
      await waitForDraft(`${command}Top\n\nJira now`)
    }
    await web.fill('')
  })

  test('blocks show in the preview, and expanding in place puts them around the draft', async () => {
    const file = fixture.writeProjectFile(
      'blocks.yaml',
      'entries: [{ tag: jira, body: Jira, prepend: Top, append: Fields }]',
    )
    await web.fill('#jira and #jira now')
    await getPreview().getByText('Fields').waitFor()
    await getPreview().getByRole('button', { name: 'Expand in place' }).click()
    await waitForDraft('Top\n\nJira and Jira now\n\nFields')
    rmSync(file)
  })

  test('a traceback pasted into the form keeps its lines and indentation', async () => {
    const traceback = '  File "a.py", line 3\n    f(“用户”)\nError: D:\\'
    await web.type('#mov')
    await waitForRows('#move')
    await pressKeys('Tab')
    await page.keyboard.insertText(traceback)
    await pressKeys('Enter', 'a', 'Shift+Enter', 'b', 'Enter')
    assert.ok(getRequestTexts(await web.submitPrompt()).includes(`Move ${traceback} to a\nb now. `.trimEnd()))
  })

  test('a near miss can be corrected, and other hashes get no suggestion', async () => {
    await web.fill('请#reveiw一下')
    await getPreview().getByRole('button', { name: 'Did you mean #review?' }).click()
    await waitForDraft('请#review一下')
    await waitForRpcResponse('previewDraft', () => web.fill('#include #hashtag #reviewer '))
    await getPreview().waitFor({ state: 'detached' })
  })

  test('a library diagnostic is shown with its file and line', async () => {
    const file = fixture.writeProjectFile('broken.yaml', 'entries:\n- tag: [')
    await web.fill('#mine ')
    await waitForPreview(/broken.yaml:2 This file is not valid YAML/)
    rmSync(file)
  })

  test('snippet text is rendered as plain text', async () => {
    await web.type('#html')
    await waitForPreview(/<img src=x onerror="window.ran=1"> \$& \{count\}/)
    assert.ok((await getOptions().innerText()).includes(UNESCAPED_MARKUP))
    assert.equal(await page.evaluate('window.ran'), undefined)
  })

  test('with menu: false, Enter sends what a menu would have completed', async () => {
    const file = fixture.writePersonalFile('settings.json', '{ "menu": false }')
    await web.fill('')
    await waitForRpcResponse('getSessionState', () => web.fill('7 '))
    await page.keyboard.type('#rev')
    assert.ok((await sendAndGetTexts()).includes('7 #rev'))
    await waitForRpcResponse('getSessionState', async () => {
      rmSync(file)
      await web.fill('x')
    })
  })

  test('the composer works when the host does not respond or returns an invalid response', async () => {
    await page.route('**/dsh-steno/**', () => {})
    await web.type('8 #rev')
    assert.ok((await sendAndGetTexts()).includes('8 #rev'))
    await page.unroute('**/dsh-steno/**')
    await page.route('**/dsh-steno/**', (route) =>
      route.fulfill({
        json: {
          type: 'server-response',
          rpcId: route.request().postDataJSON().rpcId,
          result: { ok: true, value: { result: { rows: [1], menu: true } } },
        },
      }),
    )
    await web.type('9 #review ')
    await page.waitForTimeout(300)
    assert.ok((await sendAndGetTexts()).includes('9 Review it. '.trim()))
    web.errors.length = 0
  })
})

test(
  'with no snippets, a bare # or the tag of a starter offers the starters, and adds them to an empty core.yaml',
  needsBrowser,
  async (t) => {
    const fixture = await createDshFixture()
    const file = fixture.writePersonalFile('core.yaml', '# Mine\nentries: []\n')
    const web = await openWebSession(fixture)
    t.after(async () => {
      await web.close()
      await fixture.close()
    })
    await web.type('#')
    await web.page.getByRole('option', { name: 'Add the starter library' }).waitFor()
    await web.type('#review')
    await web.page.getByRole('option', { name: 'Add the starter library' }).click()
    await web.page.getByRole('option', { name: /#review/ }).waitFor()
    assert.match(readUtf8File(file), /^# Mine\n[^]*tag: review/)
  },
)
