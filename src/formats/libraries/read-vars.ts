import { ARGUMENTS_PLACEHOLDER, isBuiltInName, PLACEHOLDER_NAME } from '../../core/snippets/placeholders.ts'
import {
  type VarChoice,
  DIFF_SCOPES,
  type DiffScope,
  toEnvironmentName,
  LIVE_KINDS,
  VAR_KEYS,
  VAR_KINDS,
  type SnippetVar,
  TRAILING_MODES,
  type TrailingMode,
} from '../../core/snippets/vars.ts'
import { foldText } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import type { LimitCounter } from '../limits.ts'
import { type YamlField, listYamlFields, readYamlFields } from '../yaml/fields.ts'
import {
  isEmptyScalar,
  isPlainScalar,
  toNodeList,
  resolveAlias,
  type YamlCollection,
  type YamlNode,
} from '../yaml/tree.ts'
import { readPatternTexts, readUnambiguousVarText, VarParseError, type VarSource, readVarText } from './var-text.ts'

export const VAR_LIMITS = { vars: 100, choices: 500, patterns: 50, name: 64, command: 10_000, seconds: 600 } as const

export const VAR_NAME = new RegExp(`^${PLACEHOLDER_NAME}$`, 'u')
const PLACEHOLDER = new RegExp(String.raw`\{\{ ?(${PLACEHOLDER_NAME}) ?(?:\}\}|[:：])`, 'gu')

interface VarContext extends VarSource {
  limitCounter: LimitCounter
  /** The entry's `body`, `prepend` and `append`. */
  texts: readonly string[]
}

/** Reads an entry's `vars`. Any ambiguity rejects all of them, because a misparsed command must never run. */
export function readVars(field: YamlField, context: VarContext): SnippetVar[] | VarParseError {
  try {
    const map = resolveAlias(field.value)
    if (isEmptyScalar(map) || (map.kind === 'list' && map.items.length === 0)) return []
    if (map.kind !== 'map') throw new VarParseError(field.key, createMessage('vars.not-mapping'))
    const fields = collectVarFields(map, context)
    const names = new Set(fields.keys())
    if (map.items.length > 0)
      for (const text of context.texts) for (const name of listPlaceholderNames(text)) names.add(name)
    return Array.from(fields, ([name, varField]) => readVar(name, varField, names, context))
  } catch (error) {
    if (error instanceof VarParseError) return error
    throw error
  }
}

export function listPlaceholderNames(text: string): string[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, name = '']) => name)
}

/** Returns the first placeholder in `command` that is one of `names` or is built in. A command does not fill it. */
export function findPlaceholderInCommand(command: string, names: ReadonlySet<string>): string | undefined {
  return listPlaceholderNames(command).find(
    (name) => names.has(name) || name === ARGUMENTS_PLACEHOLDER || isBuiltInName(name),
  )
}

/** Returns the mappings that a `<<` merge key refers to. */
function listMergedMappings({ key, value }: YamlField): YamlCollection[] {
  return toNodeList(value).map((base) => {
    if (base.kind !== 'map') throw new VarParseError(key, createMessage('vars.not-mapping'))
    return base
  })
}

/** Returns the var fields by name. The keys of `map` take precedence over those merged with `<<`. */
function collectVarFields(map: YamlCollection, context: VarContext): Map<string, YamlField> {
  const fields = new Map<string, YamlField>()
  const maps = new Set([map])
  for (const currentMap of maps) {
    const namesByEnvironmentName = new Map<string, string>()
    for (const field of listYamlFields(currentMap)) {
      context.limitCounter.add('values')
      const { key } = field
      const name = key.kind === 'scalar' ? key.text : '{{…}}'
      if (name === '<<') {
        for (const base of listMergedMappings(field)) maps.add(base)
        continue
      }
      if (name.length > VAR_LIMITS.name || !VAR_NAME.test(name))
        throw new VarParseError(key, createMessage('vars.bad-name', { name, max: VAR_LIMITS.name }))
      const conflictingName = namesByEnvironmentName.get(toEnvironmentName(name))
      if (conflictingName !== undefined)
        throw new VarParseError(key, createMessage('vars.same-name', { name, other: conflictingName }))
      namesByEnvironmentName.set(toEnvironmentName(name), name)
      if (!fields.has(name)) fields.set(name, field)
      if (fields.size > VAR_LIMITS.vars)
        throw new VarParseError(key, createMessage('vars.too-many', { max: VAR_LIMITS.vars }))
    }
  }
  return fields
}

