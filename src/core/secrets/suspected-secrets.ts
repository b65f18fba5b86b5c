import type { TextRange } from '../text-scan.ts'
import { canBePassword, isLiteralValue, isPasswordLike, isProseWord } from './values.ts'

const PASSWORD = String.raw`pass ?(?:word|wd|phrase|code)s?|(?<![a-z])(?:pwd|pw)(?![a-z])|(?<![a-z])pass(?=\s?[=:是为]| is | for [\w .-]{1,40}? is )|requirepass|密码|密碼|口令`
const LOGIN = String.raw`(?<![a-z])(?:log ?in|sign in|cred(?:ential)?s?)(?![a-z])|[账帐][号户]|登[录陆]|凭[证据]`
const TOKEN = String.raw`secret|token|(?:api|access|app)[ _-]?key|[密秘][钥鑰]|令牌|授权码`
const KEY = String.raw`${TOKEN}|(?<![a-z])(?:keys?|auth|authorization|bearer)(?![a-z])`
const CREDENTIAL_KEYWORD = new RegExp(`(?<password>${PASSWORD}|${LOGIN})|(?<token>${TOKEN})|${KEY}`, 'gi')

/** The maximum number of characters between a credential keyword and its value. */
const MAX_KEYWORD_DISTANCE = 60
/** A less specific keyword requires a longer value. */
const MIN_PASSWORD_LENGTH = 6
const MIN_TOKEN_LENGTH = 8
const MIN_KEY_LENGTH = 12

/** Letters, digits and symbols up to a space or a quote, excluding the surrounding sentence punctuation. */
const WORD = String.raw`(?!\*\*)[\w!#-&*+\-/<@^{~À-ɏ](?:[!#-&(-_a-~À-ɏ]|'(?=\w)){0,4000}(?<![.,;:?])`
const LABEL = new RegExp(String.raw`^[\w.-]{0,60}?(?:${PASSWORD}|${KEY})\w{0,20}[=:]`, 'i')

/** Returns the password-like values within `MAX_KEYWORD_DISTANCE` of a credential keyword, on either side. */
function findValuesNearKeywords(text: string): TextRange[] {
  const keywords = [...text.matchAll(CREDENTIAL_KEYWORD)]
  const spans: TextRange[] = []
  let keywordIndex = 0
  for (const { index, 0: candidate } of keywords.length > 0 ? text.matchAll(new RegExp(WORD, 'g')) : []) {
    const [start, end] = [index + (LABEL.exec(candidate)?.[0].length ?? 0), index + candidate.length]
    while (
      (keywords[keywordIndex]?.index ?? Infinity) + (keywords[keywordIndex]?.[0].length ?? 0) <
      start - MAX_KEYWORD_DISTANCE
    )
      keywordIndex++
    if (end - start < MIN_PASSWORD_LENGTH) continue
    const nearbyKeywords = keywords
      .slice(keywordIndex, keywordIndex + MAX_KEYWORD_DISTANCE)
      .filter((keyword) => keyword.index <= end + MAX_KEYWORD_DISTANCE)
    const isLongEnough = nearbyKeywords.some(
      ({ groups }) =>
        groups?.['password'] !== undefined || end - start >= (groups?.['token'] ? MIN_TOKEN_LENGTH : MIN_KEY_LENGTH),
    )
    if (isLongEnough && isPasswordLike(text.slice(start, end))) spans.push({ start, end })
  }
  return spans
}

const OWNER_PHRASE = String.raw`(?: (?:for|of|to|on) [\w .-]{1,40}?)?`
const COPULA = String.raw`(?:${OWNER_PHRASE}(?: is(?: now| still| always)?:? | ?: ?)|[^\s!-~，。；]{0,4}?\s?(?:[是为為成]:?|[用填])\s?)`
const PASSWORD_INTRODUCTION = String.raw`(?:(?:${PASSWORD}|\bpin\b)["']?${COPULA}|\b(?:set|change|reset) [\w ]{0,30}?(?:${PASSWORD})${OWNER_PHRASE} to )`
const QUOTED_VALUE = String.raw`["'“‘「\x60](?<value>[^"'”’」\x60\n]{4,200})["'”’」\x60]`

