import { CodeRegions } from '../markdown/code-regions.ts'
import { isLetterAt } from '../tags.ts'
import { SubstringFinder, execAt, matchesAt, indexOfOrEnd, type TextRange } from '../text-scan.ts'
import { findBracePairs } from './braces.ts'

/** Finds each `#` or `＃` that precedes a letter and is not attached to the previous character. */
export class TagStartFinder {
  private readonly text: string
  private asciiHashOffset = -1
  private fullWidthHashOffset = -1

  constructor(text: string) {
    this.text = text
  }

  /** Returns `text.length` if there is no match. `startOffset` must not decrease between calls. */
  findNext(startOffset: number): number {
    const { text } = this
    for (let offset = startOffset; ; offset++) {
      if (this.asciiHashOffset < offset) this.asciiHashOffset = indexOfOrEnd(text, '#', offset)
      if (this.fullWidthHashOffset < offset) this.fullWidthHashOffset = indexOfOrEnd(text, '＃', offset)
      offset = Math.min(this.asciiHashOffset, this.fullWidthHashOffset)
      if (offset === text.length || (!isAttachedToPrevious(text, offset) && isLetterAt(text, offset + 1))) return offset
    }
  }
}

/** Whether `text` could contain a tag of any library. No library needs to be loaded. */
export function mayContainTag(text: string): boolean {
  return new TagStartFinder(text).findNext(0) < text.length
}

