// Adds, edits, moves and deletes a rule: a list item in an instruction file, or a scoped rule's own file.
import { toRuleKey } from '../../core/rules/compare.ts'
import { proposeGuards } from '../../core/rules/guard-proposals.ts'
import type { Guard } from '../../core/rules/guard.ts'
import type { RuleScope } from '../../core/rules/rule.ts'
import { findRelatedRule } from '../../core/rules/signature.ts'
import { maskSecrets } from '../../core/secrets/secrets.ts'
import { truncateText, toSingleLine } from '../../core/text.ts'
import { setGuardComments } from '../../formats/rules/guard-comments.ts'
import { findPackRule } from '../../formats/rules/pack-section.ts'
import { attachRuleComments, type RuleComments, splitRuleComments } from '../../formats/rules/rule-comments.ts'
import { findRule, parseRuleFile, removeRuleFromFile, upsertRule } from '../../formats/rules/section.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { hashText } from '../../store/hash.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import { isTrackableByGit } from '../../store/rules/rule-files.ts'
import { describeMissingImports } from '../agents/rule-imports.ts'
import { createNotFoundError } from '../errors.ts'
import { applyChange } from '../history/change.ts'
import { summarizeRuleSave } from '../history/summaries.ts'
import type { RequestContext } from '../request-context.ts'
import { assertNoSecret } from '../secrets.ts'
import { removeSavedSuggestions } from '../suggestions/pending.ts'
import type { Workspace } from '../workspace.ts'
import {
  assertConditionsValid,
  formatGuard,
  listRuleGuards,
  mergeGuards,
  type RuleConditions,
  subtractGuards,
} from './conditions.ts'
import { prepareRuleText, tryPrepareRuleText } from './expand-tags.ts'
import { createScopedRuleEdit, createScopedRuleRemovalEdit, type ListedScopedRule, listScopedRules } from './scoped.ts'
import { findEquivalentScopedRules, findSimilarActiveRule, unpinRule } from './similar.ts'
import { type RuleTarget, loadRuleTargets } from './targets.ts'

function requireWritableTarget(targets: readonly RuleTarget[], scope: RuleScope): RuleTarget {
  const target = targets.find((candidate) => candidate.scope === scope)
  if (!target || target.diagnostic)
    throw new StenoError('refused', target?.diagnostic ?? createMessage('rule.no-project'))
  return target
}

/** Identifies a rule in a file. `line` disambiguates rules with the same `text`. */
interface StoredRule {
  text: string
  scope: RuleScope
  line?: number | undefined
  /** The file of a scoped rule. */
  scopedFile?: string | undefined
  /** The hash of the file, or of the scoped rule, when its form was opened. */
  version?: string | undefined
}

export const hashScopedRule = ({ text, paths }: ListedScopedRule): string => hashText(JSON.stringify([text, paths]))

function requireScopedRule(workspace: Workspace, { scopedFile, text, version }: StoredRule): ListedScopedRule {
  const rule = listScopedRules(workspace).find(({ file }) => file === scopedFile)
  if (!rule) throw createNotFoundError(text)
  const { file } = rule
  if (!rule.isWritable) throw new StenoError('refused', createMessage('rule.file-read-only', { file }))
  if (version !== undefined && version !== hashScopedRule(rule))
    throw new StenoError('changed', createMessage('write.changed', { file }))
  return rule
}

interface SaveRuleRequest extends RuleConditions {
  text: string
  scope: RuleScope
  /** The rule to replace. It is moved if its scope differs from `scope`, and keeps its paths if `paths` is undefined. */
  replaces?: StoredRule | undefined
  /** If true, `guards` replaces the rule's guards. Otherwise it is added to them. */
  replacesGuards?: boolean | undefined
  /** The real path that the user confirmed. */
  confirmedPath?: string | undefined
}

function applyGuards(
  comments: RuleComments | undefined,
  { guards = [], replacesGuards }: SaveRuleRequest,
): RuleComments | undefined {
  const oldGuards = listRuleGuards({ comments })
  const newGuards = mergeGuards(replacesGuards ? [] : oldGuards, guards)
  const isUnchanged = newGuards.length === oldGuards.length && subtractGuards(newGuards, oldGuards).length === 0
  return isUnchanged ? comments : setGuardComments(comments, newGuards)
}

