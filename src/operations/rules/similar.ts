// Compares a rule with those in force: in the rule files, and pinned to the session.
import { toRuleKey } from '../../core/rules/compare.ts'
import { findRelatedRule } from '../../core/rules/signature.ts'
import { splitRuleComments } from '../../formats/rules/rule-comments.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { type ListedScopedRule, listScopedRules } from './scoped.ts'
import type { RuleTarget } from './targets.ts'

/** A pinned rule has neither `target` nor `scopedRule`. */
interface ActiveRule {
  text: string
  target?: RuleTarget
  scopedRule?: ListedScopedRule
}

export function findEquivalentScopedRules(workspace: Workspace, rule: string): ListedScopedRule[] {
  const key = toRuleKey(rule)
  return listScopedRules(workspace).filter(({ text }) => toRuleKey(splitRuleComments(text).text) === key)
}

function listPinnedRules({ runtime }: Workspace, { session }: RequestContext): string[] {
  const pins = session ? runtime.sessions.read(session.owner).pins : []
  return pins.flatMap(({ kind, text }) => (kind === 'rule' ? text : []))
}

export function isRulePinned(workspace: Workspace, rule: string, context: RequestContext): boolean {
  return listPinnedRules(workspace, context).map(toRuleKey).includes(toRuleKey(rule))
}

export async function unpinRule(workspace: Workspace, rule: string, context: RequestContext): Promise<void> {
  if (!context.session || !isRulePinned(workspace, rule, context)) return
  await workspace.runtime.sessions.update(context.session.owner, ({ pins }) => ({
    pins: pins.filter(({ kind, text }) => kind !== 'rule' || toRuleKey(text) !== toRuleKey(rule)),
  }))
}

/** Returns the editable rule that `rule` may repeat in other words or contradict. */
export function findSimilarActiveRule(
  workspace: Workspace,
  rule: string,
  targets: readonly RuleTarget[],
  context: RequestContext,
): ActiveRule | undefined {
  const key = toRuleKey(rule)
  const activeRules: ActiveRule[] = [
    ...targets.flatMap((target) =>
      target.diagnostic ? [] : target.content.rules.map(({ text }) => ({ text, target })),
    ),
    // A longer file holds several rules, so one rule must not replace it.
    ...listScopedRules(workspace)
      .filter(({ isWritable, mode, text }) => isWritable && mode === 'paths' && !text.includes('\n'))
      .map((scopedRule) => ({ text: scopedRule.text, scopedRule })),
    ...listPinnedRules(workspace, context).map((text) => ({ text })),
  ].filter(({ text }) => toRuleKey(text) !== key)
  const similarText = findRelatedRule(
    rule,
    activeRules.map(({ text }) => text),
  )
  return activeRules.find(({ text }) => text === similarText)
}
