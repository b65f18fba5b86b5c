import { CodeRegions } from '../../core/markdown/code-regions.ts'
import type { BodySegment } from '../../core/snippets/compose.ts'
import type { SnippetVar } from '../../core/snippets/vars.ts'
import { createMessage } from '../../i18n/message.ts'
import type { MessageSet } from './reader.ts'

interface PositionalReference {
  index: number
  /** The offset of a `$N` in the body. It is absent for a reference that cannot be a currency amount. */
  offset?: number | undefined
}

/** After an unused argument, a higher digit is read as a currency amount. */
const MAX_DIGIT_AFTER_GAP = 4
const CURRENCY_AMOUNT = /\$(?:\d\d|\d[.,]\d|\d[kKMB]\b)/
const PRICE_PREFIX =
  /(?:\b(?:costs?|costing|prices?|priced|pay|paid|budget|fees?|spend|spent|charges?|worth|tip|under|over|than)\b|[价價费費花付]|成本|预算)[^\n.。]{0,20}$|[~≈<>] ?$/i
const PRICE_SUFFIX =
  /^(?:\/(?:mo|month|year|day|hour|user|M|MTok)\b| ?(?:美元|元)| (?:per|each|USD|million|billion)\b|[-–]\$?\d|\+)/i

function hasPriceContext(body: string, offset: number): boolean {
  return (
    PRICE_PREFIX.test(body.slice(Math.max(0, offset - 40), offset)) ||
    PRICE_SUFFIX.test(body.slice(offset + 2, offset + 12))
  )
}

/**
 * Returns the number of positional arguments of `body`, at least `declaredCount`. A `$N` that follows an unused
 * argument counts only in prose, and only if nothing suggests that it is a price. `references` are in source order.
 */
export function countPositionalArguments(
  body: string,
  references: readonly PositionalReference[],
  declaredCount = 0,
): number {
  const codeRegions = new CodeRegions(body)
  const hasAmounts = references.length > 0 && CURRENCY_AMOUNT.test(body)
  const canFollowGap = (offset: number): boolean =>
    !hasAmounts &&
    Number(body[offset + 1]) <= MAX_DIGIT_AFTER_GAP &&
    !codeRegions.containsOffset(offset) &&
    !hasPriceContext(body, offset)
  let count = declaredCount
  for (const { index, offset } of references)
    if (index >= count && (offset === undefined || canFollowGap(offset))) count = index + 1
  const usedIndexes = new Set(references.map(({ index }) => index))
  while (usedIndexes.has(count)) count++
  return count
}

/**
 * Declares `names` in order, so that arguments fill them by index. An argument that is not in `usedIndexes` gets an
 * empty section, so `check` accepts its var. With `isLastOneWord`, the last argument does not take the remaining words.
 */
export function declarePositionalArguments(
  names: readonly string[],
  usedIndexes: ReadonlySet<number>,
  isLastOneWord: boolean,
  changes: MessageSet,
): { vars: SnippetVar[]; segments: BodySegment[] } {
  const segments = names.flatMap((name, index): BodySegment[] => {
    if (usedIndexes.has(index)) return []
    changes.add(createMessage('import.argument-unused', { position: index + 1, name }))
    return ['\n', { section: name, sign: '#' }, '\n', { section: name, sign: '/' }]
  })
  const vars = names.map((name, index): SnippetVar =>
    isLastOneWord && index === names.length - 1 ? { name, trailing: 'word' } : { name },
  )
  return { vars, segments }
}
