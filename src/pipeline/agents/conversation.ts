import type { SessionContext } from '../../operations/request-context.ts'
import type { RuntimeState, SessionMemory } from '../../operations/runtime-state.ts'
import type { AgentContextRecord } from '../../store/state/sessions.ts'
import type { Conversation, Injection } from '../types.ts'
import type { AgentContext, AgentEvent, AgentProfile } from './events.ts'

const MAX_CONTEXT_RECORDS = 2000
const MAX_NOTICE_KEYS = 500

/** One conversation of another agent. Its history is not readable, so the session record lists what was injected. */
export class AgentConversation {
  readonly session: SessionContext
  private readonly runtime: RuntimeState
  private readonly event: AgentEvent
  private readonly storedRecords: readonly AgentContextRecord[]
  private readonly storedNoticeKeys: readonly string[]
  private readonly newRecords: AgentContextRecord[] = []

  constructor(runtime: RuntimeState, profile: AgentProfile, event: AgentEvent) {
    const owner = `${profile.id}-${event.sessionId}`
    this.session = { id: event.subagentId ? `${owner}-${event.subagentId}` : owner, owner }
    this.runtime = runtime
    this.event = event
    const { contexts = [], noticeKeys = [] } = runtime.sessions.read(this.session.id).agent ?? {}
    this.storedRecords = contexts
    this.storedNoticeKeys = this.memory.noticeKeys = noticeKeys
  }

  get memory(): SessionMemory {
    return this.runtime.getSessionMemory(this.session.id)
  }

  /** Describes what the model has seen. That excludes the context of the tool calls of step `excludedStepId`. */
  describe(excludedStepId?: string): Conversation {
    const { event, storedRecords } = this
    const reportedIds = event.visibleContextIds && new Set(event.visibleContextIds)
    const storedIds = new Set(storedRecords.map(({ id }) => id))
    // The agent's history does not have the context of the current step yet.
    const currentStepId = event.kind === 'tool-call' ? event.stepId : undefined
    const visibleRecords = storedRecords.filter(({ id, step }) =>
      step !== undefined && step === currentStepId ? step !== excludedStepId : (reportedIds?.has(id) ?? true),
    )
    return {
      // A fork reports ids that only its parent has stored.
      visibleMessageIds: [...(reportedIds?.difference(storedIds) ?? []), ...visibleRecords.map(({ id }) => id)],
      lastAssistantText: (event.kind === 'prompt' && event.lastAssistantText) || '',
      hasIncomingMessages: event.kind === 'prompt',
      listInstructions: () => [],
    }
  }

  /** Assigns an id to `injection`, which the next `save` records. */
  addContext({ idPrefix, text }: Pick<Injection, 'idPrefix' | 'text'>): AgentContext {
    // The id is no secret, and `node:crypto` is slow to load.
    const id = `${idPrefix}:${Math.random().toString(16).slice(2, 10)}`
    this.newRecords.push({ id, ...(this.event.kind === 'tool-call' && { step: this.event.stepId ?? '' }) })
    return { id, text }
  }

  /** Returns whether the user has not been notified of `key` in this conversation, and records it. */
  claimNoticeKey(key: string): boolean {
    if (this.memory.noticeKeys.includes(key)) return false
    this.memory.noticeKeys = [...this.memory.noticeKeys, key]
    return true
  }

  /** Merges into the current record, since the hooks of parallel tool calls run concurrently. */
  async save(): Promise<void> {
    const { noticeKeys } = this.memory
    if (this.newRecords.length === 0 && noticeKeys.length === this.storedNoticeKeys.length) return
    await this.runtime.sessions.update(this.session.id, ({ agent }) => ({
      agent: {
        contexts: [...(agent?.contexts ?? []), ...this.newRecords].slice(-MAX_CONTEXT_RECORDS),
        noticeKeys: [...new Set([...(agent?.noticeKeys ?? []), ...noticeKeys])].slice(-MAX_NOTICE_KEYS),
      },
    }))
  }

  /** Records that the model can see no injection. */
  async reset(): Promise<void> {
    if (this.storedRecords.length === 0) return
    await this.runtime.sessions.update(this.session.id, ({ agent }) => ({
      agent: { contexts: [], noticeKeys: agent?.noticeKeys ?? [] },
    }))
  }
}
