import { LruCache } from '../../core/lru-cache.ts'

const MAX_SESSIONS = 200
const MAX_CALLS_PER_SESSION = 20

/** A tool call that a guard stopped. */
export interface BlockedCall {
  /** Unique within a session. */
  id: number
  /** Equal for two calls only if they have the same effect. */
  key: string
  /** The command, or the paths on separate lines. */
  subject: string
  rule: string
  file: string
  line: number
  /** The next call with this `key` passes the guards. */
  isAllowed: boolean
  /** Whether the page displays the call. */
  isVisible: boolean
}

/** The blocked calls of one session, oldest first. */
class BlockedCallList {
  calls: BlockedCall[] = []
  private lastId = 0

  /** A repeated call keeps its id. */
  add(fields: Omit<BlockedCall, 'id' | 'isAllowed' | 'isVisible'>): BlockedCall {
    const previous = this.calls.find(({ key }) => key === fields.key)
    const call = { ...fields, id: previous?.id ?? ++this.lastId, isAllowed: false, isVisible: true }
    this.calls = [...this.calls.filter((other) => other !== previous), call].slice(-MAX_CALLS_PER_SESSION)
    return call
  }

  /** Removes and returns the allowed call with `key`, so that of two concurrent calls only one passes. */
  takeAllowed(key: string): BlockedCall | undefined {
    const call = this.calls.find((candidate) => candidate.isAllowed && candidate.key === key)
    this.calls = this.calls.filter((other) => other !== call)
    return call
  }

  /** Reverts `takeAllowed`. */
  restore(call: BlockedCall): void {
    this.calls = [...this.calls.filter(({ key }) => key !== call.key), call]
  }

  /** Hides the calls that are not allowed. They can still be allowed by id. */
  hideDenied(): void {
    for (const call of this.calls) call.isVisible = call.isAllowed
  }
}

/** It is in memory only: the model's shell could run the CLI or edit a state file to allow its own call. */
export class BlockedCallStore {
  private readonly lists = new LruCache<string, BlockedCallList>(MAX_SESSIONS)

  getList(sessionId: string): BlockedCallList {
    return this.lists.getOrCreate(sessionId, () => new BlockedCallList())
  }
}
