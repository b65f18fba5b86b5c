import { matchesAt, type TextRange } from '../text-scan.ts'
import { findAssignedSecrets } from './assignments.ts'
import { isRandomLooking, MAX_SAMPLE_LENGTH } from './literals.ts'
import type { LiteralSyntax } from './syntax.ts'
import { findTableSecrets } from './tables.ts'
import { isLiteralValue, isPasswordLike } from './values.ts'

/** Consecutive non-ASCII characters. The second byte of a double-byte character may decode as an ASCII letter. */
const NON_ASCII_RUN = /[\x80-\uffff](?:[A-Za-z]?[\x80-\uffff])+(?:[A-Za-z](?=[:=]))?/g
/** What follows a label that does not include its separator. */
const LABEL_END = /\d{0,2}["'*`]{0,2}[ \t]{0,80}(?:[:=|\r\n]|\ufffd{2}|$)/y
/** Matches at a value that only a label precedes on its line. */
const AFTER_LEADING_LABEL = /(?<=^[ \t+-]{0,80}"?\w{0,30}密{1,12}码"?[：:= ]{1,3}"?)/my
const VALUE_LINE_END = /"?,?[ \t]{0,40}$/my
/** The number of Han characters that `findAssignedSecrets` reads as one name. */
const MAX_LABEL_LENGTH = 12

const createLabel = (length: number): string =>
  '密码'.padStart(Math.min(length, MAX_LABEL_LENGTH), '密').padStart(length)

/** Replaces each undecodable run in `text` with a password label of the same length, which preserves offsets. */
function replaceUndecodableRuns(text: string): string {
  return text.replace(NON_ASCII_RUN, (run: string, offset: number) => {
    if (run.indexOf('\ufffd') === run.lastIndexOf('\ufffd')) return run
    // One double-byte character, such as the full-width colon in `password：`.
    if (run.length === 2) return ': '
    return matchesAt(LABEL_END, text, offset + run.length)
      ? createLabel(run.length)
      : `${createLabel(run.length - 1)}：`
  })
}

/**
 * Returns the secrets after labels that are not valid UTF-8, such as `密码：` in GBK. Such a label arrives as replacement
 * characters (U+FFFD), so each one is assumed to name a password.
 */
export function findSecretsAfterUndecodableLabels(text: string, syntax: LiteralSyntax): TextRange[] {
  if (!text.includes('\ufffd')) return []
  const labelledText = replaceUndecodableRuns(text)
  const spans = [...findAssignedSecrets(labelledText, syntax), ...findTableSecrets(labelledText)]
  return spans.filter(({ start, end }) => {
    const value = text.slice(start, Math.min(end, start + MAX_SAMPLE_LENGTH))
    if (matchesAt(AFTER_LEADING_LABEL, labelledText, start) && matchesAt(VALUE_LINE_END, text, end))
      return isLiteralValue(value)
    // Inside a sentence, most undecodable text is no label, so a plain word or a code fragment does not count.
    return !/->|=[^=]|[`(]/.test(value) && (/^\d{6}/.test(value) || isPasswordLike(value) || isRandomLooking(value, 16))
  })
}
