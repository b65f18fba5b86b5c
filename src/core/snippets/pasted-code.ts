import { matchesAt, type TextRange } from '../text-scan.ts'
import {
  INDENTED_CODE,
  isCodeLine,
  type AdjacentText,
  classifyAdjacentText,
  ONLY_TAGS,
  MAX_LINE_SCAN_CHARS,
  readAdjacentLines,
} from './code-lines.ts'
import { classifyOutputLine } from './output-lines.ts'
import { isAddressedToModel, isRequestText } from './request-words.ts'

/** Tried at the `#`: `${#x`, `f('#x`, `'#x'`, `= #x`, `Class<T>#x`, `#include <…>` and `#define MAX`. */
const CODE_BEFORE =
  /(?<=[{$%@]|[([=,:] ?['"]|[\w)\]] [=~<>!]?= |\w[=>]|\w\(\)|^\s*[\w.]+\()#|(?<=['"])#[^\s'"]{1,80}['"]|#(?:(?:include|import) ?[<"]|(?:if|elif|define|error)(?:\t| +(?:\w{0,60}[_(]|[A-Z\d]{2,}\b|defined\b|[!\d"])))/y
/** Tried after the name: `#x=`, `#x[0]`, `#x:hover`, `#x.y(`, `#x(a) {`, and `#x {` at the end of a line. */
const CODE_AFTER =
  /[-+|]?=(?![=>])| ?\{[ \t]*$(?!\s{0,9}["'])|\[[\w@*'"]{0,40}\]|::?(?:hover|focus|before|after|not\(|nth-)|->|\.[a-z_][\w.]{0,60}(?:\(| ?[={])|\([\w ,]{0,80}\) ?\{/my
/** Tried at the `#`: a temporary table. Lowercase keywords are English words too, so they need more context. */
const SQL_TABLE =
  /(?<=(?:\b(?:FROM|JOIN|INTO|UPDATE|TABLE|EXISTS)|\b(?:insert into|(?:create|drop|alter|truncate) table|table if exists|(?:left|right|inner|outer|cross) join|delete from)|\* (?:from|into)|^\s{0,20}select [\w.]{1,40}(?:, ?[\w.]{1,40}){0,20}\s{1,20}(?:from|into)) )#|(?<=\b(?:join|update) )#\w+ (?:(?:as )?\w+ )?(?:on|set) [\w.]+ ?=/my
/** The last letter of each keyword in `SQL_TABLE`. */
const SQL_KEYWORD_ENDINGS = 'MNOESmnoes'
/** Outside a sentence, these follow a `#word` only in code: `#x = 1`, `#x { top: 0 }` and `#x .row {`. */
const DECLARATION = /^ = |^(?:,? ?[.#>+~][\w .#>+~,:*-]*| ?)\{ *(?:$|\}|[\w-]+:)/

/** Tried at the `#`: a word, Chinese text, the end of a sentence or a list marker comes just before it. */
const IN_SENTENCE =
  /(?<=(?:[^\0-~] *|[A-Za-z][,.?!:]? +[A-Za-z']{1,30}[,.?!:]? +|^[A-Za-z']{1,30}[,.?!]? +|\S[?!] +|^\s{0,8}(?:[-+•]|\d{1,3}[.)]) +|^\* )[([*]{0,2})/my
/** The part of a line before a `#word` opens a comment or a string. */
const IN_COMMENT_OR_STRING =
  /(?:^|\s)(?:\/\/|\/\*|#+ |<!--)|^ +\* |^\s*-- |^[^"]*[(=:,] ?[a-z]?"[^"]*$|\('[^']*$|<\w[^<>]*>\s*\w[^<]*$/

/** The part of a line before a `#word` ends in a call or an assignment. */
const ENDS_IN_CODE = /(?:\w\(.*\);?|\w = \S+) +$/

/** The word is a directive, a marker such as `#TODO`, or a setting that was commented out. */
const KNOWN_COMMENT =
  /^\s*#(?:(?:if|else|define|include|import|region|error|warning|line|TODO|FIXME|NOTE)\b(?!$)|[\w-]+: (?:true|false|null|[\d'"/][^ ]*)$)/
/** Tags at the start of a line with their arguments, and a bracket that opens around the `#word`. */
const USER_TYPED_AFFIXES = /^(?:[#＃][\p{L}\p{N}_-]+(?:[(（][^#＃]*[)）])?[ (]*)+|(?:^| )[([]$/gu
/** An argument list with a quoted value, as the argument form serializes it. */
const QUOTED_VALUE = /^[(（][^)）]*["“]/

/** A `#word`, the rest of its line, and the classification of the adjacent lines. */
interface TagSurroundings {
  before: string
  word: string
  after: string
  above: AdjacentText
  below: AdjacentText
}

/** Whether the `#word` from `start` to `end` is part of code that was pasted without a fence. */
export function isPastedCode(text: string, line: TextRange, start: number, end: number): boolean {
  if (isAdjacentToCodeSyntax(text, start, end)) return true
  const isInSentence = matchesAt(IN_SENTENCE, text, start)
  if (isInSentence && line.end - line.start === text.length) return false
  const before = text.slice(Math.max(line.start, start - MAX_LINE_SCAN_CHARS), start)
  if (isInSentence && !IN_COMMENT_OR_STRING.test(before) && !INDENTED_CODE.test(before)) return false
  const after = text.slice(end, Math.min(line.end, end + MAX_LINE_SCAN_CHARS)).trimEnd()
  if (DECLARATION.test(after)) return true
  const [above, below] = [classifyAdjacentText(text, line, 'above'), classifyAdjacentText(text, line, 'below')]
  const surroundings = { before, word: text.slice(start, end), after, above, below }
  return ONLY_TAGS.test(before)
    ? isCommentStart(surroundings, () => isScriptEnd(text, line))
    : isInCodeLine(surroundings)
}

/** Character tests skip the patterns that cannot match, since most tags stand between two ordinary words. */
function isAdjacentToCodeSyntax(text: string, start: number, end: number): boolean {
  const isBeforeWord = text[end] === ' ' && text[end + 1] !== '{'
  const mayFollowKeyword = text[start - 1] === ' ' && SQL_KEYWORD_ENDINGS.includes(text.charAt(start - 2))
  return (
    matchesAt(CODE_BEFORE, text, start) ||
    (!isBeforeWord && matchesAt(CODE_AFTER, text, end)) ||
    (mayFollowKeyword && matchesAt(SQL_TABLE, text, start))
  )
}

const hasAdjacentCodeLine = ({ above, below }: TagSurroundings): boolean =>
  above.kind === 'code' || below.kind === 'code'

/** Whether a `#word` at the start of its line begins a comment, as opposed to a line that the user typed. */
function isCommentStart(surroundings: TagSurroundings, isAfterScript: () => boolean): boolean {
  const { before, word, after, above, below } = surroundings
  const line = before + word + after
  if (!hasAdjacentCodeLine(surroundings) || QUOTED_VALUE.test(after)) return false
  // In Chinese no space shows where a tag ends, so `#提交事务` is not a tag alone.
  const hasOnlyTags = /^(?:$|[\s(（])/.test(after) && ONLY_TAGS.test(line)
  if (hasOnlyTags && (above.isSeparated || below.kind === 'none')) return false
  if (KNOWN_COMMENT.test(line)) return true
  if (above.kind === 'none') return false
  if (INDENTED_CODE.test(line)) return true
  if (below.kind === 'none') return !above.isSeparated && !isAddressedToModel(after) && isAfterScript()

  const [hasCodeDirectlyAbove, hasCodeDirectlyBelow] = [above, below].map(
    ({ kind, isSeparated }) => kind === 'code' && !isSeparated,
  )
  if (hasCodeDirectlyAbove && hasCodeDirectlyBelow) return true
  if (hasOnlyTags) return false
  if (hasCodeDirectlyBelow) return !isRequestText(after)
  return (hasCodeDirectlyAbove || above.kind === below.kind) && !isAddressedToModel(after)
}

/**
 * Whether the last `line` of `text` can be a comment of the script above it. That requires a language with `#` comments,
 * and a request on the first line. Without one, `line` is the only request in the message.
 */
function isScriptEnd(text: string, line: TextRange): boolean {
  const [previousLine = ''] = readAdjacentLines(text, line, 'above', 1)
  if (/[;{}>]$/.test(previousLine) || classifyOutputLine(previousLine)) return false
  const firstLine = /.*/.exec(text.slice(0, MAX_LINE_SCAN_CHARS).trimStart())?.[0].trimEnd() ?? ''
  return !isCodeLine(firstLine)
}

/** Whether a `#word` that follows other text on its line is part of code. */
function isInCodeLine(surroundings: TagSurroundings): boolean {
  const { before, word, after, above, below } = surroundings
  const code = before.trimEnd().replace(USER_TYPED_AFFIXES, '')
  // Prose separates words with spaces. In code, a `#word` is attached to adjacent characters.
  const isAttached = /[^\s([*/]$/.test(before) || /^[;'"<|]/.test(after)
  const isInComment = IN_COMMENT_OR_STRING.test(before)

  // Users paste code and then type a space and a tag at the end of the prompt.
  if (below.kind === 'none' && /[^\s+(,=<-] $/.test(before) && !isAttached) {
    if (ONLY_TAGS.test(word + after)) return false
    if (!isInComment && (isAddressedToModel(after) || /[;}]$/.test(code))) return false
  }
  if (isCodeLine(code)) return above.kind === 'code' || below.kind !== 'prose' || !isAddressedToModel(after)
  if (!hasAdjacentCodeLine(surroundings)) return false
  if (isInComment || INDENTED_CODE.test(before)) return true
  const isTrailingComment = ENDS_IN_CODE.test(before) && after !== '' && below.kind === 'code'
  return (isAttached || isTrailingComment || isCodeLine(before + word + after)) && !isAddressedToModel(after)
}
