// Classifies one line of program output by its first characters. Every pattern is anchored or bounded.

/**
 * - `log`: a log record. A user does not type such a line.
 * - `error`: an exception or a compiler diagnostic, which a user often pastes alone and follows with a tag.
 * - `commit`: a line of `git log --oneline`.
 * - `frame`: a stack frame.
 * - `row`: a line that is output only if an adjacent line is output too.
 */
export type OutputKind = 'log' | 'error' | 'commit' | 'frame' | 'row'

const joinPatterns = (patterns: readonly string[]): RegExp => new RegExp(patterns.join('|'))

const LEVEL = '(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|CRIT(?:ICAL)?|FATAL|DBG|INF|WRN|ERR)'
const TIME = String.raw`(?<!\d)\d\d?:\d\d?:\d\d?(?!\d)`
const DATE = String.raw`(?:\d{1,4}[-/.年]\w{1,3}[-/.月]\d{1,4}|\d{4,8}\b|\b(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b)`

/** A time with seconds, a date with a time, a compact date and time, or a Unix time. */
const TIMESTAMP = joinPatterns([
  TIME,
  String.raw`\b\d\d:\d\d\.\d{3}|^@[\da-f]{24}`,
  String.raw`\d{4}-\d\d-\d\d[T-]\d\d[:.]\d\d`,
  String.raw`\b\d{6,8}[ T_-]\d{6}(?!\d)`,
  String.raw`(?<![\w.])1\d{9}(?:\d{3}){0,3}\b`,
])
const HAS_DATE = new RegExp(DATE)
/** A word of a sentence, as opposed to a field of a log header. */
const PROSE_WORD =
  /(?<=^| )(?!(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )[A-Za-z][a-z']*[,:?]?(?= )|[^\0-~年月日]+/g
/** After a timestamp, these continue a sentence about that time. */
const SENTENCE_CONTINUATION =
  /^,? *(?:(?:is|was|the|we|I|it|and|to|onwards?)\s|的|之[前后]|以[前后来]|左右|[前后起到至那这，])/
/** After a time without a date: a fraction, a closing bracket, a level or a source. */
const HEADER_CONTINUATION = new RegExp(
  String.raw`^(?:[.,:]\d|[\]|]| +(?:[AP]M )?(?:[[<|-]|${LEVEL}\b|(?:info|warn|error|debug)\b|\S+[:\]] ))`,
)

const LINE_PATTERNS: readonly (readonly [OutputKind, RegExp])[] = [
  [
    'log',
    joinPatterns([
      // A level leads the line.
      String.raw`^\s*(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|DBG|INF|WRN)(?:[ \t]+\S|[:|[])|^${LEVEL}:[\w.]+:`,
      String.raw`^(?:\S{1,40} +){0,2}?[[<【] ?(?:${LEVEL}|trace|debug|info|notice|warn(?:ing)?|error|信息|警告|错误) *[\]>】]`,
      String.raw`^[\w.-]{1,40} +\| +${LEVEL}\b|^(?:npm|pnpm|yarn) (?:ERR!|WARN|warn|notice|info|verbose|http) `,
      String.raw`^\s*(?:[^\s\d]{0,40}\d\S{0,40} +){1,4}(?:TRACE|DEBUG|INFO|WARN(?:ING)?) |^[^\s|]{0,40}(?:[-_]\d+ +|  +)\|(?: |$)`,
      // syslog in any language, and output with terminal escapes.
      String.raw`^.{0,20}${TIME} \S+ [\w./-]+\[\d+\]: |^\x1b\[`,
      // logcat, dmesg, IRC and logfmt.
      String.raw`^[VDIWEF]\/[\w.-]+ *(?:\( *\d+\))?: |^(?:<\d+>)?\[ *\d+\.\d{3,}\]|^\[?\d\d:\d\d\]? <\S+> `,
      String.raw`^(?:level|lvl|time|ts|at)=\S+ .*\b\w+=`,
      // ps, ls -l and git blame.
      String.raw`^\S+ +\d+ +\d+\.\d +\d+\.\d +\d`,
      String.raw`^[-dl](?:[-r][-w][-xsStT]){3}[.+@]? +\d|^\^?[\da-f]{7,40} (?:\S+ +)?\(.{1,40} \d{4}-\d\d-\d\d `,
    ]),
  ],
  [
    'frame',
    joinPatterns([
      String.raw`^\s+at (?:async |new )?\S+(?: \[as \S+\])?(?: ?\(|:\d| in \S+:line|$)|^\s*File ".*", line \d|^Traceback \(`,
      String.raw`^\s+from \S+:\d|^\s*#\d+:? +(?:\[?0x|\S+\(\d+\))|^\s*\d+[:.] \w+::|^\s+\S+\.(?:go|rs):\d|^goroutine \d|^\s+\.\.\. \d+ more|^\s+--> \S+:\d`,
      String.raw`^(?:Call log|Stack trace|stack backtrace):$`,
    ]),
  ],
  [
    'error',
    joinPatterns([
      String.raw`^\s*(?:E +|Uncaught (?:\(in promise\) )?|Caused by: )?[\w.$:]*(?:Error|Exception|Warning)(?: \[\w+\])?: `,
      String.raw`^\s*(?:ERROR|FATAL|SEVERE|CRITICAL|FAIL(?:ED)?)[: ]|^(?:error|warning|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?: `,
      String.raw`^Exception in thread |^thread '.*' panicked|^npm error |^\S+[:(]\d+(?:[:,]\d+)?\)?(?::| -) (?:fatal )?(?:error|warning|note)\b|^\S+:\d+:in `,
    ]),
  ],
  [
    'commit',
    joinPatterns([
      String.raw`^[*|\\/ ]*(?=[a-f]{0,39}\d)[\da-f]{7,40} +(?:- )?(?:[A-Z][a-z]+ |[a-z]+(?:\(.*\))?!?: |\((?:HEAD|tag:|origin)|HEAD@)`,
    ]),
  ],
  [
    'row',
    joinPatterns([
      // A commit, a grep match, a prefixed stream, a tree, a status or stat line, and key=value fields.
      String.raw`^(?:[*|\\/ ]*|pick )(?=[a-f]{0,39}\d)[\da-f]{7,40} +\S|^[\w./-]*[./]\w+:\d+:|^[\w.-]{1,40} +\| `,
      String.raw`^\[(?=[^\]]*[\d:.])[^\]]{4,60}\]:? +\S|^[\w./-]+\[\d+\]: |^[│| ]*(?:[├└]─|[|+\x60]-- )|^(?:\w+=\S+ +){2}`,
      String.raw`^\s*(?:modified|new file|deleted|renamed): |^(?:\?\?| [MD]|[MAD] ) \S|^ \S+ +\| +\d|^(?:remote|hint|info|debug|warn): `,
      String.raw`^\s*(?:[✓✔✕✗✖] |PASS |(?:not )?ok \d|\{ ?")|^\d{1,3}(?:\.\d{1,3}){3}[ :]`,
    ]),
  ],
]

/** Returns `log` or `row` if a timestamp is part of the header of `line`, and not part of a sentence. */
function classifyByTimestamp(line: string): OutputKind | undefined {
  const match = TIMESTAMP.exec(line)
  if (!match) return undefined
  const prefix = line.slice(0, match.index)
  const suffix = line.slice(match.index + match[0].length)
  const words = Array.from(prefix.matchAll(PROSE_WORD))
  const hasHeaderFields = HEADER_CONTINUATION.test(suffix)
  if (words.length > (/^\d{4}/.test(line) ? 3 : 2) || SENTENCE_CONTINUATION.test(suffix)) return undefined
  // A word that is not a field can be the name of a host or a component, unless it leads in to the timestamp.
  if (words.some(({ 0: word }) => /^(?:at|on|since|after|before|from|around|until|is|was)$|[^\0-~]/i.test(word)))
    return undefined
  if (words[0]?.index === 0) return hasHeaderFields ? 'row' : undefined
  return hasHeaderFields || HAS_DATE.test(prefix + match[0]) ? 'log' : 'row'
}

/** Returns the kind of program output that `line` is, or `undefined` for prose and source code. */
export function classifyOutputLine(line: string): OutputKind | undefined {
  const timestampKind = classifyByTimestamp(line)
  if (timestampKind === 'log') return timestampKind
  return LINE_PATTERNS.find(([, pattern]) => pattern.test(line))?.[0] ?? timestampKind
}

const EMBEDDED_HEADER = new RegExp(
  String.raw`${TIME}\S{0,20} +(?:\S+ +){0,3}?\[?${LEVEL}\b|[:：] ?\[?${DATE}[ T]${TIME}`,
)

/** Whether a log record starts somewhere in `text`, as it does when a user types a question and pastes after it. */
export function containsLogHeader(text: string): boolean {
  return EMBEDDED_HEADER.test(text)
}
