import { createContext, useContext } from 'react'
import type { RpcInput, RpcMethodName, RpcReply, RpcResult } from '../adapters/rpc/index.ts'
import { LruCache } from '../core/lru-cache.ts'
import type { Config } from '../formats/settings/config.ts'
import type { StenoError } from '../i18n/error.ts'
import type { ClientContext } from './dsh.ts'
import { createRpcTransport } from './host.ts'
import { ObservableValue } from './observable-value.ts'
import { SessionStore } from './session-store.ts'

const RPC_TIMEOUT_MS = 70_000
/** Methods that wait for git, a model, a command or many files. The host enforces its own timeouts on them. */
const SLOW_METHODS: readonly RpcMethodName[] = [
  'addSource',
  'fetchDraftValues',
  'syncSource',
  'createHabitDigest',
  'sendHabits',
]
const SLOW_RPC_TIMEOUT_MS = 30 * 60_000
const MAX_SESSION_STORES = 20

/** The namespace of Steno's only entry in dsh's dictionary, which is used to detect dsh's language. */
export const LOCALE_NAMESPACE = 'dsh-steno'

/** An error returned by the host, with a localized message. */
export class RpcError extends Error {
  readonly code: StenoError['code']

  constructor(code: StenoError['code'], reason: string) {
    super(reason)
    this.code = code
  }
}

/** The client's connection to dsh and to Steno's host process. */
export class RpcClient {
  readonly ctx: ClientContext
  private readonly transport: ReturnType<typeof createRpcTransport>
  /** The `locale` setting from the host's last response. */
  readonly locale = new ObservableValue<Config['locale']>()
  /** The keys of forms with unsaved edits. They persist while Settings is closed. */
  readonly dirtyFormKeys = new Set<string>()
  private readonly persistentRefs = new Map<string, { value: unknown }>()
  private readonly sessionStores = new LruCache<string, SessionStore>(MAX_SESSION_STORES)

  constructor(ctx: ClientContext) {
    this.ctx = ctx
    this.transport = createRpcTransport(ctx)
  }

  /** Rejects with an `RpcError` if the host returns an error, and with another error on a transport failure. */
  async call<K extends RpcMethodName>(
    target: { session: string } | { workspace: string },
    name: K,
    input: RpcInput<K>,
  ): Promise<RpcResult<K>> {
    const language = this.ctx.locale.bind(LOCALE_NAMESPACE)('language')
    const request = { name, ...target, language, input }
    const reply = await this.transport<RpcReply<RpcResult<K>>>(
      request,
      AbortSignal.timeout(SLOW_METHODS.includes(name) ? SLOW_RPC_TIMEOUT_MS : RPC_TIMEOUT_MS),
    )
    this.locale.set(reply.locale)
    if ('result' in reply) return reply.result
    throw new RpcError(reply.code, reply.refusal)
  }

  getSessionStore(id: string): SessionStore {
    return this.sessionStores.getOrCreate(
      id,
      () => new SessionStore((name, input) => this.call({ session: id }, name, input)),
    )
  }

  /** Reloads the state of every cached session, which a change in the settings page may have made stale. */
  refreshSessions(): void {
    for (const store of this.sessionStores.values()) {
      store.state.refresh()
      store.suggestions.refresh()
    }
  }

  /** Returns a ref that lives until the page unloads. Each `key` must be used with only one type. */
  getPersistentRef<T>(key: string, initialValue: T): { value: T } {
    if (!this.persistentRefs.has(key)) this.persistentRefs.set(key, { value: initialValue })
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    return this.persistentRefs.get(key) as { value: T }
  }
}

export const RpcClientContext = createContext<RpcClient | undefined>(undefined)

export function useRpcClient(): RpcClient {
  const client = useContext(RpcClientContext)
  if (!client) throw new Error('useRpcClient must be called inside RpcClientContext.Provider')
  return client
}
