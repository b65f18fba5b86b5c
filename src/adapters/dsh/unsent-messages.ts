import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionHeader } from '@deepseek-ai/dsh-session'
import { LruCache } from '../../core/lru-cache.ts'
import type { UnsentMessageAccess } from '../../operations/page-context.ts'
import { UnsentTracker } from '../../pipeline/unsent-tracker.ts'
import type { RuleDecision } from '../../store/state/sessions.ts'
import type { DshBridge } from './bridge.ts'
import { readSessionLog } from './host.ts'
import { getMessageText, isUserPrompt } from './messages.ts'

/** `messages` are those that the step took from its inbox. */
export type Step = { agent: Agent; messages: UserMessage[]; step: number; signal: AbortSignal }
export type RuleDecisions = Map<string, RuleDecision | undefined>

/** A step's messages are stored once it has waited this long, so an ordinary prompt causes no write. */
const TRACKING_DELAY_MS = 100

const listPrompts = ({ agent, messages }: Pick<Step, 'agent' | 'messages'>): UserMessage[] =>
  messages.filter((message) => isUserPrompt(agent.session, message))

/**
 * Keeps the messages of a step that is stopped or killed while it waits for Steno, and sends them with the user's next
 * message. They cannot wait in dsh's inbox, which dsh clears when it exits.
 */
export class UnsentMessages {
  private readonly bridge: DshBridge
  private readonly tracker: UnsentTracker<UserMessage>
  private readonly abortedIds = new LruCache<string, { wasAborted?: true }>(1000)

  constructor(bridge: DshBridge) {
    this.bridge = bridge
    this.tracker = new UnsentTracker(bridge.runtime.home, bridge.logError)
    bridge.ctx.on('agent/created', ({ agent: { session, inbox } }) => {
      const dequeue = (id: string): void => {
        for (const message of [...inbox.nextStep, ...inbox.nextTurn]) if (message.id === id) inbox.remove(message.id)
      }
      this.tracker.dequeueStoredMessages(session.id, dequeue).catch(bridge.logError)
    })
  }

  /** Whether the message `id` was stopped once, and is being sent again. */
  wasAborted(id: string): boolean {
    return this.abortedIds.getOrCreate(id, () => ({})).wasAborted === true
  }

  /** Inserts the waiting messages before a user's message, where dsh's own listeners also process them. */
  async restoreMessages(step: Step, decisions: RuleDecisions): Promise<void> {
    if (listPrompts(step).length === 0) return
    const { id, header } = step.agent.session
    const waiting = await this.tracker.claimWaiting(id, () => this.readUnsentMessages(header))
    for (const { message, rule } of waiting) {
      this.markAsAborted(message)
      if (rule) decisions.set(message.id, rule)
    }
    const isClaimed = (message: UserMessage): boolean => step.messages.some((claimed) => claimed.id === message.id)
    step.messages.unshift(...waiting.map(({ message }) => message).filter((message) => !isClaimed(message)))
  }

  /** Runs `action`, and stores the step's prompts if it is slow or is aborted. */
  async trackDuring<T>(step: Step, decisions: RuleDecisions, action: () => Promise<T>): Promise<T> {
    const { agent, signal } = step
    if (signal.aborted) return action()
    const storePrompts = () => this.storePrompts(agent, listPrompts(step), decisions)
    const timer = setTimeout(() => void storePrompts(), TRACKING_DELAY_MS)
    try {
      return await action()
    } finally {
      clearTimeout(timer)
      if (signal.aborted) await storePrompts()
    }
  }

  /** Ends the tracking of `step`. Its messages wait for the next step unless it `hasStarted`. */
  settleStep(step: Step, hasStarted: boolean): void {
    const { agent, messages } = step
    const ids = messages.map(({ id }) => id).filter((id) => this.tracker.isTracked(id))
    if (ids.length === 0) return
    // dsh would reject an old goal round.
    const toRequeue = messages.filter(({ source }) => source.kind !== 'goal')
    if (hasStarted) this.releaseWhenLogged(agent, ids).catch(this.bridge.logError)
    else this.requeueMessages(agent, toRequeue)
  }

