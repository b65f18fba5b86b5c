import type { ProjectTrust } from '../state/trust.ts';
import type { SavedEntrySet, SerializedEntry } from './entry-fingerprints.ts';
/** The directories that decide which files apply. */
export interface WorkspacePaths {
    cwd: string;
    /** The git root, else the working directory. */
    root: string;
    /** From `cwd` up to `root`. */
    directories: string[];
    /** dsh's home. */
    home: string;
}
/**
 * The kinds of source, highest priority first. A `directory` is loaded without a `use` list: a project's `.dsh/steno`,
 * the personal directory, or a path that the user listed. An `entry` is an entry of a `use` list.
 */
declare const SOURCE_KINDS: readonly ['project-directory', 'project-entry', 'user-directory', 'user-entry'];
export interface Provenance {
    readonly kind: (typeof SOURCE_KINDS)[number];
    /** The mechanism that found the path. It is for reports; use the other fields for decisions. */
    readonly origin: 'config' | 'environment' | 'project' | 'personal';
    /**
     * Who controls the content. The project also owns a file inside it that the user listed. It selects the scope of approvals.
     */
    readonly owner: 'user' | 'project';
    /** The project, not the user, decided that these files are loaded. */
    readonly isSelectedByProject: boolean;
    /** Someone other than the user may have written the content, so its live values require approval. */
    readonly isThirdParty: boolean;
    /** Its names may shadow the user's. */
    readonly isTrusted: boolean;
    /** The entries that are trusted although their source is not, because the user saved them. */
    readonly savedEntries?: SavedEntrySet | undefined;
    /** The key of its approvals: `scope:location` for an entry of a `use` list, else `DIRECTORY_SOURCE_ID`. */
    readonly sourceId: string;
    readonly isWritable: boolean;
    /** Its symlinks must resolve inside the project. */
    readonly isConfinedToProject: boolean;
}
/** The scope of a `use` list, its settings file, and the base directory of its relative paths. */
export interface SourceListLocation {
    scope: 'personal' | 'project';
    settingsFile: string;
    baseDirectory: string;
}
export declare const DIRECTORY_SOURCE_ID = "project:.dsh/steno";
/** Returns whether `directory` resolves to the personal directory, as the `.dsh/steno` of a project at `~` does. */
export declare function isPersonalDirectory(directory: string, { home }: WorkspacePaths): boolean;
/** Returns the provenance of the personal directory or of a path that the user listed. Both are always trusted. */
export declare function resolveUserPathProvenance({ path, isDirectory }: {
    path: string;
    isDirectory: boolean;
}, origin: Exclude<Provenance['origin'], 'project'>, paths: WorkspacePaths): Provenance;
/** Returns the provenance of a path in a project's `.dsh/steno`. It is untrusted unless `isLoadable`. */
export declare function resolveProjectDirectoryProvenance(isLoadable: boolean, trust: ProjectTrust): Provenance;
/** Returns whether the names of `entry` may shadow the user's. */
export declare function isEntryTrusted<T>({ isTrusted, isWritable, savedEntries }: Provenance, entry: T, serializeEntry: (entry: T) => SerializedEntry): boolean;
/** Returns a text that differs for any two unequal provenances. */
export declare const getProvenanceKey: ({ savedEntries, ...fields }: Provenance) => string;
/** Returns the provenance of a `file` that is about to be written, and that no loaded source may contain yet. */
export declare function resolveNewFileProvenance(file: string, paths: WorkspacePaths): Provenance;
/** Returns `Provenance.sourceId`. It omits a pack's ref, and is the same in each worktree. */
export declare function getSourceId(source: string, { scope, baseDirectory }: SourceListLocation, root: string): string;
/** Returns the path or the URL in `sourceId`. */
export declare const getSourceLocation: (sourceId: string) => string;
/** Returns the provenance of an entry of a `use` list. The project owns a relative path in the user's list too. */
export declare function resolveEntryProvenance({ source, isPack }: {
    source: string;
    isPack: boolean;
}, list: SourceListLocation, paths: WorkspacePaths, trust: ProjectTrust): Provenance;
/**
 * Returns the provenance of an entry that is one glossary `file`. Inside the project it is writable, whoever lists it.
 */
export declare function resolveGlossaryFileProvenance(entryProvenance: Provenance, file: string, paths: WorkspacePaths): Provenance;
/**
 * Returns a source's sort key, where 0 wins. Untrusted sources sort last, except that a missing one keeps its position.
 */
export declare function getSourcePriority({ kind, isTrusted }: Provenance, isMissing: boolean): number;
/** Returns the name of `owner` in public output. */
export declare const toScopeName: ({ owner }: Provenance) => 'personal' | 'project';
/** Returns the provenance of the skills in a Steno directory. A skill is often copied there from a third party. */
export declare const resolveSkillProvenance: (directoryProvenance: Provenance) => Provenance;
export {};
