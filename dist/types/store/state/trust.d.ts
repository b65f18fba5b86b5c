import z from '@deepseek-ai/schemastery';
import { ProjectIdentity, type ProjectKey } from '../git/project-identity.ts';
import { SavedEntrySet } from '../sources/entry-fingerprints.ts';
import { StateFile } from './state-file.ts';
/** Trust in a whole project or, with `folder` and `source`, in one entry of a `use` list that the user named. */
export interface TrustGrant extends ProjectKey {
    /** The real path of the `.dsh/steno` directory that has the list. */
    folder?: string;
    source?: string;
}
/** The entries that the user saved in a project. */
export interface SavedEntriesRecord extends ProjectKey {
    /** Oldest first, separated by spaces. */
    fingerprints: string;
}
/** The last `trust` or `untrust`. */
export interface TrustChange {
    root: string;
    isTrusted: boolean;
    /** The highest step of the change history at that time. */
    step: number;
}
interface StoredTrust {
    projects: TrustGrant[];
    savedEntries: SavedEntriesRecord[];
    /** The grants of removed sources, which an undo or a redo restores with their source. */
    suspended: TrustGrant[];
    lastChange?: TrustChange | undefined;
}
/** One entry of a project's `use` list. */
interface SourceReference {
    /** The `.dsh/steno` directory that has the list. */
    directory: string;
    source: string;
}
export declare const PROJECT_KEY_FIELDS: {
    root: z<string, string, "defined">;
    instance: z<string, string, "plain">;
};
export declare const createTrustFile: (home: string) => StateFile<StoredTrust>;
/** Returns `records` with `fingerprints` added to the record of `project`. */
export declare function addSavedEntries(records: readonly SavedEntriesRecord[], project: ProjectIdentity, fingerprints: readonly string[]): SavedEntriesRecord[];
/** Stores what may shadow the user's snippets and terms in each project. */
export declare class TrustStore {
    private readonly file;
    constructor(home: string);
    getProjectTrust(root: string): ProjectTrust;
    /** Returns the root of each project that has a grant or saved entries. */
    listRoots(): string[];
}
/** The trust in one project, as of the first read. */
export declare class ProjectTrust {
    private readonly file;
    private readonly root;
    private cachedIdentity;
    private cachedState;
    constructor(file: StateFile<StoredTrust>, root: string);
    get identity(): ProjectIdentity;
    get grants(): TrustGrant[];
    /** Whether the user has run `trust`. */
    get isTrusted(): boolean;
    get savedEntries(): SavedEntrySet | undefined;
    get lastChange(): TrustChange | undefined;
    private get state();
    isSourceTrusted(reference: SourceReference): boolean;
    /** `step` is the highest step of the change history. */
    grantProject(step: number): Promise<void>;
    grantSource(reference: SourceReference): Promise<void>;
    grantEntries(fingerprints: readonly string[]): Promise<void>;
    /** Ends the trust in a source that was removed from its list. */
    suspendSource(reference: SourceReference): Promise<void>;
    /** Restores the trust that a source had when it was last removed. */
    restoreSource(reference: SourceReference): Promise<void>;
    /** Removes all trust in the project. Returns whether there was any. */
    revoke(step: number): Promise<boolean>;
    private createSourceGrant;
    private createSourceMatcher;
    private replaceGrant;
}
export {};
