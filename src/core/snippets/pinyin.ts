/** Returns every reading of a Chinese character, without tone marks. */
export type PinyinLookup = (char: string) => readonly string[]

/** The readings of each character of a name. */
type Syllables = readonly (readonly string[])[]

/** Finds names by their pinyin, whole or shortened: `zhuanzhu`, `zzms` and `zhzh` all find 专注模式. */
export class PinyinIndex<T extends { key: string }> {
  /** Maps a letter to the syllables of the names that start with it. */
  private readonly syllableStartsByLetter = new Map<
    string,
    { name: T; syllables: Syllables; syllableIndex: number }[]
  >()

  constructor(names: readonly T[], lookUpPinyin: PinyinLookup) {
    const readingCache = new Map<string, readonly string[]>()
    const getReadings = (char: string): readonly string[] => {
      let readings = readingCache.get(char)
      if (!readings) readingCache.set(char, (readings = char <= '~' ? [char] : lookUpPinyin(char)))
      return readings
    }
    for (const name of names) {
      if (!/\p{sc=Han}/u.test(name.key)) continue
      const syllables = Array.from(name.key.replaceAll('-', ''), getReadings)
      for (const [syllableIndex, spellings] of syllables.entries()) {
        for (const letter of new Set(spellings.map((spelling) => spelling.charAt(0)))) {
          const syllableStarts = this.syllableStartsByLetter.get(letter) ?? []
          this.syllableStartsByLetter.set(letter, syllableStarts)
          syllableStarts.push({ name, syllables, syllableIndex })
        }
      }
    }
  }

  /** Yields the names that `query` spells: from the first syllable if `isPrefixMatch`, otherwise from a later one. */
  *findMatches(query: string, isPrefixMatch: boolean): Generator<T> {
    for (const { name, syllables, syllableIndex } of this.syllableStartsByLetter.get(query.charAt(0)) ?? []) {
      if ((syllableIndex === 0) === isPrefixMatch && matchesSyllables(query, syllables, syllableIndex)) yield name
    }
  }
}

/** Whether `query` consists of non-empty prefixes of consecutive `syllables`, from `startIndex`. */
function matchesSyllables(query: string, syllables: Syllables, startIndex: number): boolean {
  // The offsets in `query` at which the next syllable may start.
  let reachableOffsets = [0]
  for (let index = startIndex; index < syllables.length && reachableOffsets.length > 0; index++) {
    const nextOffsets: number[] = []
    for (const start of reachableOffsets) {
      for (const spelling of syllables[index] ?? []) {
        for (let offset = start; offset < query.length && query[offset] === spelling[offset - start]; offset++) {
          if (!nextOffsets.includes(offset + 1)) nextOffsets.push(offset + 1)
        }
      }
    }
    if (nextOffsets.includes(query.length)) return true
    reachableOffsets = nextOffsets
  }
  return false
}
