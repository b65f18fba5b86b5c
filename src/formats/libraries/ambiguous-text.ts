import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { findAmbiguousEscape } from '../yaml/backslashes.ts'
import type { YamlField, YamlReporter } from '../yaml/fields.ts'
import { getScalarQuote } from '../yaml/spans.ts'
import { isEmptyScalar, isPlainScalar } from '../yaml/tree.ts'

/** Matches any text after `##`, or `#` with a short capitalized phrase and no period. */
const HEADING = /^(?:#{2,6} \p{L}|# (?!TODO|FIXME|NOTE|XXX)(?:\p{Lu}\p{L}*(?: \p{L}+)?|\p{Lo}{1,6})\s*$)/u

/**
 * Reports a comment or escape sequence in a body that may be intended as text. Most are intentional YAML, so they are
 * notes, which only `check` prints. A heading among the body's lines is a warning.
 */
export function reportAmbiguousText(
  { key, value }: YamlField,
  source: string,
  location: { tag: string; key: string },
  report: YamlReporter,
): void {
  const commentMessage: LocalizedMessage = createMessage('library.comment-in-text', location)
  for (const node of value.kind === 'list' ? value.items : [value]) {
    if (node.kind !== 'scalar' || isEmptyScalar(node)) continue
    const end = node.event.valueEnd
    const escape = getScalarQuote(node) === '"' && findAmbiguousEscape(source.slice(node.start, end))
    if (escape) report('note', node.start, createMessage('library.escape-in-text', { ...location, escape }))
    if (!isPlainScalar(node)) continue

    // After two spaces or a complete sentence, the comment is intentional.
    const followingText = source.slice(end, end + 1000)
    if (/^ #[^\p{L}\p{Nd}]/u.test(followingText) && !/[.!?。！？]/.test(source.charAt(end - 1)))
      report('note', end, commentMessage)
    if (node !== value) continue

    const precedingText = source.slice(Math.max(0, key.start - 200), key.start)
    const column = precedingText.length - Math.max(precedingText.lastIndexOf('\n'), precedingText.lastIndexOf('\r')) - 1
    const commentAbove = /\s(#+ .*)/.exec(source.slice(key.start, node.start))
    const commentBelow = /^.*[\r\n]+( *)(#+ .*)/.exec(followingText)
    if (commentAbove?.[1])
      report(HEADING.test(commentAbove[1]) ? 'warning' : 'note', key.start + commentAbove.index + 1, commentMessage)
    else if (commentBelow?.[2] && (commentBelow[1] ?? '').length > column)
      report(HEADING.test(commentBelow[2]) ? 'warning' : 'note', end + commentBelow[0].length - 1, commentMessage)
  }
}
