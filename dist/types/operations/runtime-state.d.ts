import { LruCache } from '../core/lru-cache.ts';
import { Config } from '../formats/settings/config.ts';
import type { Diagnostic } from '../i18n/diagnostic.ts';
import { type LocalizedMessage } from '../i18n/message.ts';
import { GlossaryCatalog } from '../store/glossaries/glossaries.ts';
import { FileWriter } from '../store/history/writer.ts';
import { FileRegistry } from '../store/libraries/registry.ts';
import { StarterMigrationStore } from '../store/migrations/starters.ts';
import { PackStore } from '../store/packs/packs.ts';
import { type ScopedRuleSnapshot } from '../store/rules/scoped-rules.ts';
import { ProjectSettingsStore } from '../store/settings/project-settings.ts';
import { ConversionCache } from '../store/sources/conversions.ts';
import { ApprovalStore } from '../store/state/approvals.ts';
import { BlockedCallStore } from '../store/state/blocked-calls.ts';
import { DetectionCountStore } from '../store/state/detection.ts';
import { SessionStore } from '../store/state/sessions.ts';
import { SuggestionStore } from '../store/state/suggestions.ts';
import { TrustStore } from '../store/state/trust.ts';
import { UsageStore } from '../store/usage/usage-store.ts';
import { HabitSearch } from './habits/search.ts';
import { SubmissionStore } from './prompts/submissions.ts';
interface RuntimeStateOptions {
    config?: unknown;
    home: string;
    /** Whether to read `settings.json`. Each of its keys overrides the same key of `config`. */
    readSettings: boolean;
}
/** A snapshot of the settings. */
export interface CurrentSettings {
    config: Config;
    /** The values stored in `settings.json`. */
    storedValues: Record<string, unknown>;
    /** Whether a project's `.dsh/steno` directory is discovered. */
    isDiscoveryEnabled: boolean;
    diagnostics: Diagnostic[];
}
/** The in-memory state of one session. It is not persisted. */
export interface SessionMemory {
    /** The commands that are running for the session's prompt. */
    runningCommands: string[];
    /** The current step of each running `/steno` command, by the controller that aborts the command. */
    commandProgress: Map<AbortController, LocalizedMessage>;
    /** The rules saved since the session's last request. */
    newlySavedRules: string[];
    /** The keys of the diagnostics already injected into the session. */
    noticeKeys: readonly string[];
    /** The latest expanded texts that contain live values, each with its version without them. */
    scanTexts: readonly {
        text: string;
        scanText: string;
    }[];
    /** The files that the model's tool calls have read or changed since the last request. */
    accessedPaths: Set<string>;
    /** The `accessedPaths` of the last request, for its retry after a compaction. */
    stepPaths: readonly string[];
    /** The scoped rules as of the last request. Tool calls are checked against them, so that they load no file. */
    stepRules?: ScopedRuleSnapshot;
}
/** The settings, state stores and file caches of one Steno instance. Requests share no other state. */
export declare class RuntimeState {
    readonly home: string;
    /** The resolved `config` option, before `settings.json` is merged. */
    readonly baseConfig: Config;
    readonly writer: FileWriter;
    readonly sessions: SessionStore;
    readonly suggestions: SuggestionStore;
    readonly detectionCounts: DetectionCountStore;
    readonly usage: UsageStore;
    readonly habitSearch: HabitSearch;
    readonly blockedCalls: BlockedCallStore;
    readonly submissions: SubmissionStore;
    /** The controller of each recent "Run now", by run id. */
    readonly draftRuns: LruCache<string, AbortController>;
    readonly trust: TrustStore;
    readonly approvals: ApprovalStore;
    readonly packs: PackStore;
    readonly starterMigrations: StarterMigrationStore;
    private undeliveredNotices;
    readonly libraries: FileRegistry<import("../formats/libraries/parse.ts").Library, import("../store/libraries/catalog.ts").Catalog>;
    readonly scopedRules: FileRegistry<import("../formats/rules/scoped-rule.ts").ScopedRuleFile, import("../store/rules/scoped-rules.ts").ScopedRuleCatalog>;
    readonly conversions: ConversionCache;
    readonly projectSettings: ProjectSettingsStore;
    readonly glossaries: FileRegistry<import("../formats/glossaries/glossary.ts").Glossary, GlossaryCatalog>;
    /** By session id: the term that the model last rewrote, and its rewrite count since the last user message. */
    readonly termRewrites: LruCache<string, {
        term?: string;
        count: number;
    }>;
    private readonly sessionMemories;
    private readonly baseSettings;
    private readonly cachedSettingsFile;
    private readonly mergeSettings;
    constructor({ config, home, readSettings }: RuntimeStateOptions);
    /** Returns the current settings. Reloads `settings.json` if it changed. */
    getSettings(): CurrentSettings;
    getSessionMemory(sessionId: string): SessionMemory;
    /** The notices to show to the user with the next message or command. */
    get pendingNotices(): LocalizedMessage[];
    /** A notice that is already pending is not added again. */
    addPendingNotices(notices: readonly LocalizedMessage[]): void;
    /** Removes by identity, since another request may have added or removed notices meanwhile. */
    removePendingNotices(delivered: readonly LocalizedMessage[]): void;
    resetTermRewrites(sessionId: string): void;
    dispose(): void;
}
export {};
