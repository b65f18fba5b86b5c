import { computeFingerprint } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { formatScopedRulesInjection, type InjectedRule } from '../../i18n/model.ts'
import { listUniqueTargets, loadRuleTargets, type RuleTarget } from '../../operations/rules/targets.ts'
import { isPathInside } from '../../store/fs/paths.ts'
import { InjectionTracker } from '../injection-tracker.ts'
import { VisibleRules } from '../scoped-rules.ts'
import type { Injection } from '../types.ts'
import type { EventContext } from './event-context.ts'
import type { PromptEvent } from './events.ts'

/** Returns whether the agent would get the project's rule file only through an import that it skips. */
async function isImportSkipped(targets: readonly RuleTarget[], event: PromptEvent): Promise<boolean> {
  const target = targets.find(({ scope }) => scope === 'project')
  if (!target || !event.skipsExternalImports || isPathInside(event.cwd, target.path)) return false
  const { isOnlyImportedByClaude } = await import('../../store/agents/instruction-files.ts')
  // An unreadable CLAUDE.md must not fail the prompt. `check` reports it.
  return isOnlyImportedByClaude(target.root, target.realPath, target.content.source).catch(() => false)
}

/**
 * Injects the rules that Steno saved in the rule files that the agent does not load: the local and the global file, and
 * the project's if its import is skipped.
 */
export async function injectSavedRules(
  { workspace, conversation, request }: EventContext,
  event: PromptEvent,
): Promise<Injection | undefined> {
  const { visibleMessageIds } = conversation.describe()
  const tracker = new InjectionTracker(workspace.runtime, conversation.session.id, visibleMessageIds)
  const isNative = (file: string) => request.host.isNativeRuleFile?.(file)
  const visibleRules = new VisibleRules(tracker)
  const targets = listUniqueTargets(await loadRuleTargets(workspace, request))
  const includesProject = await isImportSkipped(targets, event)
  const rules = targets
    .filter(({ scope, path, realPath }) => (includesProject || scope !== 'project') && ![path, realPath].some(isNative))
    .map(({ scope, path, content, packRules }) => {
      const text = [...content.rules, ...packRules].map((rule) => `- ${rule.text.replaceAll('\n', '\n  ')}`).join('\n')
      // A repository can commit the local file.
      const rule: InjectedRule = { file: path, owner: scope === 'global' ? 'user' : 'project', paths: [], text }
      return { ...rule, fileKey: computeFingerprint(path), textKey: computeFingerprint(text) }
    })
    .filter((rule) => visibleRules.hasOutdatedVersion(rule) || (rule.text !== '' && !visibleRules.has(rule)))
  if (rules.length === 0) return undefined
  return tracker.createInjection('rules', rules.map(({ fileKey, textKey }) => `${fileKey}.${textKey}`).join(','), {
    text: formatScopedRulesInjection(rules, []),
    summary: createMessage('notice.rule'),
  })
}
