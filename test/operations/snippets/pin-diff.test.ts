import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runShellCommand } from '../../support/command-line.ts'
import { createFixture } from '../../support/fixture.ts'

test('a starter with a diff cannot be pinned, and one without can', async () => {
  const fixture = createFixture()
  await runShellCommand(fixture, ['init'])
  const runPinCommand = async (...tags) => (await runShellCommand(fixture, ['pin', ...tags, '--session', 'one'])).output
  for (const tag of ['review', 'commit', 'pr'])
    assert.match(await runPinCommand(tag), new RegExp(`#${tag} includes a git diff, so it cannot be pinned`))
  await runPinCommand('focus')
  assert.equal(await runPinCommand(), '1. #focus')
})
