import type { TextRange } from '../text-scan.ts'
import { isRandomLooking, isSecretPlaceholder, MAX_SAMPLE_LENGTH } from './literals.ts'

const COOKIE_VALUE = String.raw`[\w%.~+/=:|!-]+`
/** A header, a field or curl's option, a well-known session cookie, or a line of a Netscape cookie file. */
const COOKIE_START =
  /cookies?["']?[ \t]{0,9}[:=,][ \t]{0,9}\[?["'`]?|(?:--cookie|curl (?:\S{1,200} ){0,12}?-b) ["']?|(?=(?:jsessionid|phpsessid|connect\.sid)=)|\t(?:TRUE|FALSE)\t\d{1,12}\t/gi
/** The rest of a value with other characters, such as JSON. It stops before the next `COOKIE_START`. */
const VALUE_REST = String.raw`(?:(?!cookie|curl |jsessionid=|phpsessid=|connect\.sid=)[^;\t\r\n]){0,4096}(?=;)`
/** One `name=value` pair or attribute, with its terminator. */
const COOKIE_PAIR = new RegExp(
  String.raw`([\w.$%@[\]-]{1,100})(?:[=\t]"?(${COOKIE_VALUE})?(?:${VALUE_REST})?)?(;[ \t]?)?`,
  'diy',
)
const ATTRIBUTE_NAME = /^(?:path|domain|expires|max-age|samesite)$/i
const SESSION_NAME = /sess|sid$|auth|token|login|remember/i

function isSecretCookie(name: string, value: string): boolean {
  if (ATTRIBUTE_NAME.test(name) || isSecretPlaceholder(value)) return false
  return isRandomLooking(value, SESSION_NAME.test(name) ? 8 : 20)
}

/** Returns the generated cookie values in `text`. A setting such as `theme=dark` is no secret. */
export function findCookieSecrets(text: string): TextRange[] {
  const spans: TextRange[] = []
  COOKIE_START.lastIndex = 0
  while (COOKIE_START.test(text)) {
    let offset = (COOKIE_PAIR.lastIndex = COOKIE_START.lastIndex)
    for (let pair = COOKIE_PAIR.exec(text); pair; pair = pair[3] ? COOKIE_PAIR.exec(text) : null) {
      const [, name = '', value = ''] = pair
      const range = pair.indices?.[2]
      if (range && isSecretCookie(name, value.slice(0, MAX_SAMPLE_LENGTH)))
        spans.push({ start: range[0], end: range[1] })
      offset = COOKIE_PAIR.lastIndex
    }
    COOKIE_START.lastIndex = offset
  }
  return spans
}
