import type { Context } from '@deepseek-ai/cordis'
import type { ReasoningEffortId } from '@deepseek-ai/dsh-llm'
import type { ModelCall, ModelRoute } from '../../operations/agent-host.ts'
import { createUserMessage } from './messages.ts'

/** Makes one model call outside the conversation, with reasoning off. Throws on an error or an abort. */
export async function callModel(ctx: Context, route: ModelRoute, call: ModelCall): Promise<string> {
  const llm = ctx.get('llm')
  if (!llm) throw new Error('dsh has no model service')
  const { system, input, maxTokens, signal } = call
  // dsh rejects an effort that the model does not list, and a model without reasoning lists none.
  const { reasoning } = await llm.resolveModelInfo(route.provider, route.model, signal)
  const lowestEffort: ReasoningEffortId | undefined =
    reasoning?.efforts.find(({ id }) => id === 'off')?.id ?? reasoning?.efforts[0]?.id
  const messages = [createUserMessage('steno-aside', input, { kind: 'user' })]
  let text = ''
  for await (const chunk of llm.stream({
    provider: route.provider,
    model: route.model,
    system,
    messages,
    maxTokens,
    signal,
    ...(lowestEffort && { reasoningEffort: lowestEffort }),
  })) {
    if (chunk.type === 'text-delta') text += chunk.text
    else if (chunk.type === 'finish' && chunk.reason.kind === 'error') throw new Error(chunk.reason.failure.message)
  }
  signal.throwIfAborted()
  return text
}
