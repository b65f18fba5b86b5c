import type { RuleDecision } from '../store/state/sessions.ts'
import { type UnsentMessageRecord, UnsentMessageStore } from '../store/state/unsent-messages.ts'

interface HostMessage {
  id: string
  content: readonly { type: string }[]
}

/** Returns every message in a session's log that was queued and did not reach the model. */
export type UnsentLogReader<M> = () => Promise<M[]>

interface TrackedMessage<M> {
  record: UnsentMessageRecord
  message: M
  /** Whether a running step has the message. Otherwise it waits for the user's next message. */
  isInStep: boolean
}

function removeText<M extends HostMessage>(message: M): M {
  return { ...message, content: message.content.filter(({ type }) => type !== 'text') }
}

/**
 * Keeps a user's message from the time that its step starts to wait until it is sent or discarded. If the home cannot
 * be written, a message is kept until the process ends.
 */
export class UnsentTracker<M extends HostMessage> {
  private readonly store: UnsentMessageStore
  private readonly logError: (error: unknown) => void
  private readonly messagesById = new Map<string, TrackedMessage<M>>()
  /** The ids of the stored records that need no lookup in a log. */
  private readonly resolvedIds = new Set<string>()

  constructor(home: string, logError: (error: unknown) => void) {
    this.store = new UnsentMessageStore(home)
    this.logError = logError
  }

  /** Returns the messages that wait for the next message of `sessionId`, oldest first. */
  async listWaiting(sessionId: string, readLog: UnsentLogReader<M>): Promise<M[]> {
    await this.loadStoredMessages(sessionId, readLog)
    return this.selectWaiting(sessionId).map(({ message }) => message)
  }

  /** Assigns the waiting messages of `sessionId` to a step, and returns each with its rule decision. */
  async claimWaiting(sessionId: string, readLog: UnsentLogReader<M>) {
    await this.loadStoredMessages(sessionId, readLog).catch(this.logError)
    const waiting = this.selectWaiting(sessionId)
    for (const tracked of waiting) tracked.isInStep = true
    return waiting.map(({ message, record }) => ({ message, rule: record.rule }))
  }

  /** Stores `messages` of a running step. An unanswered card is not stored, so it is shown again. */
  async trackMessages(
    sessionId: string,
    messages: readonly M[],
    decisions?: ReadonlyMap<string, RuleDecision | undefined>,
  ): Promise<void> {
    const records = messages.map((message) => {
      const { id } = message
      const decision = decisions?.get(id)
      const rule = decision && decision.outcome !== 'unanswered' ? { ...decision, text: '' } : undefined
      const record = { ...this.messagesById.get(id)?.record, id, session: sessionId, rule }
      this.messagesById.set(id, { record, message, isInStep: true })
      this.resolvedIds.add(id)
      return record
    })
    await this.store.saveRecords(records).catch(this.logError)
  }

  isTracked(id: string): boolean {
    return this.messagesById.has(id)
  }

  /** Makes the messages of a step that did not start wait for the next one. */
  markAsWaiting(ids: readonly string[]): void {
    for (const tracked of ids.flatMap((id) => this.messagesById.get(id) ?? [])) tracked.isInStep = false
  }

  async releaseMessages(ids: readonly string[]): Promise<void> {
    for (const id of ids) this.messagesById.delete(id)
    await this.store.deleteRecords(ids).catch(this.logError)
  }

  /**
   * Discards the waiting message `id`. With `keepsAttachments`, its attachments still go with the next message.
   * Returns false if the message is not waiting.
   */
  async discardMessage(sessionId: string, id: string, keepsAttachments: boolean): Promise<boolean> {
    const tracked = this.selectWaiting(sessionId).find(({ record }) => record.id === id)
    if (!tracked) return false
    tracked.message = removeText(tracked.message)
    const removed = keepsAttachments && tracked.message.content.length > 0 ? 'text' : 'all'
    tracked.record = { id, session: sessionId, removed }
    if (removed === 'all') this.messagesById.delete(id)
    await this.store.saveRecords([tracked.record]).catch(this.logError)
    return true
  }

  /**
   * Calls `dequeue` with the id of each stored message of `sessionId`, since a host that was killed may have queued it
   * again. The record of a discarded message is kept only until then.
   */
  async dequeueStoredMessages(sessionId: string, dequeue: (id: M['id']) => void): Promise<void> {
    const records = this.store.listRecords(sessionId)
    for (const { id } of records) dequeue(id)
    await this.store.deleteRecords(records.filter(({ removed }) => removed === 'all').map(({ id }) => id))
  }

  private selectWaiting(sessionId: string): TrackedMessage<M>[] {
    return [...this.messagesById.values()].filter(({ record, isInStep }) => record.session === sessionId && !isInStep)
  }

  /** Loads the messages that an earlier process stored. The log is read only if there is one. */
  private async loadStoredMessages(sessionId: string, readLog: UnsentLogReader<M>): Promise<void> {
    const listUnresolved = (): UnsentMessageRecord[] =>
      this.store.listRecords(sessionId).filter(({ id, removed }) => removed !== 'all' && !this.resolvedIds.has(id))
    if (listUnresolved().length === 0) return
    const loggedMessages = new Map((await readLog()).map((message) => [message.id, message]))
    const records = listUnresolved()
    for (const record of records) {
      const logged = loggedMessages.get(record.id)
      const message = logged && record.removed === 'text' ? removeText(logged) : logged
      if (message) this.messagesById.set(record.id, { record, message, isInStep: false })
      this.resolvedIds.add(record.id)
    }
    await this.releaseMessages(records.map(({ id }) => id).filter((id) => !loggedMessages.has(id)))
  }
}
