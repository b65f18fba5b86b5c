import type { TextRange } from '../text-scan.ts'
import { readAdjacentLines } from './code-lines.ts'

/** A package with a version, an option of a requirements file, or a pattern of an ignore file. */
const PACKAGE_OR_GLOB =
  /^(?:[\w.@/-]+(?:\[[\w,-]+\])? ?(?:[=~!<>]=|[<>]|@[\^~]?) ?\d\S*(?: *[,;#].*)?|-[rec] \S+|[!/.][\w.*[]\S*|(?!\*\*\w)\S*\*\S*|\S+\/)$/
const PATH = /^(?!\w+:\/\/)[\p{L}\p{N}_@#~$[\]./\\-]*[./\\][\w#~[\]-]+$/u
const PACKAGE_NAME = /^(?!(?:thanks|thx|please|ok|okay|yes|no|hi|and|then|also)$)[A-Za-z_][\w-]*$/i

const PATTERN_SCORE = 3
/** Two paths, a pattern and a name, or four names. */
const MIN_LIST_SCORE = 4
const MAX_LINES = 8

/** Returns how strongly `line` indicates a list of files or packages, from 0 to `PATTERN_SCORE`. */
function scoreEntry(line: string): number {
  if (PACKAGE_OR_GLOB.test(line)) return PATTERN_SCORE
  return PATH.test(line) ? 2 : Number(PACKAGE_NAME.test(line))
}

/** Returns the scores of the consecutive entries in `lines`. Blank lines and comments do not end a list. */
function scoreEntries(lines: readonly string[]): number[] {
  const scores = lines.filter((line) => line !== '' && !line.startsWith('#')).map(scoreEntry)
  return scores.includes(0) ? scores.slice(0, scores.indexOf(0)) : scores
}

/** Whether `line`, which starts with a `#word`, is a comment between the entries of a list. */
export function isListComment(text: string, line: TextRange): boolean {
  const [nextLine = ''] = readAdjacentLines(text, line, 'below', 1)
  if (!nextLine.startsWith('#') && scoreEntry(nextLine) === 0) return false
  const scoresBelow = scoreEntries(readAdjacentLines(text, line, 'below', MAX_LINES))
  if (scoresBelow.length === 0) return false
  const linesAbove = readAdjacentLines(text, line, 'above', MAX_LINES)
  const scoresAbove = scoreEntries(linesAbove)
  if (scoresAbove.length === 0) return false
  const scores = [...scoresAbove, ...scoresBelow]
  if (scores.includes(PATTERN_SCORE)) return true
  // A user also types several tags, each above its own paths.
  if (linesAbove[0] === '' || linesAbove.some((lineAbove) => /^[#＃]\S/.test(lineAbove))) return false
  return scores.reduce((sum, score) => sum + score) >= MIN_LIST_SCORE
}

/** Whether the `#word` between `before` and `after` is part of a list entry, or starts the comment after one. */
export function isInListEntry(text: string, line: TextRange, before: string, after: string): boolean {
  const isInPath = /^(?:\S*[/\\])?$/.test(before) && /^(?:[/\\]\S*|\.[\w*]\S*|#)$/.test(after)
  const isInBasename = after === '' && /^[!-~]+[/\\]$/.test(before)
  const isComment = /[^/\s]\s+$/.test(before) && PACKAGE_OR_GLOB.test(before.trim())
  if (!isInPath && !isInBasename && !isComment) return false
  return (['above', 'below'] as const).some((side) => scoreEntries(readAdjacentLines(text, line, side, 2)).length > 0)
}
