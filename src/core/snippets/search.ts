import { SubstringIndex } from '../substring-index.ts'
import { stripTagPrefix, normalizeTag } from '../tags.ts'
import { TypoIndex } from '../typos.ts'
import { PinyinIndex, type PinyinLookup } from './pinyin.ts'
import type { Snippet } from './tokens.ts'

interface SearchableSnippet extends Snippet {
  /** Its tag and aliases, excluding those that are shadowed. */
  names: readonly string[]
  description: string
  /** Returns searchable substitutes for `description` and `body`, if those are slow to load. */
  getSearchText?: () => Record<'description' | 'body', string>
}

/** The score of each match reason, highest first. */
export const MATCH_SCORES = {
  tag: 100,
  alias: 90,
  prefix: 80,
  pinyin: 75,
  word: 70,
  substring: 60,
  'inner-pinyin': 45,
  description: 40,
  body: 30,
  typo: 10,
} as const

type MatchReason = keyof typeof MATCH_SCORES

export interface SearchHit<T> {
  item: T
  /** The name that matched, or else the item's first name. */
  name: string
  reason: MatchReason
}

/** `-`, `_` and whitespace are equivalent in names and queries. */
const toSearchKey = (name: string): string => normalizeTag(name).replace(/[_\s]+/g, '-')

interface IndexedName<T> {
  item: T
  name: string
  key: string
}

/** Ranks snippets for every search. Each part of the index is built when a query first needs it. */
export class SnippetSearchIndex<T extends SearchableSnippet> {
  private readonly items: readonly T[]
  private readonly lookUpPinyin: PinyinLookup
  /** Shortest first, so that within one reason the closest names come first. */
  private readonly names: IndexedName<T>[]
  private readonly nameIndex: SubstringIndex<IndexedName<T>>
  private pinyinIndex: PinyinIndex<IndexedName<T>> | undefined
  private typoIndex: TypoIndex<IndexedName<T>> | undefined
  private readonly indexesByField: Partial<Record<'description' | 'body', SubstringIndex<{ item: T }>>> = {}

  /** `getNames` returns the names under which an item is indexed. */
  constructor(items: readonly T[], lookUpPinyin: PinyinLookup, getNames = (item: T): readonly string[] => item.names) {
    this.items = items.filter(({ names }) => names.length > 0)
    this.lookUpPinyin = lookUpPinyin
    this.names = items
      .flatMap((item) => getNames(item).map((name) => ({ item, name, key: toSearchKey(name) })))
      .toSorted((a, b) => a.key.length - b.key.length)
    this.nameIndex = new SubstringIndex(this.names, ({ key }) => key)
  }

  search(query: string, limit: number, isIncluded: (item: T) => boolean = () => true): SearchHit<T>[] {
    const normalizedQuery = normalizeTag(stripTagPrefix(query)).trim()
    if (normalizedQuery === '') return []
    const key = toSearchKey(normalizedQuery)
    const hits = new Map<T, SearchHit<T>>()
    const addHits = (reason: MatchReason, findCandidates: () => Iterable<{ item: T; name?: string }>): void => {
      if (hits.size >= limit) return
      for (const { item, name = item.names[0] ?? '' } of findCandidates()) {
        if (!hits.has(item) && isIncluded(item)) hits.set(item, { item, name, reason })
        if (hits.size >= limit) return
      }
    }

    const substringMatches = [...this.nameIndex.findItems(key)]
    const keyMatches = substringMatches.filter((name) => name.key === key)
    const exactMatches = [...keyMatches.filter(({ name }) => normalizeTag(name) === normalizedQuery), ...keyMatches]
    addHits('tag', () => exactMatches.filter(({ item, name }) => item.tag === name))
    addHits('alias', () => exactMatches)
    addHits('prefix', () => substringMatches.filter((name) => name.key.startsWith(key)))
    addHits('pinyin', () => this.findByPinyin(key, true))
    addHits('word', () => substringMatches.filter((name) => matchesWordStart(name, key)))
    addHits('substring', () => substringMatches)
    addHits('inner-pinyin', () => this.findByPinyin(key, false))
    addHits('description', () => this.findInField('description', normalizedQuery))
    addHits('body', () => this.findInField('body', normalizedQuery))
    if (hits.size === 0) addHits('typo', () => (this.typoIndex ??= this.createTypoIndex()).findSimilar(key))
    return [...hits.values()]
  }

  private findByPinyin(key: string, isPrefixMatch: boolean): Iterable<IndexedName<T>> {
    const letters = key.replace(/['-]/g, '').replaceAll('ü', 'v')
    if (!/^[a-z][a-z\d]*$/.test(letters)) return []
    this.pinyinIndex ??= new PinyinIndex(this.names, this.lookUpPinyin)
    return this.pinyinIndex.findMatches(letters, isPrefixMatch)
  }

  /** Every word of the query must be in the field, in any order. */
  private findInField(field: 'description' | 'body', normalizedQuery: string): Iterable<{ item: T }> {
    const fieldIndex = (this.indexesByField[field] ??= new SubstringIndex(
      this.items.map((item) => ({ item })),
      ({ item }) =>
        normalizeTag(
          item.getSearchText?.()[field] ??
            (field === 'body' ? [item.body, item.prepend, item.append].join('\n') : item.description),
        ),
    ))
    // The longest word is likely to be the rarest.
    const [word = '', ...otherWords] = [...new Set(normalizedQuery.split(/\s+/))].toSorted(
      (a, b) => b.length - a.length,
    )
    return fieldIndex.findItems(word, otherWords)
  }

  /** A typo may be of a whole name or of one of its words. */
  private createTypoIndex(): TypoIndex<IndexedName<T>> {
    const typoIndex = new TypoIndex<IndexedName<T>>()
    for (const name of this.names) typoIndex.add(name.key, name)
    for (const name of this.names)
      if (name.key.includes('-')) for (const word of name.key.split('-')) typoIndex.add(word, name)
    return typoIndex
  }
}

/** Whether `queryKey` starts a later word of the name, as `review` does in `code-review` and `codeReview`. */
function matchesWordStart({ name, key }: IndexedName<unknown>, queryKey: string): boolean {
  const capital = queryKey.charAt(0).toUpperCase()
  for (let offset = key.indexOf(queryKey); offset >= 0; offset = key.indexOf(queryKey, offset + 1)) {
    const isCamelCaseBoundary =
      name[offset] === capital && capital !== queryKey[0] && name[offset - 1] === key[offset - 1]
    if (isCamelCaseBoundary || key[offset - 1] === '-' || key[offset - 1] === ':') return true
  }
  return false
}
