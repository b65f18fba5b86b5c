// Stores the ids of injected context in opencode's history, so that they follow a restart, a fork and a revert.
import type { AgentContext } from '../../pipeline/agents/events.ts'
import type { Message, Part } from './host.ts'

const DENIAL_MARKER = /\n<!-- (steno-\S+) -->$/

export const createContextMetadata = (context: AgentContext[]) => ({ stenoContextIds: context.map(({ id }) => id) })

/** A denied call has no metadata, so `contextId` is in the last line of its error. */
export const formatDenial = (reason: string, contextId: string | undefined): string =>
  contextId ? `${reason}\n<!-- ${contextId} -->` : reason

function listPartContextIds({ metadata, state }: Part): string[] {
  // opencode has cleared the output of this tool call.
  if (state?.time?.compacted) return []
  const ids = (state?.metadata ?? metadata)?.stenoContextIds
  return Array.isArray(ids) ? ids : (state?.error?.match(DENIAL_MARKER)?.slice(1) ?? [])
}

/** opencode does not send a failed reply to the model, unless the user stopped it. */
export function listContextIds(messages: Message[]): string[] {
  return messages
    .filter(({ info }) => !info.error || info.error.name === 'MessageAbortedError')
    .flatMap(({ parts }) => parts.flatMap(listPartContextIds))
}

/** Returns the messages that the last completed compaction kept, and those after it. */
export function dropCompactedMessages(messages: Message[]): Message[] {
  const summary = messages.findLast(
    ({ info }) => info.role === 'assistant' && info.summary && info.finish && !info.error,
  )
  const request = messages.find(({ info }) => info.id === summary?.info.parentID)
  if (!request) return messages
  const tailStartId = request.parts.find(({ type }) => type === 'compaction')?.tail_start_id
  return messages.slice(messages.findIndex(({ info }) => info.id === tailStartId || info.id === request.info.id))
}

export function getLastAssistantText(messages: Message[]): string {
  const reply = messages.findLast(({ info }) => info.role === 'assistant' && !info.summary)
  return (reply?.parts ?? []).flatMap(({ type, text = '' }) => (type === 'text' ? text : [])).join('\n')
}
