import { SubstringFinder, indexOfOrEnd, type TextRange } from '../text-scan.ts'
import { BlockReader, normalizeLineEndings } from './blocks.ts'

/** A line of a Markdown file, without its line ending or the BOM. */
export interface MarkdownFileLine extends TextRange {
  text: string
  number: number
  /** The construct that contains the line. Such a line is not part of the document structure. */
  enclosedBy: 'fence' | 'comment' | undefined
}

/** Yields the lines of `source`, with any line ending. An unclosed fence or comment encloses no line. */
export function* iterateMarkdownLines(source: string): Generator<MarkdownFileLine> {
  const bomLength = source.startsWith('\ufeff') ? 1 : 0
  const text = normalizeLineEndings(source.slice(bomLength))
  const blocks = text.includes('```') || text.includes('~~~') ? new BlockReader(text) : undefined
  const commentEnds = new SubstringFinder(text, '-->')
  let commentEnd = -1
  for (let offset = 0, number = 1; offset < text.length; number++) {
    const lineBreakOffset = indexOfOrEnd(text, '\n', offset)
    const start = offset + bomLength
    const end =
      lineBreakOffset +
      bomLength -
      (source[lineBreakOffset + bomLength - 1] === '\r' && source[lineBreakOffset + bomLength] === '\n' ? 1 : 0)
    const line = source.slice(start, end)
    let enclosedBy: MarkdownFileLine['enclosedBy'] =
      offset <= commentEnd ? 'comment' : blocks?.findFenceAt(Math.max(offset, lineBreakOffset - 1)) && 'fence'
    if (!enclosedBy && /^ ?<!--/.test(line) && commentEnds.findNext(offset) < text.length) {
      commentEnd = commentEnds.findNext(offset)
      enclosedBy = 'comment'
    }
    yield { text: line, number, start, end, enclosedBy }
    offset = lineBreakOffset + 1
  }
}
