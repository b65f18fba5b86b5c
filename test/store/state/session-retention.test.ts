import assert from 'node:assert/strict'
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { SessionStore } from '../../../src/store/state/sessions.ts'
import { createTempDirectory, writeFixtureFile } from '../../support/fixture.ts'

test('the oldest session records are evicted, unless they have pins', async () => {
  const home = createTempDirectory()
  const getSessionFile = (id) => join(home, 'steno/state/sessions', `${id}.json`)
  const sessions = new SessionStore(home)
  const pins = [{ kind: 'rule' as const, name: 'Be brief', text: 'Be brief' }]
  await sessions.update('pinned', () => ({ pins }))
  await sessions.update('plain', () => ({ muted: true }))
  for (const id of ['pinned', 'plain']) utimesSync(getSessionFile(id), 1, 1)
  for (let index = 0; index < 2000; index++) writeFixtureFile(getSessionFile(index), '{}')
  await sessions.update('new', () => ({ muted: true }))
  assert.deepEqual([sessions.read('pinned').pins, sessions.has('plain'), sessions.has('new')], [pins, false, true])
})
