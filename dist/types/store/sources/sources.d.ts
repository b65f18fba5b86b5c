import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type LocalizedMessage } from '../../i18n/message.ts';
import { type FileSelector, type RecursionMode } from '../fs/listing.ts';
import { type ProjectFilePolicy } from '../fs/symlink-policy.ts';
import type { ProjectTrust } from '../state/trust.ts';
import { type Provenance, type WorkspacePaths } from './provenance.ts';
import type { ConfiguredSource, SourceConversion } from './source-types.ts';
export type { WorkspacePaths };
/** A file or directory that is searched for libraries or glossaries. */
export interface Source {
    path: string;
    provenance: Provenance;
    /** The `use` entry that this source comes from, if any. */
    configuredSource?: ConfiguredSource | undefined;
    /** The converted files, if the source has an external format. */
    conversion?: SourceConversion;
    /** The reason why `files` is empty, if `path` resolves to a location that a project may not read. */
    symlinkError?: LocalizedMessage;
    fileKind: FileKind;
    kind: 'file' | 'folder' | 'missing';
    /** Highest priority first. */
    files: string[];
    /** The files in the directory that `fileKind` rejects. */
    otherFiles?: string[];
}
export interface FileKind extends ProjectFilePolicy, Pick<FileSelector, 'id' | 'selectEntries' | 'listsWholeTree'> {
    /** Markdown files in subdirectories are listed too. */
    isRecursive?: true | undefined;
}
/** Excludes names with a leading dot, which are the lock and metadata files of editors and macOS. */
export declare const isLibraryFileName: (name: string) => boolean;
/** The library and snippet files of a Steno directory. */
export declare const LIBRARY_FILES: FileKind;
/** The files of a `use` entry. Skills and plugins are excluded, because they are loaded separately. */
export declare const SOURCE_FILES: FileKind;
/** Excludes `rules.md`, which contains the pack's rules. */
export declare const PACK_FILES: FileKind;
/** Expands `~` and `${VAR}` in `configuredPath`, and resolves it against the project root. */
export declare function resolveConfiguredPath(configuredPath: string, paths: WorkspacePaths): string;
/**
 * Returns the library sources, highest priority first: from `libraries`, else from the environment, else by discovery.
 */
export declare function findLibrarySources(libraries: readonly string[], paths: WorkspacePaths, trust: ProjectTrust, diagnostics: Diagnostic[]): Source[];
/** Returns a source for `.dsh/steno/<subdirectory>` in each project directory. The personal directory is excluded. */
export declare function findProjectSources(subdirectory: string, fileKind: FileKind, paths: WorkspacePaths, trust: ProjectTrust, diagnostics: Diagnostic[]): Source[];
/** Resolves the personal directory or a path that the user listed. A listed path that is missing adds a diagnostic. */
export declare function resolveUserSource(resolvePath: () => string, origin: Exclude<Provenance['origin'], 'project'>, fileKind: FileKind, paths: WorkspacePaths, diagnostics: Diagnostic[]): Source[];
/** Returns `libraries`, or else the paths in `DSH_STENO_LIBRARIES`. An empty result means that discovery applies. */
export declare function listConfiguredLibraries(libraries: readonly string[]): readonly string[];
/** Lists the files of `fileKind` at a path. If the path cannot be read, it adds a diagnostic and returns no listing. */
export declare function listSourceFiles(resolvePath: () => string, recursionMode: RecursionMode, fileKind: FileKind, diagnostics: Diagnostic[]): Omit<Source, 'provenance'>[];
/** Creates the source for a `file` that is about to be written, and so may not be loaded yet. */
export declare function createFileSource(file: string, fileKind: FileKind, paths: WorkspacePaths): Source;
/** Returns the directory names between a source's `path` and `file`. */
export declare function listParentNames({ path, kind }: Pick<Source, 'path' | 'kind'>, file: string): string[];
