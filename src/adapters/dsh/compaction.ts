import { REPEATED_REQUEST_PREFIX } from '../../i18n/model.ts'
import { reinjectAfterCompaction } from '../../pipeline/reinject.ts'
import type { DshBridge } from './bridge.ts'
import { appendToOpenStep, isRequestSource, onBeforeRetry } from './host.ts'
import {
  createInjectionMessage,
  createInjectionMessages,
  describeConversation,
  getMessageText,
  listTexts,
} from './messages.ts'

/** When the model's context is full, dsh compacts the history and retries with no pre-step. This hook runs instead. */
export function registerCompactionHook(bridge: DshBridge): void {
  onBeforeRetry(bridge.ctx, async ({ agent, signal }, historyBefore) => {
    const { session } = agent
    const history = session.deriveMessages()
    const retainedIds = new Set(history.map(({ id }) => id))
    if (historyBefore.every(({ id }) => retainedIds.has(id))) return
    const prompt = historyBefore.findLast(({ source }) => isRequestSource(source))
    const { host, ...context } = bridge.createPromptContext(agent, '', signal)
    const prompts = prompt ? [{ id: prompt.id, author: 'agent', texts: listTexts(prompt) } as const] : []
    const conversation = describeConversation(history, prompt ? [prompt] : historyBefore.slice(-1))
    const request = { ...context, prompts, conversation }
    const result = await reinjectAfterCompaction(bridge.openWorkspace(session), request, host)
    if (!result || signal.aborted) return
    void result.commit()
    bridge.notify(result.notifications)
    for (const message of createInjectionMessages(session, result.injections, context.language))
      appendToOpenStep(session, message)

    // dsh 0.1 keeps only the last message. If that was an injection, the prompt before it is repeated.
    if (
      !prompt ||
      retainedIds.has(prompt.id) ||
      prompt !== historyBefore.findLast(({ id }) => !id.startsWith('steno-'))
    )
      return
    const header = createInjectionMessage(session, 'steno-repeat', REPEATED_REQUEST_PREFIX, getMessageText(prompt))
    appendToOpenStep(session, { ...header, content: [...header.content, ...prompt.content] })
  })
}
