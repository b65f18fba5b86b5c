import { isDeepStrictEqual } from 'node:util'
import { LruCache } from '../core/lru-cache.ts'
import { memoizeByIdentity } from '../core/memoize.ts'
import { parseGlossary } from '../formats/glossaries/parse.ts'
import { parseLibrary } from '../formats/libraries/parse.ts'
import { Config, mergeConfigs, resolveConfig, validateConfigKeys } from '../formats/settings/config.ts'
import { parseSettings, type ParsedSettings } from '../formats/settings/settings.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { type LocalizedMessage, createMessage } from '../i18n/message.ts'
import { type FileState, CachedFile } from '../store/fs/cached-file.ts'
import { getPersonalSettingsFile } from '../store/fs/paths.ts'
import { GlossaryCatalog } from '../store/glossaries/glossaries.ts'
import { FileWriter } from '../store/history/writer.ts'
import { buildCatalog } from '../store/libraries/catalog.ts'
import { FileRegistry } from '../store/libraries/registry.ts'
import { migrateHome } from '../store/migrations/migrate-home.ts'
import { StarterMigrationStore } from '../store/migrations/starters.ts'
import { PackStore } from '../store/packs/packs.ts'
import { createScopedRuleRegistry, type ScopedRuleSnapshot } from '../store/rules/scoped-rules.ts'
import { ProjectSettingsStore } from '../store/settings/project-settings.ts'
import { ConversionCache } from '../store/sources/conversions.ts'
import { ApprovalStore } from '../store/state/approvals.ts'
import { BlockedCallStore } from '../store/state/blocked-calls.ts'
import { DetectionCountStore } from '../store/state/detection.ts'
import { SessionStore } from '../store/state/sessions.ts'
import { takeStateNotices } from '../store/state/state-file.ts'
import { SuggestionStore } from '../store/state/suggestions.ts'
import { TrustStore } from '../store/state/trust.ts'
import { UsageStore } from '../store/usage/usage-store.ts'
import { HabitSearch } from './habits/search.ts'
import { SubmissionStore } from './prompts/submissions.ts'

interface RuntimeStateOptions {
  config?: unknown
  home: string
  /** Whether to read `settings.json`. Each of its keys overrides the same key of `config`. */
  readSettings: boolean
}

/** A snapshot of the settings. */
export interface CurrentSettings {
  config: Config
  /** The values stored in `settings.json`. */
  storedValues: Record<string, unknown>
  /** Whether a project's `.dsh/steno` directory is discovered. */
  isDiscoveryEnabled: boolean
  diagnostics: Diagnostic[]
}

/** The in-memory state of one session. It is not persisted. */
export interface SessionMemory {
  /** The commands that are running for the session's prompt. */
  runningCommands: string[]
  /** The current step of each running `/steno` command, by the controller that aborts the command. */
  commandProgress: Map<AbortController, LocalizedMessage>
  /** The rules saved since the session's last request. */
  newlySavedRules: string[]
  /** The keys of the diagnostics already injected into the session. */
  noticeKeys: readonly string[]
  /** The latest expanded texts that contain live values, each with its version without them. */
  scanTexts: readonly { text: string; scanText: string }[]
  /** The files that the model's tool calls have read or changed since the last request. */
  accessedPaths: Set<string>
  /** The `accessedPaths` of the last request, for its retry after a compaction. */
  stepPaths: readonly string[]
  /** The scoped rules as of the last request. Tool calls are checked against them, so that they load no file. */
  stepRules?: ScopedRuleSnapshot
}

