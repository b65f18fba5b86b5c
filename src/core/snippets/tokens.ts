import { CodeRegions } from '../markdown/code-regions.ts'
import { TagIndex } from '../tags.ts'
import { matchesAt, type TextRange } from '../text-scan.ts'
import { parseBracePairs } from './braces.ts'
import { ARGUMENTS_PLACEHOLDER, isLiteralBraces, type Placeholder, parsePlaceholder } from './placeholders.ts'
import { createPromptTagClassifier } from './prompt-tag-classifier.ts'
import { parseConditionalSections, type SectionEndToken, type SectionToken } from './sections.ts'
import { type PasteTest, TagStartFinder, type TagClassifier, BodyTagClassifier } from './tag-classifier.ts'
import type { SnippetVar } from './vars.ts'

/** The fields of a library entry that the engine uses. */
export interface Snippet {
  tag: string
  body: string
  /** Text that is added before or after the whole prompt. */
  prepend?: string | undefined
  append?: string | undefined
  /** Restricts the tags that the snippet can include. By default it can include all. */
  includable?: TagIndex<Snippet>
  vars?: readonly SnippetVar[] | undefined
  /** Set on a stub for a tag of a pack that is not fetched. */
  unfetchedPack?: { name: string; hasLockConflict: boolean }
}

export const NO_TAGS = /* @__PURE__ */ new TagIndex<Snippet>()

export const BLOCK_SIDES = ['prepend', 'append'] as const
export type BlockSide = (typeof BLOCK_SIDES)[number]

export interface TagToken extends TextRange {
  kind: 'tag'
  name: string
  snippet: Snippet
  /** Whether a prompt's tag is in pasted code or output, and so does not expand. It is slow, so it runs on demand. */
  isSuppressed?: PasteTest | undefined
  /** The offset at which its trailing text ends, if that is before the next tag. */
  valueEnd?: number
}

export interface PlaceholderToken extends Placeholder {
  kind: 'placeholder'
  /** The placeholder is in code, where only an argument fills it. */
  isInCode: boolean
  /** The placeholder is inside a fence, so a fence in its value needs no line breaks around it. */
  isInFence?: true
  snippetVar?: SnippetVar | undefined
}

/** The opening or closing delimiter of a fence that contains placeholders. */
export interface FenceToken extends TextRange {
  kind: 'fence'
  placeholders: PlaceholderToken[]
}

/** A backslash to remove. */
interface EscapeToken extends TextRange {
  kind: 'escape'
}

/** Whether `token` is a tag that is not suppressed. */
export function isActiveTag(token: TemplateToken): boolean {
  return token.kind === 'tag' && !token.isSuppressed?.()
}

/** A range that expansion may replace. Text between tokens is copied unchanged. */
export type TemplateToken = TagToken | PlaceholderToken | FenceToken | EscapeToken | SectionToken | SectionEndToken

/** Only placeholders that pass `isVariable` are tokens. A backslash is an escape only if it prevents a replacement. */
export function tokenizePrompt(
  text: string,
  tags: TagIndex<Snippet>,
  skipCode: boolean,
  isVariable: ((name: string) => boolean) | undefined,
): TemplateToken[] {
  const tokens = findTagTokens(text, tags, skipCode, false)
  return isVariable ? mergeTokens(tokens, findVariableTokens(text, skipCode, isVariable)) : tokens
}

export function tokenizeBody(
  text: string,
  tags: TagIndex<Snippet>,
  skipCode: boolean,
  vars: readonly SnippetVar[] = [],
): TemplateToken[] {
  const sections = vars.length > 0 ? parseConditionalSections(text, vars).tokens : []
  return mergeTokens(findTagTokens(text, tags, skipCode, true), [
    ...findPlaceholderTokens(text, skipCode, vars),
    ...sections,
  ])
}

function mergeTokens(first: TemplateToken[], second: TemplateToken[]): TemplateToken[] {
  return second.length === 0 ? first : [...first, ...second].toSorted((a, b) => a.start - b.start)
}

function createEscapeToken(offset: number): EscapeToken {
  return { kind: 'escape', start: offset - 1, end: offset }
}

