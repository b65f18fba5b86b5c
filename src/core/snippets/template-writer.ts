import type { Splice } from '../splices.ts'
import type { TextRange } from '../text-scan.ts'
import type { TagReplacement } from './expansion.ts'
import { endsWithFence, skipSpacesBackward, skipSpacesForward, startsWithFence } from './fences.ts'
import type { TemplateToken } from './tokens.ts'

/** Builds the output of one template from left to right. Source text between replacements is copied unchanged. */
export class TemplateWriter {
  readonly source: string
  /** Receives each replacement if the caller traces the expansion. */
  readonly edits: TagReplacement[] | undefined
  /** The end of the part of `source` that is already copied or replaced. */
  offset = 0
  /** The end of the last argument list in `source`. */
  argumentListEnd = 0
  /** The end of the last paragraph separator in `source`. A tag at this offset starts a line of the output. */
  separatorEnd = -1
  private output = ''

  constructor(source: string, edits: TagReplacement[] | undefined) {
    this.source = source
    this.edits = edits
  }

  /** Whether `token` is inside the arguments of an earlier tag or inside an omitted section. */
  hasConsumed(token: TemplateToken): boolean {
    const { kind, start, end } = token
    // A suppressed tag in trailing text is still reported.
    if (kind === 'tag' && start >= this.argumentListEnd && token.isSuppressed?.()) return false
    // The range of a section marker includes whitespace that an earlier token may have consumed.
    return start < this.offset && (end <= this.offset || (kind !== 'section' && kind !== 'section-end'))
  }

  copyUpTo(end: number): void {
    this.output += this.source.slice(this.offset, end)
    this.offset = end
  }

  replace(edit: TagReplacement): void {
    this.edits?.push(edit)
    this.output += this.source.slice(this.offset, edit.start) + edit.text
    this.offset = edit.end
  }

  /** Removes a range. Removing whole lines leaves no leading, trailing or doubled blank line. */
  removeRange({ start, end }: TextRange): void {
    const { source } = this
    this.copyUpTo(Math.max(this.offset, start))
    this.offset = end
    const isWholeLines = end > start && (start === 0 || source[start - 1] === '\n')
    if (!isWholeLines) return
    if (end === source.length) this.output = this.output.trimEnd()
    else if (source[end] === '\n' && (this.output === '' || this.output.endsWith('\n\n'))) this.offset++
  }

  /**
   * Returns `splice` with the line breaks that keep a fence at either end of its text on its own line. Each line break
   * replaces the adjacent spaces. `mustEndLine` requests the final one for a text that does not end in a fence.
   */
  isolateFences({ start, end, text }: Splice, mustEndLine = false): Splice {
    const { source, offset } = this
    const isolated = { start, end, text }
    if (mustEndLine || endsWithFence(text)) {
      isolated.end = skipSpacesForward(source, end)
      if (isolated.end < source.length && !'\r\n'.includes(source.charAt(isolated.end))) isolated.text += '\n'
    }
    if (!startsWithFence(text)) return isolated
    const spacesStart = skipSpacesBackward(source, start, offset)
    const previousChar = spacesStart > offset ? source.charAt(spacesStart - 1) : this.output.slice(-1)
    if (previousChar === '' || previousChar === '\n') return isolated
    return { start: spacesStart, end: isolated.end, text: `\n${isolated.text}` }
  }

  finish(): string {
    return this.output + this.source.slice(this.offset)
  }
}
