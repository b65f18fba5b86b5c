import { matchesAt } from '../../core/text-scan.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { findAmbiguousEscape } from '../yaml/backslashes.ts'
import type { YamlField } from '../yaml/fields.ts'
import { getScalarQuote, YamlSpans } from '../yaml/spans.ts'
import { isEmptyScalar, isPlainScalar, resolveAlias, type YamlNode, type YamlScalar } from '../yaml/tree.ts'
import { readNodeText } from './text.ts'

/** An error in an entry's vars. `readVars` catches and returns it. */
export class VarParseError {
  readonly node: YamlNode
  readonly error: LocalizedMessage

  constructor(node: YamlNode, reason: LocalizedMessage) {
    this.node = node
    this.error = reason
  }
}

export interface VarSource {
  source: string
  /** The nodes that a YAML alias refers to. */
  aliasTargets: ReadonlySet<YamlNode>
}

/** Returns the value of a var's key without its final newline. Throws if YAML parsing discarded part of it. */
export function readVarText({ key, value }: YamlField, name: string, { source, aliasTargets }: VarSource): string {
  const node = resolveAlias(value)
  if (node.kind === 'list') throw new VarParseError(key, createMessage('vars.text-is-list', { key: name }))
  const text = readNodeText(node, name, source)
  if (typeof text !== 'string') throw new VarParseError(key, text.error)
  if (node.kind === 'scalar' && isPlainScalar(node)) {
    const end = isEmptyScalar(node)
      ? new YamlSpans(source).skipPattern(/["']? *.?[:：]/y, node.start)
      : node.event.valueEnd
    if (matchesAt(/[ \t]+#[^\s#]/y, source, end))
      throw new VarParseError(key, createMessage('vars.cut-at-hash', { key: name }))
    if (node.anchor !== undefined && !aliasTargets.has(node))
      throw new VarParseError(key, createMessage('yaml.text-as-syntax', { key: name }))
  }
  return text.replace(/\n$/, '')
}

/** Returns a command, path or skill name. Throws if YAML parsing may have altered the intended text. */
export function readUnambiguousVarText(field: YamlField, name: string, varSource: VarSource): string {
  const text = readVarText(field, name, varSource).trim()
  const node = resolveAlias(field.value)
  const reason = node.kind === 'scalar' && describeAmbiguousValue(node, text, name, varSource.source)
  if (reason) throw new VarParseError(field.key, reason)
  return text
}

/** Splits one `exclude` value at commas and newlines. Throws if YAML parsing may have altered a pattern. */
export function readPatternTexts(field: YamlField, varSource: VarSource): string[] {
  const key = 'exclude'
  const node = resolveAlias(field.value)
  const isPlain = isPlainScalar(node)
  const text = readVarText(field, key, varSource)
  const patterns = (isPlain ? text.replace(/^【(.*)】$/, '$1') : text)
    .split(/[,，、\n]/)
    .map((pattern) => pattern.trim())
    .filter((pattern) => pattern !== '')
  if (node.kind !== 'scalar' || patterns.length === 0) return patterns
  const rawText = varSource.source.slice(node.start, node.event.valueEnd)
  if (hasAmbiguousEscape(node, text, rawText)) throw new VarParseError(field.key, createMessage('vars.escape', { key }))
  // YAML joins the lines of a plain scalar with a space, which is harmless only next to a comma.
  if (isPlain && rawText.split(/[,，、]/).some((pattern) => /[\r\n]/.test(pattern.trim())))
    throw new VarParseError(field.key, createMessage('vars.one-line', { key }))
  if (isPlain && patterns.some((pattern) => LEADING_CURLY_QUOTE.test(pattern)))
    throw new VarParseError(field.key, createMessage('vars.curly-quotes', { key }))
  return patterns
}

const LEADING_CURLY_QUOTE = /^[“”‘’「『＂]/

function hasAmbiguousEscape(node: YamlScalar, text: string, rawText: string): boolean {
  return /[^\P{Cc}\t\n]/u.test(text) || (getScalarQuote(node) === '"' && findAmbiguousEscape(rawText) !== undefined)
}

function describeAmbiguousValue(
  node: YamlScalar,
  text: string,
  key: string,
  source: string,
): LocalizedMessage | undefined {
  if (text === '') return createMessage('vars.empty', { key })
  const rawText = source.slice(node.start, node.event.valueEnd)
  if (hasAmbiguousEscape(node, text, rawText)) return createMessage('vars.escape', { key })
  if (key !== 'run' && /[\t\n]/.test(text)) return createMessage('vars.one-line', { key })
  if (!isPlainScalar(node)) return undefined
  if (/[\r\n]/.test(rawText)) return createMessage(key === 'run' ? 'vars.joined-lines' : 'vars.one-line', { key })
  if (LEADING_CURLY_QUOTE.test(text)) return createMessage('vars.curly-quotes', { key })
  const hasUnclosedQuote = /["']/.test(text.replace(/\\.|"(?:[^"\\]|\\.){0,10000}"|'[^']*'/g, ''))
  return hasUnclosedQuote && matchesAt(/[ \t]+#/y, source, node.event.valueEnd)
    ? createMessage('vars.cut-at-hash', { key })
    : undefined
}
