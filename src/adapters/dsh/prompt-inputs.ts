import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import type { TagDecisions } from '../../core/snippets/tag-decisions.ts'
import { expandPrompt } from '../../pipeline/expansion.ts'
import { type ArrivingInput, IntentTracker } from '../../pipeline/intent-tracker.ts'
import type { ExpandedPrompt, Prompt } from '../../pipeline/types.ts'
import type { DshBridge } from './bridge.ts'
import { getSessionDirectory, isRequestSource } from './host.ts'
import { getMessageText, isUserPrompt, listTexts } from './messages.ts'
import type { UnsentMessages } from './unsent-messages.ts'

/** Turns dsh's messages, and the user input that dsh embeds in other things, into the pipeline's prompts. */
export class PromptInputs {
  readonly intents: IntentTracker
  private readonly bridge: DshBridge
  private readonly unsentMessages: UnsentMessages
  private readonly embeddedPrompts = new WeakMap<Session, ExpandedPrompt[]>()

  constructor(bridge: DshBridge, unsentMessages: UnsentMessages) {
    this.bridge = bridge
    this.unsentMessages = unsentMessages
    this.intents = new IntentTracker(bridge.runtime, bridge.logError)
    // The intent is recorded on arrival. A rejection is reported when the message enters its step.
    bridge.ctx.on('agent/inbox/inserted', ({ agent, message }) => {
      this.toPrompt(agent.session, message).catch(() => {})
    })
  }

  describeInput(session: Session, text: string): ArrivingInput {
    const { ctx, page } = this.bridge
    const directory = getSessionDirectory(ctx, session)
    return { sessionId: session.id, directory, text, mayHaveDecisions: page.sessionId !== undefined }
  }

  /** Returns `undefined` for a message of dsh's own, a guest's or another plugin's. */
  async toPrompt(session: Session, message: UserMessage): Promise<Prompt | undefined> {
    const [{ id }, texts] = [message, listTexts(message)]
    if (!isUserPrompt(session, message))
      return isRequestSource(message.source) ? { id, author: 'agent', texts } : undefined
    const input = this.describeInput(session, getMessageText(message))
    const { paused: isPaused, decisions } = await this.intents.getPromptIntent(id, input)
    return { id, author: 'user', texts, decisions, isPaused, wasAborted: this.unsentMessages.wasAborted(id) }
  }

  /** Expands a goal's objective or a question's answers. Their terms and warnings are injected with the next step. */
  async expandEmbedded(
    agent: Agent,
    texts: string[],
    signal: AbortSignal,
    decisions?: TagDecisions,
  ): Promise<string[]> {
    const { session } = agent
    const context = this.bridge.createPromptContext(agent, texts.join(), signal)
    const prompt = { id: `embedded:${crypto.randomUUID()}`, author: 'user', texts, decisions } as const
    const expanded = await expandPrompt(this.bridge.openWorkspace(session), prompt, context, context.host)
    if (!signal.aborted) this.embeddedPrompts.set(session, [...(this.embeddedPrompts.get(session) ?? []), expanded])
    return expanded.texts
  }

  takeEmbeddedPrompts(session: Session): ExpandedPrompt[] {
    const prompts = this.embeddedPrompts.get(session) ?? []
    this.embeddedPrompts.delete(session)
    return prompts
  }
}
