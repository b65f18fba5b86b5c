// The contract between the pipeline and the adapters of agents other than dsh. Each event runs in a new process.
import type { ToolCall } from '../tool-call.ts'

/** What an agent allows its hooks to do. */
export interface AgentProfile {
  /** The prefix of its stored session ids. */
  id: string
  /** If false, the prompt goes as typed and its expansions are added as context. */
  canReplacePrompt: boolean
  /** If false, an `ask` guard denies the call. */
  canAskForApproval: boolean
  /** If true, the scoped rules of a denied write are added as context, and are not part of the reason. */
  canAddDenialContext?: boolean
  /** Steno abandons an event after this time. It is below the agent's own timeout, so that the user is notified. */
  timeoutMs: number
  /** The agent replaces longer context with a preview and the path of a file. */
  maxContextLength?: number
}

interface EventOrigin {
  sessionId: string
  /** Set in a subagent, which has a context of its own. */
  subagentId?: string | undefined
  cwd: string
  /** The ids of the `AgentContext` items that the model can see. Without them, the stored ids are used. */
  visibleContextIds?: readonly string[] | undefined
  /** Returns whether the agent itself loads the rule file at the absolute path `file`. */
  isNativeRuleFile?: (file: string) => boolean
}

export interface PromptEvent extends EventOrigin {
  kind: 'prompt'
  /** The text blocks of the message. Tags expand only if the user wrote them. */
  texts: string[]
  author: 'user' | 'agent'
  /** Set if this prompt cannot be replaced, although others can. */
  isReadOnly?: boolean | undefined
  lastAssistantText?: string | undefined
  /** Set if the agent skips the imports of CLAUDE.md, and the symlinks in `.claude/rules`, that leave `cwd`. */
  skipsExternalImports?: boolean
}

export interface ToolCallEvent extends EventOrigin {
  kind: 'tool-call'
  call: ToolCall
  /** Equal for the calls of one model response, which cannot have seen each other's context. */
  stepId?: string | undefined
}

/** The model has lost the injected context, as after a compaction or a rewind. */
export interface ContextResetEvent extends EventOrigin {
  kind: 'context-reset'
}

export interface CompletionEvent extends EventOrigin {
  kind: 'completion'
  /** The text after `#`. */
  query: string
}

export type AgentEvent = PromptEvent | ToolCallEvent | ContextResetEvent | CompletionEvent

/** A message from Steno to the model. */
export interface AgentContext {
  id: string
  text: string
}

export interface AgentResponse {
  /** The replacement of each text of a prompt. Undefined if the prompt goes as typed. */
  texts?: string[] | undefined
  context: AgentContext[]
  /** Localized lines for the user. */
  notifications: string[]
  /**
   * The `reason` of `deny` is for the model, and that of `ask` for the user. Undefined if Steno abstains.
   * `contextId` identifies the context that `reason` contains.
   */
  decision?: { action: 'deny' | 'ask'; reason: string; contextId?: string } | undefined
  /** The `#` menu. Each `text` starts with `#`. */
  completions?: { text: string; description: string }[] | undefined
}
