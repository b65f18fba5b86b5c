import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { SessionStore } from '../../../src/store/state/sessions.ts'
import { createTempDirectory, writeFixtureFile } from '../../support/fixture.ts'

test('session records are bounded in size and count, and a corrupt one reads as empty', async () => {
  const home = createTempDirectory()
  const sessions = new SessionStore(home)
  for (let index = 0; index < 510; index++)
    await sessions.recordSentMessage('../A', { id: `m${index}`, tags: [`t${index}`], terms: [] })
  assert.deepEqual(
    [sessions.read('../A').sent.length, sessions.read('../A').sent[0].id, sessions.listRecentTags().length],
    [500, 'm10', 20],
  )
  const directory = join(home, 'steno/state/sessions')
  writeFixtureFile(join(directory, readdirSync(directory)[0]), '{"paused":')
  assert.deepEqual(sessions.read('../A').sent, [])
  for (let index = 0; index < 2000; index++) writeFixtureFile(join(directory, `old-${index}.json`), '{}')
  await sessions.update('new', () => ({ paused: true }))
  assert.deepEqual([readdirSync(directory).length, new SessionStore(home).read('new').paused], [1801, true])
})
