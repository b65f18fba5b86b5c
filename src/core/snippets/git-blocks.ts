import { execAt, indexOfOrEnd, matchesAt, type TextRange } from '../text-scan.ts'

/** A hunk header or a commit header. Either can follow the user's own words on a line. */
const BLOCK_HEADER =
  /(@@+ -\d+(?:,\d+)? [-+]\d|^@@(?: |$)|diff --git a\/)|\bcommit [\da-f]{7,40}\b(?=.{0,200}\r?\n(?:Author|Merge):)/gm
/** Every match of `BLOCK_HEADER` starts with a match of this. */
const HEADER_START = /@@|diff --git|commit [\da-f]{7}/
/** An editor can strip the space of an empty context line. A list item after an empty line is the user's own. */
const DIFF_LINE = /(?:\r?\n){0,3}(?:(?<!\n\r?\n)[-+] |[-+](?! \S)|[ \\]|index \w|(?:new|deleted) file )/y
const COMMIT_LINE = /(?:\r?\n){0,2}(?: {4}|\t| \S+ +\||(?:Author|Commit)?(?:Date)?: |Merge: )/y

/** Finds the hunks of a unified diff and the entries of `git log`, whose lines can hold any text. */
export class GitBlocks {
  private readonly text: string
  /** The blocks that were read so far. After the last block of the text comes one that starts at `Infinity`. */
  private readonly blocks: TextRange[] = []
  /** The index of the block that the last query ended at. The next query usually needs the same one. */
  private index = 0
  private excludedLine: TextRange | undefined

  constructor(text: string) {
    this.text = text
  }

  /** Whether `offset`, which is on `line`, is inside a block. The text is scanned at most once. */
  containsOffset(line: TextRange, offset: number): boolean {
    if (this.blocks.length === 0 && !this.mayContainLine(line)) return false
    while ((this.blocks[this.index - 1]?.end ?? 0) > offset) this.index--
    for (; ; this.index++) {
      const block = (this.blocks[this.index] ??= this.readBlockAfter(this.blocks.at(-1)?.end ?? 0))
      if (block.end > offset) return block.start <= offset
    }
  }

  /** Rules out an ordinary line, since the search for headers would cost more than the rest of a large expansion. */
  private mayContainLine(line: TextRange): boolean {
    const { text } = this
    if (line === this.excludedLine) return false
    const isAfterFence = line.start > 0 && text[line.start - 1] !== '\n'
    if (isAfterFence || matchesAt(DIFF_LINE, text, line.start) || matchesAt(COMMIT_LINE, text, line.start)) return true
    if (HEADER_START.test(text.slice(line.start, line.end))) return true
    this.excludedLine = line
    return false
  }

  private readBlockAfter(offset: number): TextRange {
    const { text } = this
    const header = execAt(BLOCK_HEADER, text, offset)
    if (!header) return { start: Infinity, end: Infinity }
    const linePattern = header[1] ? DIFF_LINE : COMMIT_LINE
    let end = indexOfOrEnd(text, '\n', header.index)
    while (end < text.length && matchesAt(linePattern, text, end + 1))
      end = indexOfOrEnd(text, '\n', linePattern.lastIndex)
    return { start: header.index, end }
  }
}
