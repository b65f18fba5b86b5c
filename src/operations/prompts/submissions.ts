import { EventEmitter, once } from 'node:events'
import { LruCache } from '../../core/lru-cache.ts'
import type { TagDecisions } from '../../core/snippets/tag-decisions.ts'

const MAX_SUBMISSIONS_PER_SESSION = 10
const TTL_MS = 10 * 60_000

interface Submission {
  signature: string
  decisions: TagDecisions
  expiresAt: number
}

/** Returns the key that matches a prompt to its draft: line count and tags. dsh trims the text and rewrites chips. */
function createSignature(text: string, { names }: TagDecisions): string {
  return `${text.trim().split('\n').length} ${names.join(' ')}`
}

/**
 * Stores the tag decisions of drafts that the client is about to send. A dsh message has no field for them, so they
 * arrive in a separate request, usually just before the message.
 */
export class SubmissionStore {
  private readonly bySession = new LruCache<string, Submission[]>(100)
  private readonly events = new EventEmitter().setMaxListeners(0)

  add(sessionId: string, text: string, decisions: TagDecisions): void {
    const submissions = this.bySession.getOrCreate(sessionId, () => [])
    submissions.push({ signature: createSignature(text, decisions), decisions, expiresAt: Date.now() + TTL_MS })
    if (submissions.length > MAX_SUBMISSIONS_PER_SESSION) submissions.shift()
    this.events.emit('added')
  }

  /**
   * Returns the decisions of the latest submission that matches `text` and the tags of `undecided`, and removes it and
   * all earlier submissions. Waits at most `timeoutMs` for a match.
   */
  async takeDecisions(
    sessionId: string,
    text: string,
    undecided: TagDecisions,
    timeoutMs: number,
  ): Promise<TagDecisions | undefined> {
    const signature = createSignature(text, undecided)
    const submissions = this.bySession.getOrCreate(sessionId, () => [])
    const signal = AbortSignal.timeout(timeoutMs)
    for (;;) {
      const index = submissions.findLastIndex(
        (submission) => submission.signature === signature && submission.expiresAt > Date.now(),
      )
      if (index >= 0) return submissions.splice(0, index + 1).at(-1)?.decisions
      if (timeoutMs === 0 || signal.aborted) return undefined
      // `once` rejects on timeout.
      await once(this.events, 'added', { signal }).catch(() => {})
    }
  }
}
