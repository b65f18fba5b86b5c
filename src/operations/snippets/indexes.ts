import { memoizeByIdentity } from '../../core/memoize.ts'
import { isDirectiveOrHexColor } from '../../core/snippets/lint.ts'
import { SnippetSearchIndex } from '../../core/snippets/search.ts'
import { getFirstWord, normalizeTag } from '../../core/tags.ts'
import { TypoIndex } from '../../core/typos.ts'
import { lazy } from '../../lazy.ts'
import type { Catalog, CatalogEntry } from '../../store/libraries/catalog.ts'
import { getQualifiedName } from '../../store/libraries/groups.ts'

/** Returns the pinyin readings of `char`. Users type ü as v or u, so 策略 matches `celve` and `celue`. */
function listPinyinReadings(char: string): string[] {
  const [readings = []] = lazy('pinyin-pro').polyphonic(char, { toneType: 'none', type: 'array', v: true })
  return readings.flatMap((reading) => (reading.includes('v') ? [reading, reading.replace('v', 'u')] : reading))
}

/** Returns the names that invoke `entry`, including `namespace:tag` if its tag is shadowed. */
export function listInvocableNames(catalog: Catalog, entry: CatalogEntry): readonly string[] {
  const isShadowed = entry.shadowed[0]?.name === entry.tag && !entry.isStarter
  const qualified = isShadowed ? getQualifiedName(catalog, entry) : undefined
  return qualified ? [...entry.names, qualified] : entry.names
}

export const getSearchIndex = memoizeByIdentity(
  (catalog: Catalog) =>
    new SnippetSearchIndex(catalog.entries, listPinyinReadings, (entry) => listInvocableNames(catalog, entry)),
)

const getTypoIndex = memoizeByIdentity(({ tags }: Catalog) => {
  const index = new TypoIndex<string>()
  for (const name of tags.names()) index.add(name, name)
  return index
})

/** Returns the tags and aliases that are similar to `word`, closest first. */
export function findSimilarTags(catalog: Catalog, word: string): string[] {
  return getTypoIndex(catalog).findSimilar(normalizeTag(word))
}

/**
 * Returns the tag that the start of `nameText` probably misspells. Chinese has no word delimiter, so several prefix
 * lengths are tried.
 */
export function findTagTypo(catalog: Catalog, nameText: string): { word: string; tag: string } | undefined {
  const leadingWord = getFirstWord(nameText)
  // Text that cannot continue a Latin word is in a script without spaces.
  const isUnspaced = getFirstWord(`a${nameText}`) === 'a'
  const prefixes = isUnspaced ? [8, 7, 6, 5, 4].map((length) => nameText.slice(0, length)) : []
  for (const word of isDirectiveOrHexColor(normalizeTag(leadingWord)) ? [] : new Set([leadingWord, ...prefixes])) {
    const tag = findSimilarTags(catalog, word).find((name) => word === leadingWord || name.length === word.length)
    if (tag !== undefined) return { word, tag }
  }
  return undefined
}
