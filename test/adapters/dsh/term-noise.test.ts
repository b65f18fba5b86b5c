import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsDsh, setUpDshFixture } from '../../support/dsh.ts'
import { writeFixtureFile } from '../../support/fixture.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { getRequestTexts } from '../../support/model.ts'

test('the model gets no term for a path, a live value or a muted name', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const glossary = ['ledger', 'invoice', 'seat', 'plan'].map((name) => `## ${name}\n- definition: D\n`).join('\n')
  fixture.writePersonalFile('glossary/general.md', glossary)
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'notes', body: '{{text}}', vars: { text: { file: 'notes.txt' } } }),
  )
  writeFixtureFile(join(fixture.project, 'notes.txt'), 'an unpaid invoice')
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  async function sendPrompt(prompt) {
    await dsh.call('send', session, prompt)
    const injections = getRequestTexts(fixture.model.last).filter((text) => text.startsWith('<steno-glossary>'))
    return injections.join('\n').match(/(?<=^## ).*/gm)
  }

  assert.equal((await dsh.call('command', session, '/steno term mute seat')).kind, 'success')
  assert.deepEqual(await sendPrompt('the plan and seat in src/ledger.ts #notes'), ['plan'])
  assert.match(getRequestTexts(fixture.model.last).join(), /an unpaid invoice/)
  await dsh.call('command', session, '/steno term unmute seat')
  assert.deepEqual(await sendPrompt('the seat, ledger and invoice'), ['plan', 'seat', 'ledger', 'invoice'])
})
