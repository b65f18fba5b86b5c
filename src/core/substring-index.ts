/** Finds the items whose text contains a word. One search of the joined texts is several times as fast as one each. */
export class SubstringIndex<T> {
  private readonly items: readonly T[]
  private readonly joinedText: string
  /** For each item, the offset of the separator after its text. */
  private readonly endOffsets: number[]

  constructor(items: readonly T[], getText: (item: T) => string) {
    const texts = items.map(getText)
    let offset = -1
    this.items = items
    this.joinedText = texts.join('\n')
    this.endOffsets = texts.map(({ length }) => (offset += length + 1))
  }

  /** Yields the items whose text contains `word` and all `otherWords`, in order. No word may contain a line break. */
  *findItems(word: string, otherWords: readonly string[] = []): Generator<T> {
    const { items, joinedText, endOffsets } = this
    for (let index = 0, offset = joinedText.indexOf(word); offset >= 0; index++) {
      const end = endOffsets[index]
      if (end === undefined) return
      if (end < offset) continue
      const item = items[index]
      const text = joinedText.slice((endOffsets[index - 1] ?? -1) + 1, end)
      if (item !== undefined && otherWords.every((otherWord) => text.includes(otherWord))) yield item
      offset = joinedText.indexOf(word, end + 1)
    }
  }
}
