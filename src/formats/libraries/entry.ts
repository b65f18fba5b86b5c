import type { SnippetVar } from '../../core/snippets/vars.ts'
import { stripTagPrefix, normalizeTag } from '../../core/tags.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { LimitCounter } from '../limits.ts'
import { type YamlField, readYamlFields, type YamlReporter } from '../yaml/fields.ts'
import { isEmptyScalar, isPlainScalar, toNodeList, resolveAlias, type YamlNode } from '../yaml/tree.ts'
import { reportAmbiguousText } from './ambiguous-text.ts'
import { validateTagOrAlias } from './names.ts'
import { readVars } from './read-vars.ts'
import { readNodeText } from './text.ts'

export interface SnippetEntry {
  tag: string
  aliases: string[]
  description: string
  body: string
  prepend: string
  append: string
  vars: SnippetVar[]
  /** An extra name that applies unless another snippet has or requests it: `start` for `qa/start.md`. */
  short?: string | undefined
  line: number
  /** The offset in the file. */
  start: number
  node: YamlNode
}

/** An entry that has a tag but did not load. Any unparsable text is empty. */
export interface SkippedSnippetEntry extends SnippetEntry {
  error: LocalizedMessage
  /** True if `tag` is repeated, which usually means that the dash between two entries is missing. */
  hasMultipleTags: boolean
}

/** The keys whose values are expanded. */
export const SNIPPET_TEXT_KEYS = ['body', 'prepend', 'append'] as const
export const ENTRY_KEYS = ['tag', 'aliases', 'description', 'vars', ...SNIPPET_TEXT_KEYS] as const

export function listExpandableTexts(entry: Pick<SnippetEntry, 'vars' | (typeof SNIPPET_TEXT_KEYS)[number]>): string[] {
  const choices = entry.vars.flatMap((snippetVar) => snippetVar.choices ?? [])
  return [...SNIPPET_TEXT_KEYS.map((key) => entry[key]), ...choices.flatMap(({ text }) => text ?? [])]
}

interface EntryContext {
  source: string
  report: YamlReporter
  /** The nodes that a YAML alias refers to. */
  aliasTargets: Set<YamlNode>
  limitCounter: LimitCounter
  /** The tag and body of a Markdown snippet, which are not in its front matter. */
  markdownFields?: { tag: string; body: string }
}

export const FRONT_MATTER_KEYS = ['aliases', 'alias', 'description', 'vars', 'prepend', 'append'] as const

export function readSnippetEntry(
  node: YamlNode,
  line: number,
  context: EntryContext,
): SnippetEntry | SkippedSnippetEntry | undefined {
  const { source, report, aliasTargets, limitCounter, markdownFields } = context
  const reportError = (errorNode: YamlNode, reason: LocalizedMessage): undefined => {
    report('error', errorNode.start, reason)
    return undefined
  }
  const map = resolveAlias(node)
  if (isEmptyScalar(map)) return undefined
  if (map.kind !== 'map') return reportError(node, createMessage('library.entry-no-keys'))
  const { known, repeated } = readYamlFields<(typeof ENTRY_KEYS)[number] | 'alias'>(
    map,
    markdownFields ? FRONT_MATTER_KEYS : ENTRY_KEYS,
    report,
  )
  const tagNode = known.tag && resolveAlias(known.tag.value)
  const tag = markdownFields?.tag ?? (tagNode?.kind === 'scalar' ? stripNameDecoration(tagNode.text) : '')
  let skipReason: LocalizedMessage | undefined
  const markSkipped = (errorNode: YamlNode, cause: LocalizedMessage): void => {
    if (!skipReason) reportError(errorNode, (skipReason = cause))
  }
  if (repeated) markSkipped(repeated.key, createMessage('library.entry-repeated-key', { key: repeated.name }))
  if (tag === '') return skipReason ? undefined : reportError(node, createMessage('library.entry-no-tag'))
  const tagError = validateTagOrAlias(tag, 'tag')
  if (tagError) markSkipped(known.tag?.key ?? node, createMessage('library.bad-tag', { fault: tagError }))

  const texts = { body: markdownFields?.body ?? '', prepend: '', append: '' }
  for (const key of SNIPPET_TEXT_KEYS) {
    const field = known[key]
    if (!field) continue
    const text = readNodeText(field.value, key, source)
    if (typeof text === 'object') markSkipped(text.node, createMessage('library.bad-text', { tag, fault: text.error }))
    if (typeof text === 'object' || text.trim() === '') continue
    texts[key] = text.endsWith('\n') ? text.slice(0, -1) : text
    if (skipReason) continue
    const warning = describeAmbiguousSyntax(field.value, source, aliasTargets, { tag, key })
    if (warning) report('warning', field.key.start, warning)
    else reportAmbiguousText(field, source, { tag, key }, report)
  }
  if (!texts.body && !texts.prepend && !texts.append)
    markSkipped(known.body?.key ?? node, createMessage('library.no-body', { tag }))
  const vars = known.vars
    ? readVars(known.vars, { source, aliasTargets, limitCounter, texts: Object.values(texts) })
    : []
  if ('error' in vars) markSkipped(vars.node, createMessage('library.bad-text', { tag, fault: vars.error }))
  const reportIfLoaded: YamlReporter = skipReason ? () => {} : report
  const aliasesField = known.aliases ?? known.alias
  const entry: SnippetEntry = {
    tag,
    aliases: aliasesField ? readAliases(aliasesField.value, tag, reportIfLoaded, limitCounter) : [],
    description: readOptionalText(known.description, 'description', source, reportIfLoaded),
    body: texts.body,
    prepend: texts.prepend,
    append: texts.append,
    vars: 'error' in vars ? [] : vars,
    line,
    start: node.start,
    node,
  }
  if (!skipReason) return entry
  const isTagKey = (item: YamlNode, index: number): boolean =>
    index % 2 === 0 && item.kind === 'scalar' && item.text.toLowerCase() === 'tag'
  return { ...entry, error: skipReason, hasMultipleTags: map.items.filter(isTagKey).length > 1 }
}

