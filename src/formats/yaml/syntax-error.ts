import type { YAMLException } from 'js-yaml'
import { indexOfOrEnd } from '../../core/text-scan.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'

/** Returns the offset and the user-facing description of the cause of a js-yaml error. */
export function describeYamlSyntaxError(
  source: string,
  { mark, reason }: YAMLException,
): { offset: number; detail: LocalizedMessage } {
  const offset = Math.min(mark?.position ?? 0, source.trimEnd().length)
  const wideIndentOffset = findWideIndentBefore(source, offset)
  if (wideIndentOffset !== undefined) return { offset: wideIndentOffset, detail: createMessage('yaml.wide-indent') }
  return { offset, detail: inferSyntaxErrorCause(source, offset, reason) }
}

/** YAML treats a no-break or full-width space as text, so the parser may fail several lines later. */
function findWideIndentBefore(source: string, offset: number): number | undefined {
  const windowStart = Math.max(0, offset - 2000)
  const windowText = source.slice(windowStart, indexOfOrEnd(source, '\n', offset))
  const keyLineOffset = windowText.search(
    /^ {0,40}-?[\u00a0\u2000-\u200a\u202f\u3000][^\S\n]{0,40}(?:-\s)?(?:tag|body|aliases|description)[:：]/im,
  )
  if (keyLineOffset >= 0) return windowStart + keyLineOffset
  const lastLinesOffset = windowText.search(/^ {0,40}[\u00a0\u2000-\u200a\u202f].{0,2000}(?:\r?\n.{0,2000})?(?![^])/m)
  return lastLinesOffset < 0 ? undefined : windowStart + lastLinesOffset
}

/** js-yaml errors have a `reason` string but no code. */
const CODES_BY_REASON = [
  [/^unexpected end/, 'yaml.unclosed'],
  [/escape|hexadecimal|code point/, 'yaml.escape'],
  [/comma|','/, 'yaml.comma'],
  [/maxDepth/, 'yaml.too-deep'],
] as const

/** Infers common causes from the line at `offset`, because js-yaml's `reason` rarely identifies the cause. */
function inferSyntaxErrorCause(source: string, offset: number, reason: string): LocalizedMessage {
  const lineStart = offset === 0 ? 0 : source.lastIndexOf('\n', offset - 1) + 1
  const line = /.*/.exec(source.slice(lineStart, lineStart + 2000))?.[0] ?? ''
  const title = /^\ufeff?(?:[ \t]*(?:#.*)?\r?\n)*([^\s#:：%[{-][^:：\r\n]*)\r?\n/.exec(source.slice(0, 2000))?.[1]
  if (/[^\P{Cc}\t\r\n]/u.test(source.slice(lineStart, lineStart + 100_000))) {
    return createMessage('yaml.control-character')
  }
  if (/^ *[\]}]/.test(line)) return createMessage('yaml.closing-bracket')
  if (title?.startsWith('```') || line.startsWith('```')) return createMessage('file.code-fence')
  if (title !== undefined) return createMessage('yaml.title', { title })
  if (/^ *[\t\u00a0\u3000]/.test(line)) return createMessage('yaml.wide-indent')
  if (reason === 'deficient indentation') return createMessage('yaml.unclosed')
  const key = /^[ -]*(body|description)[:：] *[^\s|>]/i.exec(line)?.[1]
  if (key !== undefined) return createMessage('yaml.text-as-syntax', { key })
  const varKey = /(?:^|[{,]) *(run|file|default)[:：] *[^\s|>"']/i.exec(line)?.[1]
  if (
    varKey !== undefined &&
    /[{[`@%*&]|: /.test(line.slice(line.indexOf(varKey) + varKey.length + 1).replace(/, *\w+: /g, ''))
  )
    return createMessage('vars.quote-value', { key: varKey })
  return createMessage(CODES_BY_REASON.find(([pattern]) => pattern.test(reason))?.[1] ?? 'yaml.layout')
}
