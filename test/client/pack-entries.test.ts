import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { createLibraryYaml, readUtf8File } from '../support/fixture.ts'
import { createPackRepository } from '../support/git-server.ts'

test("the page shows a pack's rules, and saves a copy of its entries in the project", needsBrowser, async (t) => {
  const fixture = await createDshFixture()
  let web
  t.after(async () => {
    await web?.close()
    await fixture.close()
  })
  const repo = createPackRepository(fixture.base, 'team', {
    'core.yaml': createLibraryYaml({ hi: 'Theirs' }),
    'glossary/words.md': '## Tenant\n- definition: A customer.\n',
    'rules.md': '- Use pnpm.\n',
  })
  fixture.trustProject()
  for (const args of [
    ['use', repo.path, '--project'],
    ['sync', '--rules'],
  ])
    assert.equal(fixture.runCli(args).status, 0)
  web = await openWebSession(fixture)
  web.page.setDefaultTimeout(10_000)
  const settings = await openSettings(web.page)
  async function saveCopy(rowName, label, text) {
    await settings.getByRole('button', { name: rowName }).click()
    const form = settings.getByRole('form')
    await form.getByText(/only a copy in the project takes effect/).waitFor()
    await form.getByLabel(label).fill(text)
    await form.getByRole('button', { name: 'Save', exact: true }).click()
    await form.waitFor({ state: 'detached' })
  }
  await saveCopy(/^#hi /, 'Body', 'Ours')
  assert.equal(fixture.runCli(['expand', '#hi']).stdout.trim(), 'Ours')
  await settings.getByRole('tab', { name: 'Glossary' }).click()
  await saveCopy(/^Tenant/, 'Definition', 'A company.')
  assert.match(readUtf8File(join(fixture.project, '.dsh/steno/glossary/project.md')), /A company\./)
  await settings.getByRole('tab', { name: 'Rules' }).click()
  const row = settings.getByRole('listitem').filter({ hasText: 'Use pnpm.' })
  await row.getByText('From team').waitFor()
  assert.equal(await row.getByRole('button').count(), 0)
  assert.deepEqual(web.errors, [])
})
