import assert from 'node:assert/strict'
import { test } from 'node:test'
import { previewRule } from '../../../src/operations/rules/forms.ts'
import { answerSuggestion } from '../../../src/operations/suggestions/review.ts'
import { createRuleSession } from '../../support/rules.ts'

const [TABS, SPACES] = ['prefer tabs over spaces', 'prefer spaces over tabs']

/** Chooses "Edit first…" for `rule`, and records the message. Returns a function that reads its outcome. */
async function startEdit({ sendPrompt, runtime }, rule) {
  const { decision } = await sendPrompt(`remember: ${rule}`, 'Edit first…')
  await runtime.sessions.recordSentMessage('session', { id: rule, tags: [], terms: [], rule: decision })
  return () => runtime.sessions.read('session').sent.find(({ id }) => id === rule).rule.outcome
}

test('a pinned rule is not pinned twice, and its reverse can replace it', async () => {
  const { sendPrompt, runtime, readRuleFile, runCommand } = createRuleSession()
  const listPins = () => runtime.sessions.read('session').pins.map(({ text }) => text)
  await sendPrompt(`remember: ${TABS}`, 'This session only')
  const { cards } = await sendPrompt('remember: Prefer TABS over spaces.', 'This session only')
  assert.match(JSON.stringify(cards[0].options), /has that rule already/)
  assert.deepEqual(listPins(), [TABS])
  await sendPrompt(`remember: ${SPACES}`, 'Replace the similar rule')
  assert.deepEqual([listPins(), readRuleFile()], [[SPACES], ''])
  await sendPrompt(`remember: ${SPACES}`, 'This project')
  await sendPrompt(`remember: ${TABS}`, 'Replace the similar rule')
  assert.deepEqual([listPins(), readRuleFile().match(/prefer.*/g)], [[], [TABS]])
  assert.match((await runCommand(`rule add --global ${SPACES}`)).text, /A similar rule is in .*project/)
})

test('an edited rule is compared by its new text, and its message gets the outcome', async () => {
  const session = createRuleSession()
  const { callOperation, runCommand, readRuleFile } = session
  await runCommand(`rule add ${TABS}`)
  const readOutcome = await startEdit(session, 'indentation')
  assert.equal((await callOperation(previewRule, { text: SPACES })).choices[3].similar, TABS)
  const answer = { suggestion: '1', choice: 'replace', text: SPACES }
  await assert.rejects(callOperation(answerSuggestion, { ...answer, similar: 'another rule' }), /no such similar rule/)
  assert.equal(readOutcome(), 'editing')
  await callOperation(answerSuggestion, { ...answer, similar: TABS })
  assert.deepEqual([readRuleFile().match(/prefer.*/g), readOutcome()], [[SPACES], 'saved'])

  const readDuplicateOutcome = await startEdit(session, 'duplicate')
  await callOperation(answerSuggestion, { suggestion: '2', choice: 'session', text: SPACES })
  assert.deepEqual([readDuplicateOutcome(), session.runtime.sessions.read('session').pins], ['known', []])
  await startEdit(session, TABS)
  await runCommand('review accept 3 --replace')
  assert.deepEqual(readRuleFile().match(/prefer.*/g), [TABS])
})

test('saving a rule resolves its own suggestion, and leaves the reverse pending', async () => {
  const session = createRuleSession()
  const outcomeReaders = [await startEdit(session, TABS), await startEdit(session, SPACES)]
  await session.runCommand(`rule add ${TABS}`)
  assert.match((await session.runCommand('review')).text, /^2\. .*spaces over tabs\n/)
  await session.runCommand('review skip 2')
  assert.deepEqual(
    outcomeReaders.map((readOutcome) => readOutcome()),
    ['saved', 'skipped'],
  )
})
