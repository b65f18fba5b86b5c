import { CodeRegions } from '../markdown/code-regions.ts'
import { findTagNameEnd, type TagIndex } from '../tags.ts'
import { isLiteralBraces } from './placeholders.ts'
import { TagStartFinder, type TagClassifier } from './tag-classifier.ts'
import type { Snippet } from './tokens.ts'

/**
 * Returns the first `maxCount` `#word`s of `text` that `sites` classifies as tags but that are not in `tags`.
 * `isIgnored` receives the offset of a `#`.
 */
export function listUnknownTagWords(
  text: string,
  tags: TagIndex<Snippet>,
  sites: TagClassifier,
  { maxCount = Infinity, isIgnored }: { maxCount?: number; isIgnored?: (offset: number) => boolean } = {},
): { start: number; word: string }[] {
  const unknownTags: { start: number; word: string }[] = []
  const hashes = new TagStartFinder(text)
  for (let offset = hashes.findNext(0); offset < text.length; offset = hashes.findNext(offset + 1)) {
    if (isIgnored?.(offset) || tags.matchAt(text, offset + 1)) continue
    const end = findTagNameEnd(text, offset + 1)
    if (sites.classifyAt(offset, end) === 'tag') unknownTags.push({ start: offset, word: text.slice(offset + 1, end) })
    if (unknownTags.length >= maxCount) break
  }
  return unknownTags
}

const SPACED_NAME =
  /(?<!\\)\{\{ ?(\p{L}[\p{L}\p{Nd}_-]{0,40}(?: [\p{L}\p{Nd}_-]{1,40}){1,5}) ?(?:\}\}|[:：][^{}\n]{0,200}\}\})/gu

/** Returns names such as the one in `{{ticket number}}`, which are not placeholders because they contain a space. */
export function findPlaceholderNamesWithSpaces(body: string): string[] {
  const codeRegions = new CodeRegions(body)
  return Array.from(body.matchAll(SPACED_NAME)).flatMap(({ 1: name = '', index }) =>
    codeRegions.containsOffset(index) || isLiteralBraces(body, index) ? [] : name,
  )
}

const DIRECTIVES = new Set(
  'define elif else endif endregion error if ifdef ifndef import include line nullable pragma region undef warning'.split(
    ' ',
  ),
)

/** Such a normalized `name` is not reported as a typo of a tag. */
export function isDirectiveOrHexColor(name: string): boolean {
  return DIRECTIVES.has(name) || /^(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/.test(name)
}

/** Returns cycles of the graph, each as a path from its first node. No node is in two of them. */
export function findCycles<T>(nodes: readonly T[], getSuccessors: (node: T) => T[]): T[][] {
  const cycles: T[][] = []
  const visited = new Set<T>()
  for (const root of nodes) {
    if (visited.has(root)) continue
    const path: { node: T; pendingSuccessors: T[] }[] = []
    const depths = new Map<T, number>()
    let reportedDepth = 0
    const visitNode = (node: T): void => {
      visited.add(node)
      depths.set(node, path.length)
      path.push({ node, pendingSuccessors: getSuccessors(node).toReversed() })
    }
    visitNode(root)
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const node = frame.pendingSuccessors.pop()
      const depth = node === undefined ? undefined : depths.get(node)
      if (node === undefined) {
        depths.delete(frame.node)
        path.pop()
        reportedDepth = Math.min(reportedDepth, path.length)
      } else if (!visited.has(node)) visitNode(node)
      else if (depth !== undefined && depth >= reportedDepth) {
        cycles.push(path.slice(depth).map((pathFrame) => pathFrame.node))
        reportedDepth = path.length
      }
    }
  }
  return cycles
}
