import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DEFAULT_MODE, needsBrowser, openWebSession } from '../support/browser.ts'
import { setUpDshFixture } from '../support/dsh.ts'
import { createLibraryYaml } from '../support/fixture.ts'
import { getRequestTexts } from '../support/model.ts'

test('the preview and the sent row list the terms, and the button opens the switches', needsBrowser, async (t) => {
  const fixture = await setUpDshFixture(t)
  fixture.writePersonalFile('core.yaml', createLibraryYaml({ x: 'the ledger' }))
  fixture.writePersonalFile(
    'glossary/general.md',
    '## ledger\n- definition: L\n## 灰度\n- 定义：G\n## plan\n- definition: P',
  )
  fixture.writePersonalFile(
    'glossary/billing.md',
    '> task: Billing\n> workspace: elsewhere\n## invoice\n- definition: I',
  )
  const web = await openWebSession(fixture)
  t.after(() => web.close())
  const { page } = web
  const getTermsNote = (terms) => page.getByText(`Will explain: ${terms}`, { exact: true })

  await web.fill('#x 先灰度 invoice')
  await getTermsNote('ledger, 灰度').waitFor()
  await web.submitPrompt()
  await page.getByRole('button', { name: 'Expanded #x · Explained ledger, 灰度' }).waitFor()

  await web.fill('ledger invoice')
  await page.getByRole('button', { name: 'Steno', exact: true }).click()
  await page.getByRole('group', { name: 'Billing' }).getByRole('button', { name: 'On', exact: true }).click()
  await getTermsNote('invoice').waitFor()
  await page.getByRole('switch', { name: 'Explain terms' }).click()
  await getTermsNote('invoice').waitFor({ state: 'detached' })
  const mutedTexts = getRequestTexts(await web.submitPrompt())
  assert.ok(mutedTexts.includes('ledger invoice'))
  assert.doesNotMatch(mutedTexts.join(), /## invoice/)
  await page.getByRole('button', { name: 'Steno, terms muted' }).click()
  await page.getByRole('switch', { name: 'Explain terms', checked: false }).click()
  await page.getByRole('switch', { name: 'Explain terms', checked: true }).waitFor()

  for (const [presets, isEnabled] of [
    [['minimal'], false],
    [[DEFAULT_MODE.id], true],
  ]) {
    fixture.writePersonalFile('settings.json', JSON.stringify({ glossary: { presets } }))
    await web.fill('the plan')
    const request = await web.submitPrompt()
    assert.deepEqual(
      [
        getRequestTexts(request).join().includes('## plan'),
        // Code Mode declares the tools in the system prompt, and the last one replaces the others.
        JSON.stringify([request.tools, getRequestTexts(request, 'system').at(-1)]).includes('steno_glossary'),
      ],
      [isEnabled, isEnabled],
    )
  }
  assert.deepEqual(web.errors, [])
})
