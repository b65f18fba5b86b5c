import { memoizeByIdentity } from '../core/memoize.ts'
import { ExpansionEngine } from '../core/snippets/engine.ts'
import { TemplateCache } from '../core/snippets/templates.ts'
import { Config } from '../formats/settings/config.ts'
import type { Diagnostic } from '../i18n/diagnostic.ts'
import { getDiagnosticIdentity } from '../i18n/parameter-roles.ts'
import { listProjectDirectories, getPersonalSettingsFile } from '../store/fs/paths.ts'
import { findGlossarySources, GlossaryCatalog } from '../store/glossaries/glossaries.ts'
import type { ExternalFormat } from '../store/import/external-formats.ts'
import type { Catalog } from '../store/libraries/catalog.ts'
import { readBuiltInValue } from '../store/live/built-ins.ts'
import { createTagStubs, listUnfetchedPacks, type UnfetchedPack } from '../store/packs/unfetched-packs.ts'
import { flatMapPausably, type Pausable, runInTimeSlices, runSynchronously } from '../store/pausable.ts'
import {
  excludeScopedRuleFiles,
  findScopedRuleSources,
  resolveScopedRuleSources,
  type ScopedRuleCatalog,
} from '../store/rules/scoped-rules.ts'
import type { ProjectSettingsFile } from '../store/settings/project-settings.ts'
import {
  getDefaultSourceName,
  resolveConfiguredSources,
  type ConfiguredSource,
  type ConfiguredSourceList,
} from '../store/sources/configured-sources.ts'
import { serializeVariables } from '../store/sources/entry-fingerprints.ts'
import { getSourcePriority, resolveEntryProvenance } from '../store/sources/provenance.ts'
import {
  resolveComponentSources,
  resolveGlossarySources,
  resolveLibrarySources,
  splitSkillSource,
} from '../store/sources/source-files.ts'
import { findLibrarySources, type WorkspacePaths, type Source } from '../store/sources/sources.ts'
import type { ProjectTrust } from '../store/state/trust.ts'
import { ApprovalPolicy } from './live/approval.ts'
import type { CurrentSettings, RuntimeState } from './runtime-state.ts'

/** Returns the template cache for a catalog and a config. It has the lifetime of those two objects. */
const getTemplates = memoizeByIdentity(({ tags }: Catalog) =>
  memoizeByIdentity((config: Config) => new TemplateCache(tags, config)),
)

const mergeVariables = memoizeByIdentity((config: Config) =>
  memoizeByIdentity(({ variables }: Pick<Config, 'variables'>): Config => ({
    ...config,
    variables: { ...config.variables, ...variables },
  })),
)

interface LoadedSnippets {
  sources: Source[]
  catalog: Catalog
  engine: ExpansionEngine
  unfetchedPacks: UnfetchedPack[]
}

/** The settings and files of one directory, for one request. Each file kind is loaded lazily, once. */
export class Workspace {
  readonly runtime: RuntimeState
  readonly settings: CurrentSettings
  readonly config: Config
  readonly paths: WorkspacePaths
  readonly trust: ProjectTrust
  readonly approvalPolicy: ApprovalPolicy
  private readonly directory: string | undefined
  private readonly isolatedSource: ConfiguredSource | undefined
  private readonly projectSettings: ProjectSettingsFile[]
  /** The diagnostics of the project settings and the `use` lists. */
  private readonly sourceListDiagnostics: Diagnostic[] = []
  private cachedConfiguredSources: ConfiguredSource[] | undefined
  /** The snapshot after this request's last change. */
  private latestSnapshot: Workspace | undefined
  private snippets: LoadedSnippets | undefined
  private cachedComponentSources: Source[] | undefined
  private terms: { sources: Source[]; glossaries: GlossaryCatalog } | undefined
  private scopedRuleCatalog: ScopedRuleCatalog | undefined

  /** If `isolatedSource` is set, no other source is loaded. */
  constructor(runtime: RuntimeState, directory: string | undefined, isolatedSource?: ConfiguredSource) {
    this.runtime = runtime
    this.settings = runtime.getSettings()
    this.directory = directory
    this.isolatedSource = isolatedSource
    const cwd = directory ?? runtime.home
    const directories = directory === undefined ? [] : listProjectDirectories(cwd)
    const paths = (this.paths = { cwd, directories, root: directories.at(-1) ?? cwd, home: runtime.home })
    this.projectSettings =
      this.settings.isDiscoveryEnabled && !isolatedSource
        ? runtime.projectSettings.listApplicable(paths, this.sourceListDiagnostics)
        : []
    const trust = (this.trust = runtime.trust.getProjectTrust(paths.root))
    const trustedSettings = this.projectSettings
      .map(({ parsed }) => parsed)
      .filter(({ variables }) => trust.isTrusted || trust.savedEntries?.has(serializeVariables(variables)))
    this.config = trustedSettings.reduceRight((config, parsed) => mergeVariables(config)(parsed), this.settings.config)
    const projectValues = trustedSettings.flatMap(({ variables }) => Object.values(variables))
    this.approvalPolicy = new ApprovalPolicy(runtime.approvals, trust, paths.home, projectValues)
  }

