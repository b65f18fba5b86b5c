// The parts of opencode's plugin API that Steno uses.

export interface Part {
  id: string
  type: string
  text?: string
  /** The terminal UI hides a synthetic part, and the model does not get an ignored one. */
  synthetic?: boolean
  ignored?: boolean
  metadata?: Record<string, unknown>
  /** In a `compaction` part, the first earlier message that the model still gets. */
  tail_start_id?: string
  state?: { error?: string; metadata?: Record<string, unknown>; time?: { compacted?: number } }
}

export interface Message {
  info: {
    id: string
    sessionID: string
    role: 'user' | 'assistant'
    parentID?: string
    summary?: unknown
    finish?: string
    error?: { name: string }
  }
  parts: Part[]
}

interface Session {
  parentID?: string
  permission?: { permission: string; action: string }[]
}

type SessionQuery<T> = (options: { path: { id: string }; throwOnError: true }) => Promise<{ data: T }>

export interface PluginHost {
  directory: string
  worktree: string
  client: {
    session: { get: SessionQuery<Session>; messages: SessionQuery<Message[]> }
    tui: {
      showToast(options: {
        body: { title: string; message: string; variant: 'warning'; duration: number }
      }): Promise<unknown>
    }
  }
}

type Hook<Input, Output> = (input: Input, output: Output) => Promise<void>
type ToolInput = { tool: string; sessionID: string; callID: string }

/** A hook returns its result by changing `output`. An exception stops the prompt or the tool call. */
export interface PluginHooks {
  config?: (config: { instructions?: string[] }) => Promise<void>
  'command.execute.before'?: Hook<unknown, { parts: Part[] }>
  'chat.message'?: Hook<{ sessionID: string }, { message: { id: string }; parts: Part[] }>
  'experimental.chat.messages.transform'?: Hook<unknown, { messages: Message[] }>
  'tool.execute.before'?: Hook<ToolInput, { args: Record<string, unknown> }>
  'tool.execute.after'?: Hook<ToolInput, { output: string; metadata?: Record<string, unknown> }>
}
