// The entry point for an event of an agent other than dsh.
import { toSingleLine } from '../../core/text.ts'
import type { LiveAccess } from '../../operations/agent-host.ts'
import { runOperation } from '../../operations/operation.ts'
import type { StenoRuntime } from '../../operations/runtime.ts'
import { listMenuItems } from '../../operations/snippets/menu.ts'
import { resolveNotificationLanguage } from '../notifications.ts'
import { reportLongContext } from './context-limit.ts'
import { AgentConversation } from './conversation.ts'
import type { EventContext } from './event-context.ts'
import type { AgentEvent, AgentProfile, AgentResponse, CompletionEvent } from './events.ts'
import { handlePromptEvent } from './prompt.ts'
import { handleToolCallEvent } from './tool-call.ts'

async function handleCompletionEvent({ workspace, request }: EventContext, { query }: CompletionEvent) {
  const { rows } = await runOperation(listMenuItems, workspace, { query }, request)
  return rows.map(({ name, description, body }) => ({
    text: `#${name}`,
    description: toSingleLine(description || body),
  }))
}

export async function handleAgentEvent(
  runtime: StenoRuntime,
  profile: AgentProfile,
  event: AgentEvent,
  { live, signal }: { live: LiveAccess; signal: AbortSignal },
): Promise<AgentResponse> {
  const workspace = runtime.openWorkspace(event.cwd)
  const conversation = new AgentConversation(runtime, profile, event)
  const language = resolveNotificationLanguage(workspace.config, event.kind === 'prompt' ? event.texts.join() : '')
  const host = { live, isNativeRuleFile: event.isNativeRuleFile }
  const request = { language, session: conversation.session, signal, host }
  const canReplacePrompt = profile.canReplacePrompt && !(event.kind === 'prompt' && event.isReadOnly)
  const context = { workspace, profile: { ...profile, canReplacePrompt }, conversation, request }
  if (event.kind === 'prompt') return reportLongContext(context, await handlePromptEvent(context, event))
  if (event.kind === 'tool-call') return reportLongContext(context, await handleToolCallEvent(context, event))
  if (event.kind === 'completion')
    return { context: [], notifications: [], completions: await handleCompletionEvent(context, event) }
  await conversation.reset()
  return { context: [], notifications: [] }
}
