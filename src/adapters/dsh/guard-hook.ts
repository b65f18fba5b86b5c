import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { isRecord } from '../../formats/settings/config.ts'
import { getErrorMessage } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { RequestContext } from '../../operations/request-context.ts'
import { GuardEnforcer, type GuardVerdict } from '../../pipeline/guard-enforcer.ts'
import type { DshBridge } from './bridge.ts'
import { canAskUser, getSessionDirectory, hasWebPage } from './host.ts'
import { isUserPrompt } from './messages.ts'
import { describeToolCall } from './tool-calls.ts'

/** Checks each shell and file call against the guards, also in subagents and inside `run_code`. */
export function registerGuardHook(bridge: DshBridge): void {
  const { ctx, runtime } = bridge
  const enforcer = new GuardEnforcer(runtime)

  /**
   * The card is a question, because dsh's approval service rejects every request under full access. dsh refuses a
   * subagent's question, so the agent of the session that the user sees asks it.
   */
  function createContext(agent: Agent, promptText: string, signal: AbortSignal): RequestContext {
    const { owner } = bridge.createSessionContext(agent.session.header)
    const agents = canAskUser(ctx) ? ctx.get('agents')?.list() : undefined
    const ownerAgent = agents?.find(({ session }) => session.id === owner)
    return { ...bridge.createContext(agent.session, { promptText, ...(ownerAgent && { agent: ownerAgent }) }), signal }
  }

  async function checkExecution(
    { name, arguments: args, agent, signal }: ToolExecution,
    isDeniedByHost: () => Promise<boolean>,
  ): Promise<GuardVerdict> {
    if (!agent || !isRecord(args)) return { warnings: [] }
    const cwd = getSessionDirectory(ctx, agent.session)
    const call = describeToolCall(name, args, cwd)
    if (!call) return { warnings: [] }
    // A model rewords the description when it repeats a call.
    const identity = { ...args, description: undefined, timeoutMs: undefined, $tool: name }
    return enforcer.checkCall({
      call,
      cwd,
      identity,
      isDeniedByHost,
      createContext: (ruleText = '') => createContext(agent, ruleText, signal),
    })
  }

  function notifyUser({ warnings, denialNotice }: GuardVerdict): void {
    if (denialNotice) bridge.notify([denialNotice])
    if (warnings.length === 0) return
    // The page does not display dsh's log, so there a warning goes in the row of the next message.
    if (!hasWebPage(ctx)) bridge.notify(warnings)
    else runtime.addPendingNotices(warnings)
  }

  ctx.on(
    'tools/pre-execute',
    async (execution, next) => {
      let hostDecision: ReturnType<typeof next> | undefined
      const getHostDecision = () => (hostDecision ??= next())
      const isDeniedByHost = async () => (await getHostDecision()).kind === 'deny'
      // A throw from this listener would become the result of the call.
      const verdict = await checkExecution(execution, isDeniedByHost).catch((error: unknown): GuardVerdict => ({
        warnings: [createMessage('enforce.failed', { cause: getErrorMessage(error) })],
      }))
      await Promise.try(notifyUser, verdict).catch(bridge.logError)
      if (verdict.denialReason !== undefined) return { kind: 'deny', reason: verdict.denialReason }
      const decision = await getHostDecision()
      if (decision.kind === 'deny') verdict.restoreAllowance?.()
      return decision
    },
    // An earlier listener could allow the call without calling `next`.
    { prepend: true },
  )
  ctx.on('agent/inbox/inserted', ({ agent: { session }, message }) => {
    if (isUserPrompt(session, message)) runtime.blockedCalls.getList(session.id).hideDenied()
  })
}
