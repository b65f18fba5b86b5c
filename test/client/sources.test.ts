import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, afterEach, before, describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile, createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

describe('sources in dsh web', needsBrowser, () => {
  let fixture, web, page, settings
  const getCommandPath = (name) => join(fixture.base, '.claude/commands', name)
  const getPersonalPath = (name) => join(fixture.home, 'steno', name)
  before(async () => {
    fixture = await createDshFixture()
    for (let index = 0; index < 350; index++) writeFixtureFile(getCommandPath(`task${index}.md`), `Task ${index}.`)
    writeFixtureFile(getCommandPath('review.md'), 'Their review of $ARGUMENTS.')
    writeFixtureFile(getCommandPath('status.md'), 'Status: !`echo clean`')
    writeFixtureFile(getCommandPath('notes.toml'), 'x')
    writeFixtureFile(join(fixture.project, '.cursor/commands/ship.md'), 'Ship it.')
    web = await openWebSession(fixture)
    page = web.page
    page.setDefaultTimeout(10_000)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
  })
  afterEach(() => assert.deepEqual(web.errors, []))
  const getButton = (name, container = settings) => container.getByRole('button', { name, exact: true })
  const openTab = (name) => settings.getByRole('tab', { name }).click()
  const getSourceRow = (name) => settings.getByRole('list', { name: 'Sources' }).getByRole('listitem', { name })
  const getLibraryChoices = () => settings.getByLabel('Library').locator('option').allTextContents()
  const saveForm = async () => {
    await getButton('Save').click()
    await settings.getByRole('form').waitFor({ state: 'detached' })
  }
  async function openSnippet(tag, library) {
    await settings.getByLabel('Library').selectOption({ label: library })
    await settings.getByRole('searchbox').fill(tag)
    await settings.getByRole('button', { name: new RegExp(`^#${tag} .*${library.split(' ')[0]}$`) }).click()
    await settings.getByRole('form').waitFor()
  }

  test('a bare # offers external sources, and accepting one adds it', async () => {
    await web.type('#')
    await page.getByRole('option', { name: /project's Cursor prompts \(1\) For this project/ }).waitFor()
    await page.getByRole('option', { name: /your Claude Code prompts \(352\)/ }).dblclick()
    await page.getByRole('option', { name: /^#review .*claude$/ }).waitFor()
    assert.deepEqual(JSON.parse(readUtf8File(getPersonalPath('settings.json'))).use, ['~/.claude/commands'])
    assert.equal(await web.readDraft(), '#')
  })

  test('#name:tag is completed, filled, previewed and sent, and a colon after a tag stays text', async () => {
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ review: 'My review.', 审查: '请审查' }))
    await web.type('#claude:')
    await page.getByRole('option', { name: /^#claude:task1 / }).waitFor()
    await web.type('#rev')
    await page.getByRole('option', { name: /^#claude:review/ }).waitFor()
    await page.getByRole('option', { name: /^#claude:review/ }).click()
    await page.keyboard.type('api')
    await page.getByRole('region', { name: 'Steno preview' }).getByText('Their review of api.').waitFor()
    assert.ok(getRequestTexts(await web.submitPrompt()).some((text) => text.trim() === 'Their review of api.'))
    await page.getByText('Expanded #claude:review').waitFor()
    const workFile = writeFixtureFile(
      getPersonalPath('work.yaml'),
      createLibraryYaml({ review: 'Review {{topic}} at work.' }),
    )
    await web.type('#work:r')
    await page.keyboard.press('Enter')
    await page.getByText('Values for #work:review').waitFor()
    await page.keyboard.type('the docs')
    await page.keyboard.press('Enter')
    assert.ok(getRequestTexts(await web.submitPrompt()).some((text) => text.trim() === 'Review the docs at work.'))
    rmSync(workFile)
    for (const [input, expected] of [
      ['#review: some text', 'My review.: some text'],
      ['#审查：这段', '请审查：这段'],
      ['#review:', 'My review.:'],
    ]) {
      await web.type(input)
      assert.ok(getRequestTexts(await web.submitPrompt()).includes(expected), input)
    }
  })

  test('a source is one library, and an edit makes a copy that replaces nothing', async () => {
    writeFixtureFile(getPersonalPath('one.md'), 'One.')
    writeFixtureFile(getPersonalPath('two.md'), 'Two.')
    settings = await openSettings(page)
    await waitUntil(async () =>
      assert.deepEqual((await getLibraryChoices()).toSorted(), [
        'All libraries',
        'Markdown · Personal',
        'claude · Personal',
        'core · Personal',
      ]),
    )
    await openSnippet('review', 'claude · Personal')
    await getButton('Save').click()
    await settings.getByRole('alert').waitFor()
    assert.match(readUtf8File(getPersonalPath('core.yaml')), /My review\./)
    await getButton('Cancel').click()
    await openSnippet('task349', 'claude · Personal')
    assert.equal(await getButton('Delete').count(), 0)
    assert.ok(!(await getLibraryChoices()).includes('claude · Personal'))
    await settings.getByLabel('Body').fill('Mine now.')
    await saveForm()
    await settings.getByText(/now your own copy/).waitFor()
    assert.match(readUtf8File(getPersonalPath('core.yaml')), /Mine now\./)
    assert.equal(readUtf8File(getCommandPath('task349.md')), 'Task 349.')
  })

  test('a Markdown snippet is edited, renamed, moved and deleted', async () => {
    await openSnippet('one', 'Markdown · Personal')
    await settings.getByLabel('Tag', { exact: true }).fill('uno')
    await settings.getByLabel('Body').fill('Uno.')
    await saveForm()
    assert.deepEqual(
      [existsSync(getPersonalPath('one.md')), readUtf8File(getPersonalPath('uno.md')).trim()],
      [false, 'Uno.'],
    )
    for (const [from, to] of [
      ['Markdown', 'core'],
      ['core', 'Markdown'],
    ]) {
      await openSnippet('uno', `${from} · Personal`)
      await settings.getByLabel('Library').selectOption({ label: `${to} · Personal` })
      await saveForm()
      assert.deepEqual(
        [existsSync(getPersonalPath('uno.md')), readUtf8File(getPersonalPath('core.yaml')).includes('Uno.')],
        [to !== 'core', to === 'core'],
      )
    }
    await openSnippet('uno', 'Markdown · Personal')
    await getButton('Delete').click()
    await waitUntil(() => !existsSync(getPersonalPath('uno.md')))
  })

  test('a pack is added, updated, removed and restored, and its rules and commands require approval', async () => {
    const repository = join(fixture.base, 'team.git')
    const runPackGit = (...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: repository })
    const commitLibrary = (entries) => {
      writeFixtureFile(join(repository, 'core.yaml'), createLibraryYaml(entries))
      for (const commandLine of ['init -q', 'add .', 'commit -qm change']) runPackGit(...commandLine.split(' '))
    }
    writeFixtureFile(join(repository, 'rules.md'), '- Write tests.\n')
    writeFixtureFile(join(repository, 'glossary/words.md'), '## Seat\n\n- Definition: A login.\n')
    commitLibrary({ plan: 'Plan.' })
    await openTab('Sources')
    await getButton('Details', getSourceRow('claude')).click()
    await settings.getByText('Run: echo clean').waitFor()
    await getButton('Allow these (1)').click()
    await settings.getByText('Approved commands and files (1)').waitFor()
    await getButton('Allow these (1)').waitFor({ state: 'detached' })

    await settings.getByLabel('Git URL or path').fill(` "${pathToFileURL(repository).href}" `)
    await page.keyboard.press('Enter')
    await page.keyboard.press('Enter')
    await getSourceRow('team').getByText('- Write tests.').waitFor()
    const rulesFile = join(fixture.home, 'AGENTS.md')
    assert.ok(!existsSync(rulesFile))
    commitLibrary({ plan: 'Plan well.', fresh: 'New.' })
    await getButton('Update', getSourceRow('team')).dblclick()
    await getSourceRow('team').getByText('+ Plan well.').waitFor()
    await getButton('Apply update').click()
    await getButton('Apply update').waitFor({ state: 'detached' })
    await getButton('Write the rules').click()
    await settings
      .getByRole('status')
      .getByText(/AGENTS\.md/)
      .waitFor()
    assert.match(readUtf8File(rulesFile), /- Write tests\./)
    await getButton('Remove', getSourceRow('team')).click()
    await getSourceRow('team').waitFor({ state: 'detached' })
    await getButton('Undo').click()
    await getSourceRow('team').getByText('Ready').waitFor()
  })

  test("a source's term becomes a copy, and a project's glossary is used in place", async () => {
    writeFixtureFile(join(fixture.project, 'GLOSSARY.md'), '## Tenant\n\n- Definition: A customer.\n')
    await openTab('Glossary')
    await settings.getByRole('button', { name: /^Seat/ }).click()
    assert.equal(await getButton('Delete').count(), 0)
    await settings.getByLabel('Definition').fill('A paid login.')
    await saveForm()
    assert.match(readUtf8File(getPersonalPath('glossary/general.md')), /A paid login\./)
    await settings.getByRole('button', { name: /^Seat A login\. Overridden/ }).waitFor()
    await getButton('Use in place').click()
    await settings.getByRole('button', { name: /^Tenant/ }).waitFor()
    assert.deepEqual(JSON.parse(readUtf8File(join(fixture.project, '.dsh/steno/settings.json'))).use, ['GLOSSARY.md'])
  })
})
