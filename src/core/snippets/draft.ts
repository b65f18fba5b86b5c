import type { Splice } from '../splices.ts'
import { getFirstWord, isLetterAt, isUnspacedScript, MAX_TAG_LENGTH, findTagNameEnd } from '../tags.ts'
import type { TextRange } from '../text-scan.ts'
import { isArgumentListStart } from './arguments.ts'
import { isAtLineStart } from './code-lines.ts'
import { countHashes, isPastedMark, HASH_MARKS } from './hash-marks.ts'
import { createPromptTagClassifier } from './prompt-tag-classifier.ts'
import { measureTrailingValue } from './trailing-text.ts'

/** Returns the partial tag from its `#` to `caret`, if a tag there would expand. `marks` are those of `text`. */
export function findTagBeforeCaret(
  text: string,
  caret: number,
  skipCode: boolean,
  marks: string,
): { start: number; query: string } | undefined {
  const searchStart = Math.max(0, caret - 2 * MAX_TAG_LENGTH)
  const searchText = text.slice(searchStart, caret)
  const start = searchStart + Math.max(searchText.lastIndexOf('#'), searchText.lastIndexOf('＃'))
  if (start < searchStart) return undefined
  const query = text.slice(start + 1, caret)
  // One colon may separate a library name from the tag.
  const name = query.replace(':', '')
  if (query !== '' && (!isLetterAt(query, 0) || findTagNameEnd(name, 0) < name.length)) return undefined
  const mark = marks[countHashes(text.slice(0, start))]
  if (mark === HASH_MARKS.literal || (skipCode && isPastedMark(mark))) return undefined
  const kind = createPromptTagClassifier(text, skipCode).classifyAt(start, findTagNameEnd(text, caret))
  const canExpand = kind === 'tag' || (kind === 'code' && mark === HASH_MARKS.typed && isAtLineStart(text, start))
  return canExpand ? { start, query } : undefined
}

/** Hints for finding the end of the word that a completion replaces. */
interface CompletionContext {
  /** Candidate names, which delimit the word in an unspaced script. */
  names?: readonly string[]
  /** The existing word before which the `#` was typed. It is not part of the tag. */
  nextWord?: string
}

const isUnspacedCharacter = (char: string): boolean =>
  isUnspacedScript(char.codePointAt(0) ?? 0) || /[，。、；：？！）】」》]/.test(char)

function findCompletedWordEnd(
  text: string,
  start: number,
  caret: number,
  { names = [], nextWord = '' }: CompletionContext,
): number {
  const nameAfterCaret = text.slice(caret, findTagNameEnd(text, caret))
  const wordSuffix = nameAfterCaret.endsWith(nextWord)
    ? nameAfterCaret.slice(0, nameAfterCaret.length - nextWord.length)
    : nameAfterCaret
  const word = (text.slice(start + 1, caret) + wordSuffix).toLowerCase()
  const knownNameEnds = names
    .filter((name) => word.startsWith(name.toLowerCase()))
    .map((name) => start + 1 + name.length)
  const isSpaced = !isUnspacedCharacter(text.charAt(caret - 1)) && !isUnspacedCharacter(wordSuffix.charAt(0))
  return Math.max(caret + (isSpaced ? getFirstWord(wordSuffix).length : 0), ...knownNameEnds)
}

/** Returns the edit that completes the tag at `start` to `name`, and the caret offset after it. */
export function createTagCompletion(
  text: string,
  start: number,
  caret: number,
  name: string,
  completionContext: CompletionContext = {},
): { edit: Splice; caret: number } {
  const end = findCompletedWordEnd(text, start, caret, completionContext)
  const tag = text.charAt(start) + name
  const nextChar = text.charAt(end)
  const isInUnspacedText =
    nextChar === '' || nextChar === '\n'
      ? isUnspacedCharacter(text.charAt(start - 1)) || isUnspacedCharacter(name.slice(-1))
      : isUnspacedCharacter(nextChar)
  if (isInUnspacedText || isArgumentListStart(text, end))
    return { edit: { start, end, text: tag }, caret: start + tag.length }
  return { edit: { start, end, text: nextChar === ' ' ? tag : `${tag} ` }, caret: start + tag.length + 1 }
}

/** Whether the tag that ends at `end` has an argument list or trailing text. */
export function hasValueAfterTag(text: string, end: number): boolean {
  return isArgumentListStart(text, end) || measureTrailingValue(text.slice(end), false) > 0
}

/** Merges the sorted `edits` into as few splices as possible, without covering any of `preservedRanges`. */
export function joinSplices(text: string, edits: readonly Splice[], preservedRanges: readonly TextRange[]): Splice[] {
  const joinedEdits: Splice[] = []
  for (const edit of edits) {
    const lastEdit = joinedEdits.at(-1)
    if (!lastEdit || preservedRanges.some(({ start }) => start >= lastEdit.end && start < edit.start))
      joinedEdits.push({ ...edit })
    else
      Object.assign(lastEdit, { text: lastEdit.text + text.slice(lastEdit.end, edit.start) + edit.text, end: edit.end })
  }
  return joinedEdits
}