  /** Keeps `message`, which no step has claimed, for the next step. */
  async keepMessage(agent: Agent, message: UserMessage): Promise<void> {
    const stored = this.storePrompts(agent, listPrompts({ agent, messages: [message] }))
    this.requeueMessages(agent, [message])
    await stored
  }

  /** Runs `action`, and keeps `message` if `action` is stopped or dsh exits first. */
  async keepIfInterrupted<T>(
    { agent, signal }: Pick<Step, 'agent' | 'signal'>,
    message: UserMessage,
    action: () => Promise<T>,
  ): Promise<T> {
    let stored: Promise<void> | undefined
    const timer = setTimeout(() => {
      stored = this.storePrompts(agent, listPrompts({ agent, messages: [message] }))
      if (this.tracker.isTracked(message.id)) this.injectMessages(agent, [message])
    }, TRACKING_DELAY_MS)
    try {
      return await action()
    } finally {
      clearTimeout(timer)
      if (signal.aborted) await this.keepMessage(agent, message)
      else if (!this.bridge.disposeSignal.aborted) void stored?.then(() => this.tracker.releaseMessages([message.id]))
    }
  }

  createPageAccess(header: SessionHeader): UnsentMessageAccess {
    const listWaiting = () => this.tracker.listWaiting(header.id, () => this.readUnsentMessages(header))
    return {
      listMessages: async () =>
        (await listWaiting()).map((message) => ({
          id: message.id,
          text: getMessageText(message),
          attachmentCount: message.content.filter(({ type }) => type !== 'text').length,
        })),
      discardMessage: (id, keepsAttachments) =>
        listWaiting().then(() => this.tracker.discardMessage(header.id, id, keepsAttachments)),
    }
  }

  private markAsAborted({ id }: UserMessage): void {
    this.abortedIds.getOrCreate(id, () => ({})).wasAborted = true
  }

  private async flushLog({ session }: Agent): Promise<void> {
    await this.bridge.ctx.get('sessions')?.flush(session)
  }

  private async storePrompts(agent: Agent, prompts: UserMessage[], decisions?: RuleDecisions): Promise<void> {
    if (prompts.length === 0) return
    await this.tracker.trackMessages(agent.session.id, prompts, decisions)
    await this.flushLog(agent).catch(this.bridge.logError)
  }

  /** If dsh exits first, the records stay, and the next process finds in the log whether the messages were sent. */
  private async releaseWhenLogged(agent: Agent, ids: string[]): Promise<void> {
    await agent.whenIdle()
    await this.flushLog(agent)
    if (!this.bridge.disposeSignal.aborted) await this.tracker.releaseMessages(ids)
  }

  private requeueMessages(agent: Agent, messages: readonly UserMessage[]): void {
    this.tracker.markAsWaiting(messages.map(({ id }) => id))
    for (const message of messages) this.markAsAborted(message)
    this.injectMessages(agent, messages)
  }

  /** A tracked message is queued and removed. That logs it, and stops dsh 0.4 from returning it to the queue. */
  private injectMessages(agent: Agent, messages: readonly UserMessage[]): void {
    try {
      for (const message of messages) {
        agent.inject(message)
        if (this.tracker.isTracked(message.id)) agent.inbox.remove(message.id)
      }
    } catch (error) {
      // The log is closed if dsh is exiting.
      this.bridge.logError(error)
    }
  }

  private async readUnsentMessages(header: SessionHeader): Promise<UserMessage[]> {
    const events = await readSessionLog(this.bridge.ctx, header)
    const sentIds = new Set(events.flatMap((event) => (event.type === 'user/message' ? event.data.id : [])))
    return events
      .flatMap((event) => (event.type === 'agent/inbox/spliced' ? event.data.inserted : []))
      .filter(({ id }) => !sentIds.has(id))
  }
}
