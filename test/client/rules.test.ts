import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, DEFAULT_MODE, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'

async function openRulesFixture(t, patchRows?: object[]) {
  const fixture = await setUpDshFixture(t)
  if (patchRows) writeFixtureFile(join(fixture.home, 'cordis.patch.yml'), JSON.stringify(patchRows))
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  return {
    fixture,
    web,
    page: web.page,
    file: join(fixture.project, 'AGENTS.md'),
    card: web.page.locator('[data-question-key]'),
  }
}

test('saving takes two clicks on the card, and the page shows the result', needsBrowser, async (t) => {
  const { web, page, card, file } = await openRulesFixture(t)
  const rule = 'Use *pnpm* ![x](y.png) <b>now</b>'
  await web.fill(`remember: ${rule}`)
  await page.keyboard.press('Enter')
  await card.getByText(rule, { exact: true }).waitFor()
  await card.getByText(file, { exact: true }).waitFor()
  await card.getByRole('radio', { name: 'This project' }).click()
  await web.submitPrompt(() => card.getByRole('button', { name: 'Submit' }).click())
  assert.ok(readUtf8File(file).includes(`\n- ${rule}\n`))
  await page.locator('[data-steno="sent"]').getByText(`Rule saved in ${file}`).waitFor()

  await web.fill('remember: never push')
  await page.keyboard.press('Enter')
  await web.submitPrompt(() => card.getByRole('button', { name: /Dismiss|Cancel/i }).click())
  await page.locator('[data-steno="sent"]').getByText('To save it: /steno rule add -- never push').waitFor()

  await web.fill('remember: the password is hunter2')
  await page.locator('[data-steno="preview"]').getByText('This message contains a suspected secret').waitFor()
  await page.keyboard.press('Enter')
  await card.getByRole('radio', { name: 'Do not save it' }).click()
  await web.submitPrompt(() => card.getByRole('button', { name: 'Submit' }).click())
  await page.getByText("dsh's own log holds what you typed, and newer").waitFor()
  await page.getByRole('button', { name: 'You typed' }).click()
  assert.doesNotMatch(await page.locator('body').innerText(), /hunter2/)
  assert.deepEqual(web.errors, [])
})

test(
  "the rule card has one Skip, which is dsh's, and it sends the message and saves nothing",
  needsBrowser,
  async (t) => {
    const { fixture, web, page, card, file } = await openRulesFixture(t)
    await web.fill('remember: never push')
    await page.keyboard.press('Enter')
    await card.getByRole('radio', { name: 'This project' }).waitFor()
    assert.equal(await card.getByText(/^Skip/).count(), 1)
    const request = await web.submitPrompt(() => card.getByRole('button', { name: /^Skip/ }).click())
    assert.ok(getRequestTexts(request).includes('remember: never push'))
    await page
      .locator('[data-steno="sent"]')
      .getByText(/^Rule not saved/)
      .waitFor()
    assert.deepEqual([existsSync(file), existsSync(join(fixture.home, 'AGENTS.md')), web.errors], [false, false, []])
  },
)

test('in a mode that loads no AGENTS.md, a saved rule still reaches the model', needsBrowser, async (t) => {
  // dsh 0.4.1 hides Minimal mode from the picker, so there the test declares such a mode.
  const plugins = [{ name: '@deepseek-ai/dsh-tool-registry-native' }, { name: '@deepseek-ai/dsh-tool-fs' }]
  const preset = {
    id: 'preset-files',
    name: '@deepseek-ai/dsh-agent-preset',
    config: { id: 'files', name: 'Minimal files', plugins },
  }
  const { web, page, card } = await openRulesFixture(t, DEFAULT_MODE.id === 'ptc' ? [{ insert: [preset] }] : undefined)
  await page.getByRole('button', { name: DEFAULT_MODE.name }).click()
  await page.getByText(/^Minimal/).click()
  await web.type('/remember Use pnpm')
  await page.keyboard.press('Enter')
  await card.getByRole('radio', { name: 'Everywhere' }).click()
  await card.getByRole('button', { name: 'Submit' }).click()
  await card.waitFor({ state: 'detached' })
  await web.fill('Fix the build')
  assert.deepEqual(
    getRequestTexts(await web.submitPrompt()).filter((text) => text.includes('Use pnpm')),
    ["Steno: Follow this rule of the user's from now on: Use pnpm"],
  )
})

