import { SubstringFinder, type TextRange } from '../text-scan.ts'

/** Returns every `{{…}}` in `text`, including nested pairs, sorted by start offset. */
export function findBracePairs(text: string): TextRange[] {
  const openFinder = new SubstringFinder(text, '{{')
  const closeFinder = new SubstringFinder(text, '}}')
  const pairs: TextRange[] = []
  const openPairs: TextRange[] = []
  for (let offset = 0; ;) {
    let start = openFinder.findNext(offset)
    const innermost = openPairs.at(-1)
    if (innermost && closeFinder.findNext(offset) < start) {
      innermost.end = offset = closeFinder.findNext(offset) + 2
      openPairs.pop()
    } else if (start < text.length) {
      while (text[start + 2] === '{') start++
      const pair = { start, end: -1 }
      pairs.push(pair)
      openPairs.push(pair)
      offset = start + 2
    } else return pairs.filter((pair) => pair.end >= 0)
  }
}

/** Returns the ranges that `parsePair` accepts, in order. Pairs that start inside an accepted range are skipped. */
export function parseBracePairs<T extends TextRange>(text: string, parsePair: (pair: TextRange) => T | undefined): T[] {
  const ranges: T[] = []
  for (const pair of findBracePairs(text)) {
    const range = pair.start < (ranges.at(-1)?.end ?? 0) ? undefined : parsePair(pair)
    if (range) ranges.push(range)
  }
  return ranges
}
