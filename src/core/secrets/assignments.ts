import { execAt, type TextRange } from '../text-scan.ts'
import { readAssignedValue } from './assigned-value.ts'
import {
  isCredentialName,
  isKeyword,
  hasMixedCharacters,
  isSecretPlaceholder,
  isRandomLooking,
  MAX_SAMPLE_LENGTH,
} from './literals.ts'
import { classifyCredentialName, CREDENTIAL_NAME_END, type CredentialNameKind } from './names.ts'
import { detectLiteralSyntax, type LiteralSyntax } from './syntax.ts'

const MAX_PREFIX_LENGTH = 160
const GREP_PATH = /^([^\s:]+\.\w+):/
/** Matches backwards from `lastIndex`. */
const NAME = /(?<=([\w.-]{0,80}[\u4e00-\u9fff]{0,12}\d{0,2}))/y
/** A leading `-` that starts no long option and no Java system property. */
const DIFF_MARKER = /^-(?!-|D[a-z])/

interface ValueContext {
  name: string
  kind: CredentialNameKind
  syntax: LiteralSyntax
  /** Whether the syntax proves that the value is a string literal. */
  isString: boolean
}

function isPassphrase(value: string): boolean {
  // A capitalized phrase without a digit is usually a label or a validation message.
  return (
    /^(?:[a-z]|[A-Z](?=.*\d\W*$))[ -~]+$/.test(value) &&
    !value
      .split(' ')
      .some((word) => !/\d/.test(word) && (isKeyword(word) || isCredentialName(word) || isSecretPlaceholder(word)))
  )
}

function isSecretValue(value: string, { name, kind, syntax, isString }: ValueContext): boolean {
  if (value.length < 3 || isSecretPlaceholder(value) || isKeyword(value)) return false
  if (kind === 'key' || kind === 'token') return isRandomLooking(value, kind === 'key' ? 20 : 8)
  if (hasMixedCharacters(value)) return isString || value.length >= 6
  if (!isString || syntax === 'translation' || kind === 'ambiguous') return isRandomLooking(value, 16)
  if (!/^[!-~]+$/.test(value)) return isPassphrase(value)
  const isEnvironmentVariable = syntax !== 'code' && /^[A-Z][A-Z\d_]*$/.test(name) && !/^[A-Z_]+$/.test(value)
  return isEnvironmentVariable || !isCredentialName(value)
}

/** Returns the literal values that are assigned to a credential name, in order. */
export function findAssignedSecrets(text: string, fileSyntax: LiteralSyntax): TextRange[] {
  const spans: TextRange[] = []
  CREDENTIAL_NAME_END.lastIndex = 0
  while (CREDENTIAL_NAME_END.test(text)) {
    const nameEnd = CREDENTIAL_NAME_END.lastIndex
    const name = execAt(NAME, text, nameEnd)?.[1]?.replace(DIFF_MARKER, '') ?? ''
    const kind = classifyCredentialName(name)
    if (kind === undefined) continue
    const nameStart = nameEnd - name.length
    const precedingText = text.slice(Math.max(0, nameStart - MAX_PREFIX_LENGTH), nameStart)
    const prefix = precedingText.slice(precedingText.lastIndexOf('\n') + 1)
    const syntax = fileSyntax === 'unknown' ? detectLiteralSyntax(GREP_PATH.exec(prefix)?.[1]) : fileSyntax
    const value = readAssignedValue(text, nameEnd, { name, prefix, syntax })
    if (!value) continue
    const { start, end, type, phraseEnd = end } = value
    const sample = text.slice(start, Math.min(end, start + MAX_SAMPLE_LENGTH))
    const isSecret = type !== 'expression' && isSecretValue(sample, { name, kind, syntax, isString: type === 'string' })
    if (isSecret) spans.push({ start, end: phraseEnd })
    // A short rejected value is searched for nested assignments. Skipping a long one keeps the time linear.
    if (isSecret || end - start > MAX_SAMPLE_LENGTH) CREDENTIAL_NAME_END.lastIndex = end
  }
  return spans
}
