import type { HistoricalPrompt } from '../core/habits/prompt-collector.ts';
import type { LocalizedMessage } from '../i18n/message.ts';
import type { ConnectorAccess } from '../store/agents/connector.ts';
import type { FileRole } from '../store/history/record.ts';
import type { LiveHost } from '../store/live/host.ts';
import type { RuleFiles } from '../store/rules/rule-files.ts';
import type { Approval } from '../store/state/approvals.ts';
import type { HostFeature } from './features.ts';
/** A file write that awaits authorization. */
interface PendingWrite {
    file: string;
    kind: FileRole | undefined;
    summary: LocalizedMessage;
    /** The text to write, shown in the approval prompt. */
    text?: string | undefined;
}
/** The capability to run the commands and read the files that snippets declare. */
export interface LiveAccess {
    host: LiveHost;
    signal?: AbortSignal | undefined;
    /** Prompts the user to grant `approvals` to the project. If absent, they are denied. */
    ask?(approvals: readonly Approval[]): Promise<boolean>;
    /** Called whenever the set of running commands changes. */
    onRunningChange?(commands: string[]): void;
}
export interface ConfirmationRequest {
    ask: LocalizedMessage;
    /** The text to approve. It is displayed without truncation. */
    text: string;
}
/** The provider and model ids that identify a model in dsh. */
export interface ModelRoute {
    provider: string;
    model: string;
}
export interface ModelCall {
    system: string;
    input: string;
    maxTokens: number;
    signal: AbortSignal;
}
/** The dsh capabilities that a habit search requires. */
export interface HabitAccess {
    /** Returns one loader for each dsh session. A loader reads that session's user prompts. */
    listPastSessions(signal: AbortSignal): Promise<(() => Promise<HistoricalPrompt[]>)[]>;
    /** Returns the model route of the caller's session, or dsh's default route. */
    getRoute(): ModelRoute | undefined;
    callModel(route: ModelRoute, call: ModelCall): Promise<string>;
}
/** A question for the user. `detail` is Markdown. */
export interface UserQuestion {
    question: string;
    detail?: string;
    options?: {
        label: string;
        description?: string;
    }[];
}
/** The selected option (`label`) or the free-text answer (`custom`). */
export interface UserAnswer {
    label: string | undefined;
    custom: string | undefined;
}
/** The capabilities of the host program. An absent capability disables the features that require it. */
export interface AgentHost {
    /** Called before each file is written. Throws to deny `write`. */
    authorizeWrite?(write: PendingWrite): Promise<void>;
    /** Runs commands and reads files for live values. If absent, placeholder values are used. */
    live?: LiveAccess | undefined;
    /** The session's access to its rule files. The default is the local file system. */
    ruleFiles?: RuleFiles;
    /** Returns whether the host itself loads the scoped rule `file`. No rule with that text is injected. */
    isNativeRuleFile?: ((file: string) => boolean) | undefined;
    onRuleSaved?(rule: string): void;
    /** Resolves to `undefined` if no user is available, or `question` is dismissed or aborted. */
    askUser?(question: UserQuestion, signal: AbortSignal | undefined): Promise<UserAnswer | undefined>;
    /** Sends a message to the session's model at its next step, and starts a turn if it is idle. */
    steerModel?(message: {
        idPrefix: string;
        text: string;
        summary: LocalizedMessage;
    }): void;
    /** Whether the web client, which has its own suggestion forms, is available. */
    hasPage?: boolean;
    /** Makes one model call outside the conversation. */
    callModel?(route: ModelRoute, call: ModelCall): Promise<string>;
    /** Logs `error` without notifying the user. */
    logError?(error: unknown): void;
    habits?: HabitAccess;
    /** Loads the connectors of other agents. Only the CLI has them. */
    loadConnectors?(): Promise<ConnectorAccess>;
    listFeatures?(): HostFeature[];
    /** Returns the ids of the host's model providers. */
    listProviders?(): string[] | undefined;
    /** Present if tool results enter a model's context. Long lists are then paginated, and this receives the notice. */
    onPartialResult?(notice: string): void;
    /** Called before each step of a slow operation. */
    reportProgress?(step: LocalizedMessage): void;
    /** Asks the user for confirmation. Without it, the request is declined. */
    confirm?(request: ConfirmationRequest): Promise<boolean>;
    /** Whether this process has an interactive terminal, so that git may prompt for a password. */
    hasTerminal?: boolean;
}
export {};
