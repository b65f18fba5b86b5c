// The entry point for a rule that the user states outright. It runs before `processPrompt`.
import { findPromptSecrets } from '../core/rules/prompt-secrets.ts'
import { findRuleRange } from '../core/rules/rule.ts'
import { findSecretKeys, maskSpans } from '../core/secrets/keys.ts'
import type { TagDecisions } from '../core/snippets/tag-decisions.ts'
import type { TextRange } from '../core/text-scan.ts'
import type { Config } from '../formats/settings/config.ts'
import { getErrorMessage } from '../i18n/error.ts'
import { createMessage } from '../i18n/message.ts'
import type { RequestContext } from '../operations/request-context.ts'
import { escapeSuppressedTags } from '../operations/rules/expand-tags.ts'
import { requireSession } from '../operations/sessions/switches.ts'
import type { Workspace } from '../operations/workspace.ts'
import type { RuleDecision } from '../store/state/sessions.ts'
import { confirmSuggestion } from './confirm-suggestion.ts'
import { requestUnmasking } from './questions.ts'

const BLOCK_SEPARATOR = '\n\n'

/** Asks the user where to save `ruleText`, which came from `promptText`. A skip also holds for later suggestions. */
export async function handleExplicitRule(
  workspace: Workspace,
  ruleText: string,
  promptText: string,
  context: RequestContext,
  promptSecrets: readonly string[] = [],
): Promise<RuleDecision> {
  const decision = await confirmSuggestion(workspace, { kind: 'rule', text: ruleText }, context, promptSecrets)
  const { suggestions } = workspace.runtime
  const rule = { kind: 'rule', text: decision.text } as const
  const toEdit = decision.outcome === 'editing'
  if (decision.outcome === 'skipped') await suggestions.resolvePending(rule, true)
  // A turn that is stopped drops its prompt, so the rule waits for review instead.
  else if (toEdit || (context.signal?.aborted && decision.outcome === 'unanswered')) {
    const origin = { root: workspace.paths.root, session: requireSession(context).id, said: promptText }
    const suggestion = await suggestions.add({ ...rule, scope: 'project', ...origin, ...(toEdit && { toEdit }) })
    if (suggestion && toEdit) return { ...decision, suggestionId: suggestion.id }
  }
  return decision
}

/**
 * Handles the rule of a `remember:` prompt, and reports an error as a refusal. Returns `undefined` for any other
 * prompt. `getTagDecisions` may wait for the page, so it is called only for a rule.
 */
export async function handleRememberPrompt(
  workspace: Workspace,
  promptText: string,
  context: RequestContext,
  getTagDecisions?: () => Promise<TagDecisions | undefined>,
): Promise<RuleDecision | undefined> {
  const { prefixes } = workspace.config.rules
  const range = findRuleRange(promptText, prefixes)
  if (!range) return undefined
  const tagDecisions = await getTagDecisions?.()
  const rule = tagDecisions
    ? escapeSuppressedTags(workspace, promptText, range, tagDecisions)
    : promptText.slice(range.start, range.end)
  const { inRule, belowRule } = findPromptSecrets(promptText, prefixes)
  const [ruleSecrets, otherSecrets] = [listSpanValues(promptText, inRule), listSpanValues(promptText, belowRule)]
  const decision = await handleExplicitRule(workspace, rule, promptText, context, ruleSecrets).catch(
    (error: unknown): RuleDecision => ({
      outcome: 'refused',
      text: '',
      detail: createMessage('notice.failed', { cause: getErrorMessage(error) }),
    }),
  )
  if (decision.outcome === 'secret' || decision.outcome === 'doubt') return decision
  // A key of a known format is always masked.
  const canAsk =
    decision.outcome !== 'unanswered' &&
    otherSecrets.length > 0 &&
    otherSecrets.every((value) => findSecretKeys(value).length === 0)
  const notSecretBelow = canAsk && (await requestUnmasking(context, otherSecrets))
  const isMasked = (ruleSecrets.length > 0 && !decision.notSecret) || (otherSecrets.length > 0 && !notSecretBelow)
  return { ...decision, ...(notSecretBelow && { notSecretBelow }), ...(isMasked && { isMasked }) }
}

function listSpanValues(text: string, spans: readonly TextRange[]): string[] {
  return [...new Set(spans.map(({ start, end }) => text.slice(start, end)))]
}

/** Masks the secrets in a `remember:` prompt, except those that `decision` clears. A fence below the rule stays. */
export function maskRuleSecrets(texts: string[], { rules }: Config, decision: RuleDecision | undefined): string[] {
  const { inRule, belowRule } = findPromptSecrets(texts.join(BLOCK_SEPARATOR), rules.prefixes)
  const spans = [...(decision?.notSecret ? [] : inRule), ...(decision?.notSecretBelow ? [] : belowRule)]
  if (spans.length === 0) return texts
  let nextOffset = 0
  return texts.map((text) => {
    const offset = nextOffset
    nextOffset += text.length + BLOCK_SEPARATOR.length
    const blockSpans = spans
      .map(({ start, end }) => ({ start: Math.max(start - offset, 0), end: Math.min(end - offset, text.length) }))
      .filter(({ start, end }) => start < end)
    return maskSpans(text, blockSpans)
  })
}
