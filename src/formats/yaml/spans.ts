import { CHOMPING_MODE, SCALAR_STYLE } from 'js-yaml'
import { indexOfOrEnd } from '../../core/text-scan.ts'
import { getBom } from '../line-endings.ts'
import { isEmptyScalar, type YamlNode, type YamlScalar } from './tree.ts'

export function isBlockScalar(node: YamlNode): boolean {
  const style = node.kind === 'scalar' && node.event.style
  return style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK
}

/** Returns the quote character of a quoted scalar, or `undefined`. */
export function getScalarQuote(node: YamlNode): '"' | "'" | undefined {
  const style = node.kind === 'scalar' && node.event.style
  return style === SCALAR_STYLE.DOUBLE_QUOTED ? '"' : style === SCALAR_STYLE.SINGLE_QUOTED ? "'" : undefined
}

/** Computes node and line boundaries. js-yaml's offsets exclude quotes, block headers and the ends of collections. */
export class YamlSpans {
  /** The normalized text that was parsed. */
  readonly text: string

  constructor(text: string) {
    this.text = text
  }

  findLineStart(offset: number): number {
    const start = offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1
    return start === 0 ? getBom(this.text).length : start
  }

  /** Returns the offset before the line ending. */
  findLineEnd(offset: number): number {
    const end = indexOfOrEnd(this.text, '\n', offset)
    return this.text[end - 1] === '\r' && end > offset ? end - 1 : end
  }

  /** Returns the offset after the line ending. */
  findNextLineStart(offset: number): number {
    return Math.min(indexOfOrEnd(this.text, '\n', offset) + 1, this.text.length)
  }

  getColumn(offset: number): number {
    return offset - this.findLineStart(offset)
  }

  /** Returns the end of the match of the sticky `pattern` at `offset`, or `offset` if it does not match. */
  skipPattern(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset
    return pattern.test(this.text) ? pattern.lastIndex : offset
  }

  /** Returns the start of `node`, including its quote but not its anchor. */
  getNodeStart(node: YamlNode): number {
    return getScalarQuote(node) ? node.start - 1 : node.start
  }

  /** Returns the offset after the last character of `node`. An empty value ends after its colon or dash. */
  getNodeEnd(node: YamlNode): number {
    if (node.kind === 'alias') return node.end
    if (node.kind === 'scalar') {
      if (isEmptyScalar(node)) return this.skipPattern(/["']?(?: *:|\s*-(?=\s|$))/y, node.start)
      if (isBlockScalar(node)) return this.findBlockScalarEnd(node)
      return node.event.valueEnd + (getScalarQuote(node) ? 1 : 0)
    }
    const lastItem = node.items.at(-1)
    const isBracketed = node.isFlow && '[{'.includes(this.text.charAt(node.start))
    // In `{{x}}`, the empty value starts at the end of `x`, which is before the closing brace of its key.
    const key = node.kind === 'map' && lastItem && isEmptyScalar(lastItem) ? node.items.at(-2) : undefined
    const contentEnd = lastItem ? Math.max(this.getNodeEnd(lastItem), key ? this.getNodeEnd(key) : 0) : node.start + 1
    return isBracketed ? this.skipPattern(/(?:[\s,]|#.*)*[\]}]/y, contentEnd) : contentEnd
  }

  /** Returns the end of the line at `offset`, or of the last following line that is indented past `column`. */
  findEndWithComments(offset: number, column: number, shouldSkipBlankLines = true): number {
    let end = this.findLineEnd(offset)
    for (
      let lineStart = this.findNextLineStart(end);
      lineStart < this.text.length;
      lineStart = this.findNextLineStart(lineStart)
    ) {
      const contentStart = this.skipPattern(/[ \t]*/y, lineStart)
      const isBlank = contentStart === this.findLineEnd(contentStart)
      if (isBlank && shouldSkipBlankLines) continue
      if (isBlank || contentStart - lineStart <= column) break
      end = this.findLineEnd(contentStart)
    }
    return end
  }

  /** Returns the comments between `from` and `to`, ignoring any `#` inside the scalars of `node`. */
  listComments(node: YamlNode, from: number, to: number): string[] {
    const listLeaves = (descendant: YamlNode): YamlNode[] =>
      'items' in descendant ? descendant.items.flatMap(listLeaves) : [descendant]
    const leaves = listLeaves(node)
    const boundaries = [from, ...leaves.flatMap((leaf) => [this.getNodeStart(leaf), this.getNodeEnd(leaf)]), to].map(
      (offset) => Math.max(offset, from),
    )
    return boundaries.flatMap((offset, index) =>
      index % 2 === 0 ? (this.text.slice(offset, boundaries[index + 1]).match(/#.*/g) ?? []) : [],
    )
  }

  /** Trailing blank lines are not part of a block scalar, unless it has the `+` chomping indicator. */
  private findBlockScalarEnd({ event: { valueStart, valueEnd, indent, chomping } }: YamlScalar): number {
    for (let nextLineStart = valueEnd; nextLineStart > valueStart;) {
      const start = this.findLineStart(nextLineStart - 1)
      const end = this.findLineEnd(start)
      if (chomping === CHOMPING_MODE.KEEP || (indent >= 0 && end - start > indent)) return end
      nextLineStart = start
    }
    return this.findLineEnd(this.findLineStart(valueStart - 1))
  }
}