function createItemRemovalEdit({ realPath, path }: RuleTarget, { text, line, version }: StoredRule): FileEdit {
  const edit = (currentText: string | undefined): string => {
    const ruleFile = parseRuleFile(currentText ?? '', path)
    const rule = findRule(ruleFile, text, line)
    if (!rule) throw createNotFoundError(text)
    return removeRuleFromFile(ruleFile, rule)
  }
  return { file: realPath, kind: 'rules', version, edit }
}

/**
 * Returns an edit that saves `request.text` as a list item. `request.replaces` must be in the same file.
 * `movedComments` are those of a rule that comes from another file.
 */
function createItemEdit(
  { realPath, path }: RuleTarget,
  request: SaveRuleRequest,
  movedComments?: RuleComments,
): FileEdit {
  const { text, replaces } = request
  const edit = (currentText: string | undefined): string => {
    const ruleFile = parseRuleFile(currentText ?? '', path)
    const replacedRule = replaces && findRule(ruleFile, replaces.text, replaces.line)
    if (replaces && !replacedRule) throw createNotFoundError(replaces.text)
    const duplicate = findRule(ruleFile, text, replacedRule?.line)
    if (duplicate && (replacedRule ? duplicate !== replacedRule : movedComments))
      throw new StenoError('refused', createMessage('rule.known', { file: path }))
    const item = replacedRule ?? duplicate
    // An equivalent rule keeps its wording, and only gets the guards.
    const itemText = !replacedRule && duplicate ? duplicate.text : text
    return upsertRule(ruleFile, itemText, item, { comments: applyGuards(movedComments ?? item?.comments, request) })
  }
  return { file: realPath, kind: 'rules', version: replaces?.version, edit }
}

export interface SavedRule {
  rule: string
  file: string
  action: 'added' | 'replaced' | 'duplicate'
  /** The pack that already has the rule, if `action` is `duplicate`. */
  pack?: string
  guards: Guard[]
  paths: string[]
  warnings: LocalizedMessage[]
  /** Those of `warnings` that name an agent that would miss the rule. */
  importNotices?: LocalizedMessage[]
}

/** The rule that a save replaces. `target` is undefined for a scoped rule. */
interface ReplacedRule {
  text: string
  comments: RuleComments | undefined
  target?: RuleTarget
  scopedRule?: ListedScopedRule
  createRemovalEdit(): FileEdit
}

function resolveReplacedRule(workspace: Workspace, targets: readonly RuleTarget[], rule: StoredRule): ReplacedRule {
  if (rule.scopedFile !== undefined) {
    const scopedRule = requireScopedRule(workspace, rule)
    const { text, comments } = splitRuleComments(scopedRule.text)
    const createRemovalEdit = () => createScopedRuleRemovalEdit(workspace, scopedRule.file)
    return { text, comments, scopedRule, createRemovalEdit }
  }
  const target = requireWritableTarget(targets, rule.scope)
  const { text, comments } = findRule(target.content, rule.text, rule.line) ?? { text: rule.text, comments: undefined }
  return { text, comments, target, createRemovalEdit: () => createItemRemovalEdit(target, rule) }
}

/** The edits of a save and their result. A duplicate has no edits. */
interface SavePlan extends Omit<SavedRule, 'action' | 'warnings'> {
  edits: FileEdit[]
  /** The text of the rule that is edited, which may be an equivalent of an added one. */
  oldText?: string | undefined
}

function planItemSave(
  workspace: Workspace,
  destination: RuleTarget,
  request: SaveRuleRequest,
  replaced: ReplacedRule | undefined,
  context: RequestContext,
): SavePlan {
  const file = destination.path
  // A rule whose text is unchanged is not normalized.
  const isVerbatim = replaced?.target?.content.rules.some(({ text }) => text === request.text)
  const inputText = replaced?.scopedRule ? splitRuleComments(request.text).text : request.text
  const rule = isVerbatim ? inputText : prepareRuleText(workspace, inputText, context)
  if (request.confirmedPath !== undefined && request.confirmedPath !== destination.realPath)
    throw new StenoError('refused', createMessage('rule.link-changed', { file }))
  const isSameFile = destination.realPath === replaced?.target?.realPath
  const duplicate = replaced ? undefined : findRule(destination.content, rule)
  const guards = listRuleGuards({ comments: applyGuards((replaced ?? duplicate)?.comments, request) })
  // A read-only rule cannot take a guard, so a guarded copy is no duplicate.
  const pack =
    (isVerbatim && isSameFile) || guards.length > 0 ? undefined : findPackRule(destination.packRules, rule)?.pack
  if (pack !== undefined) {
    if (replaced) throw new StenoError('refused', createMessage('rule.known-from-pack', { file, name: pack }))
    return { rule, file, pack, guards, paths: [], edits: [] }
  }
  const scopedDuplicate = findEquivalentScopedRules(workspace, rule).find(
    (other) =>
      other.scope === request.scope &&
      other.file !== replaced?.scopedRule?.file &&
      (other.isWritable || guards.length === 0),
  )
  if (scopedDuplicate && !duplicate && !(isVerbatim && isSameFile)) {
    if (replaced) throw new StenoError('refused', createMessage('rule.known', { file: scopedDuplicate.file }))
    assertConditionsValid({ guards, paths: scopedDuplicate.paths })
    if (guards.length === 0)
      return { rule, file: scopedDuplicate.file, guards, paths: scopedDuplicate.paths, edits: [] }
  }
  const edits =
    !replaced || isSameFile
      ? [createItemEdit(destination, { ...request, text: rule })]
      : [
          createItemEdit(destination, { ...request, text: rule, replaces: undefined }, replaced.comments),
          replaced.createRemovalEdit(),
        ]
  return {
    rule: (guards.length > 0 && duplicate?.text) || rule,
    file,
    guards,
    paths: [],
    edits,
    oldText: (replaced ?? duplicate)?.text,
  }
}

