import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openSettings, openWebSession } from '../support/browser.ts'
import { createDshFixture } from '../support/dsh.ts'
import { createLibraryYaml, readUtf8File, writeFixtureFile } from '../support/fixture.ts'
import { createPackRepository, startGitServer } from '../support/git-server.ts'
import { getRequestTexts } from '../support/model.ts'
import { waitUntil } from '../support/wait-until.ts'

test('the chat and the page show an update before it applies', needsBrowser, async (t) => {
  const fixture = await createDshFixture()
  const repo = createPackRepository(fixture.base, 'team', { 'core.yaml': createLibraryYaml({ hi: 'One' }) })
  const server = await startGitServer(t, fixture.base)
  const source = `${server.url}/team.git`
  const lockPath = join(fixture.project, '.dsh/steno/packs.lock.json')
  writeFixtureFile(lockPath, JSON.stringify({ packs: { [source]: { commit: repo.initialCommit, tags: 'hi' } } }))
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: [source] }))
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ hi: 'Mine' }))
  fixture.trustProject()
  const web = await openWebSession(fixture)
  t.after(() => web.close().then(() => fixture.close()))
  const { page } = web
  page.setDefaultTimeout(8000)
  async function runCommand(line) {
    await web.type(line)
    await page.keyboard.press('Enter')
  }

  await web.type('#hi now')
  await page.getByRole('region', { name: 'Steno preview' }).getByText('Not expanded: #hi.').waitFor()
  assert.ok(getRequestTexts(await web.submitPrompt()).includes('#hi now'))
  await page.locator('[data-steno="sent"]').getByText('Not expanded: #hi.').waitFor()

  server.faults.team = 'stall'
  await runCommand('/steno sync')
  const progress = page.locator('[data-steno="command-progress"]')
  await progress.getByText('Fetching team').waitFor()
  await progress.getByRole('button', { name: 'Stop' }).click()
  await page.getByText('The fetch was stopped').waitFor()
  server.faults.team = undefined

  const shownCommit = repo.commit({ 'core.yaml': createLibraryYaml({ hi: 'Two' }), 'rules.md': '- Be brief.' })
  await runCommand('/steno sync --update')
  await page.locator('[data-question-key]').getByText('Shadows your #hi').waitFor()
  await answerQuestion(page, /No/)
  await page.getByText('was not confirmed').waitFor()

  const settings = await openSettings(page)
  await settings.getByRole('tab', { name: 'Sources' }).click()
  await settings.getByRole('button', { name: 'Update', exact: true }).click()
  await settings.getByText('Shadows your #hi').waitFor()
  await settings.getByText('+ Two').waitFor()
  assert.ok(readUtf8File(lockPath).includes(repo.initialCommit))
  repo.commit({ 'core.yaml': createLibraryYaml({ hi: 'Three' }) })
  await settings.getByRole('button', { name: 'Apply update' }).click()
  await waitUntil(() => readUtf8File(lockPath).includes(shownCommit))
  await settings.getByText('Rules await approval').waitFor()

  repo.commit({ 'core.yaml': createLibraryYaml({ large: 'line\n'.repeat(500), last: 'Last body' }) })
  await settings.getByRole('button', { name: 'Update', exact: true }).click()
  const lastItem = settings.locator('summary', { hasText: '+ #last' })
  await lastItem.waitFor()
  for (const element of [lastItem, settings.getByRole('button', { name: 'Apply update' })])
    assert.ok((await element.boundingBox())!.y < page.viewportSize()!.height - 32)
  await lastItem.click()
  await settings.getByText('Last body').waitFor()
  assert.deepEqual(web.errors, [])
})