/** Returns a warning if YAML parsed part of a body as syntax that was probably intended as text. */
function describeAmbiguousSyntax(
  node: YamlNode,
  source: string,
  aliasTargets: Set<YamlNode>,
  location: { tag: string; key: string },
): LocalizedMessage | undefined {
  if (node.anchor !== undefined && isPlainScalar(node) && !aliasTargets.has(node)) {
    return createMessage('library.lost-anchor', { ...location, text: `&${node.anchor}` })
  }
  if (node.kind !== 'list') return undefined
  if (node.isFlow) return node.items.length === 1 ? createMessage('library.lost-brackets', location) : undefined
  const isCommentOnly = (item: YamlNode): boolean =>
    isEmptyScalar(item) && /^["']?\s*- +#/.test(source.slice(item.start, item.start + 200))
  return node.items.some(isCommentOnly) ? createMessage('library.lost-comment', location) : undefined
}

export function readOptionalText(
  field: YamlField | undefined,
  key: string,
  source: string,
  report: YamlReporter,
): string {
  const text = field ? readNodeText(field.value, key, source) : ''
  if (typeof text === 'string') return text.trim()
  report('warning', text.node.start, createMessage('library.field-ignored', { key, fault: text.error }))
  return ''
}

/** Removes a leading `#`, and the curly quotes that an editor or IME substitutes for straight ones. */
function stripNameDecoration(text: string): string {
  return stripTagPrefix(text.trim().replace(/^[“”‘’„「『＂]|[“”‘’」』＂]$/g, ''))
}

/** Splits `text` into names at ASCII or full-width separators. */
export function splitTagNames(text: string): string[] {
  return text
    .replace(/^\s*[【［](.*)[】］]\s*$/, '$1')
    .split(/[,，、;；\n]| (?=[#＃])/)
    .map(stripNameDecoration)
    .filter((name) => name !== '')
}

function readAliases(node: YamlNode, tag: string, report: YamlReporter, limitCounter: LimitCounter): string[] {
  const aliases = new Map<string, string>()
  for (const item of toNodeList(node)) {
    if (item.kind !== 'scalar') {
      report('error', item.start, createMessage('library.alias-not-name', { tag }))
      continue
    }
    limitCounter.countMatches('aliases', `${item.text},`)
    for (const alias of splitTagNames(item.text)) {
      const reason = validateTagOrAlias(alias, 'alias')
      if (reason) report('error', item.start, createMessage('library.bad-alias', { fault: reason }))
      else aliases.set(normalizeTag(alias), alias)
    }
  }
  aliases.delete(normalizeTag(tag))
  return [...aliases.values()]
}
