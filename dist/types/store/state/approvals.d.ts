import type { ProjectIdentity, ProjectKey } from '../git/project-identity.ts';
import { StateFile } from './state-file.ts';
declare const APPROVAL_KINDS: readonly ['run', 'file', 'diff'];
/** A command, a path or a diff, identified by its exact text. */
export interface Approval {
    kind: (typeof APPROVAL_KINDS)[number];
    text: string;
}
/** An approval for the source that has `Provenance.sourceId`. */
export interface SourceApproval extends Approval {
    sourceId: string;
}
/** One approved text in one project. Under the personal directory as `root`, it applies in every project. */
export interface ApprovalRecord extends ProjectKey {
    hash: string;
    sourceIds: string[];
    /** For display: masked and truncated. It is absent from a record that was migrated from a bare hash. */
    display?: Approval | undefined;
}
interface StoredApprovals {
    approvals: ApprovalRecord[];
    /** The hashes of format 2, by project root. A migration moves them to `approvals`. */
    projects: Record<string, string[]>;
}
export declare const createApprovalFile: (home: string) => StateFile<StoredApprovals>;
export declare function hashApproval({ kind, text }: Approval): string;
/** The text of an approval can include values, such as another command's output. */
export declare function toDisplayedApproval({ kind, text }: Approval): Approval;
/** Stores the commands and reads that the user has approved. */
export declare class ApprovalStore {
    private readonly file;
    constructor(home: string);
    listRecords(): ApprovalRecord[];
    findRecords(hash: string): ApprovalRecord[];
    grant(project: ProjectIdentity, approvals: readonly SourceApproval[]): Promise<void>;
    /** Revokes the approvals for which `isRevoked` returns true. Returns whether there were any. */
    revoke(isRevoked: (record: ApprovalRecord, sourceId: string) => boolean): Promise<boolean>;
}
export {};
