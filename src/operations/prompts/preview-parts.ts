import type { TagReplacement } from '../../core/snippets/expansion.ts'

/** A segment of the expanded draft. The middle of a long segment is omitted. */
export interface PreviewPart {
  text: string
  expanded: boolean
  /** The number of characters omitted after `text`, and the text that follows them. */
  gap?: { length: number; after: string }
}

/** Creates a part from `text`. Unexpanded text is only context, so it has a lower length limit. */
function createPreviewPart(text: string, isExpanded: boolean): PreviewPart {
  const edgeLength = isExpanded ? 2000 : 200
  if (text.length <= 2.5 * edgeLength) return { text, expanded: isExpanded }
  const head = text.slice(0, edgeLength).replace(/[\ud800-\udbff]$/, '')
  const tail = text.slice(-edgeLength).replace(/^[\udc00-\udfff]/, '')
  return { text: head, expanded: isExpanded, gap: { length: text.length - head.length - tail.length, after: tail } }
}

/** Splits `text` into preview parts with `edits` applied. Returns an empty array if there are no `edits`. */
export function buildPreviewParts(text: string, edits: readonly TagReplacement[]): PreviewPart[] {
  const parts: PreviewPart[] = []
  let offset = 0
  for (const edit of edits) {
    parts.push(
      createPreviewPart(text.slice(offset, edit.start), false),
      createPreviewPart(edit.text, edit.name !== undefined),
    )
    offset = edit.end
  }
  parts.push(createPreviewPart(text.slice(offset), false))

  return edits.length > 0 ? parts.filter((part) => part.text !== '') : []
}
