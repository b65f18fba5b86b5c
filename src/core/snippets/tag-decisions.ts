// Converts the marks of a draft to a decision for each known tag. Decisions override the tag classifier.
import { indexOfOrEnd } from '../text-scan.ts'
import { computeFingerprint } from '../text.ts'
import { isAtLineStart } from './code-lines.ts'
import { findHashOffsets, HASH_MARKS } from './hash-marks.ts'
import type { TemplateToken } from './tokens.ts'

/** The known tags of a prompt, in order, with one of `HASH_MARKS` for each. It contains no other prompt text. */
export interface TagDecisions {
  names: string[]
  marks: string
  /** For each tag, a short hash of the text before it and one of the text after it. Empty if none must be aligned. */
  contexts: string[]
  /** The decisions apply only to the text that they were made for, so they need no alignment. It is never stored. */
  isTextFinal?: true
}

const CONTEXT_CHARS = 12
const HASH_LENGTH = 3

/** An escaping backslash gets a decision like a tag, so that a pasted one is preserved. */
const getTokenName = (token: TemplateToken): string => ('name' in token ? token.name : '\\')
const getHashOffset = (token: TemplateToken): number => (token.kind === 'escape' ? token.end : token.start)

/** Whitespace is ignored, since dsh's queue editor can join lines. */
function hashContext(text: string, { start, end }: TemplateToken): string {
  const before = text
    .slice(Math.max(0, start - 2 * CONTEXT_CHARS), start)
    .replace(/\s/g, '')
    .slice(-CONTEXT_CHARS)
  const after = text
    .slice(end, end + 2 * CONTEXT_CHARS)
    .replace(/\s/g, '')
    .slice(0, CONTEXT_CHARS)
  return [before, after].map((part) => computeFingerprint(part).slice(-HASH_LENGTH)).join('')
}

/** Returns the decision for each of `tokens`, given one of `marks` for each `#` of `text`. */
function markTokens(text: string, tokens: readonly TemplateToken[], marks: string, skipCode: boolean): string {
  const offsets = marks === '' ? [] : findHashOffsets(text)
  const tokenMarks: string[] = []
  let isSavedPrompt = false
  for (const [index, offset] of offsets.length === marks.length ? offsets.entries() : []) {
    const nextToken = tokens[tokenMarks.length]
    const token = nextToken && getHashOffset(nextToken) === offset ? nextToken : undefined
    const mark = marks.charAt(index)
    if (mark === HASH_MARKS.pasteStart) isSavedPrompt = token?.kind === 'tag'
    if (!token) continue
    const isFromPaste = mark === HASH_MARKS.pasteStart || mark === HASH_MARKS.pasteRest
    let decision: string = HASH_MARKS.unknown
    if (mark === HASH_MARKS.pasted || (isFromPaste && !isSavedPrompt)) {
      if (skipCode) decision = HASH_MARKS.pasted
    } else if (mark === HASH_MARKS.typed) {
      if (token.kind === 'tag' && token.isSuppressed?.() && isAtLineStart(text, offset)) decision = mark
    } else if (mark === HASH_MARKS.literal || mark === HASH_MARKS.expanded) decision = mark
    tokenMarks.push(decision)
  }
  return tokenMarks.join('').padEnd(tokens.length, HASH_MARKS.unknown)
}

/** `tokens` are the tag classifier's result for `text`. If `skipCode` is false, pasted tags are not suppressed. */
export function decideTags(
  text: string,
  tokens: readonly TemplateToken[],
  marks: string,
  { skipCode, isTextFinal }: { skipCode: boolean; isTextFinal: boolean },
): TagDecisions {
  const decisions = { names: tokens.map(getTokenName), marks: markTokens(text, tokens, marks, skipCode), contexts: [] }
  if (isTextFinal) return { ...decisions, isTextFinal }
  return { ...decisions, contexts: hasTagDecisions(decisions) ? tokens.map((token) => hashContext(text, token)) : [] }
}

/** Whether any of `marks` may override the tag classifier, now or after an edit. */
export function hasTagDecisions({ marks }: Pick<TagDecisions, 'marks'>): boolean {
  return marks !== HASH_MARKS.unknown.repeat(marks.length)
}

interface TagIdentity {
  name: string
  context: string
}

/** From the most specific to the least: the same text on both sides, after the tag, and before it. */
const MATCH_KEYS: readonly ((tag: TagIdentity) => string)[] = [
  ({ name, context }) => `${name} ${context}`,
  ({ name, context }) => `${name} ${context.slice(HASH_LENGTH)}`,
  ({ name, context }) => `${name} ${context.slice(0, HASH_LENGTH)}`,
]

/**
 * Returns the mark of each of `tokens`. `text` differs from the draft after an edit in dsh's queue, and next to a chip.
 * A tag that its context does not identify is suppressed if a pasted tag of the same name is also unmatched.
 */
function alignMarks(
  text: string,
  tokens: readonly TemplateToken[],
  { names, marks, contexts }: TagDecisions,
): ArrayLike<string> {
  const currentTags = tokens.map((token) => ({
    name: getTokenName(token),
    context: hashContext(text, token),
    mark: '',
  }))
  const isUnedited =
    currentTags.length === names.length &&
    currentTags.every(({ name, context }, index) => name === names[index] && context === contexts[index])
  if (isUnedited) return marks

  const unmatched = new Set(
    names.map((name, index) => ({ name, context: contexts[index] ?? '', mark: marks.charAt(index) })),
  )
  for (const getKey of MATCH_KEYS) {
    const candidates = Map.groupBy([...unmatched].toReversed(), getKey)
    for (const tag of currentTags) {
      const match = tag.mark === '' ? candidates.get(getKey(tag))?.pop() : undefined
      if (match && unmatched.delete(match)) tag.mark = match.mark
    }
  }
  const unmatchedByName = Map.groupBy(unmatched, ({ name }) => name)
  const fallbacks = new Map(
    Array.from(unmatchedByName, ([name, tags]) => [
      name,
      tags.find(({ mark }) => mark === HASH_MARKS.pasted) ?? tags[0],
    ]),
  )
  return currentTags.map(({ name, mark }) => mark || (fallbacks.get(name)?.mark ?? HASH_MARKS.unknown))
}

export function applyTagDecisions(
  text: string,
  tokens: readonly TemplateToken[],
  decisions: TagDecisions,
): readonly TemplateToken[] {
  if (!hasTagDecisions(decisions)) return tokens
  const marks = decisions.isTextFinal ? decisions.marks : alignMarks(text, tokens, decisions)
  return tokens.flatMap((token, index): TemplateToken | [] => {
    const mark = marks[index]
    if (mark === HASH_MARKS.literal) return []
    if (token.kind !== 'tag') return mark === HASH_MARKS.pasted ? [] : token
    if (mark === HASH_MARKS.pasted) return { ...token, isSuppressed: () => true }
    if (mark === HASH_MARKS.typed) return { ...token, isSuppressed: undefined }
    // The lines below a pasted tag belong to the paste, and are not its argument.
    if (mark === HASH_MARKS.expanded)
      return { ...token, isSuppressed: undefined, valueEnd: indexOfOrEnd(text, '\n', token.start) }
    return token
  })
}
