import z from '@deepseek-ai/schemastery'
import type { RuleDecision } from './sessions.ts'
import { StateFile } from './state-file.ts'

const MAX_RECORDS = 1000

/** Refers to a message in the host's log. The content is not copied, since it may contain a secret. */
export interface UnsentMessageRecord {
  id: string
  session: string
  /** The user's answer to the `remember:` card of the message, without the rule's text. */
  rule?: RuleDecision | undefined
  /** What the user has removed: the `text`, which leaves the attachments, or `all` of the message. */
  removed?: 'text' | 'all' | undefined
}

const SCHEMA: z<{ messages?: UnsentMessageRecord[] }, { messages: UnsentMessageRecord[] }> = z.object({
  messages: z.array(
    z.object({
      id: z.string().required(),
      session: z.string().required(),
      rule: z.any(),
      removed: z.union(['text', 'all'] as const),
    }),
  ),
})

/** The messages that a step has taken from the host's queue, and that may not have reached the model. */
export class UnsentMessageStore {
  private readonly file: StateFile<{ messages: UnsentMessageRecord[] }>

  constructor(home: string) {
    this.file = new StateFile(home, 'unsent', 'messages.json', SCHEMA)
  }

  /** Returns the records of `sessionId`, oldest first. */
  listRecords(sessionId: string): UnsentMessageRecord[] {
    return this.file.read().messages.filter(({ session }) => session === sessionId)
  }

  /** Adds `records`. One with a known id replaces that record, at the same index. */
  saveRecords(records: readonly UnsentMessageRecord[]): Promise<void> {
    return this.update((stored) =>
      [...new Map([...stored, ...records].map((record) => [record.id, record])).values()].slice(-MAX_RECORDS),
    )
  }

  async deleteRecords(ids: readonly string[]): Promise<void> {
    if (ids.length > 0) await this.update((stored) => stored.filter(({ id }) => !ids.includes(id)))
  }

  private async update(getRecords: (stored: UnsentMessageRecord[]) => UnsentMessageRecord[]): Promise<void> {
    await this.file.update(({ messages }) => ({ messages: getRecords(messages) }))
  }
}
