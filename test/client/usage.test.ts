import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { createLibraryYaml, readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { createSettingsActions } from '../support/settings-page.ts'
import { waitUntil } from '../support/wait-until.ts'

test('the Usage tab charts the uses, and deletes or mutes an unused entry', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const library = createLibraryYaml({ review: 'Review it. #focus', focus: 'Focus.', idle: 'Idle.', outer: '#idle' })
  const libraryFile = fixture.writePersonalFile('core.yaml', library)
  const settingsFile = fixture.writePersonalFile('settings.json', '{}\n')
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: L\n')
  writeFixtureFile(join(fixture.project, 'AGENTS.md'), 'x'.repeat(1000))
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  for (const text of ['#review this', '#focus now']) {
    await web.fill(text)
    await web.submitPrompt()
  }
  const settings = await openSettings(web.page)
  const { selectTab, getButton, clickButton, getField, waitForFileContent } = createSettingsActions(() => settings)
  await selectTab('Usage')
  const chart = settings.getByRole('list', { name: 'Usage' })
  const waitForNames = (expected) =>
    waitUntil(async () => assert.deepEqual(await chart.locator('.steno-row-head').allTextContents(), expected))
  await waitForNames(['#focus', '#review', '#idle', '#outer'])
  await settings.getByRole('heading', { name: 'Instruction files: about 300 tokens in every request' }).waitFor()
  await settings.getByText(/^Counted on this machine since .* Tokens are estimates\.$/).waitFor()
  await chart.getByText(/^2 uses, last on [\d-]+ · about 2 tokens per use · 4 in total$/).waitFor()
  const widths = await chart.locator('.steno-chart-bar').evaluateAll((bars) => bars.map((bar) => bar.clientWidth))
  assert.ok(widths.length === 2 && widths[1] > 50 && Math.abs(widths[0] - 2 * widths[1]) <= 2, String(widths))
  assert.equal(await getButton('Delete #focus').count(), 0)

  await getField('Unused only').check()
  await waitForNames(['#outer'])
  await getButton('Delete #outer').dblclick()
  await waitForNames(['#idle'])
  await clickButton('Undo')
  await waitForFileContent(libraryFile, library)
  await waitForNames(['#outer'])

  await getField('Kind').selectOption('Terms')
  await clickButton('Mute ledger')
  await chart.getByText('Muted for me').waitFor()
  assert.deepEqual(JSON.parse(readUtf8File(settingsFile)), { glossary: { mutedTerms: ['ledger'] } })
  assert.deepEqual(web.errors, [])
})
