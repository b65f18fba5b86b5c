import type { HistoricalPrompt } from '../core/habits/prompt-collector.ts'
import type { LocalizedMessage } from '../i18n/message.ts'
import type { FileRole } from '../store/history/record.ts'
import type { LiveHost } from '../store/live/host.ts'
import type { RuleFiles } from '../store/rules/rule-files.ts'
import type { Approval } from '../store/state/approvals.ts'
import type { HostFeature } from './features.ts'

/** A write that is about to be made. */
interface PendingWrite {
  file: string
  kind: FileRole | undefined
  summary: LocalizedMessage
  /** The text that would go in, for a person who is asked to approve it. */
  text?: string | undefined
}

/** A way to run and read what snippets declare. */
export interface LiveAccess {
  host: LiveHost
  signal?: AbortSignal | undefined
  /** Asks the person whether the project may run and read these. Without it, the answer is no. */
  ask?(approvals: readonly Approval[]): Promise<boolean>
  /** Told which commands are running, whenever that changes. */
  onRunningChange?(commands: string[]): void
}

/** A question whose answer is yes or no. */
export interface ConfirmationRequest {
  ask: LocalizedMessage
  /** The text that a yes is for. It is shown whole. */
  text: string
}

/** A model, as dsh names it. */
export interface ModelRoute {
  provider: string
  model: string
}

export interface ModelCall {
  system: string
  input: string
  maxTokens: number
  signal: AbortSignal
}

/** What a search for habits needs of dsh. */
export interface HabitAccess {
  /** For each dsh session, a function that reads what the person typed in it. */
  listPastSessions(signal: AbortSignal): Promise<(() => Promise<HistoricalPrompt[]>)[]>
  /** The model of the caller's dsh session, or else dsh's default. */
  getRoute(): ModelRoute | undefined
  callModel(route: ModelRoute, call: ModelCall): Promise<string>
}

/** A question for the user. `detail` is Markdown. */
export interface UserQuestion {
  question: string
  detail?: string
  options?: { label: string; description?: string }[]
}

/** The option that the user chose, or the text that they typed. */
export interface UserAnswer {
  label: string | undefined
  custom: string | undefined
}

/** The capabilities of the program that a request came through. A feature that needs an absent one is off. */
export interface AgentHost {
  /** Called before each file is written. Throws to refuse the write. */
  authorizeWrite?(write: PendingWrite): Promise<void>
  /** Runs commands and reads files for live values. Without it, they get stand-in values. */
  live?: LiveAccess | undefined
  /** The session's access to its rule files. The default is the local file system. */
  ruleFiles?: RuleFiles
  onRuleSaved?(rule: string): void
  /** Resolves to `undefined` if nobody can be asked, or the question is dismissed or withdrawn. */
  askUser?(question: UserQuestion, signal: AbortSignal | undefined): Promise<UserAnswer | undefined>
  /** Whether the user has Steno's page, which has its own forms for suggestions. */
  hasPage?: boolean
  /** Makes one model call outside the conversation. */
  callModel?(route: ModelRoute, call: ModelCall): Promise<string>
  /** Logs an error that the user need not see. */
  logError?(error: unknown): void
  habits?: HabitAccess
  listFeatures?(): HostFeature[]
  /** Returns the ids of the host's model providers. */
  listProviders?(): string[] | undefined
  /** Present if a tool's value enters a model's context. Long lists are then paged, and this gets the notice. */
  onPartialResult?(notice: string): void
  /** Called before each step of a slow operation. */
  reportProgress?(step: LocalizedMessage): void
  /** Asks the user for confirmation. Without it, the request is declined. */
  confirm?(request: ConfirmationRequest): Promise<boolean>
  /** Whether the user is at this process's terminal, so that git may prompt for a password. */
  hasTerminal?: boolean
}