  /** Returns a snapshot that loads only `path`, as a pack. */
  isolateSource(path: string, format?: ExternalFormat, name = getDefaultSourceName(path)): Workspace {
    const list = { scope: 'personal', settingsFile: path, baseDirectory: path } as const
    return new Workspace(this.runtime, undefined, {
      name,
      source: path,
      declaredFormat: format,
      scope: list.scope,
      settingsFile: path,
      path,
      pack: { url: path },
      provenance: resolveEntryProvenance({ source: path, isPack: true }, list, this.paths, this.trust),
    })
  }

  /** The project's sources, then the user's, highest priority first. */
  get configuredSources(): ConfiguredSource[] {
    const { runtime, paths, projectSettings, config, trust } = this
    const lists: ConfiguredSourceList[] = [
      ...projectSettings.map(({ file, directory, parsed }) => ({
        entries: parsed.use,
        scope: 'project' as const,
        settingsFile: file,
        baseDirectory: directory,
      })),
      {
        entries: config.use,
        scope: 'personal',
        settingsFile: getPersonalSettingsFile(paths.home),
        baseDirectory: paths.root,
      },
    ]
    return (this.cachedConfiguredSources ??= this.isolatedSource
      ? [this.isolatedSource]
      : lists.flatMap((list) =>
          resolveConfiguredSources(list, paths, { packs: runtime.packs, trust }, this.sourceListDiagnostics),
        ))
  }

  /** Returns a new snapshot of the same directory. */
  reopen(): Workspace {
    return new Workspace(this.runtime, this.directory, this.isolatedSource)
  }

  /** Returns a snapshot of another `directory`. If it is undefined, the snapshot has only the personal files. */
  openDirectory(directory: string | undefined): Workspace {
    return new Workspace(this.runtime, directory)
  }

  /** Returns a new snapshot after a write. From then on, `loadedDiagnostics` reports that snapshot's diagnostics. */
  reopenAfterChange(): Workspace {
    return (this.latestSnapshot = this.reopen())
  }

  /** Loads the snippets in time slices. Without it, the first getter that needs them blocks the event loop. */
  async preloadSnippets(): Promise<void> {
    if (!this.snippets) await runInTimeSlices(this.loadSnippets())
  }

  /** Loads `componentSources` and `scopedRules`, which supply the skills, in time slices. */
  async preloadSkills(): Promise<void> {
    await runInTimeSlices(this.loadComponentSources())
    await runInTimeSlices(this.loadScopedRules())
  }

  /** The sources that were searched for libraries. */
  get sources(): Source[] {
    return this.getSnippets().sources
  }

  /** The subset of `sources` with skills or plugins. It loads no library. */
  get componentSources(): Source[] {
    return this.cachedComponentSources ?? runSynchronously(this.loadComponentSources())
  }

  get catalog(): Catalog {
    return this.getSnippets().catalog
  }

  get engine(): ExpansionEngine {
    return this.getSnippets().engine
  }

  get unfetchedPacks(): UnfetchedPack[] {
    return this.getSnippets().unfetchedPacks
  }

  get glossarySources(): Source[] {
    return this.loadTerms().sources
  }

  get glossaries(): GlossaryCatalog {
    return this.loadTerms().glossaries
  }

  get scopedRules(): ScopedRuleCatalog {
    return this.scopedRuleCatalog ?? runSynchronously(this.loadScopedRules())
  }

  /** The diagnostics of the config and of all files. */
  get diagnostics(): Diagnostic[] {
    this.getSnippets()
    this.loadTerms()
    runSynchronously(this.loadScopedRules())
    return this.loadedDiagnostics
  }

  /** The diagnostics of the config and of the file kinds that this request loaded, after its changes. */
  get loadedDiagnostics(): Diagnostic[] {
    if (this.latestSnapshot) return this.latestSnapshot.loadedDiagnostics
    const diagnostics = [
      ...this.settings.diagnostics,
      ...this.sourceListDiagnostics,
      ...(this.snippets?.catalog.diagnostics ?? []),
      ...(this.terms?.glossaries.diagnostics ?? []),
    ]
    const ruleDiagnostics = this.scopedRuleCatalog?.diagnostics ?? []
    if (ruleDiagnostics.length === 0) return diagnostics
    // A `rules` directory is also searched for snippets, so both report a file that cannot be read.
    const identities = new Set(diagnostics.map(getDiagnosticIdentity))
    return [
      ...diagnostics,
      ...ruleDiagnostics.filter((diagnostic) => !identities.has(getDiagnosticIdentity(diagnostic))),
    ]
  }