function readVar(name: string, { key, value }: YamlField, names: ReadonlySet<string>, context: VarContext): SnippetVar {
  const map = resolveAlias(value)
  if (isEmptyScalar(map)) return { name }
  if (map.kind !== 'map') throw new VarParseError(key, createMessage('vars.no-keys', { name }))
  const known = readVarFields(name, map)
  const [kind, secondKind] = VAR_KINDS.filter((liveKind) => known[liveKind])
  if (kind && secondKind)
    throw new VarParseError(key, createMessage('vars.two-kinds', { name, kind, second: secondKind }))

  const snippetVar: SnippetVar = { name }
  for (const liveKind of LIVE_KINDS) {
    const field = known[liveKind]
    if (!field || liveKind === 'diff') continue
    const text = (snippetVar[liveKind] = readUnambiguousVarText(field, liveKind, context))
    if (text.length > VAR_LIMITS.command)
      throw new VarParseError(
        field.key,
        createMessage('vars.too-long', { key: liveKind, length: text.length, max: VAR_LIMITS.command }),
      )
    context.limitCounter.countMatches('tagsAndPlaceholders', text)
    const placeholderName = liveKind === 'run' ? findPlaceholderInCommand(text, names) : undefined
    if (placeholderName !== undefined)
      throw new VarParseError(
        field.key,
        createMessage('vars.placeholder-in-command', {
          name: placeholderName,
          variable: toEnvironmentName(placeholderName),
        }),
      )
  }
  if (known.diff) snippetVar.diff = readDiffScope(known.diff, context)
  if (known.base) snippetVar.base = readUnambiguousVarText(known.base, 'base', context)
  if (known.exclude) snippetVar.exclude = readPatterns(name, known.exclude, context)
  if (known.choices) snippetVar.choices = readChoices(name, known.choices, context)
  if (known.default) snippetVar.default = readVarText(known.default, 'default', context)
  if (known.optional && readOptionalFlag(known.optional, context)) snippetVar.optional = true
  if (known.trailing) snippetVar.trailing = readTrailingMode(known.trailing, context)
  if (known.timeout) snippetVar.timeout = readTimeoutSeconds(known.timeout, context)
  const description = known.description && readVarText(known.description, 'description', context).trim()
  if (description) snippetVar.description = description
  return snippetVar
}

/** Rejects unknown keys, because one may be the remainder of a command or specify its working directory. */
function readVarFields(name: string, map: YamlCollection): Partial<Record<(typeof VAR_KEYS)[number], YamlField>> {
  const { known, repeated } = readYamlFields(map, VAR_KEYS, (severity, _, reason) => {
    if (severity === 'error') throw new VarParseError(map, reason)
  })
  if (repeated) throw new VarParseError(repeated.key, createMessage('vars.repeated-key', { name, key: repeated.name }))
  const maps = new Set([map])
  for (const currentMap of maps)
    for (const { key, value } of listYamlFields(currentMap)) {
      const text = key.kind === 'scalar' ? key.text : '{…}'
      if (currentMap.isFlow && isEmptyScalar(value))
        throw new VarParseError(key, createMessage('vars.loose-text', { name, text }))
      if (text === '<<') for (const base of listMergedMappings({ key, value })) maps.add(base)
      else if (!VAR_KEYS.some((varKey) => varKey === text.toLowerCase()))
        throw new VarParseError(key, createMessage('vars.unknown-key', { name, key: text, keys: [...VAR_KEYS] }))
    }
  return known
}

const DIFF_SCOPE_SYNONYMS: Record<string, DiffScope> = { cached: 'staged', workingtree: 'worktree' }

function readDiffScope(field: YamlField, context: VarContext): DiffScope {
  const text = readVarText(field, 'diff', context).trim()
  const normalizedText = foldText(text).replace(/[\s_-]/g, '')
  const scope = DIFF_SCOPES.find(
    (candidate) => candidate === normalizedText || candidate === DIFF_SCOPE_SYNONYMS[normalizedText],
  )
  if (!scope) throw new VarParseError(field.key, createMessage('vars.bad-diff', { text, scopes: [...DIFF_SCOPES] }))
  return scope
}

