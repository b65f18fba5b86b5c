// Scores the rule classifier and the habit prompt on labelled messages, against the chat-completions endpoint at
// `--url`.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { formatClassifierInput, parseClassifierResult } from '../src/core/rules/classifier.ts'
import { mayContainRule } from '../src/core/rules/filter.ts'
import { resolveConfig } from '../src/formats/settings/config.ts'
import { CLASSIFIER_CALL } from '../src/i18n/model.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../test/support/fixture.ts'
import { requestCompletion } from './eval/endpoint.ts'
import { scoreHabits } from './eval/habits.ts'

const {
  url,
  model,
  cases: casesFile = join(REPOSITORY_ROOT, 'test/cases/corrections.jsonl'),
} = parseArgs({
  options: { url: { type: 'string' }, model: { type: 'string' }, cases: { type: 'string' } },
}).values
if (!url || !model) {
  console.error('Usage: STENO_EVAL_KEY=<key> npm run eval -- --url <base URL> --model <name> [--cases <file.jsonl>]')
  process.exit(2)
}

const endpoint = { url, model }

async function isSuggestedAsRule(text: string): Promise<boolean> {
  const answer = await requestCompletion(endpoint, { ...CLASSIFIER_CALL, input: formatClassifierInput(text, []) })
  return (parseClassifierResult(answer, text).rule?.confidence ?? 0) >= resolveConfig({}).detect.threshold
}

const results = []
for (const line of readUtf8File(casesFile).trim().split('\n')) {
  const { text, is_rule: isRule } = JSON.parse(line)
  const isSuggested = await isSuggestedAsRule(text)
  results.push({ isRule, alone: isSuggested, filtered: isSuggested && mayContainRule(text) })
  if (isSuggested !== isRule) console.log(`${isRule ? 'false negative' : 'false positive'}: ${text}`)
}
for (const [key, name] of [
  ['alone', 'The classifier alone'],
  ['filtered', 'After the local filter'],
]) {
  const suggested = results.filter((result) => result[key])
  const truePositiveCount = suggested.filter(({ isRule }) => isRule).length
  console.log(
    `${name}: precision ${truePositiveCount}/${suggested.length}, recall ${truePositiveCount}/${results.filter(({ isRule }) => isRule).length}`,
  )
}
await scoreHabits(endpoint)
