import { computeFingerprint } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { formatUnseenRulesDenial } from '../../i18n/model.ts'
import { getRuleDisplayPath, matchScopedRules } from '../../operations/rules/scoped-matching.ts'
import { checkGuardsOnce } from '../guard-enforcer.ts'
import { formatNotifications } from '../notifications.ts'
import { injectScopedRules, VisibleRules } from '../scoped-rules.ts'
import { createStageContext, runCommitActions } from '../stage-context.ts'
import { listWrittenPaths } from '../tool-call.ts'
import type { EventContext } from './event-context.ts'
import type { AgentResponse, ToolCallEvent } from './events.ts'

/** Returns the scoped rules of the call's files: in a denial if it writes one whose rule is unseen, else as context. */
function deliverScopedRules(
  { workspace, profile, conversation, request }: EventContext,
  { call, stepId }: ToolCallEvent,
): (AgentResponse & { commit: () => Promise<void> }) | undefined {
  const { readPaths } = call
  // Without a rule, no command is parsed.
  const writePaths = workspace.scopedRules.rules.length > 0 ? listWrittenPaths(call) : call.writePaths
  if (readPaths.length + writePaths.length === 0) return undefined
  const history = conversation.describe(writePaths.length > 0 ? stepId : undefined)
  const stage = createStageContext(workspace, { ...request, prompts: [], conversation: history }, request.host)
  if (!stage) return undefined
  const visibleRules = new VisibleRules(stage.tracker, workspace.scopedRules.rules, request.host)
  const unseenRules = matchScopedRules(workspace, writePaths).filter((rule) => !visibleRules.has(rule))

  conversation.memory.accessedPaths = new Set([...readPaths, ...writePaths])
  const injection = injectScopedRules(stage, [])
  if (!injection) return undefined
  const context = conversation.addContext(injection)
  const notifications = formatNotifications(workspace.config, stage.notifications, '')
  const commit = (): Promise<void> => runCommitActions(stage.commitActions, request.host)
  if (unseenRules.length === 0) return { context: [context], notifications, commit }
  const denial = formatUnseenRulesDenial(unseenRules.map((rule) => getRuleDisplayPath(rule, workspace.paths)))
  if (profile.canAddDenialContext)
    return { context: [context], notifications, commit, decision: { action: 'deny', reason: denial } }
  return {
    context: [],
    notifications,
    commit,
    decision: { action: 'deny', reason: `${denial}\n\n${context.text}`, contextId: context.id },
  }
}

export async function handleToolCallEvent(context: EventContext, event: ToolCallEvent): Promise<AgentResponse> {
  const { workspace, profile, conversation, request } = context
  const { warnings, denialReason, denialNotice, question } = await checkGuardsOnce(
    workspace,
    event.call,
    profile.canAskForApproval,
  )
  const formatLines = (...messages: Parameters<typeof formatNotifications>[1]) =>
    formatNotifications(workspace.config, messages, '')
  const notifications = formatLines(...warnings).filter((line) => conversation.claimNoticeKey(computeFingerprint(line)))
  if (denialNotice) notifications.push(...formatLines(denialNotice))

  let rules = denialReason === undefined ? deliverScopedRules(context, event) : undefined
  await conversation.save().catch((error: unknown) => {
    request.host.logError?.(error)
    // Without the record, the repeated write would be denied again.
    if (rules?.decision) {
      rules = undefined
      notifications.push(...formatLines(createMessage('agent.rules-not-recorded')))
    }
  })
  await rules?.commit()
  const guardDecision: AgentResponse['decision'] =
    denialReason === undefined
      ? question && { action: 'ask', reason: formatLines(question).join() }
      : { action: 'deny', reason: denialReason }
  return {
    context: rules?.context ?? [],
    notifications: [...notifications, ...(rules?.notifications ?? [])],
    decision: rules?.decision ?? guardDecision,
  }
}
