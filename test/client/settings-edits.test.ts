import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { createSettingsActions } from '../support/settings-page.ts'
import { waitUntil } from '../support/wait-until.ts'

const formatLibrary = (...lines) => `entries:\n- tag: one\n  body: |\n${lines.map((line) => `    ${line}\n`).join('')}`

describe('edit preservation and status messages in the settings page', needsBrowser, () => {
  let fixture, web, page, settings, file
  before(async () => {
    fixture = await createDshFixture()
    file = fixture.writePersonalFile('core.yaml', formatLibrary('a', 'b'))
    web = await openWebSession(fixture)
    page = web.page
    settings = await openSettings(page)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
    assert.deepEqual(web.errors, [])
  })
  const { getButton, clickButton, getField, selectTab, waitForFileContent, saveForm, openForm, triggerRefresh } =
    createSettingsActions(() => settings)
  const readStoredSettings = () => JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json')))

  test('edits to different lines merge without confirmation', async () => {
    await openForm(/^#one/)
    await getField('Body').fill('mine\nb')
    writeFixtureFile(file, formatLibrary('a', 'b', 'c'))
    await saveForm()
    assert.equal(readUtf8File(file), formatLibrary('mine', 'b', 'c'))
  })

  test('a merge conflict shows the differing lines, and a double click on Save chooses neither', async () => {
    await openForm(/^#one/)
    await getField('Body').fill('typed\nb\nc')
    // Save moves down when the preview loads, and a press that starts before the move is not a click.
    await settings
      .getByRole('region', { name: 'Will send' })
      .getByText(/^typed/)
      .waitFor()
    writeFixtureFile(file, formatLibrary('by hand', 'b', 'c', 'd'))
    await getButton('Save').dblclick({ delay: 100 })
    await getButton('Save with my lines').waitFor()
    assert.deepEqual(await settings.locator('div[data-sign]').allTextContents(), [
      '- by hand',
      '+ typed',
      '  b',
      '  c',
      '  d',
    ])
    assert.equal(readUtf8File(file), formatLibrary('by hand', 'b', 'c', 'd'))
    await saveForm('Save with my lines')
    assert.equal(readUtf8File(file), formatLibrary('typed', 'b', 'c', 'd'))
  })

  test('a double click on Undo undoes one change, and the others can be undone after Settings closes', async () => {
    await getButton('Undo').dblclick({ delay: 100 })
    await settings.getByRole('status').getByText('Undone: edit #one').waitFor()
    assert.equal(readUtf8File(file), formatLibrary('by hand', 'b', 'c', 'd'))
    writeFixtureFile(file, formatLibrary('mine', 'b', 'c'))
    await page.keyboard.press('Escape')
    await openSettings(page)
    await selectTab('Changes')
    const time = await settings.locator('time').first().getAttribute('datetime')
    assert.ok(Date.now() - Date.parse(time) < 120_000)
    await getButton('Undo: edit #one').dblclick({ delay: 100 })
    await waitForFileContent(file, formatLibrary('a', 'b', 'c'))
    assert.equal(await settings.getByRole('alert').count(), 0)
  })

  test('an invalid file is reported with its line, and raw file edits are merged', async () => {
    await selectTab('Snippets')
    await openForm(/^#one/)
    await getField('Body').fill('mine\nb\nc')
    writeFixtureFile(file, 'entries:\n- tag: one\n  aliases: [x\n  body: "a\n')
    await clickButton('Save')
    await settings
      .getByRole('alert')
      .getByText(/core\.yaml:\d/)
      .waitFor()
    writeFixtureFile(file, formatLibrary('a', 'b', 'c'))
    await saveForm()

    await getField('Library').selectOption('core · Personal')
    await openForm('Edit file')
    await getField(file).fill(formatLibrary('first', 'b', 'c'))
    writeFixtureFile(file, formatLibrary('mine', 'b', 'c', 'd').replaceAll('\n', '\r\n'))
    await saveForm()
    assert.equal(readUtf8File(file), formatLibrary('first', 'b', 'c', 'd').replaceAll('\n', '\r\n'))
  })

  test("a suspected secret is saved to a project's library after the user overrides the check", async () => {
    const teamFile = fixture.writeProjectFile('team.yaml', 'entries:\n- tag: login\n  body: Log in\n')
    await triggerRefresh()
    await getField('Library').selectOption('All libraries')
    await openForm(/^#login/)
    await getField('Body').fill('Log in with password Demo1234')
    await clickButton('Save')
    await settings.getByText(/contains a suspected secret/).waitFor()
    assert.doesNotMatch(readUtf8File(teamFile), /Demo1234/)
    assert.equal(await settings.getByRole('status').innerText(), '')
    await saveForm('It is not a secret, save it')
    assert.match(readUtf8File(teamFile), /Demo1234/)
  })

  test('a glossary accepts any name and path, and keeps the fields that were changed on disk', async () => {
    const glossaryFile = join(fixture.home, 'steno/glossary/CI-CD.md')
    await selectTab('Glossary')
    await clickButton('New task glossary')
    await getField('Name').fill('CI/CD')
    await saveForm()
    await openForm('Rename or bind')
    await getField('Applies in').fill('/srv/a, b [old]')
    writeFixtureFile(glossaryFile, '> task: Builds\n\n## job\n- definition: one run\n')
    await saveForm()
    const header = '> task: Builds\n> workspace: `/srv/a, b [old]`\n\n## job\n'
    assert.equal(readUtf8File(glossaryFile), `${header}- definition: one run\n`)
    await openForm(/^job/)
    await getField('Definition').fill('typed')
    await getField('Note').fill('mine')
    writeFixtureFile(glossaryFile, `${header}- definition: by hand\n`)
    await clickButton('Save')
    await saveForm('Save with the lines on disk')
    assert.equal(readUtf8File(glossaryFile), `${header}- definition: by hand\n- note: mine\n`)
  })

  test('a rejected option reverts to the stored value, and only existing providers are offered', async () => {
    await selectTab('Options')
    await getField('Skip these workspaces').fill('/srv/a, b')
    await page.keyboard.press('Enter')
    await waitUntil(() => assert.deepEqual(readStoredSettings().glossary.skipWorkspaces, ['/srv/a, b']))
    await getButton('Undo').waitFor()
    const threshold = getField('Minimum confidence, 0 to 1')
    const originalValue = await threshold.inputValue()
    await threshold.fill('7')
    await page.keyboard.press('Enter')
    const alertBox = await settings.getByRole('alert').boundingBox()
    assert.ok(alertBox.y > 0 && alertBox.y < 800)
    await waitUntil(async () => assert.equal(await threshold.inputValue(), originalValue))
    assert.equal(await settings.getByRole('status').innerText(), '')

    fixture.writePersonalFile('settings.json', '{ "detect": { "provider": "nope" } }')
    await triggerRefresh()
    await settings.getByText('dsh has no provider "nope"').waitFor()
    const [provider] = await getField('Provider').selectOption({ index: 1 })
    await waitUntil(() => assert.equal(readStoredSettings().detect.provider, provider))
    await waitUntil(async () => assert.equal(await getField('Model').inputValue(), readStoredSettings().detect.model))
  })

  test("the page opens on the session's workspace even if another is newer, and names the project of a save", async () => {
    await page.keyboard.press('Escape')
    const path = join(fixture.base, 'newer')
    mkdirSync(path)
    await web.createWorkspace(path)
    await openSettings(page)
    await selectTab('Rules')
    assert.equal(await getField('Workspace').locator('option').first().innerText(), 'newer')
    await clickButton('Add rule', settings.getByRole('region', { name: 'This project' }))
    await getField('Rule').fill('Use pnpm')
    await saveForm()
    await settings.getByText(`Saved for the project project, in ${join(fixture.project, 'AGENTS.md')}`).waitFor()
  })

  test('an entry that is deleted under its open form can be saved as a new one', async () => {
    async function saveDeletedEntry(path, emptiedText) {
      writeFixtureFile(path, emptiedText)
      await clickButton('Save')
      await settings.getByRole('alert').getByText('no longer in its file').waitFor()
      assert.equal(readUtf8File(path), emptiedText)
      await saveForm('Save it as new')
      return readUtf8File(path)
    }
    await openForm('Use pnpm')
    await getField('Rule').fill('Use pnpm 10')
    assert.match(await saveDeletedEntry(join(fixture.project, 'AGENTS.md'), '# Mine\n'), /^# Mine\n[^]*- Use pnpm 10\n/)
    await selectTab('Glossary')
    await openForm(/^job/)
    await getField('Note').fill('again')
    assert.match(
      await saveDeletedEntry(join(fixture.home, 'steno/glossary/CI-CD.md'), '> task: Builds\n'),
      /## job\n- definition: by hand\n- note: again\n/,
    )
    await selectTab('Snippets')
    await openForm(/^#one/)
    await getField('Description').fill('Again')
    assert.match(await saveDeletedEntry(file, 'entries: []\n'), /description: Again/)
    assert.equal(fixture.runCli(['expand', '#one']).stdout, 'first\nb\nc\nd\n')
  })

  test('a reload requires confirmation while a form has unsaved edits, also after Settings is closed', async () => {
    await openForm(/^#one/)
    await getField('Body').fill('not saved')
    await page.mouse.click(2, 2)
    await settings.waitFor({ state: 'detached' })
    const [unloadDialog] = await Promise.all([
      page.waitForEvent('dialog'),
      page.evaluate('void setTimeout(() => location.reload())'),
    ])
    await unloadDialog.dismiss()
    await openSettings(page)
    assert.equal(await getField('Body').inputValue(), 'not saved')
    await saveForm()
    const dialogTypes: string[] = []
    page.on('dialog', (dialog) => void (dialogTypes.push(dialog.type()), dialog.accept()))
    await web.reload()
    assert.deepEqual(dialogTypes, [])
    await openSettings(page)
  })

  test('every tab fits a narrow window', async () => {
    await page.setViewportSize({ width: 420, height: 800 })
    for (const name of ['Snippets', 'Glossary', 'Sources', 'Rules', 'Usage', 'Options', 'Changes']) {
      await selectTab(name)
      await settings.getByRole('tabpanel').locator('li, section, h3').first().waitFor()
      const [width, scrollWidth] = await settings.evaluate((root) => [root.clientWidth, root.scrollWidth])
      assert.ok(width > 320 && scrollWidth <= width, `${name} needs ${scrollWidth} of ${width} px`)
    }
  })
})
