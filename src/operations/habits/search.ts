import type { PromptDigest } from '../../core/habits/digest.ts'
import { LruCache } from '../../core/lru-cache.ts'
import type { LocalizedMessage } from '../../i18n/message.ts'
import type { ModelRoute } from '../agent-host.ts'

/** TTL of an unconfirmed digest, in milliseconds. */
const DIGEST_TTL_MS = 30 * 60_000

/** A digest that awaits approval, and the model route that the approval covers. */
interface PendingDigest {
  id: string
  digest: PromptDigest
  route: ModelRoute
}

/** The state of the habit search, of which at most one runs at a time. Past prompts are held in memory only. */
export class HabitSearch {
  /** The status message of the running stage. */
  progress: LocalizedMessage | undefined
  /** Example prompts by suggestion ID. */
  readonly examples = new LruCache<string, string[]>(50)
  private controller = new AbortController()
  private pendingDigest: PendingDigest | undefined
  private expiryTimer: NodeJS.Timeout | undefined

  /** Runs `task` after aborting the previous stage and discarding any pending digest. */
  async runStage<T>(outerSignal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.stop()
    const controller = (this.controller = new AbortController())
    try {
      return await task(outerSignal ? AbortSignal.any([outerSignal, controller.signal]) : controller.signal)
    } finally {
      if (this.controller === controller) this.progress = undefined
    }
  }

  stop(): void {
    this.controller.abort()
    clearTimeout(this.expiryTimer)
    this.pendingDigest = this.progress = undefined
  }

  /** Stores `digest` until its TTL expires, and returns the ID that confirms it. */
  storeDigest(digest: PromptDigest, route: ModelRoute): string {
    this.pendingDigest = { id: crypto.randomUUID(), digest, route }
    this.expiryTimer = setTimeout(() => this.stop(), DIGEST_TTL_MS).unref()
    return this.pendingDigest.id
  }

  /** Discards the pending digest if it matches `id`. A later search, such as one in another tab, is unaffected. */
  discardDigest(id: string): void {
    if (this.findDigest(id)) this.stop()
  }

  findDigest(id: string): PendingDigest | undefined {
    return this.pendingDigest?.id === id ? this.pendingDigest : undefined
  }
}
