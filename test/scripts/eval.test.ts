import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { HABITS_PROMPT } from '../../src/i18n/model.ts'
import { REPOSITORY_ROOT } from '../support/fixture.ts'
import { startMockModel, getRequestTexts } from '../support/model.ts'

test('the evaluation scores both prompts against an endpoint', async (t) => {
  const model = await startMockModel()
  t.after(() => model.close())
  model.auxiliaryReply = (request) => {
    const [input] = getRequestTexts(request)
    if (getRequestTexts(request, 'system')[0] !== HABITS_PROMPT)
      return JSON.stringify({ rule: /emojis|npm WARN/.test(input) ? { text: 'R', confidence: 1 } : null })
    const findLineNumbers = (pattern) =>
      input.split('\n').flatMap((line) => (pattern.test(line) ? Number.parseInt(line) : []))
    const habits = [/greenhouse/, /the [a-f]/].map((pattern) => ({
      kind: 'rule',
      text: 'R',
      lines: findLineNumbers(pattern),
    }))
    return JSON.stringify({ habits })
  }
  const args = ['scripts/eval.ts', '--url', model.url, '--model', 'scripted']
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: REPOSITORY_ROOT })
  assert.match(stdout, /alone: precision 1\/2, recall 1\/40\n.*filter: precision 1\/1, recall 1\/40/)
  assert.match(stdout, /Habits: precision 1\/2, recall 1\/4/)
})
