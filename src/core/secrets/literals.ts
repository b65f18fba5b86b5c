import { isProseWord } from './values.ts'

/** A value is classified by this many leading characters. */
export const MAX_SAMPLE_LENGTH = 200

/** Interpolation, a format specifier, a template, a path, a URL or an option. */
const REFERENCE =
  /\$[{(]|\{\{|\{%|#\{|<%|\{[\w.]*\}|%\(|^\$(?:[A-Za-z_]+\d?|[A-Z_][A-Z\d_]*|\d|env:\w+)(?![\w@!#%^&*])|^\$\$[A-Z_]|^%(?:[a-z]$|\w+%$|env\()|^@[\w.-]+@$|^[<{[(](?:.*[>}\])]|[^\d]*$|.*[\s,:"'])|^(?:[.~]{0,2}\/[\w.-]+(?:\/|$)|[A-Z]:\\|\\[nrt]|--?[a-z-]+$)|^[a-z\d+]+:\/\/|^(?:ENC[([]|arn:|env:|file:|vault:|classpath:|process\.env|os\.environ)/
const FILE_NAME = /^[\w./-]+\.(?:ya?ml|json|txt|crt|pem|key|conf|env)$/
const VERSION = /^[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}$/
const PLACEHOLDER =
  /^[^\p{L}\d]*$|^(.)\1*$|\*{3}|x{4}|X{4}|\.{3}|…|^(?:your|insert|enter|replace)(?![a-z]*\d+\W*$)|your[_ -]|[_ -]here$|(?<!ex)change[_ -]?(?:me|this|it)|placeholder|redacted|example|dummy|^(?:x{3}|todo|tbd|n\/a)$|^(?:my|the|some|a|new|old|user)?[_ -]?(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|secret)?[_ -]?key)$/iu
const KEYWORD =
  /^(?:undefined|yes|off|bool(?:ean)?|number|int(?:eger)?|bytes?|any|unknown|object|inherit|default|auto|always|prompt|omit|await|new|function|lambda|value|input|self|secretstr|securestring|bearer|basic|include|same-origin)$/i
/** Words in camel case, or joined with punctuation, each with at most two trailing digits. */
const IDENTIFIER =
  /^[_$@:]{0,2}(?:[A-Z]?[a-z]{1,20}(?![a-z])\d{0,2}[_./:-]{0,2}|[A-Z]{1,20}(?![A-Z](?![a-z]))\d{0,2}[_./:-]{0,2}){1,12}$/
const CREDENTIAL_WORD = /passw|pwd|passphrase|secret|token|credential|(?:api|access|private|[_.-])key|^key(?![a-z])/i
const LONG_WORD_SUFFIX = /(?:tion|ilit(?:y|ie)|ness|ment|istic)s?$/i
/** A single letter, letters without a vowel, or letters with five consecutive consonants. */
const NON_WORD = /^.$|^[^aeiouy]+$|[^aeiouy]{5}/i

/** Whether `value` refers to a secret or substitutes for one. */
export function isSecretPlaceholder(value: string): boolean {
  return [REFERENCE, FILE_NAME, VERSION, PLACEHOLDER].some((pattern) => pattern.test(value))
}

/** Whether `value` is a type, a keyword or a word that describes a password. */
export function isKeyword(value: string): boolean {
  return KEYWORD.test(value) || isProseWord(value)
}

/** Whether `value` is the name of a variable, field or header that holds a credential, such as `DB_PASSWORD`. */
export function isCredentialName(value: string): boolean {
  return CREDENTIAL_WORD.test(value) && !/\d/.test(value) && IDENTIFIER.test(value)
}

/** Whether `value` mixes letters with digits or symbols, or is a long number, as passwords do and words do not. */
export function hasMixedCharacters(value: string): boolean {
  return (
    /^[!-~\u00c0-\u024f]+$/.test(value) &&
    (/^\d{6,}$/.test(value) || (/[a-z]/i.test(value) && /\d|[!@#$%^&*]./.test(value)))
  )
}

/** Whether `value` is at least 16 letters that form neither one word nor an identifier in camel case. */
function isRandomLetterSequence(value: string): boolean {
  if (!/^[a-z]{16,}$/i.test(value) || LONG_WORD_SUFFIX.test(value)) return false
  const segments = value.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []
  if (segments.some(({ length }) => length >= 16)) return true
  return !CREDENTIAL_WORD.test(value) && segments.filter((segment) => NON_WORD.test(segment)).length >= 2
}

/** Whether `value` looks generated, and has at least `minLength` characters. */
export function isRandomLooking(value: string, minLength: number): boolean {
  if (value.length < minLength || !/^[!-~]+$/.test(value) || !/[a-z]/i.test(value)) return false
  const transitionCount = value.match(/\d[A-Za-z]|[A-Z]{2}[a-z][A-Z\d]|[a-z][A-Z][a-z]?[A-Z\d]/g)?.length ?? 0
  return transitionCount >= 3 || isRandomLetterSequence(value) || (/\d/.test(value) && !IDENTIFIER.test(value))
}
