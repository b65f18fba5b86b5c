// Adjusts the whitespace around section markers, which have no width in Handlebars but can occupy a line in Steno.
import type { BodySegment } from '../../core/snippets/compose.ts'
import { isSectionMarker } from './segment-codec.ts'

/** Removes the whitespace at both ends of `segments`, including that inside the outermost section markers. */
export function trimSegments(segments: readonly BodySegment[]): BodySegment[] {
  const hasContent = (segment: BodySegment): boolean =>
    typeof segment === 'string' ? segment.trim() !== '' : !isSectionMarker(segment)
  const [firstIndex, lastIndex] = [segments.findIndex(hasContent), segments.findLastIndex(hasContent)]
  if (firstIndex < 0) return []
  return segments.flatMap((segment, index): BodySegment | [] => {
    if (typeof segment !== 'string') return segment
    const text = index <= firstIndex ? segment.trimStart() : segment
    return (index >= lastIndex ? text.trimEnd() : text) || []
  })
}

/**
 * Adds a line break after each marker that starts a line, if its counterpart does too or if nothing follows it on that
 * line. Steno removes a marker's line with the marker, so the output is unchanged, and a fence after it stays a fence.
 */
export function isolateSectionMarkers(segments: readonly BodySegment[]): BodySegment[] {
  const isolatedIndexes = new Set<number>()
  const openers: { index: number; startsLine: boolean }[] = []
  let startsLine = true
  for (const [index, segment] of segments.entries()) {
    if (!isSectionMarker(segment)) {
      if (segment !== '') startsLine = typeof segment === 'string' && segment.endsWith('\n')
    } else if (segment.sign !== '/') openers.push({ index, startsLine })
    else {
      const opener = openers.pop()
      if (opener?.startsLine && startsLine) isolatedIndexes.add(opener.index).add(index)
    }
  }
  const result: BodySegment[] = []
  const nonEmptySegments = [...segments.entries()].filter(([, segment]) => segment !== '')
  for (const [position, [index, segment]] of nonEmptySegments.entries()) {
    const [previous = '\n', next] = [result.at(-1), nonEmptySegments[position + 1]?.[1]]
    result.push(segment)
    if (!isSectionMarker(segment) || typeof previous !== 'string' || !previous.endsWith('\n')) continue
    if (isolatedIndexes.has(index) || (typeof next === 'string' && next.startsWith('\n'))) result.push('\n')
  }
  return result
}
