import type { LiveHost } from '../store/live/host.ts'
import type { Operation } from './operation.ts'
import type { RequestContext } from './request-context.ts'

/** The workspaces and presets that dsh provides. */
export interface HostLists {
  workspaces: { id: string; title: string; path: string }[]
  presets: { id: string; name: string }[]
}

/** A model provider in dsh, with its models. */
export interface ProviderRoute {
  id: string
  name: string
  models: { id: string; name: string }[]
}

/** A user's message that was stopped before it reached the model. */
export interface UnsentMessageView {
  id: string
  text: string
  attachmentCount: number
}

export interface UnsentMessageAccess {
  listMessages(): Promise<UnsentMessageView[]>
  /** Resolves to false if the message `id` was already sent or discarded. */
  discardMessage(id: string, keepsAttachments: boolean): Promise<boolean>
}

/** The context of a request from the web client, with accessors for dsh state. */
export interface RpcRequestContext extends RequestContext {
  /** The host that resolves live values for "Run now". Undefined if the session is not loaded. */
  liveHost: LiveHost | undefined
  /** Undefined if the request names no session. */
  unsentMessages?: UnsentMessageAccess | undefined
  loadHostLists(): Promise<HostLists>
  listProviderRoutes(): Promise<ProviderRoute[]>
  /** Returns the ids of the session and of its fork ancestors. */
  listLineage(): Promise<string[]>
  /** Returns the ids of the messages in the model's context. */
  listVisibleMessageIds(): string[]
  /** Returns whether suggestion detection is in progress. */
  isDetecting(): boolean
}

export type RpcOperation<I, O> = Operation<I, O, RpcRequestContext>
