import { CodeRegions } from '../markdown/code-regions.ts'
import { parseBracePairs } from './braces.ts'
import { isBuiltInName, isLiteralBraces, parsePlaceholder } from './placeholders.ts'
import { TagStartFinder, BodyTagClassifier } from './tag-classifier.ts'
import { NO_TAGS, tokenizeBody } from './tokens.ts'
import type { SnippetVar } from './vars.ts'

/** Opens (`#`, or `^` for the inverse) or closes (`/`) a section on the declared var `section`. */
export interface SectionMarker {
  section: string
  sign: '#' | '^' | '/'
  comparison?: string | undefined
}

/** A part of a body, independent of any tool's syntax. A string is literal text. `raw` is an include's source text. */
export type BodySegment =
  | string
  | { placeholder: string; fallback?: string | undefined }
  | { include: string; raw: string }
  | SectionMarker

/** A segment that behaves differently in a body. It has the shape of a `LocalizedMessage`. */
interface BodyChange {
  code: 'import.include-as-text' | 'import.fixed-default'
  params: { name: string }
}

interface BodyChangeCollector {
  add(change: BodyChange): void
}

/** A backslash before a placeholder would escape it, so it is written as a placeholder itself. */
const BACKSLASH = { placeholder: 'backslash', fallback: '\\' }

/** Returns a body equivalent to `segments`, or `undefined` if none exists. Differences are added to `changes`. */
export function composeBody(
  segments: readonly BodySegment[],
  resolveTag: (include: string) => string,
  changes?: BodyChangeCollector,
  vars: readonly SnippetVar[] = [],
): string | undefined {
  const [first = '', second] = segments
  if (second === undefined && typeof first === 'string' && !/[#＃]|\{\{/.test(first)) return first
  const { text, tokenStarts } = serializeSegments(normalizeSegments(segments, resolveTag, changes), resolveTag)
  const escapeOffsets: number[] = []
  const hashes = new TagStartFinder(text)
  for (let offset = hashes.findNext(0); offset < text.length; offset = hashes.findNext(offset + 1))
    if (!tokenStarts.has(offset)) escapeOffsets.push(offset)
  const significantPairs = parseBracePairs(text, (pair) =>
    tokenStarts.has(pair.start) || text[pair.start - 1] === '\\' || parsePlaceholder(text, pair) ? pair : undefined,
  )
  for (const { start } of significantPairs) if (!tokenStarts.has(start)) escapeOffsets.push(start)
  const splitOffsets = [0, ...escapeOffsets.toSorted((a, b) => a - b)]
  const body = splitOffsets.map((splitOffset, index) => text.slice(splitOffset, splitOffsets[index + 1])).join('\\')

  const tokens = tokenizeBody(body, NO_TAGS, false, vars)
  const markerCount = segments.filter((segment) => typeof segment === 'object' && 'section' in segment).length
  if (tokens.filter(({ kind }) => kind === 'section').length * 2 !== markerCount) return undefined
  const placeholderCount = [...tokenStarts].filter((start) => text[start] === '{').length - markerCount
  const escapeTokens = tokens.filter(({ kind }) => kind === 'escape')
  const hasExpectedEscapes =
    escapeTokens.length === escapeOffsets.length &&
    escapeTokens.every(({ start }, index) => start - index === splitOffsets[index + 1])
  return hasExpectedEscapes && tokens.filter(({ kind }) => kind === 'placeholder').length === placeholderCount
    ? body
    : undefined
}

/** Returns the built-in names that are in code, where a name is filled only if the snippet declares it. */
export function findBuiltInsInCode(segments: readonly BodySegment[]): string[] {
  const names = segments.map((segment) =>
    typeof segment === 'object' && 'placeholder' in segment && isBuiltInName(segment.placeholder)
      ? segment.placeholder
      : undefined,
  )
  if (names.every((name) => name === undefined)) return []
  const { text, offsets } = serializeSegments(segments, (include) => include)
  const codeRegions = new CodeRegions(text)
  return names.flatMap((name, index) => (name && codeRegions.containsOffset(offsets[index] ?? 0) ? name : []))
}

/** Replaces with literal text each segment that would not be filled or expanded at its offset. */
function normalizeSegments(
  segments: readonly BodySegment[],
  resolveTag: (include: string) => string,
  changes?: BodyChangeCollector,
): readonly BodySegment[] {
  if (segments.every((segment) => typeof segment === 'string')) return segments
  const { text, offsets } = serializeSegments(segments, resolveTag)
  const [codeRegions, sites] = [new CodeRegions(text), new BodyTagClassifier(text, true)]
  const normalized: BodySegment[] = []
  for (const [index, segment] of segments.entries()) {
    const offset = offsets[index] ?? 0
    const previousSegment = normalized.at(-1)
    if (typeof segment === 'string') {
      if (segment !== '') normalized.push(segment)
    } else if ('include' in segment) {
      const isTag = sites.classifyAt(offset) === 'tag'
      if (!isTag) changes?.add({ code: 'import.include-as-text', params: { name: segment.raw } })
      normalized.push(isTag ? segment : segment.raw)
    } else if (
      'placeholder' in segment &&
      segment.fallback !== undefined &&
      (codeRegions.containsOffset(offset) ||
        isLiteralBraces(text, offset) ||
        /[{}\\\r\n]|^\s|\s$/.test(segment.fallback))
    ) {
      changes?.add({ code: 'import.fixed-default', params: { name: segment.placeholder } })
      normalized.push(segment.fallback)
    } else if (
      typeof previousSegment === 'string' &&
      previousSegment.endsWith('\\') &&
      !codeRegions.containsOffset(offset)
    ) {
      normalized.splice(-1, 1, previousSegment.slice(0, -1), BACKSLASH, segment)
    } else normalized.push(segment)
  }
  return normalized
}

function serializeSegments(segments: readonly BodySegment[], resolveTag: (include: string) => string) {
  const offsets: number[] = []
  const tokenStarts = new Set<number>()
  let text = ''
  for (const segment of segments) {
    offsets.push(text.length)
    if (typeof segment === 'string') text += segment
    else {
      tokenStarts.add(text.length)
      if ('include' in segment) text += `#${resolveTag(segment.include)}`
      else if ('section' in segment) {
        // The `#` of the marker must not be escaped.
        if (segment.sign === '#') tokenStarts.add(text.length + 2)
        text += `{{${segment.sign}${segment.section}${segment.comparison ?? ''}}}`
      } else text += `{{${segment.placeholder}${segment.fallback === undefined ? '' : `:${segment.fallback}`}}}`
    }
  }
  return { text, offsets, tokenStarts }
}

/** Splits `text` at each match of `pattern`, and replaces the match with the result of `parseMatch`. */
export function splitIntoSegments(
  text: string,
  pattern: RegExp,
  parseMatch: (match: RegExpExecArray) => BodySegment | BodySegment[],
): BodySegment[] {
  const segments: BodySegment[] = []
  let offset = 0
  for (const match of text.matchAll(pattern)) {
    segments.push(text.slice(offset, match.index))
    for (const segment of [parseMatch(match)].flat()) segments.push(segment)
    offset = match.index + match[0].length
  }
  segments.push(text.slice(offset))
  return segments
}
