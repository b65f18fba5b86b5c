import { PromptFences } from '../markdown/prompt-fences.ts'
import type { TextRange } from '../text-scan.ts'
import { isArgumentListStart, parseArgumentList } from './arguments.ts'
import { findLineRange } from './code-lines.ts'
import { isPastedCode } from './pasted-code.ts'
import { PastedOutputDetector } from './pasted-output.ts'
import { type PasteTest, type TagSiteKind, type TagClassifier, BodyTagClassifier } from './tag-classifier.ts'

/** Returns the classifier for a prompt. If `skipCode` is false, paste detection is off. */
export function createPromptTagClassifier(text: string, skipCode: boolean): TagClassifier {
  return skipCode ? new PromptTagClassifier(text) : new BodyTagClassifier(text, false)
}

/** An unclosed argument list is scanned to the end of the text, so the number of attempts is limited. */
const MAX_ARGUMENT_LISTS = 200
/**
 * After this many tags in pasted code or output, later ones count as pasted without the slow tests. The last
 * `TYPED_SUFFIX_CHARS` characters are always tested, since users type after a paste.
 */
const MAX_PASTED_TAGS = 10_000
const TYPED_SUFFIX_CHARS = 2000
const QUOTED_LINE = /^[ \t]*(?:[-*+] +)?>/

/** In a text with CRLF line ends, `indexOf` is several times as fast as a pattern. */
function hasLoneCarriageReturn(text: string): boolean {
  let offset = text.indexOf('\r')
  while (offset >= 0 && text[offset + 1] === '\n') offset = text.indexOf('\r', offset + 2)
  return offset >= 0
}

/** A line, or the part of it after a fence. */
interface ClassifiedLine extends TextRange {
  /** `undefined` for a block quote line. */
  classifier: BodyTagClassifier | undefined
}

/** Except for fences, each line is classified alone, so a stray backtick or brace in a log cannot hide a later tag. */
class PromptTagClassifier implements TagClassifier {
  private readonly text: string
  private readonly fences: PromptFences | undefined
  private readonly pastedOutput: PastedOutputDetector
  private line: ClassifiedLine | undefined
  /** The end of the last multi-line quoted argument. Its quotes, fences and `>` do not affect later tags. */
  private valueEnd = 0
  private argumentListCount = 0
  private pastedTagCount = 0

  constructor(text: string) {
    this.text = hasLoneCarriageReturn(text) ? text.replace(/\r(?!\n)/g, '\n') : text
    this.fences = this.text.includes('\n') ? new PromptFences(this.text) : undefined
    this.pastedOutput = new PastedOutputDetector(this.text, this.fences !== undefined)
  }

  classifyAt(start: number, end: number): TagSiteKind {
    const site = this.classifyLazilyAt(start, end)
    return typeof site === 'string' ? site : site() ? 'code' : 'tag'
  }

  classifyLazilyAt(start: number, end: number): TagSiteKind | PasteTest {
    if (this.valueEnd > 0 && start >= this.valueEnd) {
      this.fences?.restartAt(this.valueEnd)
      this.valueEnd = 0
      this.line = undefined
    }
    if (this.fences?.containsOffset(start)) return 'text'
    const line = this.line && start <= this.line.end ? this.line : (this.line = this.readLine(start))
    const kind = line.classifier?.classifyAt(start - line.start) ?? 'text'
    if (kind !== 'tag') return kind
    let isPasted: boolean | undefined
    const testPaste = (): boolean => (isPasted ??= this.isPastedTag(line, start, end))
    if (
      this.fences &&
      this.valueEnd === 0 &&
      isArgumentListStart(this.text, end) &&
      this.argumentListCount < MAX_ARGUMENT_LISTS &&
      !testPaste()
    ) {
      this.argumentListCount++
      const argumentsEnd = parseArgumentList(this.text, end)?.end ?? 0
      if (argumentsEnd > line.end) this.valueEnd = argumentsEnd
    }
    return testPaste
  }

  private isPastedTag(line: TextRange, start: number, end: number): boolean {
    const { text } = this
    if (this.pastedTagCount >= MAX_PASTED_TAGS && start < text.length - TYPED_SUFFIX_CHARS) return true
    const isPasted = this.pastedOutput.containsTag(line, start, end) || isPastedCode(text, line, start, end)
    if (isPasted) this.pastedTagCount++
    return isPasted
  }

  private readLine(offset: number): ClassifiedLine {
    const { text, fences } = this
    const { start, end } = fences ? findLineRange(text, offset) : { start: 0, end: text.length }
    const contentStart = Math.max(start, fences?.lastFenceEnd ?? 0)
    const content = text.slice(contentStart, end)
    const classifier =
      contentStart === start && content.includes('>') && QUOTED_LINE.test(content)
        ? undefined
        : new BodyTagClassifier(content, content.includes('`'))
    return { start: contentStart, end, classifier }
  }
}
