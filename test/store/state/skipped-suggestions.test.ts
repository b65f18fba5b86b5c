import assert from 'node:assert/strict'
import { test } from 'node:test'
import { SuggestionStore } from '../../../src/store/state/suggestions.ts'
import { createFixture } from '../../support/fixture.ts'

const SKIPPED_RULES = ['prefer tabs over spaces', '用A不用B', 'Never commit directly to main', '回答用中文']
const PARAPHRASES = ["Don't commit directly to main", '以后都用中文回答']
const REVERSED_RULES = ['prefer spaces over tabs', '用B不用A']
/** What a version that ignored word order stored for `SKIPPED_RULES`. */
const LEGACY_HASHES = [
  'sR56QFiHpoW9',
  's0U2l05eGta-',
  'CuoiTE8UPyzj',
  'cPLsNGINn8Zl',
  'PPa-XJRqhx__',
  'o8cL1S85juxp',
  '7tJeK8DcgJic',
  'thzvib2RgNy3',
]

async function listSuggestedRules(store) {
  for (const text of [...SKIPPED_RULES, ...PARAPHRASES, ...REVERSED_RULES])
    await store.add({ kind: 'rule', text, scope: 'global', root: '', session: 's', said: text })
  return store.pending.map(({ text }) => text)
}

test('a skip suppresses the rule and its paraphrases, but not its reverse', async () => {
  const store = new SuggestionStore(createFixture().home)
  for (const text of SKIPPED_RULES) await store.resolvePending({ kind: 'rule', text }, true)
  assert.deepEqual(await listSuggestedRules(store), REVERSED_RULES)
})

test('a skip that an earlier version stored does not suppress the reverse', async () => {
  const fixture = createFixture()
  fixture.writePersonalFile(
    'state/suggestions/suggestions.json',
    JSON.stringify({ version: 1, skipped: LEGACY_HASHES }),
  )
  assert.deepEqual(await listSuggestedRules(new SuggestionStore(fixture.home)), REVERSED_RULES)
})
