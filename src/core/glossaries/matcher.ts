import { isUnspacedScript } from '../tags.ts'
import { foldText } from '../text.ts'
import { PathFilter } from './paths.ts'
import { createExactSpelling, deriveSpellings, type TermSpelling } from './spellings.ts'

interface CharacterInfo {
  /** The comparison key. Case and width are folded, and `_` and `-` become spaces. */
  key: string
  /** Whether it is part of a word, in a script that has spaces between words. */
  isWordCharacter: boolean
}

// Folding a character costs far more than a trie step, so the results are cached.
const characterCache = new Map<string, CharacterInfo>()

function getCharacterInfo(text: string, offset: number): CharacterInfo {
  const char = text.charAt(offset)
  let info = characterCache.get(char)
  if (!info) {
    const folded = foldText(char)
    info = {
      key: /^[\s_\u2010-]$/.test(folded) ? ' ' : folded.length === 1 ? folded : char,
      isWordCharacter: /[\p{L}\p{M}\p{N}_]/u.test(char) && !isUnspacedScript(char.charCodeAt(0)),
    }
    characterCache.set(char, info)
  }
  return info
}

interface TrieNode<T> {
  children?: Map<string, TrieNode<T>>
  /** The spellings that end here, in the order in which they are tried. */
  terminals?: { spelling: TermSpelling; value: T }[]
}

/** Finds many names in a text, with a trie of their spellings. */
export class TermMatcher<T> {
  private readonly root: TrieNode<T> = {}

  /** If two names have the same spelling, the earlier one wins. An exact spelling wins over a derived one. */
  constructor(names: readonly { name: string; value: T }[]) {
    const spelledNames = names.map(({ name, value }) => ({ name, value, exact: createExactSpelling(name) }))
    for (const { exact, value } of spelledNames) this.addSpelling(exact, value)
    for (const { name, exact, value } of spelledNames)
      for (const derived of deriveSpellings(name, exact)) this.addSpelling(derived, value)
  }

  /**
   * Returns the value of each name in `text`, once and in order. A name inside a longer match is ignored, and so is one
   * inside a path or URL unless `includesPaths` is set.
   */
  match(text: string, { includesPaths = false } = {}): T[] {
    const pathFilter = includesPaths ? undefined : new PathFilter(text)
    const matches = new Set<T>()
    let coveredEnd = 0
    for (let start = 0; start < text.length; start++) {
      const longestMatch = isInsideWord(text, start) ? undefined : this.findLongestMatch(text, start)
      if (!longestMatch || longestMatch.end <= coveredEnd) continue
      coveredEnd = longestMatch.end
      if (!matches.has(longestMatch.value) && !pathFilter?.isPathFragment(start, coveredEnd))
        matches.add(longestMatch.value)
    }
    return [...matches]
  }

  private findLongestMatch(text: string, start: number): { end: number; value: T } | undefined {
    let longestMatch: { end: number; value: T } | undefined
    let node: TrieNode<T> | undefined = this.root
    for (let end = start; end < text.length;) {
      const { key } = getCharacterInfo(text, end)
      node = node.children?.get(key)
      if (!node) break
      end = key === ' ' && end > start ? skipNameSeparator(text, end + 1) : end + 1
      if (!node.terminals || isInsideWord(text, end) || hasSymbolSuffix(text, end)) continue
      const terminal = node.terminals.find(({ spelling }) => satisfiesConstraint(spelling, text, start, end))
      if (terminal) longestMatch = { end, value: terminal.value }
    }
    return longestMatch
  }

  private addSpelling(spelling: TermSpelling, value: T): void {
    let node = this.root
    for (let offset = 0; offset < spelling.text.length; offset++) {
      const { key } = getCharacterInfo(spelling.text, offset)
      const child = node.children?.get(key) ?? {}
      node.children ??= new Map()
      node.children.set(key, child)
      node = child
    }
    node.terminals ??= []
    if (node.terminals.some((terminal) => terminal.spelling.constraint === spelling.constraint)) return
    // `IT` is tried before `it`, because it is more specific.
    if (spelling.constraint === 'upper-case' && spelling.suffixLength === 0) node.terminals.unshift({ spelling, value })
    else node.terminals.push({ spelling, value })
  }
}

/** Tests for a word boundary, since no name starts or ends inside a word. */
function isInsideWord(text: string, offset: number): boolean {
  return getCharacterInfo(text, offset - 1).isWordCharacter && getCharacterInfo(text, offset).isWordCharacter
}

/** A few spaces, or a line break and its indentation, may separate the words of a name. A dash between spaces may not. */
function skipNameSeparator(text: string, startOffset: number): number {
  let offset = startOffset
  while (
    offset < startOffset + 16 &&
    (text[offset] === ' ' || text[offset] === '\t' || text.startsWith('\r\n', offset - 1))
  )
    offset++
  return offset
}

/** Prevents `C` from matching in `C++` or `C#`. */
function hasSymbolSuffix(text: string, offset: number): boolean {
  if ((text[offset] !== '+' && text[offset] !== '#') || !getCharacterInfo(text, offset - 1).isWordCharacter)
    return false
  return text[offset] === '+' ? text[offset + 1] === '+' : !/[\p{L}\d]/u.test(text.charAt(offset + 1))
}

function satisfiesConstraint(
  { constraint, suffixLength, text: spellingText }: TermSpelling,
  text: string,
  start: number,
  end: number,
): boolean {
  if (constraint === undefined) return true
  if (constraint === 'literal')
    return text.slice(start, end).toLowerCase() === spellingText.toLowerCase() && text[start - 1] !== '-'
  if (constraint === 'camel-case') return /\p{Lu}/u.test(text.slice(start + 1, end))
  return !/\p{Ll}/u.test(text.slice(start, end - suffixLength)) && !/\p{Lu}/u.test(text.slice(end - suffixLength, end))
}
