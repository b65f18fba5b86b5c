import {
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml'
import { createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { checkTextLimits, MAX_FILE_BYTES, PER_FILE_LIMITS, createLimitError } from '../limits.ts'
import { escapeWindowsPaths } from './backslashes.ts'
import { normalizeLenientYaml } from './lenient-yaml.ts'
import { describeYamlSyntaxError } from './syntax-error.ts'

interface NodeBase {
  /** For an empty value, the end of the previous node. */
  start: number
  anchor: string | undefined
}

/** Scalars are always strings; no type resolution is applied. */
export interface YamlScalar extends NodeBase {
  kind: 'scalar'
  text: string
  event: ScalarEvent
}

/** The `items` of a mapping alternate between keys and values. */
export interface YamlCollection extends NodeBase {
  kind: 'list' | 'map'
  items: YamlNode[]
  isFlow: boolean
}

interface YamlAlias extends NodeBase {
  kind: 'alias'
  end: number
  target: YamlValue
}

export type YamlValue = YamlScalar | YamlCollection
export type YamlNode = YamlValue | YamlAlias

export interface YamlFile {
  /** The substitute text from which the structure was parsed. It has the lines of the source. */
  normalizedText: string
  documents: YamlNode[]
  aliases: YamlAlias[]
  /** The offset of each `#` that was parsed as text although it starts a comment in standard YAML. */
  textHashOffsets: number[]
  /** The offset of each `#word` next to a body that was parsed as a comment. */
  commentHashOffsets: number[]
}

export function resolveAlias(node: YamlNode): YamlValue {
  return node.kind === 'alias' ? node.target : node
}

/** Returns the items of a list, or else `node` as a single item, with aliases resolved. */
export function toNodeList(node: YamlNode): YamlValue[] {
  const value = resolveAlias(node)
  return value.kind === 'list' ? value.items.map(resolveAlias) : [value]
}

export function isEmptyScalar(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.event.valueStart < 0
}

/** Returns whether `node` is a scalar with neither quotes nor a block header. */
export function isPlainScalar(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.event.style === SCALAR_STYLE.PLAIN
}

/**
 * Parses `source` into nodes with offsets. `isLenient` accepts deviations that are common in hand-written libraries.
 */
export function parseYaml(source: string, file: string, isLenient = true): YamlFile {
  checkTextLimits(source, file, ['lines', 'tagsAndPlaceholders'])
  const normalized = isLenient
    ? normalizeLenientYaml(source)
    : { text: source, textHashOffsets: [], ambiguousHashOffsets: [] }
  const textHashOffsets: number[] = []
  const commentHashOffsets: number[] = []
  const aliases: YamlAlias[] = []
  const pendingTextHashes = normalized.textHashOffsets.toReversed()
  const pendingAmbiguousHashes = normalized.ambiguousHashOffsets.toReversed()
  const throwFileError = (offset: number, detail: LocalizedMessage): never => {
    throw new FileError(file, createLineNumberLookup(source)(offset), detail)
  }
  let events: Event[]
  let text: string
  try {
    ;({ events, text } = parseEventsLeniently(normalized.text, file))
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    const { offset, detail } = describeYamlSyntaxError(source, error)
    return throwFileError(offset, createMessage('yaml.invalid', { fault: detail }))
  }

  const root: YamlCollection = { kind: 'list', start: 0, anchor: undefined, items: [], isFlow: false }
  const ancestors: YamlCollection[] = []
  const anchors = new Map<string, YamlValue>()
  const sizes = new Map<YamlNode, number>()
  let expandedSize = 0
  let parent = root
  let lastEnd = 0
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue
    if (event.type === EVENT_ID.POP) {
      // An anchor is registered only when its node is complete, which prevents cycles.
      if (parent.anchor !== undefined) anchors.set(parent.anchor, parent)
      parent = ancestors.pop() ?? root
      continue
    }
    const anchor = event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd)
    if (event.type === EVENT_ID.ALIAS) {
      const start = event.anchorStart - 1
      const target =
        anchors.get(anchor ?? '') ?? throwFileError(start, createMessage('yaml.unknown-anchor', { text: `*${anchor}` }))
      expandedSize = (expandedSize || Buffer.byteLength(source)) + estimateExpandedSize(target, sizes)
      if (expandedSize > MAX_FILE_BYTES) {
        throwFileError(start, createMessage('yaml.too-large'))
      }
      const alias: YamlAlias = { kind: 'alias', start, end: (lastEnd = event.anchorEnd), anchor: undefined, target }
      aliases.push(alias)
      parent.items.push(alias)
    } else if (event.type === EVENT_ID.SCALAR) {
      const start = event.valueStart < 0 ? lastEnd : event.valueStart
      lastEnd = Math.max(lastEnd, event.valueEnd)
      for (
        let offset = popOffsetBefore(pendingTextHashes, lastEnd);
        offset >= 0;
        offset = popOffsetBefore(pendingTextHashes, lastEnd)
      ) {
        if (offset >= start && event.style === SCALAR_STYLE.PLAIN) textHashOffsets.push(offset)
      }
      for (
        let offset = popOffsetBefore(pendingAmbiguousHashes, lastEnd);
        offset >= 0;
        offset = popOffsetBefore(pendingAmbiguousHashes, lastEnd)
      )
        if (offset < start) commentHashOffsets.push(offset)
      // `body：` was normalized to `bod: `, so restore the key's last letter.
      const hasFullWidthColon = source[lastEnd + 1] === '：' && text[lastEnd] === ':'
      const value = hasFullWidthColon ? source.slice(start, lastEnd + 1) : readScalarText(source, event, isLenient)
      const node: YamlScalar = { kind: 'scalar', start, anchor, text: value, event }
      if (anchor !== undefined) anchors.set(anchor, node)
      parent.items.push(node)
    } else {
      const kind = event.type === EVENT_ID.MAPPING ? 'map' : 'list'
      const isFlow = event.style === COLLECTION_STYLE.FLOW
      const node: YamlCollection = { kind, start: (lastEnd = event.start), anchor, items: [], isFlow }
      parent.items.push(node)
      ancestors.push(parent)
      parent = node
    }
  }
  const documents = root.items.filter((node) => !isEmptyScalar(node))
  return {
    normalizedText: normalized.text,
    documents,
    aliases,
    textHashOffsets,
    commentHashOffsets: [...commentHashOffsets, ...pendingAmbiguousHashes.toReversed()],
  }
}

