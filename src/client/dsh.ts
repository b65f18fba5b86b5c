// Types of the dsh client APIs that Steno uses. They are declared here because the package with the slot types is not
// published for rc.8, and the package with the other types was removed in 0.4.
import type { ComponentType } from 'react'
import type { TextRange } from '../core/text-scan.ts'

export interface DraftSpan extends TextRange {
  draftRev: number
}

export interface InputState {
  draft: string
  draftRev: number
  phase: 'plain' | 'adjudicating' | 'claimed' | 'submitting' | 'sending'
  /** The command that has claimed the draft. rc.8 omits its name. */
  claim?: { name?: string }
  /** The ranges of the chips in `draft`. rc.8 only. */
  occurrences?: readonly { offset: number; length: number }[]
}

/** The props that dsh passes to every composer slot. */
export interface ComposerProps {
  sessionId: string
  useInput: <T>(select: (state: InputState) => T) => T
  inputActions: { captureInsertion?(): DraftSpan; insertText?(text: string, span: DraftSpan): boolean }
}

/** One invocation of a slash command. */
export interface CommandRun {
  commandId: string
  name: string | null
  args: string | null
  /** Null while the command is running. */
  outcome: { kind: 'success' | 'error'; text?: string } | null
}

/** The transcript's nodes. Only a node of the kind `command` has this data. */
export interface ChatTranscript {
  order: readonly string[]
  nodes: { get(key: string): { kind: string; data: CommandRun } | undefined }
}

interface SessionSnapshot {
  chat?: ChatTranscript
  running?: boolean
}

export interface ChatProps {
  useSession?: <T>(select: (snapshot: SessionSnapshot) => T) => T
  useChat?: <T>(select: (chat: ChatTranscript) => T) => T
}

export interface SessionLogEvent {
  type: string
  seq: number
  surfaceOp?: unknown
  data: Partial<LoggedMessage> & { inserted?: readonly LoggedMessage[] }
}

export interface LoggedMessage {
  id: string
  source: { kind: string }
  content: readonly { type: string; text?: string }[]
}

/** Reduces log events to state and, if `target` is set, to a transcript row. */
export interface RowDefinition<S> {
  kind: string
  target?: 'chat'
  match(event: SessionLogEvent): { id: string; role: 'start' } | null
  start(
    context: unknown,
    match: { event: SessionLogEvent },
    reader: { previous<P>(kind: string): { state: P } | undefined },
  ): S
  update(context: { state: S }): S
  publication?(): 'none'
  buildViewNode?(context: {
    key: string
    id: string
    state?: S
    start?: { event: SessionLogEvent; location: unknown }
  }): object | null
}

export interface RowRegistry {
  register<S>(definition: RowDefinition<S>): unknown
}

export interface ClientContext {
  effect(setUp: () => () => void): unknown
  inject(services: string[], callback: (scope: ClientContext) => void): unknown
  get(service: string): unknown
  slots: {
    inject(name: string, register: () => unknown): unknown
    register<P>(
      entry: { name: string; locale: string; id?: string; key?: string; order?: number; label?: () => string },
      component: ComponentType<P>,
    ): unknown
  }
  locale: {
    register(namespace: string, texts: Record<'en' | 'zh', Record<string, string>>): () => void
    bind(namespace: string): (key: string) => string
  }
  connection: {
    rpc: {
      call<T>(
        channel: string,
        endpoint: string,
        payload: unknown,
        signal?: AbortSignal,
      ): Promise<{ ok: true; value: T } | { ok: false }>
    }
  }
  sessions: { scope(id: string): { bail(scope: unknown, event: string, request: unknown): unknown } | undefined }
  conversationEvents: RowRegistry
  uiConversation: { events: RowRegistry }
}
