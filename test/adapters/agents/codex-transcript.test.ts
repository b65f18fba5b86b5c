import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { readCurrentTurn, readLastReply, readStepId } from '../../../src/adapters/codex/transcript.ts'
import { readLinesBackward } from '../../../src/store/agents/transcript-lines.ts'
import { getPropertyTestOptions } from '../../support/api.ts'
import { createTempDirectory, writeFixtureFile } from '../../support/fixture.ts'

const directory = createTempDirectory()
const file = join(directory, 'transcript.jsonl')

test('the lines are read in reverse order, with any chunk size', async () => {
  const textArbitrary = fc.string({ unit: fc.constantFrom('\n', 'a', '须', '😀'), maxLength: 40 })
  await fc.assert(
    fc.property(textArbitrary, fc.integer({ min: 1, max: 50 }), (text, chunkBytes) => {
      const lines = [...readLinesBackward(writeFixtureFile(file, text), chunkBytes)]
      assert.deepEqual(lines.toReversed(), text.split('\n'))
    }),
    getPropertyTestOptions(200),
  )
})

test('an unknown or incomplete record is skipped', () => {
  const reply = JSON.stringify({ payload: { type: 'task_complete', last_agent_message: '好了' } })
  assert.equal(readLastReply(writeFixtureFile(file, `${reply}\nnull\n{"payload":1}\n{"payload":{"ty`)), '好了')
})

test('a missing transcript, as in an ephemeral session, is empty', () => {
  assert.deepEqual(
    [readLastReply(''), readStepId(''), readCurrentTurn('')],
    ['', undefined, { prompts: [], expansions: [] }],
  )
})
