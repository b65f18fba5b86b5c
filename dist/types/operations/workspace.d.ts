import { ExpansionEngine } from '../core/snippets/engine.ts';
import { Config } from '../formats/settings/config.ts';
import type { Diagnostic } from '../i18n/diagnostic.ts';
import { GlossaryCatalog } from '../store/glossaries/glossaries.ts';
import type { ExternalFormat } from '../store/import/external-formats.ts';
import type { Catalog } from '../store/libraries/catalog.ts';
import { type UnfetchedPack } from '../store/packs/unfetched-packs.ts';
import { type ScopedRuleCatalog } from '../store/rules/scoped-rules.ts';
import { type ConfiguredSource } from '../store/sources/configured-sources.ts';
import { type WorkspacePaths, type Source } from '../store/sources/sources.ts';
import type { ProjectTrust } from '../store/state/trust.ts';
import { ApprovalPolicy } from './live/approval.ts';
import type { CurrentSettings, RuntimeState } from './runtime-state.ts';
/** The settings and files of one directory, for one request. Each file kind is loaded lazily, once. */
export declare class Workspace {
    readonly runtime: RuntimeState;
    readonly settings: CurrentSettings;
    readonly config: Config;
    readonly paths: WorkspacePaths;
    readonly trust: ProjectTrust;
    readonly approvalPolicy: ApprovalPolicy;
    private readonly directory;
    private readonly isolatedSource;
    private readonly projectSettings;
    /** The diagnostics of the project settings and the `use` lists. */
    private readonly sourceListDiagnostics;
    private cachedConfiguredSources;
    /** The snapshot after this request's last change. */
    private latestSnapshot;
    private snippets;
    private cachedComponentSources;
    private terms;
    private scopedRuleCatalog;
    /** If `isolatedSource` is set, no other source is loaded. */
    constructor(runtime: RuntimeState, directory: string | undefined, isolatedSource?: ConfiguredSource);
    /** Returns a snapshot that loads only `path`, as a pack. */
    isolateSource(path: string, format?: ExternalFormat, name?: string): Workspace;
    /** The project's sources, then the user's, highest priority first. */
    get configuredSources(): ConfiguredSource[];
    /** Returns a new snapshot of the same directory. */
    reopen(): Workspace;
    /** Returns a snapshot of another `directory`. If it is undefined, the snapshot has only the personal files. */
    openDirectory(directory: string | undefined): Workspace;
    /** Returns a new snapshot after a write. From then on, `loadedDiagnostics` reports that snapshot's diagnostics. */
    reopenAfterChange(): Workspace;
    /** Loads the snippets in time slices. Without it, the first getter that needs them blocks the event loop. */
    preloadSnippets(): Promise<void>;
    /** Loads `componentSources` and `scopedRules`, which supply the skills, in time slices. */
    preloadSkills(): Promise<void>;
    /** The sources that were searched for libraries. */
    get sources(): Source[];
    /** The subset of `sources` with skills or plugins. It loads no library. */
    get componentSources(): Source[];
    get catalog(): Catalog;
    get engine(): ExpansionEngine;
    get unfetchedPacks(): UnfetchedPack[];
    get glossarySources(): Source[];
    get glossaries(): GlossaryCatalog;
    get scopedRules(): ScopedRuleCatalog;
    /** The diagnostics of the config and of all files. */
    get diagnostics(): Diagnostic[];
    /** The diagnostics of the config and of the file kinds that this request loaded, after its changes. */
    get loadedDiagnostics(): Diagnostic[];
    /** Sorts `sources` by priority and reports their symlink errors. With discovery disabled, it omits the project's. */
    private selectSources;
    /** Returns the library and skill sources that are loaded without a `use` list. */
    private findDirectorySources;
    private loadComponentSources;
    private getSnippets;
    /** If a getter loads the snippets while this is paused, its result stays, so the snapshot never changes. */
    private loadSnippets;
    private loadScopedRules;
    private loadTerms;
}
