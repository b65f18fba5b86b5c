import { type Term } from '../../core/glossaries/terms.ts';
import type { Glossary } from '../../formats/glossaries/glossary.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import type { LoadedFile } from '../libraries/registry.ts';
import { type Provenance } from '../sources/provenance.ts';
import { type FileKind, type WorkspacePaths, type Source } from '../sources/sources.ts';
import type { ProjectTrust } from '../state/trust.ts';
export declare const GLOSSARY_FILES: FileKind;
export declare function getPersonalGlossaryDirectory(home: string): string;
/** Returns the project's glossary directories, the personal one, and then the `configuredPaths` of `glossary.paths`. */
export declare function findGlossarySources(configuredPaths: readonly string[], paths: WorkspacePaths, trust: ProjectTrust, diagnostics: Diagnostic[]): Source[];
declare const LAYERS: readonly ['project', 'task', 'general'];
export interface LoadedGlossary extends Glossary {
    /** The file name without its extension. */
    id: string;
    layer: (typeof LAYERS)[number];
    parentSource: Source;
    provenance: Provenance;
    isHeldBack?: boolean | undefined;
}
/** A session's overrides for task glossaries, by id. A glossary without one is selected by its `workspace` values. */
type TaskSwitches = Readonly<Record<string, 'on' | 'off'>>;
export declare function isBoundToDirectory({ workspaces }: Glossary, cwd: string): boolean;
/** All glossaries of a workspace, highest priority first. */
export declare class GlossaryCatalog {
    readonly all: LoadedGlossary[];
    readonly diagnostics: Diagnostic[];
    private readonly vocabularyCache;
    constructor(loaded: LoadedFile<Glossary>[], diagnostics: Diagnostic[]);
    /** Returns the terms that apply in `cwd`, given the session's `switches`. */
    getVocabulary(cwd: string, switches?: TaskSwitches): Vocabulary;
}
/** The terms of one glossary that have the same trust. */
interface TermGroup {
    glossary: LoadedGlossary;
    terms: readonly Term[];
    isTrusted: boolean;
}
/**
 * The merged terms of several glossaries. A name shadows the same name in a lower-priority glossary, even if its term
 * is inactive.
 */
export declare class Vocabulary {
    readonly glossaries: LoadedGlossary[];
    /** Maps each term that is not shadowed to its glossary. */
    readonly terms: Map<Term, LoadedGlossary>;
    /** The terms of an untrusted project that would replace or shadow one of the user's. */
    readonly withheldTerms: Term[];
    /** Those of `terms` that come from an untrusted project. */
    readonly untrustedTerms: Set<Term>;
    /** All terms of `glossaries`, highest priority first. */
    readonly groups: readonly TermGroup[];
    private matcher;
    /** Matches only trusted terms. It is set only if there is an untrusted glossary. */
    private readonly trustedMatcher;
    private withheldMatcher;
    /** `glossaries` must have the untrusted ones last. */
    constructor(glossaries: LoadedGlossary[]);
    /** Returns the active terms that occur in `text`, with trusted terms before untrusted ones. */
    match(text: string): Term[];
    /** Returns the `withheldTerms` that occur in `text`. */
    matchWithheld(text: string): Term[];
    /**
     * Creates the matcher. An inactive term still masks shorter names inside it, but loses to an active term of the same
     * name.
     */
    private createMatcher;
    /** Lists the names and then the aliases of each glossary in turn. */
    private listNames;
}
export {};
