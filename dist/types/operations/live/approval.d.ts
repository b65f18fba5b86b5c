import type { LiveValueRequest } from '../../core/snippets/live.ts';
import type { Snippet } from '../../core/snippets/tokens.ts';
import { ProjectIdentity } from '../../store/git/project-identity.ts';
import type { CatalogEntry, LoadedLibrary } from '../../store/libraries/catalog.ts';
import { type Provenance } from '../../store/sources/provenance.ts';
import { type Approval, type ApprovalStore, type SourceApproval } from '../../store/state/approvals.ts';
import type { ProjectTrust } from '../../store/state/trust.ts';
/** Returns the library of `snippet`, or `undefined` if it was not loaded from a file. */
export declare const findSnippetLibrary: (snippet: Snippet | CatalogEntry) => LoadedLibrary | undefined;
export declare const isProjectSnippet: (snippet: Snippet) => boolean;
export declare function deduplicateApprovals<T extends Approval>(approvals: readonly T[]): T[];
/** Lists the approvals for every command and file that `snippets` declare. */
export declare function listDeclaredApprovals(snippets: readonly Pick<Snippet, 'vars'>[]): Approval[];
/** Lists the approvals that `snippets` declare, each for its snippet's source. */
export declare function listSourceApprovals(snippets: readonly Snippet[]): SourceApproval[];
/** Decides which live values require approval, and where each approval applies. Use `workspace.approvalPolicy`. */
export declare class ApprovalPolicy {
    private readonly store;
    private readonly trust;
    private readonly home;
    /** The placeholder values from the project's settings. */
    private readonly projectValues;
    private cachedPersonalScope;
    constructor(store: ApprovalStore, trust: ProjectTrust, home: string, projectValues: readonly string[]);
    /** Returns the scope of the approvals for the sources of `owner`. The user's scope covers every project. */
    getScope(owner: Provenance['owner']): ProjectIdentity;
    /** Returns the approval that `request` requires and the user has not granted, or `undefined`. */
    findMissingApproval(request: LiveValueRequest): SourceApproval | undefined;
    /** Returns one request for each key. Of equal requests from several sources, it prefers an approved one. */
    deduplicateRequests(requests: readonly LiveValueRequest[]): LiveValueRequest[];
    /** Returns whether every command and file that `entry` declares is approved. */
    isSnippetApproved(entry: CatalogEntry): boolean;
    /** Lists the missing approvals for the `snippets` of one source. A file mention in a user's source requires none. */
    listMissingApprovals({ owner, sourceId }: Provenance, snippets: readonly Snippet[]): Approval[];
    /** Stores `approvals` for one source, in the scope of its owner. */
    grantForSource({ owner, sourceId }: Pick<Provenance, 'owner' | 'sourceId'>, approvals: readonly Approval[]): Promise<void>;
    /** Stores `approvals` for the current project only. */
    grantForProject(approvals: readonly SourceApproval[]): Promise<void>;
    /** Revokes the approvals of a source: in this project if the project lists it, else in all projects. */
    revokeSource({ sourceId }: Provenance, listScope: 'personal' | 'project'): Promise<void>;
    private isGranted;
}
