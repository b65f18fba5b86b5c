import type { TagDecisions } from '../../core/snippets/tag-decisions.ts';
import type { LiveKind } from '../../core/snippets/vars.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import type { LocalizedMessage } from '../../i18n/message.ts';
declare const RULE_OUTCOMES: readonly ['saved', 'pinned', 'known', 'skipped', 'unanswered', 'editing', 'secret', 'doubt', 'refused'];
/** The outcome of a suggested rule or term. `text` is the final text, or `''` if that contained a secret. */
export interface RuleDecision {
    /** `known`: a duplicate of a saved rule. `doubt`: a suspected secret. `refused`: the save was rejected. */
    outcome: (typeof RULE_OUTCOMES)[number];
    text: string;
    /** The file path for `saved` and `known`, and the error for `refused`. */
    detail: string | LocalizedMessage | Diagnostic;
    /** The user confirmed that the original rule contains no secret, so that part of the prompt is not masked. */
    notSecret?: true;
    /** The same for the text below the rule. */
    notSecretBelow?: true;
    /** Part of the prompt was masked, although `outcome` is neither `secret` nor `doubt`. */
    isMasked?: true;
    /** The notices about agents that would miss the saved rule. */
    importNotices?: LocalizedMessage[];
    /** After "Edit first…", the id of the pending suggestion. Its answer replaces `outcome`. */
    suggestionId?: string;
}
/** The metadata of one command run, or one file or skill read. It contains none of the output. */
export interface LiveValueResult {
    kind: LiveKind;
    /** The display label of the command, path, skill or diff. */
    what: string;
    /** The duration in milliseconds. */
    ms: number;
    /** The length of the value in characters. It is absent if the value was omitted. */
    chars?: number;
    exitCode?: number | null | undefined;
    /** For a command, the description or name of its var. */
    label?: string | undefined;
    /** For a diff, its name and file counts. */
    summary?: LocalizedMessage | undefined;
    /** The reason that the value was omitted. In a format 2 record, also the reason that it was truncated. */
    note?: LocalizedMessage | undefined;
    /** Notices about masked or truncated content. */
    notes?: LocalizedMessage[] | undefined;
}
/** How Steno processed one sent message. It contains no message text, except a rule that is not saved yet. */
export interface SentMessageRecord {
    id: string;
    tags: string[];
    terms: string[];
    /** The outcome of a `remember:` message. */
    rule?: RuleDecision | undefined;
    /** The untrusted-project notice that was shown to the user. */
    trust?: LocalizedMessage | undefined;
    /** The notices about migrations and unfetched packs that were shown to the user. */
    notices?: LocalizedMessage[] | undefined;
    /** The live values that were resolved for the message. */
    fetched?: LiveValueResult[] | undefined;
}
/** How a message's tags were to be handled at submission, if that differs from what its text alone implies. */
export interface MessageIntent {
    id: string;
    /** Steno was paused. */
    paused?: boolean;
    decisions?: TagDecisions;
}
/**
 * A snippet or rule that applies for the rest of a session. A snippet's `text` is its invocation: the tag and any
 * values.
 */
export interface SessionPin {
    kind: 'snippet' | 'rule';
    /** `#tag`, or the text of the rule. It is unique within a session. */
    name: string;
    text: string;
}
/** An injection into a conversation of another agent. */
export interface AgentContextRecord {
    id: string;
    /** Set if it came with a tool call: the id of that step, or `''` if the agent has none. */
    step?: string;
}
/** The persistent state of a session. It cannot be stored in dsh's log, which rejects unknown event types. */
export interface SessionRecord {
    /** Tag expansion is disabled. */
    paused: boolean;
    /** Glossary injection is disabled. */
    muted: boolean;
    /** The overrides for task glossaries, by id. */
    tasks: Record<string, 'on' | 'off'>;
    /** The root of the untrusted project that the user has been notified of. */
    toldUntrusted?: string;
    /** The hash of the goal objective whose tags expand, because the user typed it. */
    typedGoalHash?: string;
    pins: SessionPin[];
    /** The names of the pins that were injected into the model's context. A compaction summary may still contain them. */
    toldPins: string[];
    /** The records of the most recently sent messages, oldest first. */
    sent: SentMessageRecord[];
    intents: MessageIntent[];
    /** Only in another agent's session: the injections since its last compaction, and the reported diagnostics. */
    agent?: {
        contexts: AgentContextRecord[];
        noticeKeys: string[];
    };
}
export declare class SessionStore {
    private readonly home;
    private readonly files;
    private readonly recentTagsFile;
    constructor(home: string);
    read(sessionId: string): SessionRecord;
    update(sessionId: string, getChanges: (record: SessionRecord) => Partial<SessionRecord>): Promise<void>;
    has(sessionId: string): boolean;
    /** Copies the switches, pins and message records of `parentId` to `forkId`. */
    inherit(forkId: string, parentId: string): Promise<void>;
    recordSentMessage(sessionId: string, { id, tags, terms, rule, trust, notices, fetched: liveValues }: SentMessageRecord): Promise<void>;
    findIntent(sessionId: string, id: string): MessageIntent | undefined;
    saveIntent(sessionId: string, intent: MessageIntent): Promise<void>;
    /** Returns the most recently sent tags of all sessions, newest first. */
    listRecentTags(): string[];
    private getSessionFile;
    private createStateFile;
    /** At `MAX_SESSIONS`, deletes the least recently modified 10% of the session files, except those with pins. */
    private evictOldSessions;
}
export {};