function planScopedSave(
  workspace: Workspace,
  targets: readonly RuleTarget[],
  request: SaveRuleRequest,
  replaced: ReplacedRule | undefined,
  context: RequestContext,
): SavePlan {
  const { scope } = request
  const oldRule = replaced?.scopedRule
  const paths = [...new Set(request.paths ?? oldRule?.paths)]
  if (oldRule && paths.length === 0)
    throw new StenoError('refused', createMessage('rule.file-without-paths', { file: oldRule.file }))
  const comments = applyGuards(replaced?.comments, request)
  if (listRuleGuards({ comments }).length > 0) throw new StenoError('refused', createMessage('rule.paths-with-guard'))
  if (scope === 'local') throw new StenoError('refused', createMessage('rule.paths-with-local'))
  const target = targets.find((candidate) => candidate.scope === scope)
  if (!target) throw new StenoError('refused', createMessage('rule.no-project'))
  // A manually written file may have headings and any length, which normalization would escape or reject.
  const oldPreparation = oldRule && tryPrepareRuleText(workspace, oldRule.text, context)
  const isDocument = oldPreparation && (oldPreparation.error !== undefined || oldPreparation.text !== oldRule.text)
  const isVerbatim = request.text === replaced?.text || (isDocument && request.text.trim() !== '')
  const rule = isVerbatim ? request.text.trim() : prepareRuleText(workspace, request.text, context)
  const item = findRule(target.content, rule) ?? findPackRule(target.packRules, rule)
  const isItemReplaced = replaced?.target?.realPath === target.realPath && toRuleKey(replaced.text) === toRuleKey(rule)
  if (item && !isItemReplaced && rule !== oldRule?.text)
    throw new StenoError('refused', createMessage('rule.known-without-paths', { file: target.path }))
  const duplicates = findEquivalentScopedRules(workspace, rule).filter(
    (other) => other.scope === scope && other.file !== oldRule?.file,
  )
  const duplicate =
    duplicates.find((other) => paths.every((path) => other.paths.includes(path))) ??
    duplicates.find(({ isWritable, mode }) => isWritable && mode === 'paths')
  if (duplicate && replaced) throw new StenoError('refused', createMessage('rule.known', { file: duplicate.file }))
  if (duplicate) {
    const { text, file } = duplicate
    const mergedPaths = [...new Set([...duplicate.paths, ...paths])]
    const edits =
      mergedPaths.length > duplicate.paths.length
        ? [createScopedRuleEdit(workspace, { text, paths: mergedPaths, scope, replacedFile: file })]
        : []
    return { rule: text, file, guards: [], paths: mergedPaths, edits, oldText: text }
  }
  const replacedFile = oldRule?.scope === scope ? oldRule.file : undefined
  const text = oldRule ? rule : attachRuleComments(rule, comments)
  const edit = createScopedRuleEdit(workspace, { text, paths, scope, replacedFile })
  const edits = replaced && replacedFile === undefined ? [edit, replaced.createRemovalEdit()] : [edit]
  return { rule, file: edit.file, guards: [], paths, edits, oldText: replaced?.text }
}