/** The settings, state stores and file caches of one Steno instance. Requests share no other state. */
export class RuntimeState {
  readonly home: string
  /** The resolved `config` option, before `settings.json` is merged. */
  readonly baseConfig: Config
  readonly writer: FileWriter
  readonly sessions: SessionStore
  readonly suggestions: SuggestionStore
  readonly detectionCounts: DetectionCountStore
  readonly usage: UsageStore
  readonly habitSearch = new HabitSearch()
  readonly blockedCalls = new BlockedCallStore()
  readonly submissions = new SubmissionStore()
  /** The controller of each recent "Run now", by run id. */
  readonly draftRuns = new LruCache<string, AbortController>(100)
  readonly trust: TrustStore
  readonly approvals: ApprovalStore
  readonly packs: PackStore
  readonly starterMigrations: StarterMigrationStore
  private undeliveredNotices: LocalizedMessage[] = []
  readonly libraries = new FileRegistry(parseLibrary, buildCatalog)
  readonly scopedRules = createScopedRuleRegistry()
  readonly conversions = new ConversionCache()
  readonly projectSettings = new ProjectSettingsStore()
  readonly glossaries = new FileRegistry(
    parseGlossary,
    (loaded, diagnostics) => new GlossaryCatalog(loaded, diagnostics),
  )
  /** By session id: the term that the model last rewrote, and its rewrite count since the last user message. */
  readonly termRewrites = new LruCache<string, { term?: string; count: number }>(256)
  private readonly sessionMemories = new LruCache<string, SessionMemory>(1000)
  private readonly baseSettings: CurrentSettings
  private readonly cachedSettingsFile: CachedFile<ParsedSettings> | undefined
  private readonly mergeSettings = memoizeByIdentity(
    ({ value, failure }: FileState<ParsedSettings>): CurrentSettings => {
      const { diagnostics } = this.baseSettings
      if (failure && !value) {
        // The file may disable detection and discovery, so a read or parse error must not enable them.
        const config = resolveConfig(mergeConfigs(this.baseConfig, { detect: { rules: false, terms: false } }))
        const diagnostic = { ...failure, message: createMessage('trust.settings-unread', { problem: failure.message }) }
        return { config, storedValues: {}, isDiscoveryEnabled: false, diagnostics: [...diagnostics, diagnostic] }
      }
      return {
        config: value ? resolveConfig(mergeConfigs(this.baseConfig, value.values)) : this.baseConfig,
        storedValues: value?.values ?? {},
        isDiscoveryEnabled: true,
        diagnostics: [...diagnostics, ...(failure ? [failure] : (value?.diagnostics ?? []))],
      }
    },
  )

  constructor({ config, home, readSettings }: RuntimeStateOptions) {
    this.home = home
    migrateHome(home)
    this.baseConfig = resolveConfig(config)
    this.writer = new FileWriter(home)
    this.sessions = new SessionStore(home)
    this.suggestions = new SuggestionStore(home)
    this.detectionCounts = new DetectionCountStore(home)
    this.usage = new UsageStore(home)
    this.trust = new TrustStore(home)
    this.approvals = new ApprovalStore(home)
    this.packs = new PackStore(home)
    this.starterMigrations = new StarterMigrationStore(home)
    const diagnostics = validateConfigKeys(this.baseConfig).map((unknownKeyMessage): Diagnostic => ({
      severity: 'warning',
      file: 'config',
      message: unknownKeyMessage,
    }))
    this.baseSettings = { config: this.baseConfig, storedValues: {}, isDiscoveryEnabled: true, diagnostics }
    this.cachedSettingsFile = readSettings ? new CachedFile(getPersonalSettingsFile(home), parseSettings) : undefined
  }

  /** Returns the current settings. Reloads `settings.json` if it changed. */
  getSettings(): CurrentSettings {
    this.cachedSettingsFile?.refresh()
    return this.cachedSettingsFile ? this.mergeSettings(this.cachedSettingsFile.read()) : this.baseSettings
  }

  getSessionMemory(sessionId: string): SessionMemory {
    return this.sessionMemories.getOrCreate(sessionId, () => ({
      runningCommands: [],
      commandProgress: new Map(),
      newlySavedRules: [],
      noticeKeys: [],
      scanTexts: [],
      accessedPaths: new Set(),
      stepPaths: [],
    }))
  }

  /** The notices to show to the user with the next message or command. */
  get pendingNotices(): LocalizedMessage[] {
    this.undeliveredNotices.push(...takeStateNotices(this.home))
    return this.undeliveredNotices
  }

  /** A notice that is already pending is not added again. */
  addPendingNotices(notices: readonly LocalizedMessage[]): void {
    for (const notice of notices)
      if (!this.undeliveredNotices.some((pending) => isDeepStrictEqual(pending, notice)))
        this.undeliveredNotices.push(notice)
  }

  /** Removes by identity, since another request may have added or removed notices meanwhile. */
  removePendingNotices(delivered: readonly LocalizedMessage[]): void {
    this.undeliveredNotices = this.undeliveredNotices.filter((notice) => !delivered.includes(notice))
  }

  resetTermRewrites(sessionId: string): void {
    this.termRewrites.delete(sessionId)
  }

  dispose(): void {
    this.usage.flush()
    this.habitSearch.stop()
    for (const controller of this.draftRuns.values()) controller.abort()
    this.libraries.clear()
    this.scopedRules.clear()
    this.conversions.clear()
    this.glossaries.clear()
  }
}
