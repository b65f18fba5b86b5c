// Keys that are equal for paraphrases of a rule. Their hashes are stored for skipped suggestions.
import { foldText } from '../text.ts'
import { findMostSimilarRule, toRuleKey } from './compare.ts'

const CONTRAST = /,\s?(?:not\b|never\b|don't|do not|不用|不要|别)|\b(?:instead of|rather than)\b|而不是|而非/
const NEGATION = /\b(?:never|don't|do not|no|avoid)\b|不要|不许|不能|禁止|(?<![分区类级识特个])别/g
const FILLER =
  /\b(?:always|please|only|must|should|use|using|prefer|the|an?|in|for|with|all|you|we|from now on|this (?:project|repo))\b|以后|今后|一律|总是|始终|统一|必须|务必|[这本]个?项目|使?用|[请都要的了]/g
const WORD = /\p{sc=Han}|[^\p{sc=Han}\P{L}]+|\d+/gu

const WORD_OR_OPERATOR = new RegExp(`${WORD.source}|[<>=→]`, 'gu')
/** Words that are a contrast only after a choice, as in "prefer A over B" and "用A不用B". */
const PREFERENCE_CONTRAST =
  /(?:over|to(?! be\b))\b(?<=\bprefer (?!to\b)[^,.;]{1,40} (?:over|to))|not\b(?<=\buse [^,.;]{1,40}(?<!\b(?:do|to|is|are|if|when)) not)|(?:不要?|别)使?用(?<=(?<![不别调应引作通])用(?![户例于])[^,。;时前后]{1,30}用)/
/** The alternative that a rule rejects. It ends at punctuation or at a qualifier such as "in tests". */
const REJECTED_ALTERNATIVE = new RegExp(
  String.raw`(?:${CONTRAST.source}|${PREFERENCE_CONTRAST.source})(?:(?!\b(?:in|for|when)\b|\.\s)[^,;。\n])*`,
  'g',
)
/** The same at the start of a rule, as in "Don't use B, use A" and "不用B用A". */
const LEADING_ALTERNATIVE =
  /^(?:(?:(?:never|don't|do not) use|instead of|rather than) [^,;]{1,40}[,;] ?(?=use )|(?:不要?|别)使?用(?:[^,;用]{1,30}[,;] ?|[ -~]{1,30})[改请要]?(?=使?用(?![户例于])))/

const normalizeRule = (rule: string): string => foldText(rule).replaceAll('’', "'")

function listStems(text: string, wordPattern: RegExp): string[] {
  const words = text.replace(NEGATION, ' not ').replace(FILLER, ' ').match(wordPattern) ?? []
  return words.map((word) => word.replace(/(?<=...)s$/, ''))
}

/** Returns the lexicographically smallest rotation of `words`, in linear time. */
function findSmallestRotation(words: readonly string[]): string[] {
  const getWord = (index: number): string => words[index % words.length] ?? ''
  let [best, candidate, matchLength] = [0, 1, 0]
  while (candidate < words.length && matchLength < words.length) {
    const [bestWord, candidateWord] = [getWord(best + matchLength), getWord(candidate + matchLength)]
    matchLength++
    if (bestWord === candidateWord) continue
    if (bestWord < candidateWord) candidate += matchLength
    else {
      best = Math.max(best + matchLength, candidate)
      candidate = best + 1
    }
    matchLength = 0
  }
  return [...words.slice(best), ...words.slice(0, best)]
}

/**
 * Returns a key that survives rephrasing: the words of `rule` in cyclic order, without fillers or the rejected
 * alternative. Moving a phrase to the front is a rotation, but turning "A before B" into "B before A" is not.
 */
export function toRuleSignature(rule: string): string {
  const text = normalizeRule(rule).replace(LEADING_ALTERNATIVE, '').replace(REJECTED_ALTERNATIVE, ' ')
  const stems = listStems(text, WORD_OR_OPERATOR).filter((stem) => !['write', 'written', 'be'].includes(stem))
  return findSmallestRotation(stems).join(' ') || toRuleKey(rule)
}

/** Words and punctuation that relate two parts of a rule, so that swapping the parts changes its meaning. */
const RELATION =
  /\b(?:over|than|before|after|then|first|last|above|below|into|from(?! now)|prefer(?=.{1,40} to )|replace|convert|rename|translate|migrate|switch|(?:call|import|depend|extend|override)s?)\b|[,;\n<>=→]\s*\S|\w not\b|用.{1,30}[不别]|不.{1,30}用.{1,30}用|[先再前比于成到替代]|(?<![以今])后|调用|依赖|继承|覆盖/

/**
 * Returns the key that earlier versions stored: the sorted words of `rule`. Returns `undefined` if the reverse of
 * `rule` may have the same key.
 */
export function toLegacySignature(rule: string): string | undefined {
  const [preferredPart = ''] = normalizeRule(rule).split(CONTRAST, 1)
  if (RELATION.test(preferredPart)) return undefined
  return [...new Set(listStems(preferredPart, WORD))].toSorted().join(' ') || toRuleKey(rule)
}

/** Returns the candidate that `rule` most likely replaces: a paraphrase, its reverse or opposite, or the most similar. */
export function findRelatedRule(rule: string, candidates: readonly string[]): string | undefined {
  const toSubjectKey = (text: string): string =>
    listStems(normalizeRule(text).replace(/\b(?:instead of|rather than|over)\b|而不是|而非/g, ' '), WORD)
      .filter((stem) => stem !== 'not' && stem !== '不')
      .toSorted()
      .join(' ') || text
  const [signature, subjectKey] = [toRuleSignature(rule), toSubjectKey(rule)]
  return (
    candidates.find((candidate) => toSubjectKey(candidate) === subjectKey) ??
    candidates.find((candidate) => toRuleSignature(candidate) === signature) ??
    findMostSimilarRule(rule, candidates)
  )
}
