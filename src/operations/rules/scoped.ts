// Lists scoped rules, and creates the edits that save and remove them.
import { join } from 'node:path'
import { validateGlob } from '../../formats/globs.ts'
import { replaceControlCharacters } from '../../formats/markdown-text.ts'
import { splitGlobs } from '../../formats/rules/glob-list.ts'
import {
  MAX_GLOB_COUNT,
  parseScopedRule,
  type ScopedRuleMode,
  serializeScopedRule,
} from '../../formats/rules/scoped-rule.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { statIfExists } from '../../store/fs/files.ts'
import { getPersonalDirectory } from '../../store/fs/paths.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { isExternalRulePath, RULES_DIRECTORY_NAME } from '../../store/rules/scoped-rule-layout.ts'
import type { ScopedRule } from '../../store/rules/scoped-rules.ts'
import { resolveProjectPath } from '../target.ts'
import type { Workspace } from '../workspace.ts'

export interface ListedScopedRule {
  file: string
  text: string
  paths: string[]
  mode: ScopedRuleMode
  scope: 'project' | 'global'
  /** The name of the rule's `use` entry. */
  source?: string | undefined
  isWritable: boolean
}

export interface ScopedRuleRequest {
  /** It is saved verbatim, so the caller expands its tags. */
  text: string
  /** Each item is a glob, or several with commas between them. */
  paths: readonly string[]
  scope: ListedScopedRule['scope']
  /** The file of the rule to replace. It is kept if its scope differs from `scope`. */
  replacedFile?: string | undefined
}

const MAX_NAME_LENGTH = 40
/** Windows reserves the device names, and `SKILL.md` would make the directory a skill. */
const RESERVED_NAME = /^(?:|skill|con|prn|aux|nul|com\d|lpt\d)$/

export function toListedScopedRule({ file, text, paths, mode, parentSource }: ScopedRule): ListedScopedRule {
  const { provenance, configuredSource } = parentSource
  const scope = provenance.owner === 'project' ? 'project' : 'global'
  const isWritable = provenance.isWritable && !isExternalRulePath(file)
  return { file, text, paths, mode, scope, source: configuredSource?.name, isWritable }
}

export const listScopedRules = (workspace: Workspace): ListedScopedRule[] =>
  workspace.scopedRules.rules.map(toListedScopedRule)

function requireWritableRule(workspace: Workspace, file: string): ListedScopedRule {
  const rule = listScopedRules(workspace).find((candidate) => candidate.file === file)
  if (!rule) throw new StenoError('not-found', createMessage('scoped-rule.not-found', { file }))
  if (!rule.isWritable) throw new StenoError('refused', createMessage('scoped-rule.read-only', { file }))
  return rule
}

/** Returns the distinct globs in `input`. Throws if there is none, or if one is invalid. */
function normalizeRulePaths(input: readonly string[]): string[] {
  const paths = [...new Set(input.flatMap((item) => splitGlobs(replaceControlCharacters(item))))]
  const error =
    paths.length > MAX_GLOB_COUNT
      ? createMessage('scoped-rule.too-many-globs', { max: MAX_GLOB_COUNT })
      : (paths.length === 0 ? [''] : paths).map(validateGlob).find((message) => message !== undefined)
  if (error) throw new StenoError('usage', error)
  return paths
}

function normalizeScopedRuleText(input: string): string {
  const text = replaceControlCharacters(input).trim()
  if (!/[\p{L}\p{N}]/u.test(text)) throw new StenoError('usage', createMessage('rule-text.empty'))
  return text
}

/** Returns the path for a new rule, which is named after the first words of `text`. */
function findAvailableFile(workspace: Workspace, text: string, scope: ListedScopedRule['scope']): string {
  const directory =
    scope === 'project'
      ? resolveProjectPath(workspace, RULES_DIRECTORY_NAME)
      : join(getPersonalDirectory(workspace.paths.home), RULES_DIRECTORY_NAME)
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const slug = Array.from(words.slice(0, 6).join('-')).slice(0, MAX_NAME_LENGTH).join('').replace(/-$/, '')
  const name = RESERVED_NAME.test(slug) ? `rule-${slug}` : slug
  for (let index = 1; ; index++) {
    const file = join(directory, `${name}${index > 1 ? `-${index}` : ''}.md`)
    if (!statIfExists(file)) return file
  }
}

/** Throws unless the rule in `source` has `expectedText`. `undefined` means that `file` must not exist. */
function assertRuleUnchanged(file: string, source: string | undefined, expectedText: string | undefined): void {
  const text = source === undefined ? undefined : (parseScopedRule(source, file, 'steno').content?.text ?? '')
  if (text !== expectedText) throw new StenoError('changed', createMessage('write.changed', { file }))
}

/**
 * Returns the edit that writes the rule: to `replacedFile` if that has the same scope, else to a new file. It removes no
 * file and checks for no secret.
 */
export function createScopedRuleEdit(workspace: Workspace, request: ScopedRuleRequest): FileEdit {
  const { scope, replacedFile } = request
  const [text, paths] = [normalizeScopedRuleText(request.text), normalizeRulePaths(request.paths)]
  const replacedRule = replacedFile === undefined ? undefined : requireWritableRule(workspace, replacedFile)
  const editedRule = replacedRule?.scope === scope ? replacedRule : undefined
  const file = editedRule?.file ?? findAvailableFile(workspace, text, scope)
  const edit = (source: string | undefined): string => {
    assertRuleUnchanged(file, source, editedRule?.text)
    return serializeScopedRule({ text, paths }, source)
  }
  return { file, kind: 'scoped-rule', edit }
}

export function createScopedRuleRemovalEdit(workspace: Workspace, file: string): FileEdit {
  const { text } = requireWritableRule(workspace, file)
  const edit = (source: string | undefined): undefined => {
    assertRuleUnchanged(file, source, text)
    return undefined
  }
  return { file, kind: 'scoped-rule', edit }
}
