import { type Splice, applySortedSplices } from '../splices.ts'
import type { TextRange } from '../text-scan.ts'

/** A whole PEM block, or the rest of the text after an unterminated one. */
const PEM_BLOCK = /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/g

/** If a pattern has a group, it ends the match and is the key. */
const KEY_FORMATS = [
  // DeepSeek, OpenAI, Anthropic, Stripe and others. A name such as `sk-learn-compatible-estimators` does not match.
  /[sr]k[-_](?<![A-Za-z\d]...)(?=[\w-]{0,200}?(?:\d|[A-Z][a-z_-]{0,30}[A-Z]|[a-z]{24}))[\w-]{16,}/g,
  /(?<![A-Za-z\d])(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}|npm_[A-Za-z\d]{30,}|hf_[A-Za-z\d]{30,}|pypi-[\w-]{40,})/g,
  /(?<![A-Za-z\d])(?:(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|LTAI[A-Za-z\d]{12,}|AKID[A-Za-z\d]{28,})/g,
  /eyJ(?<![\w-]eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  // SendGrid, and a Telegram bot.
  /SG\.[\w-]{22}\.[\w-]{43}|AA(?<=\d{8}:AA)[\w-]{32,}/g,
  /hooks\.slack\.com\/services\/([\w/]{20,})/g,
]

/** Sorts `spans` and merges those that overlap. */
export function mergeSpans(spans: readonly TextRange[]): TextRange[] {
  const mergedSpans: TextRange[] = []
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const lastSpan = mergedSpans.at(-1)
    if (lastSpan && start <= lastSpan.end) lastSpan.end = Math.max(lastSpan.end, end)
    else mergedSpans.push({ start, end })
  }
  return mergedSpans
}

function findMatches(text: string, patterns: readonly RegExp[]): TextRange[] {
  const spans: TextRange[] = []
  for (const pattern of patterns) {
    pattern.lastIndex = 0
    for (let match = pattern.exec(text); match; match = pattern.exec(text))
      spans.push({ start: pattern.lastIndex - (match[1] ?? match[0]).length, end: pattern.lastIndex })
  }
  return spans
}

/** Returns every match of a known key format. It prefers recall to precision, for text that is about to be stored. */
export function findSecretKeys(text: string): TextRange[] {
  return mergeSpans(findMatches(text, [PEM_BLOCK, ...KEY_FORMATS]))
}

/** Whether `key` consists of words and short numbers, like `sk_model_v2_predictions`. */
function isIdentifier(key: string): boolean {
  const segments = key.split(/[-_]/)
  return (
    /^[sr]k/.test(key) &&
    segments.every((segment) =>
      /^(?:\d{0,8}|(?:[a-z]{1,15}|(?:[A-Z]?[a-z]{2,15}(?![a-z])){1,5}|[A-Z]{1,10})\d{0,4}[a-z]?)$/.test(segment),
    )
  )
}

/** Returns the single-line keys of known formats, without the identifiers that only share a key's prefix. */
export function findGeneratedKeys(text: string): TextRange[] {
  return findMatches(text, KEY_FORMATS).filter(({ start, end }) => !isIdentifier(text.slice(start, end)))
}

export function maskSpans(text: string, spans: readonly TextRange[]): string {
  return applySortedSplices(
    text,
    mergeSpans(spans).map((span): Splice => ({ ...span, text: '[secret removed]' })),
  )
}