  /** Sorts `sources` by priority and reports their symlink errors. With discovery disabled, it omits the project's. */
  private selectSources(sources: Source[], diagnostics: Diagnostic[]): Source[] {
    const enabledSources = sources.filter(
      ({ provenance }) => !provenance.isSelectedByProject || this.settings.isDiscoveryEnabled,
    )
    for (const { path, symlinkError } of enabledSources)
      if (symlinkError) diagnostics.push({ severity: 'error', file: path, message: symlinkError })
    const getPriority = ({ provenance, kind }: Source): number => getSourcePriority(provenance, kind === 'missing')
    return enabledSources.toSorted((a, b) => getPriority(a) - getPriority(b))
  }

  /** Returns the library and skill sources that are loaded without a `use` list. */
  private *findDirectorySources(diagnostics: Diagnostic[]): Pausable<Source[]> {
    if (this.isolatedSource) return []
    const sources = findLibrarySources(this.config.libraries, this.paths, this.trust, diagnostics)
    return yield* flatMapPausably(sources, (source) =>
      splitSkillSource(source, this.paths, this.runtime.conversions, diagnostics),
    )
  }

  private *loadComponentSources(): Pausable<Source[]> {
    const sources = yield* flatMapPausably(this.configuredSources, (configuredSource) =>
      resolveComponentSources(configuredSource, this.paths, this.runtime.conversions, []),
    )
    const skillSources = (yield* this.findDirectorySources([])).filter(({ conversion }) => conversion)
    return (this.cachedComponentSources ??= this.selectSources([...skillSources, ...sources], []))
  }

  private getSnippets(): LoadedSnippets {
    return this.snippets ?? runSynchronously(this.loadSnippets())
  }

  /** If a getter loads the snippets while this is paused, its result stays, so the snapshot never changes. */
  private *loadSnippets(): Pausable<LoadedSnippets> {
    const { config, paths } = this
    const diagnostics: Diagnostic[] = []
    const discoveredSources = yield* this.findDirectorySources(diagnostics)
    const listedSources = yield* flatMapPausably(this.configuredSources, (configuredSource) =>
      resolveLibrarySources(configuredSource, paths, this.runtime.conversions, diagnostics),
    )
    const { files: ruleFiles } = yield* this.loadScopedRules()
    const sources = this.selectSources([...discoveredSources, ...listedSources], diagnostics).map((source) =>
      excludeScopedRuleFiles(source, ruleFiles),
    )
    const catalog = yield* this.runtime.libraries.load(
      sources,
      paths,
      diagnostics,
      ({ conversion }) => conversion?.libraries,
    )
    yield
    const unfetchedPacks = listUnfetchedPacks(
      this.configuredSources,
      this.runtime.packs,
      (directory, { declaredFormat }) => this.isolateSource(directory, declaredFormat).catalog,
    )
    const stubs = createTagStubs(unfetchedPacks, catalog, this.configuredSources)
    const templates = stubs ? new TemplateCache(catalog.tags, config, stubs) : getTemplates(catalog)(config)
    const engine = new ExpansionEngine(templates, config, (name) => readBuiltInValue(name, paths.root))
    return (this.snippets ??= { sources, catalog, engine, unfetchedPacks })
  }

  private *loadScopedRules(): Pausable<ScopedRuleCatalog> {
    if (this.scopedRuleCatalog) return this.scopedRuleCatalog
    const { paths } = this
    const diagnostics: Diagnostic[] = []
    const discoveredSources = this.isolatedSource ? [] : findScopedRuleSources(paths, this.trust, diagnostics)
    const listedSources = this.configuredSources.flatMap((configuredSource) =>
      resolveScopedRuleSources(configuredSource, paths, diagnostics),
    )
    const sources = this.selectSources([...discoveredSources, ...listedSources], diagnostics)
    const catalog = yield* this.runtime.scopedRules.load(sources, paths, diagnostics)
    return (this.scopedRuleCatalog ??= catalog)
  }

  private loadTerms(): NonNullable<Workspace['terms']> {
    if (!this.terms) {
      const diagnostics: Diagnostic[] = []
      const discoveredSources = this.isolatedSource
        ? []
        : findGlossarySources(this.config.glossary.paths, this.paths, this.trust, diagnostics)
      const listedSources = this.configuredSources.flatMap((configuredSource) =>
        resolveGlossarySources(configuredSource, this.paths, diagnostics),
      )
      const sources = this.selectSources([...discoveredSources, ...listedSources], diagnostics)
      this.terms = {
        sources,
        glossaries: runSynchronously(this.runtime.glossaries.load(sources, this.paths, diagnostics)),
      }
    }
    return this.terms
  }
}
