import assert from 'node:assert/strict'
import { test } from 'node:test'
import { UnsentTracker } from '../../../src/pipeline/unsent-tracker.ts'
import { UnsentMessageStore } from '../../../src/store/state/unsent-messages.ts'
import { createFixture } from '../../support/fixture.ts'

test("a stopped message's record has the outcome of its card, and not the rule", async () => {
  const { home } = createFixture()
  const decisions = new Map([['m', { outcome: 'skipped', text: 'private rule', detail: '' }]])
  await new UnsentTracker(home, assert.ifError).trackMessages('s', [{ id: 'm', content: [] }], decisions)
  assert.deepEqual(new UnsentMessageStore(home).listRecords('s')[0].rule, { outcome: 'skipped', text: '', detail: '' })
})

test('updates that are not awaited apply in call order', async () => {
  const store = new UnsentMessageStore(createFixture().home)
  const [first, second] = ['a', 'b'].map((id) => ({ id, session: 's' }))
  await Promise.all([store.saveRecords([first]), store.deleteRecords(['a']), store.saveRecords([second])])
  assert.deepEqual(store.listRecords('s'), [second])
})
