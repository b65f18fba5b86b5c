import { toRuleKey } from '../core/rules/compare.ts'
import { findRule } from '../formats/rules/section.ts'
import { createMessage } from '../i18n/message.ts'
import { formatRuleInstruction, MASKED_PROMPT_NOTICE, RULE_NOTICES } from '../i18n/model.ts'
import { redactFileContent } from '../i18n/parameter-roles.ts'
import { renderMessage } from '../i18n/render.ts'
import { describeRuleDecision } from '../operations/rules/outcome.ts'
import { loadRuleTargets } from '../operations/rules/targets.ts'
import type { StageContext } from './stage-context.ts'
import type { Injection, Prompt } from './types.ts'

/** Returns those of `savedRules` that are still in a rule file, and that the host is not sending by itself. */
async function findUnsentRules(
  { workspace, host, conversation }: StageContext,
  savedRules: string[],
): Promise<string[]> {
  if (savedRules.length === 0) return []
  const targets = await loadRuleTargets(workspace, { host }).catch((error: unknown) => host.logError?.(error))
  const instructions = conversation.listInstructions().map(toRuleKey)
  return savedRules
    .filter((rule) => targets?.some(({ content }) => findRule(content, rule)) ?? true)
    .filter((rule) => !instructions.some((text) => text.includes(toRuleKey(rule))))
}

/** Injects the outcome of each `remember:` prompt, and each newly saved rule that the model would otherwise miss. */
export async function injectRuleNotice(
  context: StageContext,
  prompts: readonly Prompt[],
): Promise<Injection | undefined> {
  const { workspace, session, conversation, commitActions } = context
  if (!conversation.hasIncomingMessages) return undefined
  const { newlySavedRules } = workspace.runtime.getSessionMemory(session.id)
  const savedRules = [...newlySavedRules]
  commitActions.push(() => newlySavedRules.splice(0, savedRules.length))

  const decisions = prompts.flatMap(({ ruleDecision }) => ruleDecision ?? [])
  const lines = [
    ...decisions.map(({ outcome, detail }) =>
      RULE_NOTICES[outcome](
        renderMessage(typeof detail === 'string' ? detail : redactFileContent(detail), 'en', 'model'),
      ),
    ),
    ...(decisions.some(({ isMasked }) => isMasked) ? [MASKED_PROMPT_NOTICE] : []),
    ...(await findUnsentRules(context, savedRules)).map(formatRuleInstruction),
  ]
  if (lines.length === 0) return undefined
  const summary = decisions[0] ? describeRuleDecision(decisions[0], 'chat', false) : createMessage('notice.rule')
  return { idPrefix: 'steno-rule', text: `Steno: ${lines.join('\n')}`, summary }
}
