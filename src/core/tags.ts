import { foldText } from './text.ts'

export const MAX_TAG_LENGTH = 64

/** Returns the form in which tags and aliases are compared. */
export const normalizeTag = foldText

const LETTER = 1
const NAME_CHARACTER = 2
/** The character belongs to a script without spaces between words. */
const UNSPACED = 4
/** The character combines with the previous one, so a name cannot end before it. */
const COMBINING = 8
/** `normalizeTag` may change the character. */
const NEEDS_NORMALIZATION = 16
const CLASSIFIED = 32

function classifyCodePoint(codePoint: number): number {
  const char = String.fromCodePoint(codePoint)
  let flags = CLASSIFIED
  if (/\p{L}/u.test(char)) flags |= LETTER
  if (/[\p{L}\p{M}\p{Nd}_＿－-]/u.test(char)) flags |= NAME_CHARACTER
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ーｰ]/u.test(char)) flags |= UNSPACED
  if (/\p{M}|[\u1160-\u11ff]|\uff9e|\uff9f/u.test(char)) flags |= COMBINING | NEEDS_NORMALIZATION
  if (normalizeTag(char) !== char) flags |= NEEDS_NORMALIZATION
  return flags
}

// Unicode property tests cost far more than the rest of a match, so the flags are cached.
const flagCache = new Uint8Array(0x10000)

function getCodePointFlags(codePoint: number): number {
  return codePoint > 0xffff ? classifyCodePoint(codePoint) : (flagCache[codePoint] ||= classifyCodePoint(codePoint))
}

function getCodePointAt(text: string, offset: number): number {
  return offset < text.length ? (text.codePointAt(offset) ?? 0) : 0
}

/** Whether `codePoint` belongs to a script without spaces between words. */
export function isUnspacedScript(codePoint: number): boolean {
  return (getCodePointFlags(codePoint) & UNSPACED) !== 0
}

/** Whether the character at `offset` is a letter, and so can start a tag name. */
export function isLetterAt(text: string, offset: number): boolean {
  return (getCodePointFlags(getCodePointAt(text, offset)) & LETTER) !== 0
}

/** Returns the end of the name characters at `startOffset`, reading at most `maxLength` of them. */
export function findTagNameEnd(text: string, startOffset: number, maxLength = Infinity): number {
  let offset = startOffset
  for (
    let codePoint = getCodePointAt(text, offset);
    getCodePointFlags(codePoint) & NAME_CHARACTER && offset - startOffset < maxLength;
    codePoint = getCodePointAt(text, offset)
  )
    offset += codePoint > 0xffff ? 2 : 1
  return offset
}

/** Returns the part of `name` before an unspaced script: `review` for `review一下`. */
export function getFirstWord(name: string): string {
  let end = 0
  while (end < name.length && !isUnspacedScript(getCodePointAt(name, end))) end++
  return end > 0 ? name.slice(0, end) : name
}

/** Returns the reason that `name` is not a valid tag or alias, or `undefined`. */
export function validateTagName(name: string): 'start' | 'characters' | 'length' | undefined {
  if (!isLetterAt(name, 0)) return 'start'
  if (findTagNameEnd(name, 0) < name.length) return 'characters'
  return name.length > MAX_TAG_LENGTH && Array.from(name.normalize()).length > MAX_TAG_LENGTH ? 'length' : undefined
}

/** Converts `name` to a valid tag name. A converted name is short enough for a numeric suffix. */
export function toValidTagName(name: string, fallback = 'snippet'): string {
  if (!validateTagName(name)) return name
  const slug = Array.from(name.match(/[\p{L}\p{M}\p{Nd}]+(?:[_-]+[\p{L}\p{M}\p{Nd}]+)*/gu)?.join('-') ?? '')
    .slice(0, 54)
    .join('')
  return slug === '' ? toValidTagName(fallback) : validateTagName(slug) ? `s-${slug}` : slug
}

