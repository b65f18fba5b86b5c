/** Counts the insertions, deletions, substitutions and transpositions from `a` to `b`, up to `maxDistance + 1`. */
export function computeEditDistance(a: string, b: string, maxDistance: number): number {
  if (Math.abs(a.length - b.length) > maxDistance) return maxDistance + 1
  return computeSuffixDistance(a, 0, b, 0, maxDistance)
}

// `maxDistance` is 1 or 2, so trying each edit at the first difference is faster than dynamic programming.
function computeSuffixDistance(a: string, i: number, b: string, j: number, maxDistance: number): number {
  while (i < a.length && j < b.length && a[i] === b[j]) {
    i++
    j++
  }
  if (i === a.length || j === b.length) return Math.min(a.length - i + b.length - j, maxDistance + 1)
  if (maxDistance === 0) return 1
  const isTransposition = a[i] === b[j + 1] && a[i + 1] === b[j]
  return (
    1 +
    Math.min(
      computeSuffixDistance(a, i + 1, b, j + 1, maxDistance - 1),
      computeSuffixDistance(a, i + 1, b, j, maxDistance - 1),
      computeSuffixDistance(a, i, b, j + 1, maxDistance - 1),
      isTransposition ? computeSuffixDistance(a, i + 2, b, j + 2, maxDistance - 1) : maxDistance,
    )
  )
}

function getMaxEditDistance(word: string): number {
  if (word.length < 3) return 0
  return word.length < 8 ? 1 : 2
}

/** Returns the `candidates` that `word` could be a typo of, by ascending edit distance. */
export function findSimilarWords(word: string, candidates: Iterable<string>): string[] {
  const matches: { candidate: string; distance: number }[] = []
  for (const candidate of candidates) {
    const maxDistance = getMaxEditDistance(word.length < candidate.length ? word : candidate)
    const distance = computeEditDistance(word, candidate, maxDistance)
    if (distance <= maxDistance) matches.push({ candidate, distance })
  }
  return matches.toSorted((a, b) => a.distance - b.distance).map(({ candidate }) => candidate)
}

/** Returns the first of `keys` that differs from `key` only in case, by a typo or by a missing suffix. */
export function findIntendedKey(key: string, keys: readonly string[]): string | undefined {
  const word = key.trim().toLowerCase()
  return keys.find((candidate) => {
    const lowerCaseKey = candidate.toLowerCase()
    const maxDistance = lowerCaseKey.length > 5 ? 2 : 1
    return (
      computeEditDistance(word, lowerCaseKey, maxDistance) <= maxDistance ||
      (word.length >= 3 && lowerCaseKey.startsWith(word))
    )
  })
}

/** Returns a 32-bit mask of the character codes in `word`, modulo 32. One edit sets and clears at most one bit each. */
function computeLetterMask(word: string): number {
  let letterMask = 0
  for (let offset = 0; offset < word.length; offset++) letterMask |= 1 << word.charCodeAt(offset)
  return letterMask
}

function hasMoreBitsThan(bits: number, count: number): boolean {
  let remainingBits = bits
  for (let clearedCount = 0; clearedCount < count; clearedCount++) remainingBits &= remainingBits - 1
  return remainingBits !== 0
}

/**
 * An index for repeated `findSimilarWords` queries. `check` queries every unknown tag in every body, and in a large
 * library the index is about 20 times as fast as a scan.
 */
export class TypoIndex<T> {
  private readonly values = new Map<string, T[]>()
  private readonly wordsByLength: { word: string; letterMask: number }[][] = []

  add(word: string, value: T): void {
    if (this.values.get(word)?.push(value)) return
    this.values.set(word, [value])
    ;(this.wordsByLength[word.length] ??= []).push({ word, letterMask: computeLetterMask(word) })
  }

  /** Returns the values of the words that `input` could be a typo of, by ascending edit distance. */
  findSimilar(input: string): T[] {
    const maxDistance = getMaxEditDistance(input)
    const inputMask = computeLetterMask(input)
    const candidates: string[] = []
    for (let length = input.length - maxDistance; length <= input.length + maxDistance; length++) {
      for (const { word, letterMask } of this.wordsByLength[length] ?? []) {
        if (
          !hasMoreBitsThan(inputMask & ~letterMask, maxDistance) &&
          !hasMoreBitsThan(letterMask & ~inputMask, maxDistance)
        )
          candidates.push(word)
      }
    }
    return findSimilarWords(input, candidates).flatMap((word) => this.values.get(word) ?? [])
  }
}