/** Adds, edits or moves a rule as a single change. The caller must have the user's approval. */
export async function saveRule(
  workspace: Workspace,
  request: SaveRuleRequest,
  context: RequestContext,
): Promise<SavedRule> {
  const { scope, replaces, guards = [], paths } = request
  const targets = await loadRuleTargets(workspace, context)
  const replaced = replaces && resolveReplacedRule(workspace, targets, replaces)
  const oldGuards = listRuleGuards(replaced)
  assertNoSecret(
    [request.text, toSingleLine(request.text), ...subtractGuards(guards, oldGuards).map(({ pattern }) => pattern)],
    context,
    replaces?.scope === scope ? [replaces.text] : [],
  )
  assertConditionsValid(request, scope)
  const isScoped = paths ? paths.length > 0 : replaced?.scopedRule !== undefined
  const { edits, oldText, ...saved } = isScoped
    ? planScopedSave(workspace, targets, request, replaced, context)
    : planItemSave(workspace, requireWritableTarget(targets, scope), request, replaced, context)
  const { rule, file } = saved
  const summary =
    edits.length > 1
      ? createMessage('did.move-rule', {
          rule: truncateText(toSingleLine(context.notSecret ? rule : maskSecrets(rule)), 60),
        })
      : summarizeRuleSave(oldText, rule)
  const hasChanged = edits.length > 0 && (await applyChange(workspace, context, { summary, edits })).changed
  await removeSavedSuggestions(workspace, { kind: 'rule', text: rule }, file)
  if (!hasChanged) return { ...saved, action: 'duplicate', warnings: [] }
  // A scoped rule reaches the model with its files.
  if (!isScoped) context.host.onRuleSaved?.(rule)
  const isReworded = replaces !== undefined && toRuleKey(replaces.text) !== toRuleKey(rule)
  if (isReworded) await unpinRule(workspace, replaces.text, context)
  const target = targets.find((candidate) => candidate.scope === scope)
  const removedGuards = subtractGuards(oldGuards, saved.guards).map(formatGuard)
  const unconfirmedGuards = isReworded
    ? subtractGuards(saved.guards, [...guards, ...proposeGuards(rule)]).map(formatGuard)
    : []
  const importNotices = scope === 'project' && !isScoped ? await describeMissingImports(workspace, context) : []
  const warnings = [
    ...(oldText === undefined && target ? describeSimilarRule(workspace, rule, target, targets, context) : []),
    ...(removedGuards.length > 0 ? [createMessage('rule.guards-removed', { guards: removedGuards })] : []),
    ...(unconfirmedGuards.length > 0 ? [createMessage('rule.guards-kept', { guards: unconfirmedGuards })] : []),
    ...(target?.scope === 'local' && (await isTrackableByGit(target.root, file))
      ? [createMessage('rule.not-ignored')]
      : []),
    ...importNotices,
  ]
  return {
    ...saved,
    action: oldText === undefined ? 'added' : 'replaced',
    warnings,
    ...(importNotices.length > 0 && { importNotices }),
  }
}

/** Warns of a rule that is similar to `rule`, in the file of `destination` or else anywhere. */
function describeSimilarRule(
  workspace: Workspace,
  rule: string,
  { content, packRules }: RuleTarget,
  targets: readonly RuleTarget[],
  context: RequestContext,
): LocalizedMessage[] {
  const ruleInFile = findRelatedRule(
    rule,
    [...content.rules, ...packRules].map(({ text }) => text),
  )
  if (ruleInFile !== undefined) return [createMessage('rule.similar', { rule: ruleInFile })]
  const { text, target, scopedRule } = findSimilarActiveRule(workspace, rule, targets, context) ?? {}
  if (text === undefined) return []
  const file = target?.path ?? scopedRule?.file
  return [
    file
      ? createMessage('rule.similar-in-file', { rule: text, file })
      : createMessage('rule.similar-pinned', { rule: text }),
  ]
}

export function describeSavedRule({ action, rule, file, pack }: SavedRule): LocalizedMessage {
  if (pack !== undefined) return createMessage('rule.known-from-pack', { file, name: pack })
  return action === 'duplicate' ? createMessage('rule.known', { file }) : createMessage('rule.saved', { rule, file })
}

export async function removeStoredRule(workspace: Workspace, rule: StoredRule, context: RequestContext): Promise<void> {
  const edit = resolveReplacedRule(workspace, await loadRuleTargets(workspace, context), rule).createRemovalEdit()
  const summary = createMessage('did.remove-rule', { rule: truncateText(toSingleLine(maskSecrets(rule.text)), 60) })
  await applyChange(workspace, context, { summary, edits: [edit] })
}
