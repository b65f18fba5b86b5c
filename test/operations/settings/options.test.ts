import assert from 'node:assert/strict'
import { test } from 'node:test'
import { renderMessage } from '../../../src/i18n/render.ts'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { createFixture } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test("an invalid option's error names its label", async () => {
  for (const [language, expected] of [
    ['en', /^"Maximum terms visible at a time" must be at least \d+, not -1\.$/],
    ['zh', /^.同时可见的术语数上限.*-1/],
  ]) {
    const callPage = createPageClient(createFixture(), createUserContext(language))
    const error = await Promise.try(callPage, 'setOption', { key: 'glossary.maxTerms', value: -1 }).catch(
      (cause) => cause,
    )
    assert.match(renderMessage(error.reason, language), expected)
  }
})

test('an option of each type rejects an object, and can be reset', async () => {
  const callPage = createPageClient(createFixture())
  for (const key of ['menu', 'glossary.maxCharsPerTerm', 'glossary.presets', 'detect.model', 'detect.threshold']) {
    await assert.rejects(async () => callPage('setOption', { key, value: {} }), { code: 'config' }, key)
    await callPage('setOption', { key })
  }
})
