import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseClassifierResult } from '../../../src/core/rules/classifier.ts'
import { CLASSIFIER_PROMPT } from '../../../src/i18n/model.ts'

test('parseClassifierResult discards invalid parts of a response', () => {
  const terms = [{ name: 'Box', meaning: 'M', defined: true }, { name: 'absent', meaning: 'M' }, null]
  assert.deepEqual(
    parseClassifierResult(
      `Sure:\n\`\`\`json\n${JSON.stringify({ rule: { text: 'R', scope: 'x', confidence: 0.9 }, terms })}\n\`\`\``,
      'the box',
    ),
    { rule: { text: 'R', scope: 'project', confidence: 0.9 }, terms: [terms[0]] },
  )
  for (const response of [
    '',
    'no',
    '{"rule":',
    '{"rule":true,"terms":1}',
    '{"rule":{"text":"R","confidence":90}}',
    '{"rule":{"text":"密码是 hunter2","confidence":1}}',
  ]) {
    assert.deepEqual(parseClassifierResult(response, 'x'), { rule: undefined, terms: [] })
  }
})

test('the classifier prompt is at most 400 tokens', () => {
  // An English token averages about four characters; three is a conservative bound.
  assert.ok(CLASSIFIER_PROMPT.length <= 3 * 400)
})
