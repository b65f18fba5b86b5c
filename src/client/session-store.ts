import type { RpcInput, RpcMethodName, RpcResult } from '../adapters/rpc/index.ts'
import { ObservableValue } from './observable-value.ts'
import { StoredMarks } from './stored-marks.ts'

export type RpcCall = <K extends RpcMethodName>(name: K, input: RpcInput<K>) => Promise<RpcResult<K>>

/** A cached RPC result. It is undefined until the first response. */
class RemoteResource<T> extends ObservableValue<T> {
  private readonly load: () => Promise<T>
  private isLoading = false
  private isRefreshRequested = false

  constructor(load: () => Promise<T>) {
    super()
    this.load = load
  }

  /** Reloads the value. Calls made while a request is pending are coalesced into one further request. */
  readonly refresh = (): void => {
    this.isRefreshRequested = true
    if (!this.isLoading) void this.processRefreshRequests()
  }

  private async processRefreshRequests(): Promise<void> {
    this.isLoading = true
    while (this.isRefreshRequested) {
      this.isRefreshRequested = false
      // A failed request keeps the previous value.
      this.set(await this.load().catch(this.get))
    }
    this.isLoading = false
  }
}

/** The client-side cache of one dsh session. */
export class SessionStore {
  readonly callRpc: RpcCall
  readonly state: RemoteResource<RpcResult<'getSessionState'>>
  readonly sentRecords: RemoteResource<RpcResult<'listSentMessages'>>
  readonly suggestions: RemoteResource<RpcResult<'listSessionSuggestions'>>
  readonly unsentMessages: RemoteResource<RpcResult<'listUnsentMessages'>>
  readonly blockedCalls: RemoteResource<RpcResult<'listBlockedCalls'>>
  readonly marks = new StoredMarks()

  constructor(callRpc: RpcCall) {
    this.callRpc = callRpc
    this.state = new RemoteResource(() => callRpc('getSessionState', {}))
    this.suggestions = new RemoteResource(() => callRpc('listSessionSuggestions', {}))
    this.unsentMessages = new RemoteResource(() => callRpc('listUnsentMessages', {}))
    this.blockedCalls = new RemoteResource(() => callRpc('listBlockedCalls', { visibleOnly: true }))
    this.sentRecords = new RemoteResource(() => callRpc('listSentMessages', {}))
  }
}
