import { proposeGuards } from '../../core/rules/guard-proposals.ts'
import type { Guard } from '../../core/rules/guard.ts'
import type { RuleScope } from '../../core/rules/rule.ts'
import { composeBody } from '../../core/snippets/compose.ts'
import { findPackRule } from '../../formats/rules/pack-section.ts'
import { findRule } from '../../formats/rules/section.ts'
import { getErrorReason, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { isTrackableByGit } from '../../store/rules/rule-files.ts'
import { type SuggestionContent, formatSuggestion } from '../../store/state/suggestions.ts'
import { createGlossaryResolver } from '../glossaries/target.ts'
import { saveTerm } from '../glossaries/write.ts'
import { runOperation } from '../operation.ts'
import { pinRule } from '../pins/pin.ts'
import type { RequestContext } from '../request-context.ts'
import { formatGuard, listRuleGuards, type RuleConditions, subtractGuards } from '../rules/conditions.ts'
import { describeSavedRule, saveRule } from '../rules/save.ts'
import { createScopedRuleEdit } from '../rules/scoped.ts'
import { findEquivalentScopedRules, findSimilarActiveRule, isRulePinned, unpinRule } from '../rules/similar.ts'
import { describeRuleTarget, loadRuleTargets } from '../rules/targets.ts'
import { assertNoSecret } from '../secrets.ts'
import { applySnippetSave } from '../snippets/save.ts'
import { createLibraryResolver } from '../snippets/target.ts'
import { type TargetResolver, resolveSaveTarget } from '../target.ts'
import type { Workspace } from '../workspace.ts'

const SAVED_SNIPPET_CODES = {
  created: 'snippet.created',
  updated: 'snippet.updated',
  unchanged: 'snippet.unchanged',
} as const

const SAVED_TERM_CODES = { created: 'term.created', updated: 'term.updated', unchanged: 'term.unchanged' } as const

/** One option for accepting a suggestion. */
export interface SuggestionChoice {
  id: RuleScope | 'replace' | 'move' | 'session'
  scope: RuleScope
  /** The full file path, or the reason that it is not writable. For `session`, a description of the option. */
  destination: string | LocalizedMessage
  realPath: string
  /** For `local`: whether git would track the file. */
  isTrackedByGit: boolean
  /** For `replace`: the rule to replace. */
  similar?: string
  /** For `replace`: `similar` is a pinned rule, so the new rule is pinned too. */
  replacesPin?: true
  /** For `replace`: the file of `similar`, if it is a scoped rule. */
  scopedFile?: string
  /** For `replace`: the guards of `similar` that the new text also implies. Its other guards are removed. */
  keptGuards?: Guard[]
  /** For `replace`: the guards that are removed, or the paths that are kept. */
  note?: LocalizedMessage
  /** For `move`: the rule's current scope. */
  from?: RuleScope
  /** Set if the caller may not write the file. `destination` holds the reason. */
  isRefused?: true
}

/**
 * Returns the choices for saving `content`. If `existingFile` already contains the rule, only `move` can be offered,
 * and that file's scope if the rule lacks one of `conditions.guards`.
 */
export async function listSuggestionChoices(
  workspace: Workspace,
  content: SuggestionContent,
  context: RequestContext,
  { guards = [], paths = [] }: RuleConditions = {},
): Promise<{ choices: SuggestionChoice[]; existingFile: string | undefined }> {
  if (content.kind === 'term')
    return { choices: listFileChoices(createGlossaryResolver(workspace), content.term), existingFile: undefined }
  if (content.kind === 'snippet')
    return { choices: listFileChoices(createLibraryResolver(workspace), content.tag), existingFile: undefined }
  const { text } = content
  const targets = await loadRuleTargets(workspace, context)
  const isScoped = paths.length > 0
  const choices = await Promise.all(
    targets
      .filter(({ scope }) => !isScoped || scope !== 'local')
      .map(async (target): Promise<SuggestionChoice> => {
        const { scope, root, path } = target
        const scopedFile =
          isScoped && scope !== 'local' ? createScopedRuleEdit(workspace, { text, paths, scope }).file : undefined
        const resolvedPath = scopedFile ?? target.realPath
        const denialReason = await getWriteDenialReason(context, resolvedPath)
        return {
          id: scope,
          scope,
          realPath: resolvedPath,
          destination: denialReason ?? scopedFile ?? describeRuleTarget(target),
          ...(denialReason && { isRefused: true }),
          isTrackedByGit: scope === 'local' && (await isTrackableByGit(root, path)),
        }
      }),
  )
  const matchingTargets = targets.filter(({ content: ruleFile }) => findRule(ruleFile, text))
  const packTarget = targets.findLast(({ packRules }) => findPackRule(packRules, text))
  // A pack's rule cannot be moved, and a global one already applies everywhere.
  if (packTarget && (packTarget.scope === 'global' || !matchingTargets[0]))
    return { choices: [], existingFile: packTarget.path }
  if (matchingTargets[0]) {
    const { scope: currentScope, path: existingFile } = matchingTargets[0]
    const globalChoice = matchingTargets.some(({ scope }) => scope === 'global')
      ? undefined
      : choices.find(({ id }) => id === 'global')
    const lacksGuard = subtractGuards(guards, listRuleGuards(findRule(matchingTargets[0].content, text))).length > 0
    return {
      choices: [
        ...choices.filter(({ scope }) => lacksGuard && scope === currentScope),
        ...(globalChoice && !globalChoice.isRefused
          ? [{ ...globalChoice, id: 'move' as const, from: currentScope }]
          : []),
      ],
      existingFile,
    }
  }
  const [scopedDuplicate] = findEquivalentScopedRules(workspace, text)
  if (scopedDuplicate) return { choices: [], existingFile: scopedDuplicate.file }
  const sessionChoice: SuggestionChoice = {
    id: 'session',
    scope: 'local',
    destination: createMessage(isRulePinned(workspace, text, context) ? 'rule.pinned-already' : 'pin.in-no-file'),
    realPath: '',
    isTrackedByGit: false,
  }
  const similarRule = findSimilarActiveRule(workspace, text, targets, context)
  // A pinned rule has neither guards nor paths.
  const canPin = !isScoped && guards.length === 0
  if (similarRule) {
    const { target, scopedRule, text: similar } = similarRule
    const fileChoice = choices.find(({ id }) => id === (target ?? scopedRule)?.scope)
    const replacement = { id: 'replace', similar } as const
    if (fileChoice && target) {
      const oldGuards = listRuleGuards(findRule(target.content, similar))
      const removedGuards = subtractGuards(oldGuards, isScoped ? [] : [...guards, ...proposeGuards(text)])
      const note = createMessage('rule.guards-removed', { guards: removedGuards.map(formatGuard) })
      const keptGuards = subtractGuards(oldGuards, removedGuards)
      choices.push({ ...fileChoice, ...replacement, keptGuards, ...(removedGuards.length > 0 && { note }) })
    } else if (fileChoice && scopedRule && guards.length === 0) {
      const { file } = scopedRule
      const note = createMessage('rule.paths', { paths: isScoped ? paths : scopedRule.paths })
      const destination = fileChoice.isRefused ? fileChoice.destination : file
      choices.push({
        ...fileChoice,
        ...replacement,
        destination,
        scopedFile: file,
        note,
      })
    } else if (!target && !scopedRule && canPin) choices.push({ ...sessionChoice, ...replacement, replacesPin: true })
  }
  if (context.session && canPin) choices.push(sessionChoice)
  return { choices, existingFile: undefined }
}

/** Returns the reason that writing `file` is denied, or `undefined`, so that the user sees it before choosing. */
async function getWriteDenialReason(context: RequestContext, file: string): Promise<LocalizedMessage | undefined> {
  try {
    await context.host.authorizeWrite?.({ file, kind: 'rules', summary: createMessage('did.save-rule', { rule: '' }) })
    return undefined
  } catch (error) {
    return getErrorReason(error)
  }
}

function listFileChoices(resolver: TargetResolver, name: string): SuggestionChoice[] {
  return (['project', 'global'] as const).flatMap((scope) => {
    try {
      const path = resolveSaveTarget(resolver, { name, project: scope === 'project' })
      return [{ id: scope, scope, destination: path, realPath: path, isTrackedByGit: false }]
    } catch (error) {
      if (error instanceof StenoError) return []
      throw error
    }
  })
}

/** Saves `content` according to the selected choice. The `session` choice pins the rule instead of saving it. */
export async function acceptSuggestion(
  workspace: Workspace,
  content: SuggestionContent,
  choice: SuggestionChoice,
  context: RequestContext,
  { guards = [], paths = [] }: RuleConditions = {},
): Promise<{
  file?: string
  isDuplicate: boolean
  message: LocalizedMessage
  warnings: LocalizedMessage[]
  importNotices?: LocalizedMessage[]
}> {
  const { id, scope, similar: similarRule, replacesPin, from: currentScope, scopedFile, keptGuards } = choice
  const { text } = content
  if (id === 'session' || replacesPin) {
    if (!isRulePinned(workspace, text, context)) await pinRule(workspace, text, context)
    if (similarRule !== undefined) await unpinRule(workspace, similarRule, context)
    return { isDuplicate: false, message: createMessage('outcome.pinned'), warnings: [] }
  }
  if (content.kind === 'rule') {
    const replacedText = currentScope ? text : similarRule
    const replaces =
      replacedText === undefined ? undefined : { text: replacedText, scope: currentScope ?? scope, scopedFile }
    const saved = await saveRule(
      workspace,
      {
        text,
        scope,
        replaces,
        confirmedPath: choice.realPath,
        guards: [...(keptGuards ?? []), ...guards],
        replacesGuards: keptGuards !== undefined,
        paths: paths.length > 0 ? paths : undefined,
      },
      context,
    )
    return { ...saved, isDuplicate: saved.action === 'duplicate', message: describeSavedRule(saved) }
  }
  assertNoSecret([formatSuggestion(content)], context)
  if (content.kind === 'snippet') {
    // The text is model output, so `#word` and braces are escaped.
    const body = composeBody([text], String)
    const request = { tag: content.tag, body, project: scope === 'project', formOrigin: null }
    const { action, tag, file, warnings } = await applySnippetSave(workspace, request, context)
    return { file, warnings, isDuplicate: false, message: createMessage(SAVED_SNIPPET_CODES[action], { tag, file }) }
  }
  const input = { name: content.term, project: scope === 'project', fields: { definition: text }, onlyNew: true }
  const saved = await runOperation(saveTerm, workspace, input, context)
  return {
    ...saved,
    isDuplicate: false,
    message: createMessage(SAVED_TERM_CODES[saved.action], { name: saved.name, file: saved.file }),
  }
}
