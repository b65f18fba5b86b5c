import { SubstringFinder, indexOfOrEnd, type TextRange } from '../text-scan.ts'
import { BlockReader, normalizeLineEndings } from './blocks.ts'

/** Tests whether offsets are inside a fence or a code span. Only the blocks that a query needs are parsed. */
export class CodeRegions {
  private readonly text: string
  private readonly backticks: SubstringFinder
  private readonly firstMarkerOffset: number
  /** Created on first use, since only a text with code needs them. */
  private readers:
    | { text: string; tildes: SubstringFinder; blankLines: SubstringFinder; blocks: BlockReader }
    | undefined
  /** The alternating start and end offsets of the code spans in the last parsed block. */
  private spanBoundaries: number[] = []
  private boundaryIndex = 0
  private blockEnd = 0

  constructor(text: string) {
    this.text = text
    this.backticks = new SubstringFinder(text, '`')
    this.firstMarkerOffset = Math.min(this.backticks.findNext(0), indexOfOrEnd(text, '~~~', 0))
  }

  /** `offset` must not decrease between calls. */
  containsOffset(offset: number): boolean {
    if (offset < this.firstMarkerOffset) return false
    if (offset >= this.blockEnd) {
      const { text, tildes, blankLines, blocks } = (this.readers ??= this.createReaders())
      const backtickOffset = this.backticks.findNext(offset)
      // Unclosed code is ignored, so a delimiter is required on each side of `offset`.
      if (backtickOffset === text.length && tildes.findNext(offset) === text.length) return false
      if (blocks.findFenceAt(offset)) return true
      if (blankLines.findNext(offset) <= backtickOffset) return false
      const block = blocks.readBlockAt(offset)
      this.blockEnd = block.end
      this.spanBoundaries = block.kind === 'plain' ? [] : findCodeSpanBoundaries(text, block)
      this.boundaryIndex = 0
    }
    while ((this.spanBoundaries[this.boundaryIndex] ?? Infinity) <= offset) this.boundaryIndex++
    return this.boundaryIndex % 2 === 1
  }

  /** Returns the fence that contains `offset`. Offsets must not decrease, as for `containsOffset`. */
  findFenceAt(offset: number): TextRange | undefined {
    return this.containsOffset(offset) && offset >= this.blockEnd ? this.readers?.blocks.findFenceAt(offset) : undefined
  }

  private createReaders(): NonNullable<CodeRegions['readers']> {
    const text = normalizeLineEndings(this.text)
    return {
      text,
      tildes: new SubstringFinder(text, '~~~'),
      blankLines: new SubstringFinder(text, '\n\n'),
      blocks: new BlockReader(text),
    }
  }
}

/** A code span extends from a backtick run to the next run of the same length. */
function findCodeSpanBoundaries(text: string, block: TextRange): number[] {
  const blockText = text.slice(block.start, block.end)
  const lastRunStartByLength = new Map<number, number>()
  for (let start = blockText.indexOf('`'), end = 0; start >= 0; start = blockText.indexOf('`', end)) {
    end = findBacktickRunEnd(blockText, start)
    lastRunStartByLength.set(end - start, start)
  }

  const boundaries: number[] = []
  let openRunLength = 0
  for (let start = blockText.indexOf('`'), end = 0; start >= 0; start = blockText.indexOf('`', end)) {
    end = findBacktickRunEnd(blockText, start)
    if (openRunLength === 0) {
      const runStart = isEscaped(blockText, start) ? start + 1 : start
      if ((lastRunStartByLength.get(end - runStart) ?? -1) <= start) continue
      openRunLength = end - runStart
      boundaries.push(block.start + runStart)
    } else if (end - start === openRunLength) {
      openRunLength = 0
      boundaries.push(block.start + end)
    }
  }
  return boundaries
}

function findBacktickRunEnd(text: string, start: number): number {
  let end = start + 1
  while (end < text.length && text[end] === '`') end++
  return end
}

function isEscaped(text: string, offset: number): boolean {
  let runStart = offset
  while (runStart > 0 && text[runStart - 1] === '\\') runStart--
  return (offset - runStart) % 2 === 1
}
