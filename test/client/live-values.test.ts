import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile } from '../support/fixture.ts'
import { createLibraryFromEntries } from '../support/live-values.ts'
import { getRequestTexts } from '../support/model.ts'
import { createRepository } from '../support/repository.ts'
import { waitUntil } from '../support/wait-until.ts'

test('live values in dsh web', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const file = fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries(
      { tag: 'count', vars: { x: { run: 'echo >> runs; seq 3' } }, body: 'got {{x}}' },
      {
        tag: 'slow',
        vars: { x: { run: 'until [ -e go ]; do sleep 0.05; done; seq 2000', timeout: 60 } },
        body: '{{x}}',
      },
      { tag: 'one', vars: { x: { run: 'echo 1' } }, body: 'got {{x}}' },
      { tag: 'pick', vars: { kind: { choices: ['feat', 'fix'], description: 'The kind' } }, body: 'a {{kind}}' },
    ),
  )
  fixture.writeProjectFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'theirs', vars: { x: { run: 'echo "<b>$((6*7))"' } }, body: 'is {{x}}' }),
  )
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page, editor } = web
  const preview = page.locator('[data-steno="preview"]')

  await t.test('the preview runs nothing until the button is pressed, and a double click runs once', async () => {
    await web.fill('#count ')
    await preview.getByText('got [the output of: echo >> runs; seq 3]').waitFor()
    assert.ok(!existsSync(join(fixture.project, 'runs')))
    await preview.getByRole('button', { name: 'Run now' }).dblclick()
    await preview.getByText(/got 1\s2\s3/).waitFor()
    await preview.getByText(/5 characters · \d+ ms · exit code 0/).waitFor()
    assert.equal(readUtf8File(join(fixture.project, 'runs')), '\n')
    await web.fill('#one ')
    await preview.getByText('got [the output of: echo 1]').waitFor()
    await preview.getByRole('button', { name: 'Run now' }).click()
    await preview.getByText(/1 character · /).waitFor()
  })

  await t.test('a running command is displayed, and long output has a bounded height', async () => {
    await web.fill('#slow ')
    await web.submitPrompt(async () => {
      await editor.press('Enter')
      await page
        .locator('[data-steno="running"]')
        .getByText(/Running: until/)
        .waitFor()
      writeFixtureFile(join(fixture.project, 'go'), '')
    })
    await page
      .locator('[data-steno="sent"]')
      .getByText(/8,892 characters · \d+ ms · exit code 0/)
      .waitFor()
    const { height } = (await page.locator('[data-chat-flow-kind] [class*="bubble"]').first().boundingBox())!
    assert.ok(height < 300, `the bubble height is ${height} px`)
  })

  await t.test("a project's command is shown in full, and runs after approval", async () => {
    await web.fill('#theirs ')
    await preview.getByText('run: echo "<b>$((6*7))"').waitFor()
    const deniedRequest = await web.submitPrompt(async () => {
      await editor.press('Enter')
      await page.getByText('Send without it').click()
      await page.keyboard.press('Enter')
    })
    assert.match(getRequestTexts(deniedRequest).join(), /is \[Left out: This project has not been allowed/)
    await web.fill('#theirs again')
    await preview.getByRole('button', { name: 'Allow and run now' }).click()
    await preview.getByText('is <b>42').waitFor()
    assert.ok(getRequestTexts(await web.submitPrompt(() => editor.press('Enter'))).includes('is <b>42 again'))
  })

  await t.test('after Stop, the page shows that the message is pending', async () => {
    const note = page.locator('[data-steno="running"]')
    rmSync(join(fixture.project, 'go'))
    await web.fill('#slow my words')
    await editor.press('Enter')
    await note.getByText(/Running: until/).waitFor()
    await page.getByRole('button', { name: /^Stop/ }).click()
    const unsentRow = page.locator('[data-steno="unsent"]')
    await unsentRow.getByText('It goes with your next message.').waitFor()
    await web.fill('go on')
    assert.match(getRequestTexts(await web.submitPrompt()).join(), /was stopped.\] my words[^]*go on/)
    await waitUntil(async () => assert.equal(await unsentRow.innerText(), ''))
  })

  await t.test('the form lists the choices', async () => {
    await web.type('#pick')
    await editor.press('Enter')
    await page.getByText('The kind').waitFor()
    await page.getByRole('option', { name: 'feat', exact: true }).click()
    await page.keyboard.press('ArrowDown')
    await page.keyboard.press('Enter')
    await preview.getByText('a fix').waitFor()
  })

  await t.test('the snippet form edits vars', async () => {
    const settings = await openSettings(page)
    await settings.getByText('#count').click()
    const commandField = settings.getByRole('textbox', { name: 'Command' })
    assert.match(await commandField.inputValue(), /seq 3/)
    await commandField.fill('echo new')
    await settings.getByText('got [the output of: echo new]').waitFor()
    await settings.getByRole('button', { name: 'Save' }).click()
    await waitUntil(() => readUtf8File(file).includes('echo new'))
    assert.equal(fixture.runCli(['expand', '#count']).stdout, 'got new\n')
  })
  assert.deepEqual(web.errors, [])
})

test('a diff is summarized in the preview and under its message', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', readUtf8File(join(REPOSITORY_ROOT, 'test/cases/starters/6e9814c.en.yaml')))
  fixture.writePersonalFile(
    'more.yaml',
    createLibraryFromEntries({
      tag: 'who',
      vars: { author: { run: 'echo password=hunter2x9', description: 'The author' } },
      body: '{{author}}',
    }),
  )
  const { commitFiles, stageFiles } = createRepository(fixture.project)
  commitFiles({ 'a.ts': 'one\n' })
  stageFiles({ 'a.ts': 'two\n', '.env': 'TOKEN=LEAK_1x9\n', 'package-lock.json': '{}\n' })
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const row = web.page.locator('[data-steno="sent"]').last()

  await web.fill('#commit ')
  await web.page.locator('[data-steno="preview"]').getByText('staged changes: 3 files, 2 left out').waitFor()
  assert.doesNotMatch(JSON.stringify(await web.submitPrompt()), /LEAK/)
  await row.getByText('staged changes: 3 files, 2 left out').waitFor()
  await row.getByText(/Updated the starters that you had not edited/).waitFor()

  await web.fill('#who ')
  await web.submitPrompt()
  await row.getByText(/^The author · .*Masked 1 secret/).waitFor()
  assert.deepEqual(web.errors, [])
})