const JOINING_CHARACTERS = Uint8Array.from({ length: 128 }, (_, charCode) =>
  Number(/[\w#&-]/.test(String.fromCharCode(charCode))),
)
const FULL_WIDTH_HASH = '＃'.charCodeAt(0)

/** `this.#x`, `f()?.#x` or a chained `.#x`, but not the end of an ellipsis, a list number or a Chinese sentence. */
const PRIVATE_MEMBER_ACCESS = /(?<=(?:^|[\s)\]?!]|[A-Za-z_$]\d{0,9})\.)/y
const ATTRIBUTE_START = /(?<== ?["'])/y
const ATTRIBUTE_MIDDLE = /(?<=\w="[^"\n]{1,200})[^"\n]{1,200}"/y
const LINK_TARGET = /(?<=\]\( ?<?(?:[^\s()]|\([^\s()]{0,100}\)){0,300})[^\s()]{1,300}(?:\)| +["'])/y
/**
 * Group 1 is certainly a URL. Other matches may be prose such as `Node.js/Deno`, so they end at a non-ASCII character.
 */
const URL_SIGNAL = /(:\/\/|\bwww\.|\bmailto:|\burl\()|\.[a-z]{2,24}(?::\d{1,5})?\/|(?:localhost|\.\d{1,3}):\d{1,5}\//gi

/** Whether the character before `offset` makes the `#` there part of another token. */
function isAttachedToPrevious(text: string, offset: number): boolean {
  const charCode = offset > 0 ? text.charCodeAt(offset - 1) : 0
  return charCode < JOINING_CHARACTERS.length ? JOINING_CHARACTERS[charCode] === 1 : charCode === FULL_WIDTH_HASH
}

/** Spaces, quotes, angle brackets and full-width punctuation end a URL. Chinese letters do not. */
function isUrlTerminator(char: string): boolean {
  if (char <= '~') return char <= ' ' || char === '"' || char === '<' || char === '>' || char === '`'
  return char === '\u00a0' || (char >= '\u2014' && char <= '\u301f') || (char >= '\uff01' && char <= '\uff65')
}

/** The classification of a `#word`. `code` is unfenced code or output, and `text` is any other non-tag. */
export type TagSiteKind = 'tag' | 'code' | 'text'

/** Returns whether one `#word` is in pasted code or output. */
export type PasteTest = () => boolean

/** Classifies the `#word`s of one text. Offsets must not decrease between calls. */
export interface TagClassifier {
  classifyAt(start: number, end: number): TagSiteKind
  /** Like `classifyAt`, but may defer the slow choice between `tag` and `code` to a test that can run in any order. */
  classifyLazilyAt(start: number, end: number): TagSiteKind | PasteTest
}

/** Classifies the tags of a body, or of one line of a prompt. */
export class BodyTagClassifier implements TagClassifier {
  private readonly text: string
  private readonly skipCode: boolean
  private codeRegions: CodeRegions | undefined
  private braceRegions: BraceRegions | null | undefined
  /** The offsets of the first link target and the first attribute. Earlier tags skip those slow patterns. */
  private readonly firstLinkOffset: number
  private readonly firstAttributeOffset: number
  private scannedEnd = 0
  private urlEnd = 0

  constructor(text: string, skipCode: boolean) {
    this.text = text
    this.skipCode = skipCode
    this.firstLinkOffset = text.includes(')') ? indexOfOrEnd(text, '](', 0) : text.length
    this.firstAttributeOffset = indexOfOrEnd(text, '="', 0)
  }

  classifyAt(offset: number): TagSiteKind {
    const { text } = this
    const previousChar = offset > 0 ? text[offset - 1] : ' '
    if (previousChar !== ' ' && (previousChar === '\\' || isAttachedToPrevious(text, offset) || this.isInUrl(offset)))
      return 'text'
    if (this.firstLinkOffset < offset && matchesAt(LINK_TARGET, text, offset)) return 'text'
    if (this.skipCode && (this.codeRegions ??= new CodeRegions(text)).containsOffset(offset)) return 'text'
    if (this.braceRegions === undefined)
      this.braceRegions = text.includes('{{') ? new BraceRegions(text, this.skipCode) : null
    if (this.braceRegions?.containsOffset(offset)) return 'text'
    if (previousChar === '.' && matchesAt(PRIVATE_MEMBER_ACCESS, text, offset)) return 'code'
    if ((previousChar === '"' || previousChar === "'") && matchesAt(ATTRIBUTE_START, text, offset)) return 'code'
    return this.firstAttributeOffset < offset && matchesAt(ATTRIBUTE_MIDDLE, text, offset) ? 'code' : 'tag'
  }

  classifyLazilyAt(offset: number): TagSiteKind {
    return this.classifyAt(offset)
  }

  private isInUrl(offset: number): boolean {
    if (offset < this.urlEnd) return true
    const { text } = this
    let start = offset
    let hasAscii = false
    for (; start > this.scannedEnd && !isUrlTerminator(text.charAt(start - 1)); start--) {
      hasAscii ||= text.charAt(start - 1) <= '~'
    }
    this.scannedEnd = offset
    if (!hasAscii) return false
    const word = text.slice(start, offset)
    for (let signal = execAt(URL_SIGNAL, word, 0); signal; signal = URL_SIGNAL.exec(word)) {
      if (start + signal.index >= this.urlEnd)
        this.urlEnd = findUrlEnd(text, start + signal.index + signal[0].length, signal[1] ? '\uffff' : '~')
    }
    return offset < this.urlEnd
  }
}

/** A URL includes balanced brackets, and ends at an unmatched closing bracket. */
function findUrlEnd(text: string, startOffset: number, maxChar: string): number {
  let depth = 0
  let offset = startOffset
  for (; offset < text.length && text.charAt(offset) <= maxChar && !isUrlTerminator(text.charAt(offset)); offset++) {
    if (text[offset] === '(' || text[offset] === '[') depth++
    else if ((text[offset] === ')' || text[offset] === ']') && --depth < 0) break
  }
  return offset
}

/** The ranges of `{{…}}`. A pair that starts in code or spans a blank line is coincidental, and is ignored. */
class BraceRegions {
  private readonly pendingPairs: TextRange[]
  private readonly codeRegions: CodeRegions | undefined
  private readonly blankLines: SubstringFinder[]
  private end = 0

  constructor(text: string, skipCode: boolean) {
    this.pendingPairs = findBracePairs(text).toReversed()
    this.codeRegions = skipCode ? new CodeRegions(text) : undefined
    this.blankLines = [new SubstringFinder(text, '\n\n'), new SubstringFinder(text, '\n\r\n')]
  }

  containsOffset(offset: number): boolean {
    for (
      let pair = this.pendingPairs.at(-1);
      pair && pair.start < offset && this.end <= offset;
      pair = this.pendingPairs.at(-1)
    ) {
      this.pendingPairs.pop()
      const { start, end } = pair
      if (
        end > offset &&
        this.blankLines.every((finder) => finder.findNext(start) >= end) &&
        !this.codeRegions?.containsOffset(start)
      )
        this.end = end
    }
    return offset < this.end
  }
}
