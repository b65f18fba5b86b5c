import { matchesAt, type TextRange } from '../text-scan.ts'
import { ONLY_TAGS, MAX_LINE_SCAN_CHARS, readAdjacentLines } from './code-lines.ts'
import { isInListEntry, isListComment } from './file-lists.ts'
import { GitBlocks } from './git-blocks.ts'
import { classifyOutputLine, containsLogHeader, type OutputKind } from './output-lines.ts'
import { isAddressedToModel, isExplicitRequest, isRequestText } from './request-words.ts'

/** Tried at the start of a line: it starts like a sentence, and no output format starts with these words. */
const SENTENCE_START =
  /(?!p?npm |yarn |pick |Caused |Exception |thread )(?:- |\d\. )?(?:#[\w-]{1,80} )?(?:[A-Z]?[a-z']{0,30}[,.]? (?:[a-z]|#(?!\S{1,80} +[\d|]))|[^\0-~\u2500-\u27bf【]|(?<=[-.] )#(?!\S{1,80} +\d))/y
/**
 * A prompt without a match has no log, diff or field that a line starting like a sentence could be part of. The pattern
 * starts with a character class, which V8 scans for up to 14 times as fast as for an alternation.
 */
const OUTPUT_SIGNAL = /[:=@+#ONR](?:(?<=\d:)\d|(?<==)["']|(?<=["']:|@@|^\+|\n\+|\nAuthor:|INFO|WARN|ERROR|\/#))/
const JSON_START = /^\s*(?:\[?\{ ?["']|\[["[]|"[^"]+": ?["[{])/
const JSON_END = /[}\]"],?$/
/** The text before a `#word` ends inside the string value of a JSON or logfmt field. */
const OPEN_FIELD_VALUE = /(?:": ?\[?|\w=)"(?:[^"\\]|\\.)*$|': '[^']*$/
const LEADING_TAGS = /^(?:[#＃][\p{L}\p{N}_-]+:? +)+/u
/** The text before a `#word` is an incomplete phrase, so the `#word` is its object and was not appended by the user. */
const EXPECTS_OBJECT =
  /(?:\b(?:for|to|in|on|of|at|from|with|by|the|an?|find|locate|join(?:ed)?|matching|missing|unknown|invalid|selector|element|channel|anchor|table|tag|id|target|container|node)|[:=]|找不到|元素|选择器|频道) ?$/i

/** The maximum distance, in lines, from a line of a log message to the output above or below it. */
const MAX_MESSAGE_LINES = 6

/** Decides whether a `#word` is part of pasted program output: a log, JSON, a stack trace, a diff or a list of files. */
export class PastedOutputDetector {
  private readonly text: string
  private readonly isMultiline: boolean
  private hasOutputSignal: boolean | undefined
  private gitBlocks: GitBlocks | undefined
  /** The end of the last line that is not blank. */
  private contentEnd: number | undefined

  constructor(text: string, isMultiline: boolean) {
    this.text = text
    this.isMultiline = isMultiline
  }

  /** Whether the `#word` from `start` to `end` on `line` is output. */
  containsTag(line: TextRange, start: number, end: number): boolean {
    const { text, isMultiline } = this
    if (start === 0 && (!isMultiline || text[end] === ' ')) return false
    if (matchesAt(SENTENCE_START, text, line.start) && !(this.hasOutputSignal ??= OUTPUT_SIGNAL.test(text)))
      return false
    const before = text.slice(Math.max(line.start, start - MAX_LINE_SCAN_CHARS), start)
    const after = text.slice(end, Math.min(line.end, end + MAX_LINE_SCAN_CHARS)).trimEnd()
    const isLastLine = line.end >= (this.contentEnd ??= text.trimEnd().length)
    const isLineStart = ONLY_TAGS.test(before)
    // A user types at the end of a paste without a line break.
    if (isLastLine && (isExplicitRequest(before, after) || (isLineStart && ONLY_TAGS.test(after)))) return false
    if (isMultiline && (this.gitBlocks ??= new GitBlocks(text)).containsOffset(line, start)) return true
    if (isInListEntry(text, line, before, after)) return !isLastLine || /\S$| {2}$|^$/.test(before)
    if (isLineStart) return !isRequestText(after) && (isListComment(text, line) || this.isInsideLog(line, after))

    // The header is read without the `#word`, which can stand between its fields.
    const linePrefix =
      start - line.start < MAX_LINE_SCAN_CHARS
        ? before + after.trimStart()
        : text.slice(line.start, line.start + MAX_LINE_SCAN_CHARS)
    if (isLastLine && JSON_START.test(linePrefix) && /[}\]] $/.test(before) && !after.includes('"')) return false
    if (this.isInJson(line, linePrefix, before, after) || this.isChangedLine(line, linePrefix)) return true
    const kind = classifyOutputLine(linePrefix.replace(LEADING_TAGS, ''))
    const isClauseStart = /[,.;!?，。；！？] ?$/.test(before)
    // A sentence can start with a level: "INFO logs are too noisy, #fix them".
    if (kind === 'log') return isMultiline || !isClauseStart || /[\d[|=]/.test(before)

    const [above, below] = [this.classifyAdjacent(line, 'above'), this.classifyAdjacent(line, 'below')]
    const isAppended = /\s$/.test(before) && ONLY_TAGS.test(after) && !EXPECTS_OBJECT.test(before.slice(-20))
    const isTyped = isAppended || isClauseStart || isAddressedToModel(after)
    if (containsLogHeader(before)) return below !== undefined || !isTyped
    if (kind === undefined) return !isClauseStart && !isAddressedToModel(after) && this.isInsideMessage(line)
    if (kind === 'frame') return !isLastLine || !isTyped
    if (kind === 'error')
      return below !== undefined || above === 'log' || (above !== undefined && !isLastLine) || !isTyped
    return above !== undefined || below !== undefined || (kind === 'commit' && !isTyped)
  }

  private classifyAdjacent(line: TextRange, side: 'above' | 'below'): OutputKind | undefined {
    const [adjacent] = readAdjacentLines(this.text, line, side, 1)
    return adjacent ? classifyOutputLine(adjacent) : undefined
  }

  /** Whether `line`, which starts with a `#word`, is inside a log: between two records, or a record after another. */
  private isInsideLog(line: TextRange, after: string): boolean {
    const above = this.classifyAdjacent(line, 'above')
    if (above !== undefined && above === classifyOutputLine(after.trimStart())) return above !== 'error'
    return !isAddressedToModel(after) && this.isInsideMessage(line)
  }

  /** Whether `line` continues the message of a log record or an error, which the next record or a stack frame ends. */
  private isInsideMessage(line: TextRange): boolean {
    const above = this.classifyNearestOutput(line, 'above')
    if (above !== 'log' && above !== 'error') return false
    const below = this.classifyNearestOutput(line, 'below')
    return below === 'frame' || (above === 'log' && below === 'log')
  }

  /** Returns the kind of the nearest output on one `side` of `line`, unless a blank line or a request is nearer. */
  private classifyNearestOutput(line: TextRange, side: 'above' | 'below'): OutputKind | undefined {
    for (const adjacent of readAdjacentLines(this.text, line, side, MAX_MESSAGE_LINES)) {
      if (adjacent === '' || ONLY_TAGS.test(adjacent)) break
      const kind = classifyOutputLine(adjacent)
      if (kind !== undefined || isAddressedToModel(adjacent)) return kind
    }
    return undefined
  }

  private isInJson(line: TextRange, linePrefix: string, before: string, after: string): boolean {
    if (/["']/.test(after) && OPEN_FIELD_VALUE.test(before)) return true
    const lineSuffix = this.text.slice(Math.max(line.start, line.end - 10), line.end).trimEnd()
    return JSON_START.test(linePrefix) && JSON_END.test(lineSuffix) && !/[}\]] $/.test(before)
  }

  /** Whether `line` is part of a diff without a hunk header. Unlike the items of a list, its signs differ. */
  private isChangedLine(line: TextRange, linePrefix: string): boolean {
    if (!/^[-+]/.test(linePrefix)) return false
    const adjacent = (['above', 'below'] as const).flatMap((side) => readAdjacentLines(this.text, line, side, 1))
    const siblingPattern = linePrefix.startsWith('-') ? /^\+/ : /^\+(?! \S|\d)/.test(linePrefix) ? /^[-+]/ : /^-/
    return adjacent.some((adjacentLine) => siblingPattern.test(adjacentLine))
  }
}
