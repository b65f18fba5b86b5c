import type { TextRange } from '../text-scan.ts'
import { isCredentialName, isSecretPlaceholder, isRandomLooking, MAX_SAMPLE_LENGTH } from './literals.ts'

const isPassword = (value: string): boolean =>
  !isSecretPlaceholder(value) && !(/^[A-Z_]+$/.test(value) && isCredentialName(value))
const isToken = (value: string): boolean => !isSecretPlaceholder(value) && isRandomLooking(value, 12)

/** The only group of each pattern is the credential. */
const CREDENTIAL_FORMATS: readonly (readonly [RegExp, (value: string) => boolean])[] = [
  [
    /:\/\/[^\s/:"'`]{0,100}:(?!\d{1,5}[/?#]|\$?\{)((?:[^\s"'`<>:/]|:(?!\/\/)|(?<!@[\w.:-]{1,100})\/){1,200})@(?=[\w[${<%/])/,
    isPassword,
  ],
  [/:\/\/([\w-]{20,200})@/, isToken],
  [/jdbc:oracle:\w{1,9}:\w{1,60}\/([^\s@]{1,100})@/, isPassword],
  [/echo (?:-n )?["']?([^\s"']{3,200})["']? \| [^\r\n|]{1,120}--password-stdin/, isPassword],
  [/@tcp\((?<=[\s"'`=][\w.-]{1,60}:([^\s"'`:]{1,100})@tcp\()/, isPassword],
  [/(?:Bearer|bearer|Basic|orization: [Tt]oken) ([\w.~+/-]{12,}={0,2})/, isToken],
  [/(?:IDENTIFIED|identified) (?:\w{1,30} ){0,2}(?:BY|by) '([^'\r\n]{1,200})'/, isPassword],
  [/(?:mysql|mariadb)[\w-]{0,6} (?:[^\s|;]{1,60} ){0,12}?-p["']?([^\s"'`]{3,200})/, isPassword],
  [
    /(?:sshpass -p ?|redis-cli (?:\S{1,60} ){0,8}-a |(?:docker login|mongo(?:sh|dump)?) (?:\S{1,60} ){0,8}-p |curl (?:\S{1,100} ){0,8}(?:-u ?|--user )["']?[^\s:]{1,60}:)["']?([^\s"'`]{3,200})/,
    isPassword,
  ],
]

/** One pass over the text is faster than one for each form. */
const ANY_CREDENTIAL_FORMAT = new RegExp(CREDENTIAL_FORMATS.map(([pattern]) => pattern.source).join('|'), 'dg')

/** Returns the credentials that no name precedes: those in URLs, HTTP headers, SQL and command lines. */
export function findInlineCredentials(text: string): TextRange[] {
  const spans: TextRange[] = []
  ANY_CREDENTIAL_FORMAT.lastIndex = 0
  for (let match = ANY_CREDENTIAL_FORMAT.exec(text); match; match = ANY_CREDENTIAL_FORMAT.exec(text)) {
    for (const [index, [, isSecret]] of CREDENTIAL_FORMATS.entries()) {
      const range = match.indices?.[index + 1]
      if (!range) continue
      const [start, end] = range
      if (isSecret(text.slice(start, Math.min(end, start + MAX_SAMPLE_LENGTH)))) spans.push({ start, end })
    }
    // A command line may contain another form, such as a URL.
    ANY_CREDENTIAL_FORMAT.lastIndex = match.index + 1
  }
  return spans
}
