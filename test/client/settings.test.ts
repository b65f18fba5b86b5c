import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, afterEach, before, describe, test } from 'node:test'
import { SuggestionStore } from '../../src/store/state/suggestions.ts'
import { DEFAULT_MODE, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { createSettingsActions } from '../support/settings-page.ts'
import { waitUntil } from '../support/wait-until.ts'

describe('the settings page', needsBrowser, () => {
  let fixture, web, page, settings
  before(async () => {
    fixture = await createDshFixture()
    web = await openWebSession(fixture)
    ;({ page } = web)
    page.setDefaultTimeout(5000)
    settings = await openSettings(page)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
  })
  afterEach(() => assert.deepEqual(web.errors, []))

  const { getButton, clickButton, getField, selectTab, waitForFileContent, saveForm, openForm, triggerRefresh } =
    createSettingsActions(() => settings)

  test('the empty state offers the starter library, shows its destination, and can be undone', async () => {
    const file = join(fixture.home, 'steno/core.yaml')
    await clickButton('Add the starter library')
    await settings.getByRole('status').getByText(`Saved in ${file}`).waitFor()
    assert.equal(readUtf8File(file), readUtf8File(join(REPOSITORY_ROOT, 'libs/en.yaml')))
    await getField('Search').fill('reveiw')
    await waitUntil(async () =>
      assert.deepEqual(await settings.locator('.steno-row-head').allInnerTexts(), ['#review #cr']),
    )
    await getField('Search').fill('')
    await clickButton('Undo')
    await getButton('Add the starter library').waitFor()
    assert.equal(existsSync(file), false)
  })

  test('a snippet is created, renamed, moved and deleted, with a live preview', async () => {
    const originalText = '# mine\r\nentries:\r\n  - tag: focus # keep\r\n    body: Focus.\r\n'
    const file = fixture.writePersonalFile('core.yaml', originalText)
    await triggerRefresh()
    await clickButton('New snippet')
    await page.keyboard.type('fix')
    await getField('Body').fill('Fix {{what}} in {{where:src}}. #focus')
    await settings.getByText('Fix {{what}} in src. Focus.').waitFor()
    assert.deepEqual(await settings.locator('form .steno-badge').allInnerTexts(), ['what', 'where = src'])
    await page.keyboard.press('Control+Enter')
    const body = "    body: 'Fix {{what}} in {{where:src}}. #focus'"
    await waitForFileContent(file, `${originalText}  - tag: fix\r\n${body}\r\n`)

    await openForm(/^#fix/)
    await getField('Tag').fill('focus')
    await clickButton('Save')
    await settings.getByRole('alert').getByText('#focus already exists').waitFor()
    await getField('Tag').fill('mend')
    await getField('Aliases').fill('m，修')
    await saveForm()
    assert.equal(readUtf8File(file), `${originalText}  - tag: mend\r\n    aliases: [m, 修]\r\n${body}\r\n`)

    await clickButton('New library')
    await getField('Name').fill('team')
    await getField('Kept in').selectOption('Project')
    await saveForm()
    await getField('Library').selectOption('All libraries')
    await openForm(/^#mend/)
    await getField('Library').selectOption('team · Project')
    await saveForm()
    const teamFile = join(fixture.project, '.dsh/steno/team.yaml')
    assert.deepEqual(
      [readUtf8File(file), readUtf8File(teamFile)],
      [originalText, `entries:\n  - tag: mend\n    aliases: [m, 修]\n${body}\n`],
    )
    await openForm(/^#focus/)
    await saveForm('Delete')
    assert.equal(readUtf8File(file), '# mine\r\nentries:\r\n')
    await clickButton('Undo')
    await selectTab('Changes')
    await clickButton('Undo: move #mend')
    await selectTab('Snippets')
    await waitForFileContent(teamFile, 'entries:\n')
    await waitUntil(() => assert.match(readUtf8File(file), /focus # keep[^]*tag: mend/))
  })

  test('shadowed entries and diagnostics are shown with file and line, and personal files can be shown alone', async () => {
    fixture.trustProject()
    fixture.writeProjectFile('team.yaml', 'entries:\n- tag: focus\n  body: Ours\n- tag: 1x\n')
    await triggerRefresh()
    await settings.getByText(/Shadowed by .*team.yaml:2/).waitFor()
    await settings
      .getByRole('list', { name: 'Problems' })
      .getByText(/team.yaml:4 .*The tag "1x"/)
      .waitFor()
    await getField('Workspace').selectOption('Personal files only')
    await waitUntil(async () => assert.doesNotMatch(await settings.getByRole('tabpanel').innerText(), /Shadowed|team/))
    await getField('Workspace').selectOption('project')
  })

  test('an edit survives Escape, a switch of tab, a closed dialog and a change on disk', async () => {
    const file = fixture.writePersonalFile('core.yaml', 'entries:\n- tag: one\n  body: One\n')
    await triggerRefresh()
    await openForm(/^#one/)
    await getField('Body').fill('typed')
    await page.keyboard.press('Escape')
    await clickButton('Keep editing')
    await selectTab('Rules')
    await page.keyboard.press('Escape')
    await openSettings(page)
    await settings.getByRole('tab', { name: 'Rules' }).press('Home')
    assert.equal(await getField('Body').inputValue(), 'typed')

    const externalText = `${readUtf8File(file)}  description: by hand\n# by hand\n`
    writeFixtureFile(file, externalText)
    await getField('Body').fill('typed more')
    await saveForm()
    assert.equal(readUtf8File(file), externalText.replace('One', 'typed more'))
  })

  test('a delete reports a change on disk, and a deleted entry is not recreated', async () => {
    await openForm(/^#one/)
    fixture.writePersonalFile('core.yaml', 'entries:\n- tag: one\n  body: Other\n')
    await getField('Body').fill('typed')
    await clickButton('Delete')
    await getButton('Delete anyway').waitFor()
    const file = fixture.writePersonalFile('core.yaml', 'entries:\n- tag: uno\n  body: One\n')
    await clickButton('Save')
    await settings.getByRole('alert').getByText('is no longer in its file').waitFor()
    assert.equal(readUtf8File(file), 'entries:\n- tag: uno\n  body: One\n')
    await clickButton('Cancel')
    await clickButton('Discard')
  })

  test("another tool's commands are listed, and become vars only if the checkbox is checked", async () => {
    const sourceFile = writeFixtureFile(join(fixture.project, '.claude/commands/look.md'), 'See !`git status`')
    const libraryFile = join(fixture.project, '.dsh/steno/claude-code.yaml')
    const group = settings.getByRole('group', { name: 'claude-code' })
    await clickButton('Import…')
    await group.getByText('look: git status').waitFor()
    await clickButton('Import', group)
    await settings.getByText('stay as text, and are not run').waitFor()
    assert.doesNotMatch(readUtf8File(libraryFile), /run:/)
    await group.getByRole('checkbox').check()
    await clickButton('Import', group)
    await settings.getByText('now runs its commands').waitFor()
    assert.match(readUtf8File(libraryFile), /run: git status/)
    await settings.getByText('Added: 0. Updated: 1. Already there: 0.').waitFor()
    rmSync(libraryFile)
    await settings.getByLabel('Import to').selectOption('For me')
    await clickButton('Import', group)
    await settings.getByText('Added: 1. Updated: 0. Already there: 0.').waitFor()
    const personalFile = join(fixture.home, 'steno/claude-code.yaml')
    assert.match(readUtf8File(personalFile), /tag: look/)
    for (const file of [sourceFile, personalFile]) rmSync(file)
    await clickButton('Back')
  })

  test("another tool's files are offered, imported with a report, and their blocks can be edited", async () => {
    writeFixtureFile(join(fixture.project, '.opencode/snippet/uno.md'), 'Jira\n<append>\nFields\n</append>\n')
    await clickButton('Import…')
    await clickButton('Import', settings.getByRole('group', { name: 'opencode' }))
    await settings.getByText('The new name is #uno-2, because #uno is taken.').waitFor()
    await clickButton('Back')
    await openForm(/^#uno-2/)
    await getField('Before the message').fill('Top')
    await waitUntil(async () =>
      assert.equal(await settings.locator('.steno-text-block').innerText(), 'Top\n\nJira\n\nFields'),
    )
    await saveForm()
    const libraryFile = join(fixture.project, '.dsh/steno/opencode.yaml')
    assert.equal(
      readUtf8File(libraryFile),
      'entries:\n  - tag: uno-2\n    prepend: Top\n    body: Jira\n    append: Fields\n',
    )
  })

  test('the raw file editor shows diagnostics before saving, and preserves line endings', async () => {
    const originalText = '\ufeffentries:\r\n- tag: one\n  body: One\r\n'
    const file = fixture.writePersonalFile('core.yaml', originalText)
    await getField('Library').selectOption('core · Personal')
    await clickButton('Edit file')
    await getField(file).fill('entries:\n- tag: one\n  body: One\n- tag: two\n')
    await clickButton('Save')
    await getButton('Save with errors').waitFor()
    await settings.getByText(/core.yaml:4 "two" is skipped/).waitFor()
    assert.equal(readUtf8File(file), originalText)
    await getField(file).fill('entries:\n- tag: one\n  body: One\n- tag: two\n  body: Two\n')
    await saveForm()
    assert.equal(readUtf8File(file), `${originalText}- tag: two\r\n  body: Two\r\n`)
  })

  test('a task glossary is created, bound and renamed, and a term is edited in place', async () => {
    const generalFile = fixture.writePersonalFile(
      'glossary/general.md',
      '## 词条（别名：词目）\n- 类型：称谓型\n- 定义：一条记录\n\n## empty\n',
    )
    await selectTab('Glossary')
    await settings.getByText(/general.md:5 "empty" is skipped/).waitFor()
    await clickButton(/^词条/)
    await getField('类型').fill('落点型')
    await getField('Status').selectOption('retired')
    await getField('Custom field').fill('负责人')
    await page.keyboard.press('Enter')
    await getField('负责人').fill('支付组')
    await saveForm()
    assert.equal(
      readUtf8File(generalFile),
      '## 词条（别名：词目）\n- 类型：落点型\n- 定义：一条记录\n- 状态：已废\n- 负责人：支付组\n\n## empty\n',
    )

    await clickButton('New task glossary')
    await getField('Name').fill('Billing')
    await clickButton('project')
    await saveForm()
    const file = join(fixture.home, 'steno/glossary/Billing.md')
    await clickButton('New term')
    await getField('Name').fill('ledger')
    await getField('Definition').fill('the table')
    await saveForm()
    assert.equal(
      readUtf8File(file),
      `> task: Billing\n> workspace: ${fixture.project}\n\n## ledger\n- definition: the table\n`,
    )
    await clickButton('Rename or bind')
    await getField('Name').fill('Payments')
    await getField('Applies in').fill('')
    await saveForm()
    await clickButton(/^ledger/)
    await saveForm('Delete')
    assert.equal(readUtf8File(file), '> task: Payments\n')
    await clickButton('类型', settings.getByRole('group', { name: 'Fields that the model gets' }))
    await waitUntil(() =>
      assert.deepEqual(JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json'))).glossary.fields, [
        'definition',
        'refers to',
        'boundary',
        'counterexample',
        'avoid',
        '类型',
      ]),
    )
    await clickButton('Undo')
  })

  test('rules are added, edited, moved and deleted, and suggestions are answered', async () => {
    const [projectFile, globalFile] = [
      writeFixtureFile(join(fixture.project, 'AGENTS.md'), '# Mine\n'),
      join(fixture.home, 'AGENTS.md'),
    ]
    for (const [term, text] of [
      ['', 'Use tabs'],
      ['box', 'the runner'],
    ])
      await new SuggestionStore(fixture.home).add({
        kind: term ? 'term' : 'rule',
        term,
        text,
        scope: 'project',
        root: fixture.project,
        session: 's',
        said: text,
      })
    await selectTab('Rules')
    await clickButton('Add rule', settings.getByRole('region', { name: 'This project' }))
    await getField('Rule').fill('Use npm, password Demo1234')
    await clickButton('Save')
    await settings.getByText(/contains a suspected secret/).waitFor()
    assert.equal(readUtf8File(projectFile), '# Mine\n')
    await clickButton('It is not a secret, save it')
    await clickButton('Use npm, password Demo1234')
    await getField('Rule').fill('Use pnpm')
    await getField('Scope').selectOption('Everywhere')
    await saveForm()
    assert.equal(readUtf8File(projectFile), '# Mine\n')
    assert.match(readUtf8File(globalFile), /\n- Use pnpm\n/)
    await clickButton('Use pnpm')
    await saveForm('Delete')
    assert.equal(readUtf8File(globalFile), '')

    const getSuggestionPanel = (text) =>
      settings.getByRole('region', { name: 'Steno suggestion' }).filter({ hasText: text })
    await clickButton('Skip', getSuggestionPanel('Use tabs'))
    await getSuggestionPanel('Use tabs').waitFor({ state: 'detached' })
    await clickButton('Undo')
    await clickButton(/^This project/, getSuggestionPanel('Use tabs'))
    await waitUntil(() => assert.match(readUtf8File(projectFile), /- Use tabs/))
    await clickButton('Edit first…', getSuggestionPanel('box'))
    await getSuggestionPanel('box').getByRole('textbox').fill('the CI runner')
    await clickButton(/^This project/, getSuggestionPanel('box'))
    await waitForFileContent(
      join(fixture.project, '.dsh/steno/glossary/project.md'),
      '## box\n- definition: the CI runner\n',
    )
  })

  test('options store only what was changed, apply at once and can be reset', async () => {
    const originalText = '{\n  // mine\n  "maxDepth": 4\n}\n'
    const file = fixture.writePersonalFile('settings.json', originalText)
    await selectTab('Options')
    await getField('Maximum terms visible at a time').fill('-1')
    await page.keyboard.press('Enter')
    await settings.getByRole('alert').getByText('Maximum terms visible at a time').waitFor()
    await getField('Maximum terms visible at a time').fill('8')
    await page.keyboard.press('Enter')
    await getButton(/^Reset: Maximum terms/).waitFor()
    await clickButton(DEFAULT_MODE.name, settings.getByRole('group', { name: 'Only in these modes' }))
    await getButton(/^Reset: Only in/).waitFor()
    assert.deepEqual(JSON.parse(readUtf8File(file).replace('// mine', '')), {
      maxDepth: 4,
      glossary: { maxTerms: 8, presets: [DEFAULT_MODE.id] },
    })
    await clickButton('Reset all')
    await waitForFileContent(file, originalText)

    await settings.getByRole('switch', { name: 'Open a menu when you type #' }).click()
    await getButton(/^Reset: Open a menu/).waitFor()
    await page.keyboard.press('Escape')
    await web.type('#tw')
    assert.ok(getRequestTexts(await web.submitPrompt()).includes('#tw'))
  })

  test('the draft can be saved as a snippet', async () => {
    await web.fill('Line one\nLine two')
    await clickButton('Steno', page.locator('[data-composer-card]'))
    await clickButton('Save draft as a snippet…', page)
    await page.keyboard.type('lines')
    await page.keyboard.press('Enter')
    const file = join(fixture.home, 'steno/core.yaml')
    await page.getByText(`Saved in ${file}`).waitFor()
    assert.match(readUtf8File(file), /- tag: lines\r\n {2}body: \|\r\n {4}Line one\r\n {4}Line two\r\n$/)
    assert.equal(await web.readDraft(), 'Line one\nLine two')
  })

  test('a saved draft has a placeholder only where its checkbox is checked', async () => {
    // The open popup can cover the middle of the editor.
    await web.editor.click({ position: { x: (await web.editor.boundingBox()).width - 10, y: 10 } })
    await web.fill("Tell {{who}} never to write <p style={{color: 'red'}}>{{msg}}</p>")
    await clickButton('Steno', page.locator('[data-composer-card]'))
    await clickButton('Save draft as a snippet…', page)
    await page.keyboard.type('never')
    await page.getByLabel('Ask for {{who}} each time').check()
    await clickButton('Save', page)
    await page.getByText('Placeholders: {{who}}.').waitFor()
    await web.fill('#never Ada')
    assert.ok(
      getRequestTexts(await web.submitPrompt()).includes(
        "Tell Ada never to write <p style={{color: 'red'}}>{{msg}}</p>",
      ),
    )
  })
})
