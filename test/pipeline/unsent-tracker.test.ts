import assert from 'node:assert/strict'
import { test } from 'node:test'
import { UnsentTracker } from '../../src/pipeline/unsent-tracker.ts'
import { createFixture } from '../support/fixture.ts'

const MESSAGE = { id: 'm', content: [{ type: 'text' }, { type: 'image' }] }
const readLog = async () => [MESSAGE]

/** Stores `MESSAGE`, and returns a function that simulates a restart. */
async function setUpTracker() {
  const { home } = createFixture()
  const restartTracker = () => new UnsentTracker<typeof MESSAGE>(home, assert.ifError)
  const tracker = restartTracker()
  await tracker.trackMessages('s', [MESSAGE])
  return { tracker, restartTracker }
}

test('a message in a running step is not listed, and cannot be discarded', async () => {
  const { tracker } = await setUpTracker()
  assert.deepEqual(await tracker.listWaiting('s', readLog), [])
  assert.equal(await tracker.discardMessage('s', 'm', false), false)
})

test('the attachments of a message whose text moved to the draft survive a restart', async () => {
  const { tracker, restartTracker } = await setUpTracker()
  tracker.markAsWaiting(['m'])
  await tracker.discardMessage('s', 'm', true)
  assert.deepEqual(await restartTracker().listWaiting('s', readLog), [{ id: 'm', content: [{ type: 'image' }] }])
})

test('a message survives an unreadable log, and is released once the log shows that it was sent', async () => {
  const { restartTracker } = await setUpTracker()
  await assert.rejects(restartTracker().listWaiting('s', () => Promise.reject(new Error('EIO'))))
  assert.deepEqual(await restartTracker().listWaiting('s', readLog), [MESSAGE])
  assert.deepEqual(await restartTracker().listWaiting('s', async () => []), [])
  assert.deepEqual(await restartTracker().listWaiting('s', readLog), [])
})