/** Reads a list of patterns, or one comma-separated string. */
function readPatterns(name: string, { key, value }: YamlField, context: VarContext): string[] {
  const patterns = toNodeList(value).flatMap((node) => readPatternTexts({ key, value: node }, context))
  if (patterns.length > VAR_LIMITS.patterns || patterns.some((pattern) => /^!|[{}]/.test(pattern)))
    throw new VarParseError(key, createMessage('vars.bad-exclude', { name, max: VAR_LIMITS.patterns }))
  return patterns
}

function readOptionalFlag(field: YamlField, context: VarContext): boolean {
  const text = foldText(readVarText(field, 'optional', context).trim())
  if (/^(?:true|yes|on|y|1|是)$/.test(text)) return true
  if (/^(?:false|no|off|n|0|否)$/.test(text)) return false
  throw new VarParseError(field.key, createMessage('vars.bad-flag', { text }))
}

function readTrailingMode(field: YamlField, context: VarContext): TrailingMode {
  const text = foldText(readVarText(field, 'trailing', context).trim())
  const mode = TRAILING_MODES.find((candidate) => candidate === text)
  if (!mode) throw new VarParseError(field.key, createMessage('vars.bad-trailing', { text }))
  return mode
}

function readTimeoutSeconds(field: YamlField, context: VarContext): number {
  const text = foldText(readVarText(field, 'timeout', context).trim())
  const [, amount, millisecondUnit, minuteUnit] =
    /^(\d{1,9}(?:\.\d{1,9})?) ?(?:(ms|毫秒)|(m|mins?|minutes?|分钟?)|s|secs?|seconds?|秒钟?)?$/.exec(text) ?? []
  const seconds = millisecondUnit ? Number(amount) / 1000 : Number(amount) * (minuteUnit ? 60 : 1)
  if (seconds > 0 && seconds <= VAR_LIMITS.seconds) return seconds
  throw new VarParseError(field.key, createMessage('vars.bad-timeout', { text, max: VAR_LIMITS.seconds }))
}

function readChoices(name: string, { key, value }: YamlField, context: VarContext): VarChoice[] {
  const choices = new Map<string, VarChoice>()
  const addChoice = (errorNode: YamlNode, label: string, text?: string): void => {
    context.limitCounter.add('values')
    if (label === '') throw new VarParseError(errorNode, createMessage('vars.bad-choices', { name }))
    if (choices.has(label)) throw new VarParseError(errorNode, createMessage('vars.same-choice', { name, label }))
    if (choices.size === VAR_LIMITS.choices)
      throw new VarParseError(key, createMessage('vars.too-many-choices', { name, max: VAR_LIMITS.choices }))
    choices.set(label, text === undefined ? { label } : { label, text })
  }
  const readLabel = (node: YamlNode): string => readVarText({ key: node, value: node }, 'choices', context).trim()
  const addLabels = (errorNode: YamlNode, text: string, pattern: RegExp): void => {
    for (const [label] of text.matchAll(pattern)) if (label.trim() !== '') addChoice(errorNode, label.trim())
  }
  const addLabeledTexts = (map: YamlCollection): void => {
    for (const pair of listYamlFields(map)) {
      const label = readLabel(pair.key)
      const text = readVarText(pair, label, context)
      // In `{ a: Be short, and kind }`, the text after the comma is not a choice.
      if (map.isFlow && isEmptyScalar(pair.value))
        throw new VarParseError(pair.key, createMessage('vars.loose-text', { name, text: label }))
      context.limitCounter.countMatches('tagsAndPlaceholders', text)
      addChoice(pair.key, label, isEmptyScalar(pair.value) ? undefined : text)
    }
  }

  const node = resolveAlias(value)
  if (node.kind === 'scalar')
    addLabels(
      key,
      readLabel(node)
        .replace(/^[【［](.*)[】］]$/, '$1')
        .replace(/ \| /g, ','),
      /[^,，、\n]+/g,
    )
  else if (node.kind === 'map') addLabeledTexts(node)
  else {
    for (const item of node.items.map(resolveAlias)) {
      if (item.kind === 'map' && item.items.length === 2) addLabeledTexts(item)
      else if (item.kind !== 'scalar' || isEmptyScalar(item))
        throw new VarParseError(item, createMessage('vars.bad-choices', { name }))
      else if (node.isFlow && isPlainScalar(item)) addLabels(item, readLabel(item), /[^，、]+/g)
      else addChoice(item, readLabel(item))
    }
  }
  if (choices.size === 0) throw new VarParseError(key, createMessage('vars.bad-choices', { name }))
  return [...choices.values()]
}
