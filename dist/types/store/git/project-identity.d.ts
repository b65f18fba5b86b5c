/** The fields that bind a stored record to one project. */
export interface ProjectKey {
    /** The real path of the project. For a git worktree, it is that of its repository. */
    root: string;
    /** The creation time of the repository, which distinguishes it from a later one at `root`. */
    instance?: string | undefined;
}
/** Identifies a project for trust and approvals. All worktrees of a repository have the same `key`. */
export declare class ProjectIdentity {
    readonly key: ProjectKey;
    /** The real path of the worktree that the identity was resolved from. */
    readonly worktree: string;
    /** Includes the root's creation time, which a record has if it predates `git init`. */
    private readonly instances;
    constructor(projectRoot: string);
    matches({ root, instance }: ProjectKey): boolean;
    /** Returns whether `record` belongs to an earlier repository at the same path. */
    supersedes(record: ProjectKey): boolean;
}
