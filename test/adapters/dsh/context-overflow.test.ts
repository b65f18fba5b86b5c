import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setUpDshFixture, needsDsh } from '../../support/dsh.ts'
import { createLibraryYaml } from '../../support/fixture.ts'
import { getRequestTexts } from '../../support/model.ts'

function throwContextOverflow(): never {
  throw new Error("This model's maximum context length is 1000 tokens")
}

test(
  'the retry after a context overflow contains the prompt, its terms and the pins once each',
  needsDsh,
  async (t) => {
    const fixture = await setUpDshFixture(t)
    fixture.writePersonalFile('core.yaml', createLibraryYaml({ terse: 'Be terse.', fix: 'Fix the' }))
    fixture.writePersonalFile('glossary/general.md', '## ledger\n- definition: the billing table\n')
    let dsh = await fixture.startDriver()
    const session = await dsh.call('create', fixture.project)
    await dsh.call('command', session, '/steno pin terse')
    // The summary of dsh 0.4 quotes the latest messages.
    const getMessages = () => getRequestTexts(fixture.model.last).filter((text) => !text.includes('<recent-messages>'))
    const countMessagesContaining = (...substrings) =>
      substrings.map((substring) => getMessages().filter((text) => text.includes(substring)).length)
    async function sendIntoFullContext(prompt, ...precedingReplies) {
      await dsh.call('send', session, `filler ${'word '.repeat(3000)}`)
      const previousTurnCount = fixture.model.turns.length
      fixture.model.script.push(...precedingReplies, throwContextOverflow)
      await dsh.call('send', session, prompt)
      // The rejected request, the summary request, and the retry.
      assert.equal(fixture.model.turns.length, previousTurnCount + precedingReplies.length + 3)
      return countMessagesContaining('filler', 'Be terse.', 'the billing table', 'Fix the ledger')
    }

    // dsh 0.1 keeps only the last message: first the glossary injection, then the user's prompt, then a tool result.
    assert.deepEqual(await sendIntoFullContext('#fix ledger'), [0, 1, 1, 1])
    assert.deepEqual(await sendIntoFullContext('#fix ledger'), [0, 1, 1, 1])
    assert.deepEqual(await sendIntoFullContext('#fix ledger', { tool: 'steno_list' }), [0, 1, 1, 0])

    await dsh.stop()
    dsh = await fixture.startDriver()
    await dsh.call('resume', session)
    await dsh.call('send', session, 'more on the ledger')
    assert.deepEqual(countMessagesContaining('more on', 'Be terse.', 'the billing table'), [1, 1, 1])
  },
)
