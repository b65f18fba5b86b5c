import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { answerQuestion, needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { writeFixtureFile } from '../support/fixture.ts'
import { waitUntil } from '../support/wait-until.ts'

const createBashCall = (command) => ({ tool: 'bash', args: { command, description: 'Run' } })

test('a blocked call has a row that allows it once, and an ask guard raises a card', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  const hasFile = (name) => existsSync(join(fixture.project, name))
  writeFixtureFile(
    join(fixture.project, 'AGENTS.md'),
    '- No <b>markers</b> <!-- steno: deny-command "touch denied*" -->\n- Ask first <!-- steno: ask-command "touch asked" -->\n',
  )
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const row = web.page.locator('[data-steno="blocked"]')

  // The model's next reply is held back, so the row must appear while the turn runs.
  const reply = Promise.withResolvers<string>()
  fixture.model.script.push(createBashCall('touch denied'), () => reply.promise)
  await web.fill('go')
  await web.page.keyboard.press('Enter')
  await row.getByText('Blocked by the rule: No <b>markers</b>').waitFor()
  reply.resolve('Done.')
  await web.reload()
  assert.deepEqual([await row.locator('code').textContent(), hasFile('denied')], ['touch denied', false])

  fixture.model.script.push(createBashCall('touch denied'), createBashCall('touch denied2'))
  await web.submitPrompt(() => row.getByRole('button', { name: 'Allow once' }).click())
  await waitUntil(async () => assert.deepEqual(await row.locator('code').allTextContents(), ['touch denied2']))
  assert.deepEqual([hasFile('denied'), hasFile('denied2')], [true, false])

  fixture.model.script.push(createBashCall('touch asked'))
  await web.fill('next')
  await web.page.keyboard.press('Enter')
  await answerQuestion(web.page, 'Allow once')
  await waitUntil(() => hasFile('asked'))
  await web.editor.waitFor()
  await row.waitFor({ state: 'detached' })
  assert.deepEqual(web.errors, [])
})
