/** A reference to a secret: `$TOKEN`, `${GH_TOKEN}`, `<your key>`, `{{key}}`, `***`. */
const REFERENCE =
  /^(?:\$(?:[{(]|env:|[a-z_]+\W*$)|%\w|<|\{|\*+$|\[?secret\b|x{3}|\.{3}|process\.env|os\.environ|env[.(]|your[_-])/i
/** A variable, a path, a call, a tag or an option. The pattern is case-sensitive. */
const CODE_REFERENCE =
  /^(?:\$[A-Z][A-Z\d_]*$|[.~]{0,2}\/|\.env\b|[\w.]+[([](?!\d)|[#@][a-z][a-z/-]*\d?$|--?[a-z][a-z-]*(?:=|$))/
/** A URL, an email address or a file name. */
const ADDRESS =
  /:\/\/|^[\w.+-]+@[a-z-]+\.[a-z.]+$|^(?:[\w./-]*\/[\w.-]+|[a-z\d_.-]+|[A-Z][A-Za-z]+\d?)\.[a-z]{2,4}(?::\d+)?$/
/** Algorithms, products, versions and amounts, which have digits without being passwords. */
const TECHNICAL_TERM =
  /^(?:(?:(?:sha|md|aes|rsa|[hre]s|sm|utf|base|oauth|argon|pbkdf|tlsv?|https?|ipv|rfc|iso|ed|x|u?int|fido|auth|python|node|java|vue|sqlite|v)-?\d[\d.]*(?:id|[id])?|1password|[bs]crypt|2fa|\dxx|i18n[a-z]*|log4j)(?:[-/+][a-z\d]+)*|[a-z]*\d+(?:\.\d+)+|\d[\d-]*(?:digit|char|character|bit|byte|day|hour|min|minute|m?s|[kmg]i?b)s?)$/i
/** An identifier: words in one case joined by punctuation, or words in camel case. */
const IDENTIFIER =
  /^(?:(?:[a-z]+\d{0,2}[a-z]?)(?:[-_./+:=](?:[a-z]+(?:\d{1,2}[a-z]?)?|\d{1,4}[a-z]?))+|[A-Z][A-Z\d]*(?:[_=][A-Z][A-Z\d]*)+|[A-Z]{2,}-\d+|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+V?\d?)$/
/** Words that continue a sentence about a password and are not its value. */
const PROSE_WORD =
  /^(?:an?|the|i[nst]|o[fnr]|at|to|for|by|from|with|as|via|per|if|when|no|not|never|always|only|also|still|just|too|very|so|each|every|your?|our|my|their|this|that|what|whatever|same|one|use|ask|see|read|do|don't|must|should|can|may|will|set|kept|sent|held|shown|hidden|given|taken|chosen|written|hash|store|keep|check|enter|inside|under|min|max|minimum|maximum|least|characters|chars|digits|long|longer|short|strong|weak|wrong|right|empty|blank|unique|random|private|plain|plaintext|valid|invalid|incorrect|different|optional|mandatory|case-\w+|(?:in)?sensitive|string|str|text|varchar|null|nil|none|true|false|vault|keychain|bitwarden|env|pass(?:word)?|pwd|[a-z]{3,}(?:ed|ing|ally|able)|usually|\d{1,3})$/i

/** Returns the first 100 characters of `value`, without closing brackets or Markdown emphasis. */
const extractSample = (value: string): string => value.slice(0, 100).replace(/^\*{1,2}(?=[^*])|[)\]}*]+$/g, '')

/** Whether `value` is a literal, as opposed to a reference, an address or a technical term. */
export function isLiteralValue(value: string): boolean {
  const sample = extractSample(value)
  return ![REFERENCE, CODE_REFERENCE, ADDRESS, TECHNICAL_TERM].some((pattern) => pattern.test(sample))
}

/** Whether `value` mixes letters with digits or symbols and is not an identifier. */
export function isPasswordLike(value: string): boolean {
  const sample = extractSample(value)
  return (
    /[a-z]/i.test(sample) && /\d|[!@#$%^&*][a-z]/i.test(sample) && isLiteralValue(value) && !IDENTIFIER.test(sample)
  )
}

export const isProseWord = (word: string): boolean => PROSE_WORD.test(extractSample(word).replace(/!$/, ''))

/** Whether `word`, after "the password is", can be the password, even if it is not password-like. */
export function canBePassword(word: string): boolean {
  const isIdentifier =
    IDENTIFIER.test(extractSample(word)) && /[_.]|pass|pwd|hash/i.test(word) && !/[\d_]\d$/.test(word)
  return isLiteralValue(word) && !isIdentifier && !isProseWord(word)
}
