import { SubstringFinder, type TextRange } from '../text-scan.ts'
import { type BlockContainer, MarkdownLineScanner } from './line-scanner.ts'

/** Only a `paragraph` or a `heading` can contain code spans. A blank line or an unclosed fence's line is `plain`. */
export interface MarkdownBlock extends TextRange {
  kind: 'paragraph' | 'heading' | 'fence' | 'plain'
}

/** Markers and fences beyond these limits are text. Both limits keep the time linear. */
const MAX_NESTING = 32
const MAX_FENCE_INDENT = 64

/**
 * A search for a closing fence that failed at `end`, cached so that later opening fences do not repeat it.
 * `closingFences` are the candidates that were too short. The last one is the longest and the nearest.
 */
interface FailedSearch {
  end: number
  closingFences: { offset: number; length: number }[]
}

/** Returns `text` with every line ending in `\n`. A `\r\n` becomes ` \n`, so that all offsets are preserved. */
export function normalizeLineEndings(text: string): string {
  return text.includes('\r') ? text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n') : text
}

/** Parses CommonMark's block structure from left to right, skipping ranges that cannot affect the result. */
export class BlockReader {
  private readonly text: string
  private readonly backtickFences: SubstringFinder
  private readonly tildeFences: SubstringFinder
  private failedSearches: Map<BlockContainer | undefined, Map<string, FailedSearch>> | undefined
  private containers: BlockContainer[] = []
  /** The block of the last line read, and the start of the line after it. */
  private block: MarkdownBlock = { kind: 'plain', start: 0, end: 0 }
  private offset = 0

  /** Lines in `text` must end in `\n`. See `normalizeLineEndings`. */
  constructor(text: string) {
    this.text = text
    this.backtickFences = new SubstringFinder(text, '```')
    this.tildeFences = new SubstringFinder(text, '~~~')
  }

  /** Returns the fence that contains `offset`. Offsets must not decrease between calls, including `readBlockAt`. */
  findFenceAt(offset: number): MarkdownBlock | undefined {
    while (this.offset <= offset) {
      const runStart = Math.min(this.backtickFences.findNext(this.offset), this.tildeFences.findNext(this.offset))
      if (runStart > offset) return undefined
      // A fence in the first column ends every container, so the lines before it do not matter.
      if (this.text[runStart - 1] === '\n' && new MarkdownLineScanner(this.text, runStart).readOpeningFence())
        this.restartAt(runStart)
      this.readThrough(runStart)
    }
    return this.block.kind === 'fence' ? this.block : undefined
  }

  /** Returns the whole block that contains `offset`. `findFenceAt` must have returned `undefined` for it. */
  readBlockAt(offset: number): MarkdownBlock {
    this.readThrough(offset)
    const { block } = this
    while (block.kind === 'paragraph' && this.block === block && this.offset < this.text.length) this.readLine()
    return block
  }

  private restartAt(offset: number): void {
    this.offset = offset
    this.containers = []
    this.block = { kind: 'plain', start: offset, end: offset }
  }

  private readThrough(offset: number): void {
    // Text in the first column after a blank line closes every open block, so parsing can restart there.
    const skippedText = this.text.slice(this.offset, offset + 1)
    for (
      let blankLineOffset = skippedText.lastIndexOf('\n\n');
      blankLineOffset > 0;
      blankLineOffset = skippedText.lastIndexOf('\n\n', blankLineOffset - 1)
    ) {
      if (skippedText.charAt(blankLineOffset + 2) <= ' ') continue
      this.restartAt(this.offset + blankLineOffset + 2)
      break
    }
    while (this.offset <= offset) this.readLine()
  }

  private readLine(): void {
    const start = this.offset
    const line = new MarkdownLineScanner(this.text, start)
    const { containers } = this
    let depth = line.continueContainers(containers)
    let isAfterParagraph = this.block.kind === 'paragraph'
    const innermost = depth > 0 ? containers[depth - 1] : undefined
    if (innermost && !line.isBlank) innermost.isEmpty = false
    while (depth < MAX_NESTING) {
      const newContainer = line.openContainer(isAfterParagraph && depth === containers.length)
      if (!newContainer) break
      containers.length = depth
      depth = containers.push(newContainer)
      isAfterParagraph = false
    }

    const fence = line.indent <= MAX_FENCE_INDENT ? line.readOpeningFence() : undefined
    let kind: MarkdownBlock['kind'] = 'paragraph'
    if (line.isBlank || fence) kind = 'plain'
    else if (line.isHeadingOrThematicBreak(isAfterParagraph && depth === containers.length)) kind = 'heading'

    if (kind === 'paragraph' && isAfterParagraph) this.block.end = line.end
    else {
      if (containers.length > depth) containers.length = depth
      const end = fence && this.findFenceEnd(line, fence.char, fence.length)
      this.block = end ? { kind: 'fence', start, end } : { kind, start, end: line.end }
    }
    this.offset = this.block.end + 1
  }

  /** Returns the end of the line that closes the fence of `openingLine`, or `undefined` if its container ends first. */
  private findFenceEnd(openingLine: MarkdownLineScanner, char: string, length: number): number | undefined {
    const { text } = this
    const parentContainer = this.containers.at(-1)
    // Indentation alone is not code, so the indentation of a deeply indented fence is treated as a list item.
    const width = openingLine.indent - (openingLine.indent % 4)
    const containers = width > 0 ? [...this.containers, { width, isEmpty: false }] : this.containers
    let offset = openingLine.end + 1

    const failedSearch = this.failedSearches?.get(parentContainer)?.get(char + width)
    if (failedSearch && offset <= failedSearch.end) {
      while ((failedSearch.closingFences.at(-1)?.offset ?? offset) < offset) failedSearch.closingFences.pop()
      if ((failedSearch.closingFences.at(-1)?.length ?? 0) < length) return undefined
    }

    const closingFences: FailedSearch['closingFences'] = []
    while (offset < text.length) {
      if (containers.length === 0) {
        const runStart = text.indexOf(char === '`' ? '```' : '~~~', offset)
        offset = runStart < 0 ? text.length : text.lastIndexOf('\n', runStart) + 1
      }
      const line = new MarkdownLineScanner(text, offset)
      if (line.continueContainers(containers) < containers.length) break
      const closingLength = line.readClosingFenceLength(char)
      if (closingLength >= length) return line.end
      if (closingLength > 0) {
        while ((closingFences.at(-1)?.length ?? Infinity) <= closingLength) closingFences.pop()
        closingFences.push({ offset, length: closingLength })
      }
      offset = line.end + 1
    }
    this.failedSearches ??= new Map()
    const searches = this.failedSearches.get(parentContainer) ?? new Map<string, FailedSearch>()
    this.failedSearches.set(
      parentContainer,
      searches.set(char + width, { end: offset, closingFences: closingFences.toReversed() }),
    )
    return undefined
  }
}
