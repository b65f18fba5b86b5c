import { indexOfOrEnd } from '../text-scan.ts'

/** A block quote, or a list item whose content is indented by `width` columns. */
export interface BlockContainer {
  width: number | 'quote'
  /** The list item has no content yet, so a blank line ends it. */
  isEmpty: boolean
}

const THEMATIC_BREAK = /^(?:(?:-[ \t]*){3}[- \t]*|(?:\*[ \t]*){3}[* \t]*|(?:_[ \t]*){3}[_ \t]*)$/
const LIST_MARKER = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/

/** One line of Markdown, consumed from the left as its quote and list markers are read. */
export class MarkdownLineScanner {
  readonly end: number
  private readonly text: string
  /** The offset of the next character that is not a space or a tab. */
  private offset: number
  private column = 0
  /** The columns consumed by containers. The count can end inside a tab. */
  private consumedColumns = 0

  constructor(text: string, start: number) {
    this.text = text
    this.offset = start
    this.end = indexOfOrEnd(text, '\n', start)
    this.skipSpaces()
  }

  get indent(): number {
    return this.column - this.consumedColumns
  }

  get isBlank(): boolean {
    return this.offset === this.end
  }

  private get char(): string {
    return this.text.charAt(this.offset)
  }

  private get remainingText(): string {
    return this.text.slice(this.offset, this.end)
  }

  /** Consumes the markers of the `containers` that this line continues, and returns their count. */
  continueContainers(containers: readonly BlockContainer[]): number {
    let depth = 0
    for (const { width, isEmpty } of containers) {
      if (width === 'quote') {
        if (!this.consumeQuoteMarker()) break
      } else if (this.isBlank) {
        if (isEmpty) break
      } else if (this.indent >= width) this.consumedColumns += width
      else break
      depth++
    }
    return depth
  }

  /** Consumes the marker of a container that starts here, if there is one. */
  openContainer(isInParagraph: boolean): BlockContainer | undefined {
    if (this.consumeQuoteMarker()) return { width: 'quote', isEmpty: false }
    const { indent, char } = this
    if (indent > 3 || char > '9' || char < '*') return undefined
    const marker = LIST_MARKER.exec(this.remainingText)
    if (!marker || THEMATIC_BREAK.test(this.remainingText)) return undefined
    const { length } = marker[0]
    if (isInParagraph && (Number(marker[1] ?? 1) !== 1 || /^[ \t]*$/.test(this.remainingText.slice(length))))
      return undefined
    this.consumeChars(length)
    const padding = this.isBlank || this.indent > 4 ? 1 : this.indent
    this.consumedColumns += padding
    return { width: indent + length + padding, isEmpty: this.isBlank }
  }

  /** Each of these is a block of its own. */
  isHeadingOrThematicBreak(isInParagraph: boolean): boolean {
    if (this.indent > 3 || !'#=-*_'.includes(this.char)) return false
    const { remainingText } = this
    return (
      /^#{1,6}(?:[ \t]|$)/.test(remainingText) ||
      THEMATIC_BREAK.test(remainingText) ||
      (isInParagraph && /^(?:=+|-+)[ \t]*$/.test(remainingText))
    )
  }

  /** Returns the backtick or tilde run with which this line would open a fence. */
  readOpeningFence(): { char: string; length: number } | undefined {
    const { char } = this
    if (char !== '`' && char !== '~') return undefined
    const length = this.measureRun(char)
    return length < 3 || (char === '`' && this.remainingText.includes('`', length)) ? undefined : { char, length }
  }

  /** Returns the length of the longest fence of `char` that this line would close, or 0. */
  readClosingFenceLength(char: string): number {
    if (this.indent > 3) return 0
    const length = this.measureRun(char)
    if (length < 3) return 0
    this.consumeChars(length)
    return this.isBlank ? length : 0
  }

  private measureRun(char: string): number {
    let end = this.offset
    while (end < this.end && this.text[end] === char) end++
    return end - this.offset
  }

  private consumeQuoteMarker(): boolean {
    if (this.indent > 3 || this.char !== '>') return false
    this.consumeChars(1)
    if (this.indent > 0) this.consumedColumns++
    return true
  }

  private consumeChars(length: number): void {
    this.offset += length
    this.consumedColumns = this.column += length
    this.skipSpaces()
  }

  private skipSpaces(): void {
    for (; this.offset < this.end; this.offset++) {
      const char = this.text[this.offset]
      if (char === ' ') this.column++
      else if (char === '\t') this.column += 4 - (this.column % 4)
      else break
    }
  }
}
