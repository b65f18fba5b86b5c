import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setUpDshFixture, isDsh01, needsDsh } from '../../support/dsh.ts'
import { createLibraryFromEntries } from '../../support/live-values.ts'
import { getRequestTexts } from '../../support/model.ts'
import { waitUntil } from '../../support/wait-until.ts'

const QUESTION_TOOL_CALL = {
  tool: 'ask_user_question',
  args: { questions: [{ id: 'q', question: 'What next?', options: [{ label: '#fix' }] }] },
}

async function setUpSession(t, toolMode?, config?) {
  const fixture = await setUpDshFixture(t, { toolMode })
  fixture.writePersonalFile(
    'core.yaml',
    createLibraryFromEntries({ tag: 'fix', body: 'Fix "{{what}}" in the\nledger' }),
  )
  fixture.writeProjectFile(
    'team.yaml',
    createLibraryFromEntries({ tag: 'ci', vars: { out: { run: 'touch ran; echo green' } }, body: 'CI {{out}}' }),
  )
  fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the billing table\n')
  // The headless profile has no question tool of its own.
  const row = { id: 'ask-user', name: '@deepseek-ai/dsh-tool-ask-user', config }
  const dsh = await fixture.startDriver(undefined, [{ insert: [row] }])
  const session = await dsh.call('create', fixture.project)
  /** Makes the model ask a question, and returns the tool result. Each card consumes the next of `answers`. */
  async function answerQuestion(...answers) {
    await dsh.call('answerWith', ...answers)
    fixture.model.script.push(QUESTION_TOOL_CALL)
    await dsh.call('send', session, 'go')
    return getRequestTexts(fixture.model.last, 'tool').at(-1)
  }
  return { fixture, dsh, session, answerQuestion }
}

for (const toolMode of ['native', 'code']) {
  test(`a tag in an answer expands, and its terms are injected with the result (${toolMode})`, needsDsh, async (t) => {
    const { fixture, answerQuestion } = await setUpSession(t, toolMode)
    assert.deepEqual(JSON.parse(await answerQuestion({ custom: '#fix(login) and keep `#fix`' })), {
      answers: [{ id: 'q', selected: [], custom: 'Fix "login" in the\nledger\n\nand keep `#fix`' }],
    })
    assert.match(getRequestTexts(fixture.model.last).join(), /the billing table/)
    assert.equal(fixture.model.turns.length, 2)
  })
}

test("an option's label is the model's text, and does not expand", needsDsh, async (t) => {
  const { answerQuestion } = await setUpSession(t)
  assert.deepEqual(JSON.parse(await answerQuestion('#fix')).answers[0].selected, ['#fix'])
})

test('an answer is not expanded while Steno is paused', needsDsh, async (t) => {
  const { dsh, session, answerQuestion } = await setUpSession(t)
  await dsh.call('command', session, '/steno pause')
  assert.match(await answerQuestion({ custom: '#fix(login)' }), /"#fix\(login\)"/)
})

test('a missing value in an answer is reported to the model', needsDsh, async (t) => {
  const { fixture, answerQuestion } = await setUpSession(t)
  await answerQuestion({ custom: '#fix' })
  assert.match(getRequestTexts(fixture.model.last).join(), /No value was given for \{\{what\}\}/)
})

test("a project's command in an answer runs only after approval", needsDsh, async (t) => {
  const { fixture, answerQuestion } = await setUpSession(t)
  assert.match(await answerQuestion({ custom: '#ci' }, 'Send without it'), /not been allowed/)
  assert.equal(existsSync(join(fixture.project, 'ran')), false)
  assert.match(await answerQuestion({ custom: '#ci' }, 'Allow'), /"CI green"/)
})

test('if Steno fails, the answer is sent unexpanded', needsDsh, async (t) => {
  const { dsh, answerQuestion } = await setUpSession(t, 'native')
  await dsh.call('moveSessions')
  assert.match(await answerQuestion({ custom: '#fix(login)' }), /"#fix\(login\)"/)
})

