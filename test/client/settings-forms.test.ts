import assert from 'node:assert/strict'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { parseLibrary } from '../../src/formats/libraries/parse.ts'
import { ENDPOINT_PATH, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { createSettingsActions } from '../support/settings-page.ts'
import { waitUntil } from '../support/wait-until.ts'

const formatLibrary = (vars) => `entries:\n  - tag: one\n    vars:\n      who: ${vars}\n    body: Hi {{who}}\n`

describe('vars, conflicts, options and results in the settings page', needsBrowser, () => {
  let fixture, web, page, settings, file
  before(async () => {
    fixture = await createDshFixture()
    file = fixture.writePersonalFile('core.yaml', formatLibrary('{ default: Ada }'))
    web = await openWebSession(fixture, { viewport: { width: 1280, height: 800 } })
    page = web.page
    page.setDefaultTimeout(5000)
    settings = await openSettings(page)
  })
  after(async () => {
    await web?.close()
    await fixture?.close()
    assert.deepEqual(web.errors, [])
  })
  const { getButton, clickButton, getField, selectTab, saveForm, openForm, triggerRefresh } = createSettingsActions(
    () => settings,
  )
  const getVarField = (name, label) =>
    createSettingsActions(() => settings.getByRole('group', { name: `Var ${name}`, exact: true })).getField(label)
  const readVars = () => parseLibrary(readUtf8File(file), file).entries[0].vars
  const readStoredSettings = () => JSON.parse(readUtf8File(join(fixture.home, 'steno/settings.json')))
  async function readChangedLines() {
    await getButton('Save with my lines').waitFor()
    return settings.locator('div[data-sign="-"], div[data-sign="+"]').allTextContents()
  }
  async function addVar(name, kind) {
    await clickButton('Add a var')
    await page.keyboard.type(name)
    await getVarField(name, 'Kind').selectOption(kind)
  }

  test('a var of each kind is added with fields, and an error names its field', async () => {
    await openForm(/^#one/)
    await addVar('type', 'Choices')
    await getVarField('type', 'Choice 1').fill('feat')
    await page.keyboard.press('Enter')
    await page.keyboard.insertText('修复')
    await getVarField('type', 'Text of choice 2').fill('a fix: #1')
    await getVarField('type', 'Default').selectOption('feat')
    await addVar('log', 'Command')
    await clickButton('Save')
    await settings.getByRole('alert').getByText('Var "log", field "Command": This field is required.').waitFor()
    await getVarField('log', 'Command').fill('echo "$who" # all')
    await getVarField('log', 'Kind').selectOption('File')
    await getVarField('log', 'Kind').selectOption('Command')
    await getVarField('log', 'Timeout in seconds').fill('900')
    await settings.getByRole('group', { name: 'Var log' }).getByText('up to 600').waitFor()
    await getVarField('log', 'Timeout in seconds').fill('３０')
    await addVar('rules', 'File')
    await getVarField('rules', 'File').fill('docs/a b.md')
    await addVar('how', 'Skill')
    await getVarField('how', 'Skill').fill('review')
    await addVar('changes', 'Git diff')
    await getVarField('changes', 'Changes').selectOption('This branch')
    await getVarField('changes', 'Excluded files').fill('*.snap\ndist, *.map\n')
    await addVar('ticket', 'Text')
    await getVarField('ticket', 'Optional').check()
    await clickButton('Add a var')
    await saveForm()
    assert.deepEqual(readVars(), [
      { name: 'who', default: 'Ada' },
      {
        name: 'type',
        choices: [
          { label: 'feat', text: 'feat' },
          { label: '修复', text: 'a fix: #1' },
        ],
        default: 'feat',
      },
      { name: 'log', run: 'echo "$who" # all', timeout: 30 },
      { name: 'rules', file: 'docs/a b.md' },
      { name: 'how', skill: 'review' },
      { name: 'changes', diff: 'branch', exclude: ['*.snap', 'dist', '*.map'] },
      { name: 'ticket', optional: true },
    ])
  })

  test('a renamed var keeps its references, and a removed one leaves the others equal', async () => {
    const [, type, log, , ...otherVars] = readVars()
    await openForm(/^#one/)
    await getVarField('who', 'Name').fill('user')
    await clickButton('Remove the var rules')
    await saveForm()
    assert.deepEqual(readVars(), [
      { name: 'user', default: 'Ada' },
      type,
      { ...log, run: 'echo "$user" # all' },
      ...otherVars,
    ])
    assert.match(readUtf8File(file), /Hi \{\{user\}\}/)
  })

  test('a var that was also changed on disk is merged, and a conflict names the field', async () => {
    writeFixtureFile(file, formatLibrary('{ default: Ada }'))
    await openForm(/^#one/)
    await getVarField('who', 'Default').fill('Bob')
    writeFixtureFile(file, formatLibrary('{ default: Eve, description: The user }'))
    await clickButton('Save')
    assert.deepEqual(await readChangedLines(), ['- who · Default: Eve', '+ who · Default: Bob'])
    await saveForm('Save with my lines')
    assert.deepEqual(readVars(), [{ name: 'who', default: 'Bob', description: 'The user' }])
  })

  test('a conflict at the end of a long file shows only the differing lines', async () => {
    const formatLongFile = (name) => '# comment\n'.repeat(40) + formatLibrary(`{ default: ${name} }`)
    writeFixtureFile(file, formatLongFile('Ada'))
    await getField('Library').selectOption('core · Personal')
    await openForm('Edit file')
    await getField(file).fill(formatLongFile('Bob'))
    writeFixtureFile(file, formatLongFile('Eve'))
    await clickButton('Save')
    assert.deepEqual(await readChangedLines(), ['-       who: { default: Eve }', '+       who: { default: Bob }'])
    assert.deepEqual(await settings.locator('mark').allTextContents(), ['Eve', 'Bob'])
    await saveForm('Save with the lines on disk')
    assert.equal(readUtf8File(file), formatLongFile('Eve'))
  })

  test('the import report disappears after an undo, on the page or in a shell', async () => {
    writeFixtureFile(join(fixture.project, '.claude/commands/look.md'), 'Look')
    await clickButton('Import…')
    const report = settings.getByText('Added: 1.')
    const undoInShell = () => (fixture.runCli(['undo']), triggerRefresh())
    for (const undoImport of [() => clickButton('Undo'), undoInShell]) {
      await clickButton('Import')
      await report.waitFor()
      await undoImport()
      await report.waitFor({ state: 'detached' })
      await settings.getByText(/^Saved/).waitFor({ state: 'detached' })
    }
  })

  test('clicks on pills are all stored, even if none has been answered yet', async () => {
    await selectTab('Glossary')
    await getButton('Note').waitFor()
    const { promise: released, resolve: releaseRequests } = Promise.withResolvers<void>()
    await page.route(`**${ENDPOINT_PATH}`, (route) => released.then(() => route.continue()))
    await clickButton('Note')
    await getButton('Definition').dblclick()
    await clickButton('Avoid')
    await clickButton('Status')
    releaseRequests()
    const expected = ['definition', 'refers to', 'boundary', 'counterexample', 'status', 'note']
    await waitUntil(() => assert.deepEqual(readStoredSettings().glossary.fields, expected))
    await page.unrouteAll({ behavior: 'wait' })
  })

  test('Escape in a number box restores the stored value, and Changes shows the label and both values', async () => {
    await selectTab('Options')
    const maxTerms = getField('Maximum terms visible at a time')
    await maxTerms.fill('8')
    await maxTerms.press('Escape')
    assert.equal(await maxTerms.inputValue(), '64')
    await getField('Maximum characters visible at a time').fill('500')
    await selectTab('Changes')
    await getButton('Undo: change “Maximum characters visible at a time” from 12000 to 500').waitFor()
    assert.deepEqual(Object.keys(readStoredSettings().glossary), ['fields', 'maxChars'])
  })
})
