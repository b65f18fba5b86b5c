import type { TextRange } from '../../core/text-scan.ts'
import { findBlockMemberLines, findFlowMemberLines, findItemDash } from '../yaml/member-lines.ts'
import { YamlSpans } from '../yaml/spans.ts'
import type { YamlNode } from '../yaml/tree.ts'
import { getEntryList } from './edit.ts'
import type { Library } from './parse.ts'

/** Returns the lines of the entry `node` with its comments, or `undefined` if it has no lines of its own. */
export function findEntryLines(library: Library, node: YamlNode): TextRange | undefined {
  const list = getEntryList(library)
  if (!list) return undefined
  const spans = new YamlSpans(library.syntax.normalizedText)
  const end = spans.getNodeEnd(node)
  return list.isFlow
    ? findFlowMemberLines(spans, { start: node.start, end })
    : findBlockMemberLines(spans, { start: findItemDash(spans, list, node), end })
}

/** Returns the comment lines directly above the entry `node`, which are moved and removed with it. */
export function readLeadingComment(library: Library, node: YamlNode): string {
  const lines = findEntryLines(library, node)
  const text = lines ? library.source.slice(lines.start, lines.end) : ''
  return text.slice(0, Math.max(0, text.search(/^[ \t]*[^#\s]/m)))
}
