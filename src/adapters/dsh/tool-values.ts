import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JsonValue } from '@deepseek-ai/dsh-session'
import { getErrorMessage } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { DshBridge } from './bridge.ts'

/**
 * Replaces the value of each successful call of `toolNames` with the result of `rewrite`, unless that is `undefined`.
 */
export function rewriteToolValues(
  bridge: DshBridge,
  toolNames: readonly string[],
  rewrite: (agent: Agent, value: JsonValue, signal: AbortSignal) => Promise<JsonValue | undefined>,
): void {
  bridge.ctx.on('tools/post-execute', async ({ name, agent, signal }, result, next) => {
    const decision = await next()
    if (!toolNames.includes(name) || !agent || result.isError || decision.kind !== 'accept') return decision
    // Another plugin has replaced what the model reads.
    if (decision.content !== undefined) return decision
    try {
      const value = await rewrite(agent, decision.value ?? result.value, signal)
      const { additionalContexts } = decision
      return value ? { kind: 'accept', value, ...(additionalContexts && { additionalContexts }) } : decision
    } catch (error) {
      // A throw from this listener would replace the value with an error.
      bridge.notify([createMessage('notice.sent-as-typed', { cause: getErrorMessage(error) })])
      return decision
    }
  })
}
