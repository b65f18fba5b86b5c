import z from '@deepseek-ai/schemastery'
import { containsWholeWords, toRuleKey } from '../../core/rules/compare.ts'
import type { Guard } from '../../core/rules/guard.ts'
import { type RuleScope, RULE_SCOPES } from '../../core/rules/rule.ts'
import { findRule } from '../../formats/rules/section.ts'
import { StenoError } from '../../i18n/error.ts'
import { diagnosticToMessage, createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import type { Operation } from '../operation.ts'
import { lintPackSections } from '../packs/rules.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { GUARDS_SCHEMA, listRuleGuards, PATHS_SCHEMA } from './conditions.ts'
import { lintGuards } from './guards.ts'
import { listManualRules } from './manual-rules.ts'
import { removeStoredRule, type SavedRule, saveRule } from './save.ts'
import { type ListedScopedRule, listScopedRules } from './scoped.ts'
import { type RuleTarget, listUniqueTargets, loadRuleTargets } from './targets.ts'

export const SCOPE_SCHEMA = z.union(RULE_SCOPES)

export interface ListedRule {
  number: number
  scope: RuleScope
  file: string
  line: number
  text: string
  /** The name of the pack that the rule comes from. Such a rule is read-only. */
  pack?: string
  guards: Guard[]
  /** Set for a guarded rule outside Steno's section. Such a rule is read-only. */
  isManual?: true
  /** Present only for a rule that has a file of its own. */
  scoped?: ListedScopedRule
}

const toStoredRule = ({ text, scope, line, scoped }: ListedRule) => ({ text, scope, line, scopedFile: scoped?.file })

/**
 * Numbers the rules of `targets`, then those of packs, the scoped ones and the manual ones. A file that two scopes share
 * is listed under the first scope only.
 */
function toListedRules(workspace: Workspace, targets: readonly RuleTarget[]): ListedRule[] {
  const uniqueTargets = listUniqueTargets(targets)
  return [
    ...uniqueTargets.flatMap(({ scope, path, content }) =>
      content.rules.map((rule) => ({
        scope,
        file: path,
        line: rule.line,
        text: rule.text,
        guards: listRuleGuards(rule),
      })),
    ),
    ...uniqueTargets.flatMap(({ scope, path, packRules }) =>
      packRules.map((rule) => ({
        scope,
        file: path,
        line: rule.line,
        text: rule.text,
        pack: rule.pack,
        guards: listRuleGuards(rule),
      })),
    ),
    ...listScopedRules(workspace).map((scoped) => ({
      scope: scoped.scope,
      file: scoped.file,
      line: 1,
      text: scoped.text,
      guards: [],
      scoped,
    })),
    ...uniqueTargets.flatMap((target) =>
      listManualRules(target).map((rule) => ({
        ...rule,
        scope: target.scope,
        file: target.path,
        isManual: true as const,
      })),
    ),
  ].map((rule, index) => ({ number: index + 1, ...rule }))
}

export const listRules: Operation<object, { rules: ListedRule[]; diagnostics: LocalizedMessage[] }> = {
  input: z.object({}),
  async run(workspace, _, context) {
    const targets = await loadRuleTargets(workspace, context)
    const diagnostics = [
      ...targets.flatMap(({ diagnostic }) => diagnostic ?? []),
      ...lintPackSections(workspace, targets),
      ...lintGuards(targets),
    ].map(diagnosticToMessage)
    return { rules: toListedRules(workspace, targets), diagnostics }
  },
}

export const addRule: Operation<{ text: string; scope?: RuleScope; guards: Guard[]; paths: string[] }, SavedRule> = {
  input: z.object({ text: z.string().required(), scope: SCOPE_SCHEMA, guards: GUARDS_SCHEMA, paths: PATHS_SCHEMA }),
  async run(workspace, input, context) {
    // Without a `scope`, guards are attached to the rule wherever it is saved.
    const targets = !input.scope && input.guards.length > 0 ? await loadRuleTargets(workspace, context) : []
    const scope = input.scope ?? targets.find(({ content }) => findRule(content, input.text))?.scope ?? 'project'
    return saveRule(workspace, { ...input, scope }, context)
  },
}

/** Returns the writable rule that `query` identifies by number, full text or a whole-word substring. */
async function resolveRuleQuery(
  workspace: Workspace,
  query: string,
  scope: RuleScope | undefined,
  context: RequestContext,
): Promise<ListedRule> {
  const targets = await loadRuleTargets(workspace, context)
  const rules: ListedRule[] = toListedRules(workspace, targets).filter(
    (rule) => scope === undefined || rule.scope === scope,
  )
  const key = toRuleKey(query)
  const exactMatches = rules.filter(({ number, text }) =>
    /^\d+$/.test(key) ? number === Number(key) : toRuleKey(text) === key,
  )
  const matches =
    exactMatches.length > 0 || /^\d*$/.test(key)
      ? exactMatches
      : rules.filter(({ text }) => containsWholeWords(text, query))
  const writableMatches = matches.filter(
    ({ pack, scoped, isManual }) => pack === undefined && !isManual && scoped?.isWritable !== false,
  )
  const [rule, secondMatch] = writableMatches
  const packName = rule ? undefined : matches[0]?.pack
  if (packName !== undefined) throw new StenoError('refused', createMessage('rule.pack-read-only', { name: packName }))
  if (!rule && matches[0])
    throw new StenoError('refused', createMessage('rule.file-read-only', { file: matches[0].file }))
  // The rule may be in a file that could not be read.
  const fileDiagnostic = targets.find(({ diagnostic }) => diagnostic)?.diagnostic
  if (!rule) throw new StenoError('not-found', fileDiagnostic ?? createMessage('rule.not-found', { rule: query }))
  const numbers = writableMatches.map(({ number }) => number)
  if (secondMatch) throw new StenoError('refused', createMessage('rule.ambiguous', { rule: query, numbers }))
  return rule
}

export const removeRule: Operation<{ rule: string; scope?: RuleScope }, ListedRule> = {
  input: z.object({ rule: z.string().required(), scope: SCOPE_SCHEMA }),
  async run(workspace, { rule: query, scope }, context) {
    const rule = await resolveRuleQuery(workspace, query, scope, context)
    await removeStoredRule(workspace, toStoredRule(rule), context)
    return rule
  },
}

export interface EditRuleInput {
  rule: string
  text?: string
  scope?: RuleScope
  /** The guards to add. */
  guards: Guard[]
  /** If not empty, the rule's new paths. */
  paths: string[]
  removesGuards?: boolean
  removesPaths?: boolean
}

/** Changes the text, scope, guards or paths of the rule that `rule` identifies. */
export const editRule: Operation<EditRuleInput, SavedRule & { previous: ListedRule }> = {
  input: z.object({
    rule: z.string().required(),
    text: z.string(),
    scope: SCOPE_SCHEMA,
    guards: GUARDS_SCHEMA,
    paths: PATHS_SCHEMA,
    removesGuards: z.boolean(),
    removesPaths: z.boolean(),
  }),
  async run(workspace, { rule: query, text, scope, guards, paths, removesGuards, removesPaths }, context) {
    const newPaths = paths.length > 0 || removesPaths ? paths : undefined
    if (text === undefined && !scope && !newPaths && !removesGuards && guards.length === 0)
      throw new StenoError('usage', createMessage('rule.edit-nothing'))
    const previous = await resolveRuleQuery(workspace, query, undefined, context)
    const request = {
      text: text ?? previous.text,
      scope: scope ?? previous.scope,
      replaces: toStoredRule(previous),
      guards,
      replacesGuards: removesGuards,
      paths: newPaths,
    }
    return { ...(await saveRule(workspace, request, context)), previous }
  },
}