test('a detected rule is suggested above the composer without changing the draft', needsBrowser, async (t) => {
  const { fixture, web, page, card, file } = await openRulesFixture(t)
  fixture.model.auxiliaryReply = (request) =>
    getRequestTexts(request)[0].startsWith('{')
      ? JSON.stringify({
          rule: { text: 'Use pnpm, not npm', scope: 'project', confidence: 0.9 },
          terms: [{ name: 'box', meaning: 'the CI runner', defined: true }],
        })
      : 'A title'
  await web.fill('we use pnpm on the box')
  await web.submitPrompt()
  await web.fill('half a draft')
  const suggestionPanel = page.getByRole('region', { name: 'Steno suggestion' })
  await suggestionPanel.getByText('the CI runner').waitFor()
  assert.deepEqual(
    [await card.count(), existsSync(file), await web.editor.evaluate((element) => element === document.activeElement)],
    [0, false, true],
  )
  await suggestionPanel.getByRole('button', { name: /^Everywhere/ }).click()
  await suggestionPanel.getByText('Use pnpm, not npm').waitFor()
  assert.equal(readUtf8File(join(fixture.home, 'steno/glossary/general.md')), '## box\n- definition: the CI runner\n')

  // Skip moves to this button's position, and must ignore the second click.
  await suggestionPanel.getByRole('button', { name: 'Skip', disabled: false }).waitFor()
  await suggestionPanel
    .getByRole('button', { name: 'Edit first…' })
    .dblclick({ delay: 100, position: { x: 15, y: 10 } })
  assert.match(fixture.runCli(['review']).stdout, /Use pnpm, not npm/)
  await suggestionPanel.getByRole('textbox').fill('密码是 hunter2')
  await suggestionPanel.getByRole('button', { name: `This project ${file}` }).click()
  await suggestionPanel
    .getByRole('alert')
    .getByText(/contains a suspected secret/)
    .waitFor()
  await suggestionPanel.getByRole('textbox').fill('Use pnpm only, password Demo1234')
  assert.equal(await suggestionPanel.getByRole('button', { name: 'It is not a secret' }).count(), 0)
  await suggestionPanel.getByRole('button', { name: /^This project/ }).click()
  await suggestionPanel.getByRole('button', { name: 'It is not a secret' }).click()
  await page.getByText(`Saved in ${file}`).waitFor()
  assert.match(readUtf8File(file), /\n- Use pnpm only, password Demo1234\n/)
  assert.deepEqual([await web.readDraft(), web.errors], ['half a draft', []])
})

test('"Edit first…" starts from the rule, fits a narrow page, and closes after saving', needsBrowser, async (t) => {
  const { fixture, web, page, file } = await openRulesFixture(t)
  const suggestionPanel = page.getByRole('region', { name: 'Steno suggestion' })
  const submitAndChooseEdit = async (text) => {
    await web.fill(text)
    await page.keyboard.press('Enter')
    await answerQuestion(page, 'Edit first…')
  }
  await submitAndChooseEdit('/remember Use tabs')
  assert.equal(await suggestionPanel.getByRole('textbox').inputValue(), 'Use tabs')
  fixture.runCli(['rule', 'add', 'Use tabs'])
  await suggestionPanel.waitFor({ state: 'detached' })

  await submitAndChooseEdit('remember: Release:\n1. test')
  assert.equal(await suggestionPanel.getByRole('textbox').inputValue(), 'Release:\n1. test')
  await page.setViewportSize({ width: 420, height: 800 })
  await suggestionPanel.getByRole('textbox').fill('Release:\n1. test\n2. tag')
  for (const button of await suggestionPanel.getByRole('button').all()) {
    await button.click({ trial: true })
    const { x, width } = await button.boundingBox()
    assert.ok(x >= 0 && x + width <= 420)
  }
  await suggestionPanel.getByRole('button', { name: /^This project/ }).click()
  await page.getByText(`Saved in ${file}`, { exact: true }).waitFor()
  await page.getByText(`Rule saved in ${file}`).waitFor()
  assert.ok(readUtf8File(file).includes('\n- Release:\n  1. test\n  2. tag\n'))
})

test("a hand-written rule keeps its lines through the settings page's form", needsBrowser, async (t) => {
  const { fixture, page, file } = await openRulesFixture(t)
  const rule = '- Release:\n    - test  twice\n\n  ```sh\n  # build\n  make\n  ```\n'
  const originalText = `<!-- steno: learned rules -->\n${rule}- Other\n<!-- end steno -->\n`
  writeFixtureFile(file, originalText)
  await openSettings(page)
  await page.getByRole('tab', { name: 'Rules' }).click()
  const row = page.getByRole('button', { name: /^Release:/ })
  const saveButton = page.getByRole('button', { name: 'Save', exact: true })
  await row.click()
  await saveButton.click()
  await row.click()
  assert.equal(readUtf8File(file), originalText)
  await page.getByLabel('Scope').selectOption('Everywhere')
  await saveButton.click()
  await row.waitFor()
  assert.deepEqual(
    [readUtf8File(file), readUtf8File(join(fixture.home, 'AGENTS.md')).includes(rule)],
    [originalText.replace(rule, ''), true],
  )
})

test('an edit merges into a rule that was reworded and moved on disk', needsBrowser, async (t) => {
  const { page, file } = await openRulesFixture(t)
  const formatRulesSection = (rules) => `<!-- steno: learned rules -->\n${rules}<!-- end steno -->\n`
  writeFixtureFile(file, formatRulesSection('- Before a release:\n  1. run the tests\n  2. tag it\n'))
  await openSettings(page)
  await page.getByRole('tab', { name: 'Rules' }).click()
  await page.getByRole('button', { name: /^Before a release:/ }).click()
  await page.getByLabel('Rule', { exact: true }).fill('Before a launch:\n1. run the tests\n2. tag it')
  writeFixtureFile(file, formatRulesSection('- Use tabs\n- Before a release:\n  1. run the tests\n  2. sign it\n'))
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await page.getByRole('button', { name: /^Before a launch:/ }).waitFor()
  assert.equal(
    readUtf8File(file),
    formatRulesSection('- Use tabs\n- Before a launch:\n  1. run the tests\n  2. sign it\n'),
  )
})