test("after Stop during an answer's command, the answer is sent with the next prompt", needsDsh, async (t) => {
  const { fixture, dsh, session, answerQuestion } = await setUpSession(t)
  const vars = { out: { run: 'touch started; sleep 60', timeout: 90 } }
  fixture.writePersonalFile('slow.yaml', createLibraryFromEntries({ tag: 'slow', vars, body: 'Slow {{out}}' }))
  const pendingAnswer = answerQuestion({ custom: 'my long answer #slow' })
  await waitUntil(() => existsSync(join(fixture.project, 'started')))
  await dsh.call('cancel', session)
  await pendingAnswer
  await dsh.call('send', session, 'continue')
  assert.match(
    getRequestTexts(fixture.model.last).join(),
    /last question:,?\nmy long answer Slow \[Left out: .* stopped[^]*continue/,
  )
})

for (const signal of ['SIGTERM', 'SIGKILL'] as const)
  test(`after ${signal} during an answer's command, only that answer is sent again`, needsDsh, async (t) => {
    const { fixture, dsh, session, answerQuestion } = await setUpSession(t)
    const createEntry = (tag, run) => ({ tag, vars: { out: { run, timeout: 90 } }, body: 'Slow {{out}}' })
    const entries = [createEntry('brief', 'sleep 0.4'), createEntry('slow', 'sleep 0.5; touch started; sleep 20')]
    fixture.writePersonalFile('slow.yaml', createLibraryFromEntries(...entries))
    await answerQuestion({ custom: 'delivered answer #brief' })
    answerQuestion({ custom: 'pending answer #slow' }).catch(() => {})
    await waitUntil(() => existsSync(join(fixture.project, 'started')))
    await dsh.stop(signal)
    const restartedDsh = await fixture.startDriver()
    await restartedDsh.call('resume', session)
    await restartedDsh.call('send', session, 'continue')
    const sentText = [...getRequestTexts(fixture.model.last, 'tool'), ...getRequestTexts(fixture.model.last)].join()
    assert.deepEqual(sentText.match(/\w+ answer Slow/g), ['delivered answer Slow', 'pending answer Slow'])
  })

const needsTimedQuestions = { ...needsDsh, skip: isDsh01 && 'a question cannot time out in this dsh' }

test('an answer that comes after its question timed out expands', needsTimedQuestions, async (t) => {
  const { fixture, dsh, session } = await setUpSession(t, 'native', { mode: 'timed', timeout: 1 })
  fixture.model.script.push(QUESTION_TOOL_CALL)
  await dsh.call('send', session, 'go')
  const { callId } = JSON.parse(getRequestTexts(fixture.model.last, 'tool')[0])
  const answers = [{ id: 'q', selected: [], custom: '#fix(login)' }]
  assert.equal(await dsh.call('callService', 'userQuestions', 'answer', session, callId, { answers }), true)
  await waitUntil(() =>
    assert.match(getRequestTexts(fixture.model.last).join(), /"custom":"Fix \\"login\\" in the\\nledger"/),
  )
})

for (const interruption of ['Stop', 'SIGKILL'])
  test(`a late answer is sent once after ${interruption} during its command`, needsTimedQuestions, async (t) => {
    const { fixture, session, ...state } = await setUpSession(t, 'native', { mode: 'timed', timeout: 1 })
    const vars = { out: { run: 'sleep 0.5; touch started; sleep 20', timeout: 90 } }
    fixture.writePersonalFile('slow.yaml', createLibraryFromEntries({ tag: 'slow', vars, body: 'Slow {{out}}' }))
    fixture.model.script.push(QUESTION_TOOL_CALL)
    await state.dsh.call('send', session, 'go')
    const { callId } = JSON.parse(getRequestTexts(fixture.model.last, 'tool')[0])
    const answers = [{ id: 'q', selected: [], custom: 'pending answer #slow' }]
    await state.dsh.call('callService', 'userQuestions', 'answer', session, callId, { answers })
    await waitUntil(() => existsSync(join(fixture.project, 'started')))
    if (interruption === 'Stop') await state.dsh.call('cancel', session)
    else {
      await state.dsh.stop('SIGKILL')
      state.dsh = await fixture.startDriver()
      await state.dsh.call('resume', session)
    }
    fixture.writePersonalFile('slow.yaml', createLibraryFromEntries({ tag: 'slow', body: 'Slow' }))
    await state.dsh.call('send', session, 'continue')
    assert.equal(
      getRequestTexts(fixture.model.last)
        .join()
        .match(/pending answer/g)?.length,
      1,
    )
  })
