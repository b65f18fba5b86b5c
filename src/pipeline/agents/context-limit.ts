import { createMessage } from '../../i18n/message.ts'
import { SAVED_CONTEXT_NOTE } from '../../i18n/model-agents.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { EventContext } from './event-context.ts'
import type { AgentResponse } from './events.ts'

/** If the agent will save the context of `response` to a file, tells the model to read it, and notifies the user. */
export function reportLongContext({ profile, request }: EventContext, response: AgentResponse): AgentResponse {
  const { maxContextLength: max = Infinity } = profile
  const { length } = response.context.map(({ text }) => text).join('\n\n')
  if (length <= max) return response
  const notification = renderMessage(createMessage('agent.long-context', { length, max }), request.language)
  return {
    ...response,
    context: [{ id: 'steno-long-context', text: SAVED_CONTEXT_NOTE }, ...response.context],
    notifications: [...response.notifications, notification],
  }
}
