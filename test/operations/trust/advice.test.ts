import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture } from '../../support/fixture.ts'

test('after trust, the advice for an unfetched pack is only to run sync', async () => {
  const fixture = createFixture()
  fixture.writeProjectFile('settings.json', JSON.stringify({ use: ['https://example.com/team.git'] }))
  const { diagnostics } = await runShellCommand(fixture, ['trust'])
  assert.equal(diagnostics.length, 1)
  assert.match(diagnostics[0], /"team" is not on this machine yet\. To get it, run dsh-steno sync\.$/)
})
