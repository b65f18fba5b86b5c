import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { writeFixtureFile } from '../../support/fixture.ts'

test('/steno use adds a source, and an edit to it applies to the next prompt', needsDsh, async (t) => {
  const fixture = await setUpDshFixture(t)
  const file = writeFixtureFile(join(fixture.base, '.claude/commands/qa/issue.md'), 'Fix issue $ARGUMENTS.')
  writeFixtureFile(
    join(fixture.project, 'GLOSSARY.md'),
    '# Glossary\n\n- **Tenant**: A paying company.\n- **Seat**: One login.\n',
  )
  const dsh = await fixture.startDriver()
  const session = await dsh.call('create', fixture.project)
  const sendPrompt = async (prompt) => {
    await dsh.call('send', session, prompt)
    return JSON.stringify(fixture.model.turns.at(-1))
  }
  assert.match(JSON.stringify(await dsh.call('command', session, '/steno use ~/.claude/commands')), /Now using claude/)
  await dsh.call('command', session, '/steno use GLOSSARY.md --project')
  assert.match(await sendPrompt('#issue 42 for the tenant'), /Fix issue 42 for the tenant\.[^]*A paying company/)
  writeFixtureFile(file, 'Close issue $ARGUMENTS.')
  assert.match(await sendPrompt('#claude:qa-issue 43'), /Close issue 43\./)
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: [`file://${fixture.base}/team.git`] }))
  assert.match(await sendPrompt('go on'), /is not on this machine[^"]*\/steno trust and then \/steno sync/)
})