/** Contexts in which even a plain word is a credential. The group `value` captures it. */
const CREDENTIAL_PATTERNS = [
  String.raw`(?:${PASSWORD_INTRODUCTION}|(?:${PASSWORD})["']? ?= ?)${QUOTED_VALUE}`,
  // A phrase has no delimiter, so it extends to the end of its clause.
  String.raw`${PASSWORD_INTRODUCTION}(?<value>${WORD}(?: ${WORD}){0,40})`,
  String.raw`(?:(?:${PASSWORD}) ?= ?|(?:--|\b(?:use|with|and) )password (?=\S{1,100}(?: (?:for|on|to|and) |[,.;]|$))|\bsshpass -p ?|(?:密码|口令) ?(?=\d{6}|[!-~]{4,100}(?:[，。；\n]|$)))(?<value>${WORD})`,
  String.raw`(?:\buse |用 ?)(?<value>[!-~]{4,100})(?: as [\w ]{0,30}?| ?(?:作为|当|做)[^\s，。]{0,10}?)(?:${PASSWORD})`,
  String.raw`(?:${LOGIN}|${PASSWORD})${COPULA}(?<![用填] ?)[\w.@-]{1,40}(?: / | 和 )(?<value>${WORD})`,
  String.raw`\b(?:mysql\w{0,5} [^\n]{0,200}?(?<= )-p|redis-cli [^\n]{0,200}?(?<= )-a |curl [^\n]{0,200}?(?<= )(?:-u|--user) ?["']?[^\s:]{1,60}:)["']?(?<value>${WORD})`,
  String.raw`://[^\s/:@]{0,200}:(?<value>(?!\d+/)\S{1,200})@`,
  String.raw`authorization: ?(?:basic|bearer) (?<value>[\w.~+/=-]{12,})`,
].map((source) => new RegExp(source, 'dgi'))

/** Whether the words are an instruction about a password, as in `Password: rotate every month` or `密码用 pgcrypto 加密`. */
function isInstruction(textBefore: string, [firstWord = '', ...otherWords]: string[], textAfter: string): boolean {
  if (!/^[a-z]+$/i.test(firstWord)) return false
  if (/: ?$/.test(textBefore) && !/^(?:for|and)$/.test(otherWords[0] ?? '') && otherWords.some(isProseWord)) return true
  return /用 ?$/.test(textBefore) && /^ ?\p{Script=Han}/u.test(textAfter)
}

function findValuesByPattern(text: string): TextRange[] {
  return CREDENTIAL_PATTERNS.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const [start = 0, end = 0] = match.indices?.groups?.['value'] ?? []
      const words = text.slice(start, end).split(' ')
      const [firstWord = ''] = words
      const isQuoted = /["'“‘「`]/.test(text.charAt(start - 1))
      const isPhrase = /phrase/i.test(match[0])
      const isMultiWordValue = words.length > 1 && (isQuoted || (isPhrase && words.some(isPasswordLike)))
      if (end - start < 4 || !(isMultiWordValue ? isLiteralValue(firstWord) : canBePassword(firstWord))) return []
      if (
        !isQuoted &&
        !isPhrase &&
        isInstruction(match[0].slice(0, start - match.index), words, text.slice(end, end + 2))
      )
        return []
      // A password-like first word is the whole value.
      const isSingleWordPassword = !isQuoted && isPasswordLike(firstWord) && !isPhrase
      return [{ start, end: isSingleWordPassword ? start + firstWord.length : end }]
    }),
  )
}

/** Returns the ranges of suspected secrets, which only the user can confirm. The ranges may overlap. */
export function findSuspectedSecrets(text: string): TextRange[] {
  // Converts full-width characters to ASCII, which preserves offsets. Clause punctuation is not converted.
  const normalized = text
    .replace(/(?![，；（）？])[！-～]/g, (char) => char.normalize('NFKC'))
    .replace(/[\t\u00a0\u3000]/g, ' ')
  return [...findValuesNearKeywords(normalized), ...findValuesByPattern(normalized)]
}
