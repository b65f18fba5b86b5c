/**
 * What a name implies about its value. Any literal is a `password`. An `ambiguous` name needs a value that is no plain
 * word, a `token` needs a generated value, and a `key` needs a long generated value.
 */
export type CredentialNameKind = 'password' | 'ambiguous' | 'token' | 'key'

const QUALIFIER = String.raw`(?:[_.-]?(?:\d{1,2}|prod(?:uction)?|dev|test|staging|live|base(?:64)?|value|data|confirmation))?`

/** The end of a name that may be a credential name. The lookahead rejects most mentions without leaving the regex engine. */
export const CREDENTIAL_NAME_END = new RegExp(
  String.raw`(?:pass(?:word(?:_[a-z]{2,12}(?==))?|wd|phrase|code)?|pwd?|psk|secret|token|key|auth|credentials?|密[码碼钥鑰]|秘钥|口令|令牌)${QUALIFIER}(?=[ \t"'\\:=>(：＝是为*?\r\n])`,
  'gi',
)

const TRAILING_QUALIFIER = new RegExp(`${QUALIFIER}$`)
const NAME_KIND_PATTERNS: readonly (readonly [RegExp, CredentialNameKind | undefined])[] = [
  // Flags, pagination cursors and public keys.
  [
    /(?:^|_)(?:is|has|use|show|hide|forgot|allow|require|enable|ask|no)_(?:\w+_)?pass\w*$|(?:page|next|continuation|sync|public_?key)_?token$|(?:public|pub|site|cache|gpg|host|idempotency|partition)_?key$|(?:pull|tls)_secret$|existing_\w*secret/,
    undefined,
  ],
  [
    /pass(?:word|wd|phrase|code)$|(?:^|_)(?:db|mysql|pg|redis|smtp|mail|ftp|ssh|admin|root|user|auth|key|store|require|rabbitmq_default)_?(?:pass|pwd?)$|masterauth$|密[码碼]$|口令$|[a-z]_secret$|secret_?(?:access_)?key$/,
    'password',
  ],
  [/(?:^|_)(?:pass|pwd?|psk)$|secret$|api_?key$|(?:auth|access|api)_token$/, 'ambiguous'],
  [
    /token$|password_(?!file|hash|path)[a-z]+$|(?:^|_)(?:auth|credentials?)$|(?:access|private|app|auth|account|signing|encryption|master|license|client|subscription)_?key$|[密秘][钥鑰]$|令牌$/,
    'token',
  ],
]

export function classifyCredentialName(name: string): CredentialNameKind | undefined {
  // Test runners print `PASS: <test name>`.
  if (name === 'PASS') return undefined
  const snakeCaseName = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase()
    .replace(TRAILING_QUALIFIER, '')
  const entry = NAME_KIND_PATTERNS.find(([pattern]) => pattern.test(snakeCaseName))
  return entry ? entry[1] : /^[A-Z\d_]+_KEY$/.test(name) ? 'key' : undefined
}
