import { SubstringFinder, matchesAt, type TextRange } from '../text-scan.ts'

/** A run of three or more backticks or tildes. */
interface FenceRun extends TextRange {
  char: string
  length: number
}

/** Run lengths are clamped to this value, which bounds the number of failed searches for a closing run. */
const MAX_RUN_LENGTH = 16

// Each pattern is tried at the start of a run.
const STARTS_LINE = /(?<=^ {0,3})/my
const STARTS_INDENTED_LINE = /(?<=^[ \t]{0,64})/my
/** In ` * ```js` or `> ``` `, the run belongs to a comment or a quotation. */
const AFTER_MARKER = /(?<=^[ \t]{0,64}(?:>.{0,200}|(?: \*|\/\/[/!]?|#|[| \d^]*\|[ ^]*) ?))/my
const OPENS_AT_LINE_START = /`+[^`\n]*$|~/my
/** After other text, a run followed by words, a quote or Chinese is a mention and opens no fence. */
const OPENS_AFTER_TEXT = /`+(?![`'"),.?]| +\S|[^\0-~])[^`\n]*$|(?<=[ :：])~+[\w+#-]*[ \t]*$/my
/** A language after the run means that it opens a fence. */
const CLOSES_AT_LINE_START = /(?:`+(?!`)|~+(?!~))(?![A-Za-z][\w+#.-]*[ \t]*$)/my
const CLOSES_AFTER_CODE = /(?<!['"\\])`+[ \t]*$|(?<![\s'"\\])`+(?=[ \t]|[^\0-~])|(?<=\w['"])`+(?:[ \t]|$)/my

/** A run in quotes, or with its closing run on the same line, never opens or closes a fence. */
const MAY_OPEN = /(?<!['"\\])`+[^`\n]*$/my
const MAY_CLOSE = /(?<![\\]|[^\w]['"])`/y

/**
 * Finds the fences of a prompt. Enter submits in dsh, so users open and close fences on lines with other text. An
 * ambiguous run is a delimiter if the runs after it then pair up. Lines must end in `\n` or `\r\n`.
 */
export class PromptFences {
  private readonly text: string
  private readonly backticks: SubstringFinder
  private readonly tildes: SubstringFinder
  /** The keys of the opening runs that have no closing run in the rest of the text. */
  private unclosedRunKeys: Set<string> | undefined
  private offset = 0
  /** Maps the offset of each backtick run to the number of runs after it. */
  private laterRunCounts: Map<number, number> | undefined
  lastFenceEnd = 0

  constructor(text: string) {
    this.text = text
    this.backticks = new SubstringFinder(text, '```')
    this.tildes = new SubstringFinder(text, '~~~')
  }

  /** `offset` must not decrease between calls. */
  containsOffset(offset: number): boolean {
    while (this.offset <= offset) {
      const start = Math.min(this.backticks.findNext(this.offset), this.tildes.findNext(this.offset))
      if (start > offset || start === this.text.length) break
      const run = this.readRunAt(start)
      const closingRun = this.isOpeningRun(run) ? this.findClosingRun(run) : undefined
      this.offset = (closingRun ?? run).end
      if (closingRun) this.lastFenceEnd = closingRun.end
    }
    return offset < this.lastFenceEnd
  }

  /** Resumes at `offset`, ignoring every run before it. */
  restartAt(offset: number): void {
    this.offset = this.lastFenceEnd = offset
  }

  private countRunsAfter({ start }: FenceRun): number {
    this.laterRunCounts ??= new Map(
      [...this.text.matchAll(/`{3,}/g)].toReversed().map(({ index }, count) => [index, count]),
    )
    return this.laterRunCounts.get(start) ?? 0
  }

  private readRunAt(start: number): FenceRun {
    const char = this.text.charAt(start)
    let end = start + 3
    while (this.text[end] === char) end++
    return { start, end, char, length: Math.min(end - start, MAX_RUN_LENGTH) }
  }

  private matchesRun(pattern: RegExp, { start }: FenceRun): boolean {
    return matchesAt(pattern, this.text, start)
  }

  private isOpeningRun(run: FenceRun): boolean {
    if (this.matchesRun(STARTS_INDENTED_LINE, run)) return this.matchesRun(OPENS_AT_LINE_START, run)
    if (this.matchesRun(AFTER_MARKER, run)) return false
    return (
      this.matchesRun(OPENS_AFTER_TEXT, run) || (this.matchesRun(MAY_OPEN, run) && this.countRunsAfter(run) % 2 === 1)
    )
  }

  private isClosingRun(run: FenceRun, openingRun: FenceRun, lineStartPattern: RegExp): boolean {
    if (this.matchesRun(lineStartPattern, run))
      return this.matchesRun(CLOSES_AT_LINE_START, run) || (run.char === '`' && this.countRunsAfter(run) === 0)
    if (this.matchesRun(STARTS_INDENTED_LINE, run) || this.matchesRun(AFTER_MARKER, run)) return false
    if (this.matchesRun(CLOSES_AFTER_CODE, run)) return true
    if (!this.matchesRun(MAY_CLOSE, run)) return false
    const laterRunCount = this.countRunsAfter(run)
    return laterRunCount === 0 || (laterRunCount % 2 === 0 && !this.matchesRun(STARTS_INDENTED_LINE, openingRun))
  }

  private findClosingRun(openingRun: FenceRun): FenceRun | undefined {
    // Inside an unindented fence, an indented run is part of the code.
    const lineStartPattern = this.matchesRun(STARTS_LINE, openingRun) ? STARTS_LINE : STARTS_INDENTED_LINE
    const getRunKey = (): string =>
      `${openingRun.char}${openingRun.length}${lineStartPattern === STARTS_LINE}${this.matchesRun(STARTS_INDENTED_LINE, openingRun)}`
    if (this.unclosedRunKeys?.has(getRunKey())) return undefined
    const needle = openingRun.char === '`' ? '```' : '~~~'
    for (let offset = this.text.indexOf(needle, openingRun.end); offset >= 0;) {
      const run = this.readRunAt(offset)
      if (run.length >= openingRun.length && this.isClosingRun(run, openingRun, lineStartPattern)) return run
      offset = this.text.indexOf(needle, run.end)
    }
    ;(this.unclosedRunKeys ??= new Set()).add(getRunKey())
    return undefined
  }
}
