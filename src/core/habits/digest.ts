import type { DigestLine } from './prompt-collector.ts'

export const MAX_DIGEST_CHARS = 12_000
/** The budget reserved for prompts without a rule signal, which show other kinds of habit. */
const RESERVED_CHARS_FOR_OTHERS = MAX_DIGEST_CHARS / 4
/** The length of a line number with its dot, space and line break. */
const LINE_NUMBER_CHARS = 6

/** The model's input. Line number 1 of `text` is `lines[0]`. */
export interface PromptDigest {
  text: string
  lines: DigestLine[]
}

export const countDistinctDays = (lines: readonly DigestLine[]): number =>
  new Set(lines.flatMap(({ days }) => days)).size

function formatDigestLine({ days: [firstDay, ...laterDays], text }: DigestLine): string {
  return `[${firstDay}${laterDays.length > 0 ? ` +${laterDays.length}` : ''}] ${text}`
}

/** Reorders `items` so that every prefix of the result is spread evenly over the input. */
export function orderByBitReversal<T>(items: readonly T[]): T[] {
  const reverseBits = (index: number): string => index.toString(2).padStart(24, '0').split('').toReversed().join('')
  return items
    .map((item, index) => ({ item, key: reverseBits(index) }))
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item)
}

/** Orders `lines` round-robin by day, so that no day dominates. A line occurs once for each of its days. */
function interleaveByDay(lines: readonly DigestLine[]): DigestLine[] {
  const linesByDay = new Map<string, DigestLine[]>()
  for (const line of lines)
    for (const day of line.days) if (!linesByDay.get(day)?.push(line)) linesByDay.set(day, [line])
  return orderByBitReversal([...linesByDay.values()])
    .flatMap((dayLines) => orderByBitReversal(dayLines).map((line, round) => ({ line, round })))
    .toSorted((a, b) => a.round - b.round)
    .map(({ line }) => line)
}

/** Selects the lines that fit `MAX_DIGEST_CHARS`. `allLines` is sorted oldest first, and that order is preserved. */
export function createDigest(allLines: readonly DigestLine[]): PromptDigest {
  const selectedLines = new Set<DigestLine>()
  let charCount = 0
  function selectLines(candidates: readonly DigestLine[], maxChars: number): void {
    for (const line of candidates) {
      const cost = formatDigestLine(line).length + LINE_NUMBER_CHARS
      if (selectedLines.has(line) || charCount + cost > maxChars) continue
      selectedLines.add(line)
      charCount += cost
    }
  }
  const ruleSignalLines = interleaveByDay(allLines.filter(({ hasSign }) => hasSign))
  selectLines(ruleSignalLines, MAX_DIGEST_CHARS - RESERVED_CHARS_FOR_OTHERS)
  selectLines(interleaveByDay(allLines.filter(({ hasSign }) => !hasSign)), MAX_DIGEST_CHARS)
  selectLines(ruleSignalLines, MAX_DIGEST_CHARS)
  const lines = allLines.filter((line) => selectedLines.has(line))
  return { lines, text: lines.map((line, index) => `${index + 1}. ${formatDigestLine(line)}`).join('\n') }
}