function findTagTokens(text: string, tags: TagIndex<Snippet>, skipCode: boolean, isBody: boolean): TemplateToken[] {
  const tokens: TemplateToken[] = []
  const hashes = new TagStartFinder(text)
  let classifier: TagClassifier | undefined
  for (let offset = hashes.findNext(0); offset < text.length; offset = hashes.findNext(offset + 1)) {
    const isEscaped = offset > 0 && text[offset - 1] === '\\'
    if (isEscaped && isBody) {
      tokens.push(createEscapeToken(offset))
      continue
    }
    const match = tags.matchAt(text, offset + 1)
    if (!match) continue
    classifier ??= isBody ? new BodyTagClassifier(text, skipCode) : createPromptTagClassifier(text, skipCode)
    const { end, name, value: snippet } = match
    if (isEscaped) {
      if (classifier.classifyAt(offset - 1, end) === 'tag') tokens.push(createEscapeToken(offset))
      continue
    }
    const site = classifier.classifyLazilyAt(offset, end)
    if (site === 'text' || (site === 'code' && isBody)) continue
    const isSuppressed = site === 'tag' ? undefined : site === 'code' ? () => true : site
    tokens.push({ kind: 'tag', start: offset, end, name, snippet, isSuppressed })
  }
  return tokens
}

function findVariableTokens(text: string, skipCode: boolean, isVariable: (name: string) => boolean): TemplateToken[] {
  const tokens: TemplateToken[] = []
  let codeRegions: CodeRegions | undefined
  for (const placeholder of parseBracePairs(text, (pair) => parsePlaceholder(text, pair, isVariable))) {
    const { start } = placeholder
    if (skipCode && (codeRegions ??= new CodeRegions(text)).containsOffset(start)) continue
    tokens.push(
      text[start - 1] === '\\' ? createEscapeToken(start) : { kind: 'placeholder', ...placeholder, isInCode: false },
    )
  }
  return tokens
}

const ALONE_ON_LINE = /(?<=^[ \t>]*)\{\{[^\s:：{}]+\}\}[ \t]*$/my

function findPlaceholderTokens(body: string, skipCode: boolean, vars: readonly SnippetVar[]): TemplateToken[] {
  const tokens: TemplateToken[] = []
  if (!body.includes('{{')) return tokens
  const codeRegions = new CodeRegions(body)
  const placeholdersByFence = new Map<TextRange, PlaceholderToken[]>()
  const findVar = (placeholder: Placeholder) => vars.find(({ name }) => name === placeholder.name)
  const ranges = parseBracePairs(body, (pair): Placeholder | TextRange | undefined => {
    const placeholder = parsePlaceholder(body, pair)
    if (body[pair.start - 1] === '\\') return { start: pair.start, end: (placeholder ?? pair).end }
    return placeholder && (findVar(placeholder) || !isLiteralBraces(body, pair.start)) ? placeholder : undefined
  })
  for (const placeholder of ranges) {
    const { start } = placeholder
    // An escaped pair has only a range.
    if (!('name' in placeholder)) {
      tokens.push(createEscapeToken(start))
      continue
    }
    const snippetVar = findVar(placeholder)
    const isInCode = codeRegions.containsOffset(start)
    const fence = isInCode ? codeRegions.findFenceAt(start) : undefined
    const isValue =
      snippetVar || placeholder.name === ARGUMENTS_PLACEHOLDER || (fence && matchesAt(ALONE_ON_LINE, body, start))
    const token: PlaceholderToken = {
      kind: 'placeholder',
      ...placeholder,
      snippetVar,
      isInCode: skipCode && isInCode && !isValue,
    }
    tokens.push(token)
    if (!fence) continue
    token.isInFence = true
    if (!placeholdersByFence.get(fence)?.push(token)) placeholdersByFence.set(fence, [token])
  }
  for (const [fence, placeholders] of placeholdersByFence)
    for (const run of findFenceDelimiters(body, fence)) tokens.push({ kind: 'fence', ...run, placeholders })
  return tokens
}

function findFenceDelimiters(body: string, { start, end }: TextRange): TextRange[] {
  const runs = Array.from(body.slice(start, end).matchAll(/`{3,}|~{3,}/g), ({ 0: run, index }) => ({
    start: start + index,
    end: start + index + run.length,
  }))
  return [...runs.slice(0, 1), ...runs.slice(-1)]
}
