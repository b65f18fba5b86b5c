import type { Expansion, TagReplacement, Variables } from '../core/snippets/expansion.ts'
import type { LiveValueRequest } from '../core/snippets/live.ts'
import type { TagDecisions } from '../core/snippets/tag-decisions.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import type { Language, LocalizedMessage } from '../i18n/message.ts'
import type { FetchedValue } from '../operations/live/resolve.ts'
import type { SessionContext } from '../operations/request-context.ts'
import type { LiveValueResult, RuleDecision } from '../store/state/sessions.ts'

/** One message on its way to the model. */
export interface Prompt {
  id: string
  /**
   * Tags expand only in a `user` prompt. An `agent` prompt, from another agent or a goal round, is scanned for terms.
   */
  author: 'user' | 'agent'
  /** The text blocks of the message. */
  texts: string[]
  /** `texts` without the output of live values, if they contain any. Terms are matched in these. */
  scanTexts?: string[] | undefined
  variables?: Variables | undefined
  /** How the page saw each tag get into the draft. Without them, `PromptTagClassifier` decides. */
  decisions?: TagDecisions | undefined
  /** Expansion was paused when the prompt was sent. */
  isPaused?: boolean | undefined
  /** The prompt was stopped once and is sent again, so no live value is fetched for it. */
  wasAborted?: boolean | undefined
  /** The result of `handleRememberPrompt`, for a `remember:` prompt. */
  ruleDecision?: RuleDecision | undefined
}

/** A prompt whose `texts` are expanded. */
export interface ExpandedPrompt extends Prompt {
  /** One for each text, or none if the prompt was not expanded. Only a traced request has `edits`. */
  expansions: (Expansion & { edits?: TagReplacement[] })[]
  /** The tags that expanded. */
  tags: string[]
  liveResults: LiveValueResult[]
  fetchedValues?: FetchedValue[]
  /** The live values that got a stand-in value, because the host fetches none. */
  standInRequests: LiveValueRequest[]
}

/** What the model can see before the prompts of a request. */
export interface Conversation {
  /** The message ids, oldest first. The id of an injection says what it injected. */
  visibleMessageIds: readonly string[]
  /** The model's last reply, or empty if it is not to be scanned for terms. */
  lastAssistantText: string
  /** Whether the host has a message to send. Without one, the request follows up a tool call. */
  hasIncomingMessages: boolean
  /** Returns the instruction files, such as AGENTS.md, that the host sends by itself. */
  listInstructions(): string[]
}

export interface PromptRequest {
  prompts: readonly Prompt[]
  /** User input that the host has expanded already, such as the answers in a tool result. */
  embeddedPrompts?: readonly ExpandedPrompt[] | undefined
  language: Language
  session?: SessionContext | undefined
  /** Without a session and a conversation, tags are expanded and nothing is injected. */
  conversation?: Conversation | undefined
  /** Records where each tag was replaced, for a preview. */
  isTraced?: boolean
  signal?: AbortSignal | undefined
}

/** A message from Steno to the model. */
export interface Injection {
  /** The host appends `:` and a unique suffix to make the message's id. */
  idPrefix: string
  text: string
  /** One line for the user. */
  summary: LocalizedMessage | Diagnostic
}

/** A line for the user. */
export type Notification = LocalizedMessage | Diagnostic

export interface PromptResult {
  /** One for each of the request's `prompts`. */
  prompts: ExpandedPrompt[]
  /** To be sent after the prompts, in this order. */
  injections: Injection[]
  notifications: Notification[]
  /** The notifications that concern no prompt, such as one about a migration. */
  runtimeNotices: LocalizedMessage[]
  injectedTermNames: string[]
  trustNotice: LocalizedMessage | undefined
  /** Records that the result was sent. A preview does not call it. It never throws. */
  commit(): Promise<void>
}
