import { isProgramOutputLine, mayContainRule } from '../rules/filter.ts'
import { extractRule } from '../rules/rule.ts'
import { hasSecret } from '../secrets/secrets.ts'
import { truncateText, toSingleLine } from '../text.ts'

const MAX_LINE_LENGTH = 200
/** Users rarely type more than this, so a larger prompt is treated as a paste. */
const MAX_TYPED_SIZE = { characters: 1000, lines: 8 }
/** A Chinese character counts as three. */
const MIN_LENGTH = { withRuleSignal: 8, other: 15 }

const COMMAND_PREFIX = /^[/!]/
const SHELL_COMMAND =
  /^(?:git|gh|npm|npx|pnpm|yarn|bun|cd|ls|cat|docker|kubectl|python3?|pip|uv|node|curl|ssh|sudo|cargo) /
const CODE_LINE = /```|^(?: {4}|\t)|[{}]\s*$|\);\s*$|^\s*<\/?\w+[\s>]/
const TAG = /[#＃][\p{L}\d_:-]+(?=\s|$)/gu

const LONG_ALPHANUMERIC_RUN = /[a-z\d]{20}/i
/** A card, ID or phone number. */
const LONG_NUMBER = /\d{11}|\d{4}(?:[ -]\d{4}){2}/
const LONG_TOKEN = /[\w+/=.-]{16,}/g
/** `hasSecret` detects only password-like values. A digest also excludes plain values after a credential word. */
const NAMED_SECRET =
  /(?:pass(?:word|wd|phrase|code)?|pwd|secret|token|api[ _-]?key|\bkey(?= is))s?\s*(?:is\b|[:=：是为])/i
/** In Chinese, Latin letters or digits right after such a word are its value. */
const NAMED_SECRET_IN_CHINESE = /(?:密码|密碼|口令|[密秘私][钥鑰]|令牌|[验驗][证證][码碼]|授权码)\s*[:=：是为為a-z\d]/i

function mayContainSecret(text: string): boolean {
  const hasToken = (text.match(LONG_TOKEN) ?? []).some((token) => /\d/.test(token) && /[a-z]/i.test(token))
  const patterns = [LONG_ALPHANUMERIC_RUN, LONG_NUMBER, NAMED_SECRET, NAMED_SECRET_IN_CHINESE]
  return hasToken || patterns.some((pattern) => pattern.test(text)) || hasSecret(text)
}

function isPaste(text: string): boolean {
  if (text.length > MAX_TYPED_SIZE.characters) return true
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== '')
  return lines.length > MAX_TYPED_SIZE.lines || lines.some((line) => CODE_LINE.test(line) || isProgramOutputLine(line))
}

/** Returns `prompt` as a digest line, or `undefined` if it is ineligible. `prefixes` are the `remember:` prefixes. */
export function toDigestCandidate(
  prompt: string,
  prefixes: readonly string[],
): { text: string; hasSign: boolean } | undefined {
  const trimmedPrompt = prompt.trim()
  if (
    COMMAND_PREFIX.test(trimmedPrompt) ||
    isPaste(trimmedPrompt) ||
    extractRule(trimmedPrompt, prefixes) !== undefined
  )
    return undefined
  const text = toSingleLine(trimmedPrompt).replace(/\s+/g, ' ')
  if (mayContainSecret(trimmedPrompt) || mayContainSecret(text)) return undefined
  const hasSign = mayContainRule(trimmedPrompt)
  const { length } = text
    .replace(TAG, '')
    .replace(/\p{sc=Han}/gu, '...')
    .trim()
  const isEligible = hasSign
    ? length >= MIN_LENGTH.withRuleSignal
    : length >= MIN_LENGTH.other && !SHELL_COMMAND.test(text)
  return isEligible ? { text: truncateText(text, MAX_LINE_LENGTH), hasSign } : undefined
}
