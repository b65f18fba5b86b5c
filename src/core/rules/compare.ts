import { foldText } from '../text.ts'

/** Two rules with the same key differ only in case, spacing or final punctuation. */
export function toRuleKey(rule: string): string {
  const text = foldText(rule).replace(/\s+/g, '')
  let end = text.length
  while (end > 0 && '.,;:!?。、'.includes(text.charAt(end - 1))) end--
  return text.slice(0, end)
}

/** Whether `rule` contains `words` at token boundaries, so that "npm" does not match "pnpm". */
export function containsWholeWords(rule: string, words: string): boolean {
  const padTokens = (text: string): string =>
    ` ${foldText(text)
      .match(/[a-z\d]+|\S/gu)
      ?.join(' ')} `
  return padTokens(rule).includes(padTokens(words))
}

/** Returns the Latin words, and the unigrams and bigrams of Chinese characters. */
function tokenizeRule(rule: string): Set<string> {
  const runs = foldText(rule).match(/\p{sc=Han}+|[^\p{sc=Han}\P{L}]+|\d+/gu) ?? []
  return new Set(
    runs.flatMap((run) => {
      if (!/^\p{sc=Han}/u.test(run)) return run
      return Array.from(run).flatMap((char, index, chars) => [char, char + (chars[index + 1] ?? '')])
    }),
  )
}

/** Returns the candidate whose words have the highest Dice coefficient with `rule`, if it exceeds `minSimilarity`. */
export function findMostSimilarRule(
  rule: string,
  candidates: readonly string[],
  minSimilarity = 0.6,
): string | undefined {
  const ruleWords = tokenizeRule(rule)
  let bestMatch: { candidate?: string; similarity: number } = { similarity: minSimilarity }
  for (const candidate of candidates) {
    const words = tokenizeRule(candidate)
    const similarity = (2 * words.intersection(ruleWords).size) / (ruleWords.size + words.size)
    if (similarity > bestMatch.similarity) bestMatch = { candidate, similarity }
  }
  return bestMatch.candidate
}
