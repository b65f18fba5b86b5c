import { parseBracePairs } from './braces.ts'
import { composeBody, type BodySegment } from './compose.ts'
import type { ExpansionEngine } from './engine.ts'
import { isLiteralBraces, type Placeholder, parsePlaceholder } from './placeholders.ts'
import type { TagDecisions } from './tag-decisions.ts'

/** Returns the ranges of `text` that are literal in a prompt but would be placeholders in a body. */
function findDraftPlaceholders(text: string): Placeholder[] {
  return parseBracePairs(text, (pair) =>
    text[pair.start - 1] === '\\' || isLiteralBraces(text, pair.start) ? undefined : parsePlaceholder(text, pair),
  )
}

/** Returns the names in `draft` that the user can select as placeholders. */
export function listPlaceholderCandidates(draft: string): string[] {
  return [...new Set(findDraftPlaceholders(draft).map(({ name }) => name))]
}

function insertPlaceholders(text: string, selectedNames: readonly string[]): BodySegment[] {
  const segments: BodySegment[] = []
  let offset = 0
  for (const { start, end, name, fallback } of findDraftPlaceholders(text)) {
    if (!selectedNames.includes(name)) continue
    segments.push(text.slice(offset, start), { placeholder: name, fallback })
    offset = end
  }
  return [...segments, text.slice(offset)]
}

/**
 * Returns a body that expands like `draft`, with a placeholder for each of `selectedNames`, or `undefined` if none
 * exists. Tags become includes if they expand identically in a body. Otherwise their text is inlined.
 */
export function convertDraftToBody(
  engine: ExpansionEngine,
  draft: string,
  selectedNames: readonly string[],
  decisions?: TagDecisions,
): string | undefined {
  const { expansion, edits } = engine.traceExpansion(draft, decisions)
  const segmentsWithIncludes: BodySegment[] = []
  let offset = 0
  for (const { start, end, call, isSeparator, text } of edits) {
    // Arguments remain literal segments, so that a selected name in one also becomes a placeholder.
    const [, tag, argumentText = ''] = /^([^(（]+)(.*)/s.exec(call ?? '') ?? []
    segmentsWithIncludes.push(
      draft.slice(offset, start),
      tag === undefined ? '' : { include: tag, raw: `#${tag}` },
      argumentText,
    )
    if (isSeparator) segmentsWithIncludes.push(text)
    offset = end
  }
  segmentsWithIncludes.push(draft.slice(offset))

  const composeSegments = (segments: BodySegment[]): string | undefined => composeBody(segments, (call) => call)
  const segments = [segmentsWithIncludes, [expansion.text]].find((candidate) => {
    const body = composeSegments(candidate)
    return body !== undefined && engine.previewUnsaved({ tag: '', body }).expansion.text === expansion.text
  })
  return (
    segments &&
    composeSegments(
      segments.flatMap((segment) =>
        typeof segment === 'string' ? insertPlaceholders(segment, selectedNames) : segment,
      ),
    )
  )
}