function readScalarText(source: string, event: ScalarEvent, isLenient: boolean): string {
  if (!isLenient || event.style !== SCALAR_STYLE.DOUBLE_QUOTED) return getScalarValue(source, event)
  const quoted = escapeWindowsPaths(source.slice(event.valueStart, event.valueEnd))
  return getScalarValue(quoted, { ...event, valueStart: 0, valueEnd: quoted.length })
}

const MAX_DEPTH = 100
/** Each indicator starts a bounded number of nodes. The pattern also matches inside scalars, where it starts none. */
const NODE_INDICATOR = /[,[{]|[-?:]\s/g
const MAX_NODE_INDICATORS = 2 * PER_FILE_LIMITS.values

/**
 * js-yaml allocates every event before it returns and has no option to limit their number. The indicator count bounds
 * that allocation before parsing, and the exact node count is checked afterwards.
 */
function parseLimitedEvents(text: string, file: string): Event[] {
  let indicatorCount = 0
  for (NODE_INDICATOR.lastIndex = 0; text.length > MAX_NODE_INDICATORS && NODE_INDICATOR.test(text);)
    if (++indicatorCount > MAX_NODE_INDICATORS) throw createLimitError(file, 'values')
  const events = parseEvents(text, { maxDepth: MAX_DEPTH })
  const nodeCount = events.filter(({ type }) => type !== EVENT_ID.POP && type !== EVENT_ID.DOCUMENT).length
  if (nodeCount > PER_FILE_LIMITS.values) throw createLimitError(file, 'values')
  return events
}

/** Accepts a closing bracket aligned with its key, as in JSON, although strict YAML requires more indentation. */
function parseEventsLeniently(text: string, file: string): { events: Event[]; text: string } {
  try {
    return { events: parseLimitedEvents(text, file), text }
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== 'deficient indentation') throw error
    const joinedText = text.replace(
      /^([^#\r\n]*)(\r?\n *)(?=[\]}])/gm,
      (_, line: string, whitespace: string) => line + ' '.repeat(whitespace.length),
    )
    return { events: parseLimitedEvents(joinedText, file), text: joinedText }
  }
}

/** Pops and returns the last of `offsets` if it is less than `end`. Otherwise returns -1. */
function popOffsetBefore(offsets: number[], end: number): number {
  return offsets.length > 0 && (offsets.at(-1) ?? end) < end ? (offsets.pop() ?? -1) : -1
}

/** Estimates the size of `node` in bytes with all aliases expanded. */
function estimateExpandedSize(node: YamlNode, sizes: Map<YamlNode, number>): number {
  const value = resolveAlias(node)
  let size = sizes.get(value)
  if (size === undefined) {
    size = value.kind === 'scalar' ? Buffer.byteLength(value.text) : 0
    if (value.kind !== 'scalar') for (const item of value.items) size += estimateExpandedSize(item, sizes)
    sizes.set(value, ++size)
  }
  return size
}
