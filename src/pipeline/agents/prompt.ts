import { toSingleLine } from '../../core/text.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import { formatExpansionContext, SLASH_COMMAND_NOTE, type TagExpansion } from '../../i18n/model-agents.ts'
import { renderMessage } from '../../i18n/render.ts'
import { listTypoCorrections } from '../../operations/prompts/preview.ts'
import { describeRuleDecision } from '../../operations/rules/outcome.ts'
import type { RuleDecision } from '../../store/state/sessions.ts'
import { ID_PREFIXES } from '../injection-tracker.ts'
import { formatNotifications } from '../notifications.ts'
import { processPrompt } from '../process-prompt.ts'
import { handleRememberPrompt, maskRuleSecrets } from '../remember.ts'
import type { ExpandedPrompt, Prompt } from '../types.ts'
import type { EventContext } from './event-context.ts'
import type { AgentResponse, PromptEvent } from './events.ts'
import { injectSavedRules } from './saved-rules.ts'

/** Lists each replaced tag of a traced `prompt`. The rest of the prompt, such as a pasted log, is not repeated. */
function listTagExpansions(typedTexts: readonly string[], prompt: ExpandedPrompt | undefined): TagExpansion[] {
  return (prompt?.expansions ?? []).flatMap(({ edits = [] }, index) =>
    edits
      .filter(({ name, isSeparator }) => name !== undefined && !isSeparator)
      .map(({ start, end, text }) => ({ source: typedTexts[index]?.slice(start, end) ?? '', offset: start, text })),
  )
}

/** No agent can show a card, so the user gets the command that saves the rule. */
async function handleRule({ workspace, profile, request }: EventContext, texts: string[]) {
  const decision = await handleRememberPrompt(workspace, texts.join('\n\n'), request)
  if (!decision) return undefined
  const { isMasked: _, ...unmaskedDecision } = decision
  const maskedTexts = maskRuleSecrets(texts, workspace.config, decision)
  const notices: LocalizedMessage[] = [describeRuleDecision(unmaskedDecision, 'shell', false)]
  if (maskedTexts !== texts) notices.push(createMessage(profile.canReplacePrompt ? 'agent.masked' : 'agent.not-masked'))
  // The model's notice for `secret` is about dsh's log.
  const outcome = decision.outcome === 'secret' ? 'doubt' : decision.outcome
  const ruleDecision: RuleDecision = profile.canReplacePrompt
    ? { ...decision, outcome }
    : { ...unmaskedDecision, outcome }
  // The command must be complete, so these lines are not truncated.
  const lines = notices.map((notice) => toSingleLine(renderMessage(notice, request.language)))
  return { ruleDecision, texts: maskedTexts, lines }
}

export async function handlePromptEvent(context: EventContext, event: PromptEvent): Promise<AgentResponse> {
  const { workspace, profile, conversation, request } = context
  const { host, ...requestFields } = request
  const author = event.subagentId ? 'agent' : event.author
  const rule = author === 'user' ? await handleRule(context, event.texts) : undefined
  const prompt: Prompt = {
    id: '',
    author,
    texts: rule?.texts ?? event.texts,
    ruleDecision: rule?.ruleDecision,
    isPaused: workspace.runtime.sessions.read(conversation.session.owner).paused,
  }
  const result = await processPrompt(
    workspace,
    { ...requestFields, prompts: [prompt], conversation: conversation.describe(), isTraced: !profile.canReplacePrompt },
    host,
  )
  const savedRules = await injectSavedRules(context, event)
  request.signal?.throwIfAborted()

  const [expanded] = result.prompts
  const expansions = profile.canReplacePrompt ? [] : listTagExpansions(prompt.texts, expanded)
  const injections = [
    ...(expansions.length > 0 ? [{ idPrefix: 'steno-expansions', text: formatExpansionContext(expansions) }] : []),
    ...(savedRules ? [savedRules] : []),
    ...result.injections.map((injection) =>
      injection.idPrefix.startsWith(`${ID_PREFIXES.notice}:`)
        ? { ...injection, text: `${injection.text}\n${SLASH_COMMAND_NOTE}` }
        : injection,
    ),
  ].map((injection) => conversation.addContext(injection))
  await result.commit()
  await conversation.save().catch((error: unknown) => host.logError?.(error))
  // These agents have no preview, which reports a typo in dsh.
  const typoNotices = (author === 'user' && !prompt.isPaused ? prompt.texts : [])
    .flatMap((text) => listTypoCorrections(workspace, text))
    .map((correction) => createMessage('agent.tag-typo', correction))
  const isChanged = expanded?.texts.some((text, index) => text !== event.texts[index])
  return {
    texts: profile.canReplacePrompt && isChanged ? expanded?.texts : undefined,
    context: injections,
    notifications: [
      ...(rule?.lines ?? []),
      ...formatNotifications(workspace.config, [...typoNotices, ...result.notifications], event.texts.join()),
    ],
  }
}