export function stripTagPrefix(name: string): string {
  return name.trim().replace(/^[#＃]/, '')
}

/** Returns the tag name of a call such as `teach(monads)`. */
export const getCallTag = (call: string): string => call.replace(/[(（\s].*/s, '')

/** Returns `[owner, name]` for each name that exactly one of `owners` requests. */
export function findUniquelyClaimedNames<T>(
  owners: readonly T[],
  getRequestedName: (owner: T) => string | undefined,
): [T, string][] {
  const claimsByName = new Map<string, [T, string] | undefined>()
  for (const owner of owners) {
    const name = getRequestedName(owner)
    if (name) claimsByName.set(normalizeTag(name), claimsByName.has(normalizeTag(name)) ? undefined : [owner, name])
  }
  return [...claimsByName.values()].filter((claim) => claim !== undefined)
}

interface TagMatch<T> {
  /** The normalized tag or alias that matched. */
  name: string
  end: number
  value: T
}

/** Maps normalized names to values, and matches those names in text. */
export class TagIndex<T> {
  private readonly values = new Map<string, T>()
  /** For each first character, a flag at the length of each name. It limits the lookups in a Chinese sentence. */
  private readonly lengthFlagsByInitial = new Map<number, boolean[]>()

  /** Returns the index of the library or source `name`, for a qualified `name:tag`. */
  findGroup: (name: string) => TagIndex<T> | undefined = () => undefined

  get(name: string): T | undefined {
    const colonIndex = name.indexOf(':')
    return colonIndex < 0
      ? this.values.get(name)
      : this.findGroup(name.slice(0, colonIndex))?.get(name.slice(colonIndex + 1))
  }

  set(name: string, value: T): void {
    this.values.set(name, value)
    const initial = name.charCodeAt(0)
    const lengthFlags = this.lengthFlagsByInitial.get(initial) ?? []
    lengthFlags[name.length] = true
    this.lengthFlagsByInitial.set(initial, lengthFlags)
  }

  names(): Iterable<string> {
    return this.values.keys()
  }

  /** Returns the known name at `startOffset`, which may be a qualified `name:tag`. */
  matchAt(text: string, startOffset: number): TagMatch<T> | undefined {
    const unqualifiedMatch = this.matchUnqualified(text, startOffset)
    // Name characters can follow a match only in an unspaced script.
    const end = findTagNameEnd(text, unqualifiedMatch?.end ?? startOffset, MAX_TAG_LENGTH)
    if (text[end] !== ':' && text[end] !== '：') return unqualifiedMatch
    const group = normalizeTag(text.slice(startOffset, end))
    const qualifiedMatch = this.findGroup(group)?.matchUnqualified(text, end + 1)
    return qualifiedMatch ? { ...qualifiedMatch, name: `${group}:${qualifiedMatch.name}` } : unqualifiedMatch
  }

  /** Matches the whole word, or else the longest known name that ends next to an unspaced script. */
  private matchUnqualified(text: string, startOffset: number): TagMatch<T> | undefined {
    let longestMatch: TagMatch<T> | undefined
    let previousFlags = 0
    let accumulatedFlags = 0
    for (let offset = startOffset; ;) {
      const codePoint = getCodePointAt(text, offset)
      const flags = getCodePointFlags(codePoint)
      const isWordEnd = !(flags & NAME_CHARACTER)
      if (offset > startOffset && (isWordEnd || ((flags | previousFlags) & UNSPACED && !(flags & COMBINING)))) {
        const name =
          accumulatedFlags & NEEDS_NORMALIZATION
            ? normalizeTag(text.slice(startOffset, offset))
            : text.slice(startOffset, offset)
        const lengthFlags = this.lengthFlagsByInitial.get(name.charCodeAt(0))
        const value = lengthFlags?.[name.length] ? this.values.get(name) : undefined
        if (value !== undefined) longestMatch = { name, end: offset, value }
        if (isWordEnd || name.length + 1 >= (lengthFlags?.length ?? 0)) return longestMatch
      }
      // No name is this long even when decomposed, and normalizing a long run of combining marks is slow.
      if (isWordEnd || offset - startOffset > 4 * MAX_TAG_LENGTH) return longestMatch
      accumulatedFlags |= flags
      previousFlags = flags
      offset += codePoint > 0xffff ? 2 : 1
    }
  }
}
