import assert from 'node:assert/strict'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { readUtf8File } from '../support/fixture.ts'

test('the Glossary tab mutes a term in the settings', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: L\n')
  const settingsFile = fixture.writePersonalFile('settings.json', '{}\n')
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const settings = await openSettings(web.page)
  await settings.getByRole('tab', { name: 'Glossary' }).click()
  await settings.getByText('ledger').click()
  await settings.getByRole('button', { name: 'Muted for me', pressed: false }).click()
  await settings.getByRole('button', { name: 'Muted for me', pressed: true }).waitFor()
  assert.deepEqual(JSON.parse(readUtf8File(settingsFile)), { glossary: { mutedTerms: ['ledger'] } })
})
