import { indexOfOrEnd, type TextRange } from '../text-scan.ts'

/** The maximum number of characters scanned in a line, which bounds the cost of a long line. */
export const MAX_LINE_SCAN_CHARS = 200
/** The maximum number of lines that `classifyAdjacentText` reads while skipping blank lines and comments. */
const MAX_SKIPPED_LINES = 8

const CODE_LINE = new RegExp(
  [
    // It ends like a statement.
    String.raw`[;{}([\\]$|^\s*[)\]}]|[)\]'"],$`,
    // It starts with an assignment, a call, a key or a section.
    String.raw`^\s*(?:[a-z]+ ){0,2}[\w$.@*:[\]'"-]+(?:, [\w.]+)* ?[-+*/|:?.]?=(?!=)`,
    String.raw`^\s*(?:await |new )?[\w$][\w$.:>#-]*\(.*\)[:,]?$|^\s*(?:await |new )?[\w$.:>-]+\([^)]*$`,
    String.raw`^\s*(?:- )?(?:"[^"]+":|[a-z_][\w.-]*:(?: \S+)?$)|^\s*\[(?![ x]\])[^\]]+\]$`,
    // It starts with a comment, markup, a decorator, a prompt or a keyword.
    String.raw`^\s*(?:\/[/*]|\*\/|--|;|<[\w/!?]|@[\w.]+\(|\$ |#!|#(?:end|ifn?def|el[is]|pragma|include|undef|define\s+\w+\s+\S+$))|^ +\* `,
    String.raw`^\s*(?:def|class|if|elif|else|for|while|try|except|with|finally)\b.*(?::|\bthen|\bdo)$`,
    String.raw`^\s*(?:(?:import|package|return|raise|source) \S+(?: as \w+)?|from \S+ import .*|end|fi|done|esac|pass)$`,
    String.raw`^\s*(?:(?:echo|printf|sudo|export|cd|set|FROM|RUN|COPY|SELECT|function) |[\w./-]+ (?:\w+ )?--?[a-z])`,
    String.raw`^\s*(?:assert|return|yield|raise|await|del|puts) .*(?:[=([]|\w\.\w)|^\s*(?:assert (?:not )?\w+|break|continue|return)$`,
    String.raw`^\s*(?:npm|pnpm|yarn|pip3?|git|docker|kubectl|cargo|apt(?:-get)?) (?:install|ci|run|test|build|add|push|pull|apply|update)(?: \S+)?$`,
    // It is a line of a log or of a stack trace.
    String.raw`^\[?\d[\d/-]{4,9}[T :]\d|^\s*\d+ \||^\s+at \S|^\s+File "|^Traceback `,
  ].join('|'),
)

/** An indented line is code, unless it is an item of a list. */
export const INDENTED_CODE = /^(?:\t| {2})\s*(?![-*+•] |\d+[.)、]|\s)/
/** Resembles a commented-out call. At the start of a prompt, it is a tag that the user typed. */
const TAG_WITH_VALUES = /^[#＃][\p{L}\p{N}_-]+\(.*\)$/u
const FENCE_LINE = /^\s*(?:```|~~~)|```[\w+#-]*$/

/** Whether `line`, which must have no trailing spaces, resembles code, configuration or a log. */
export function isCodeLine(line: string): boolean {
  return CODE_LINE.test(line)
}

export function findLineRange(text: string, offset: number): TextRange {
  return { start: offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1, end: indexOfOrEnd(text, '\n', offset) }
}

/** Returns up to `maxCount` lines on one `side` of `line`, nearest first, each truncated and without trailing spaces. */
export function readAdjacentLines(text: string, line: TextRange, side: 'above' | 'below', maxCount: number): string[] {
  const lines: string[] = []
  let { start, end } = line
  while (lines.length < maxCount && (side === 'above' ? start > 0 : end < text.length)) {
    ;({ start, end } = findLineRange(text, side === 'above' ? start - 1 : end + 1))
    lines.push(text.slice(start, Math.min(end, start + MAX_LINE_SCAN_CHARS)).trimEnd())
  }
  return lines
}

/** Matches a text that consists only of tags, with optional arguments. */
export const ONLY_TAGS = /^(?:\s*[#＃][\p{L}\p{M}\p{N}_-]+(?![\p{L}\p{M}\p{N}_-])(?:[(（][^#＃]*[)）])?)*\s*$/u

/** Whether only spaces and other tags precede `offset` on its line. */
export function isAtLineStart(text: string, offset: number): boolean {
  if (offset === 0) return true
  const before = text.slice(Math.max(0, offset - MAX_LINE_SCAN_CHARS), offset)
  // `includes` is about 10 times as fast as a `lastIndexOf` that finds nothing.
  const findLineStart = (lineBreak: string): number =>
    before.includes(lineBreak) ? before.lastIndexOf(lineBreak) + 1 : 0
  return ONLY_TAGS.test(before.slice(Math.max(findLineStart('\n'), findLineStart('\r'))))
}

export interface AdjacentText {
  /** `none` means that the text ends first. */
  kind: 'code' | 'prose' | 'none'
  /** A blank line separates it from `line`. */
  isSeparated: boolean
}

/** Classifies the text on one `side` of `line`. A `#` line can be a tag, a heading or a comment, so it is skipped. */
export function classifyAdjacentText(text: string, line: TextRange, side: 'above' | 'below'): AdjacentText {
  let isSeparated: boolean | undefined
  let commentCount = 0
  let isAllBlank = true
  for (const content of readAdjacentLines(text, line, side, MAX_SKIPPED_LINES)) {
    isSeparated ??= content === ''
    if (content === '') continue
    isAllBlank = false
    if (FENCE_LINE.test(content)) return { kind: 'prose', isSeparated }
    if (side === 'above' && text.startsWith(content) && TAG_WITH_VALUES.test(content))
      return { kind: 'prose', isSeparated }
    const [hashPrefix] = /^\s*[#＃]+ ?/.exec(content) ?? []
    if (
      isCodeLine(content) ||
      INDENTED_CODE.test(content) ||
      (hashPrefix && isCodeLine(content.slice(hashPrefix.length)))
    )
      return { kind: 'code', isSeparated }
    if (!hashPrefix) return { kind: 'prose', isSeparated }
    if (/^#+(?: |$)/.test(content)) commentCount++
  }
  return { kind: isAllBlank ? 'none' : commentCount > 1 ? 'code' : 'prose', isSeparated: isSeparated ?? true }
}
