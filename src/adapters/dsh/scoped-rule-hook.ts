import type { Session } from '@deepseek-ai/dsh-session'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { ScopedRuleGate } from '../../pipeline/scoped-rule-gate.ts'
import type { DshBridge } from './bridge.ts'
import { getSessionDirectory } from './host.ts'
import { describeToolCall } from './tool-calls.ts'

/** Passes each file and shell call to its session's gate. dsh also emits the event in subagents and inside `run_code`. */
export function registerScopedRuleHook(bridge: DshBridge): void {
  const { ctx, runtime } = bridge
  const getGate = memoizeByIdentity(
    (session: Session) =>
      new ScopedRuleGate(runtime, {
        id: session.id,
        listVisibleMessageIds: () => session.deriveMessages().map(({ id }) => id),
      }),
  )

  ctx.on(
    'agent/pre-step',
    ({ agent }, next) => {
      getGate(agent.session).startStep()
      return next()
    },
    { prepend: true },
  )

  ctx.on('tools/pre-execute', async ({ name, arguments: args, agent }, next) => {
    const decision = await next()
    if (!agent || decision.kind === 'deny') return decision
    try {
      const call = describeToolCall(name, args, getSessionDirectory(ctx, agent.session))
      const reason = call && getGate(agent.session).checkCall(call)
      return reason === undefined ? decision : { kind: 'deny', reason }
    } catch (error) {
      // A throw from this listener would fail the tool call.
      bridge.logError(error)
      return decision
    }
  })
}
