import type { ChangeMetadata } from '../history/history.ts';
import type { FileEdit } from '../history/writer.ts';
/** Accesses rule files: on the local disk, or through dsh's file service, which may be remote. */
export interface RuleFiles {
    exists(path: string): Promise<boolean>;
    resolveRealPath(path: string): Promise<string>;
    read(path: string): Promise<string | undefined>;
}
/** Adds writes through dsh. Operations never call `write` directly; they write through the workspace. */
export interface HostRuleFiles extends RuleFiles {
    /** Applies `edits`, whose files must be real paths. Returns whether any file changed. */
    write(metadata: ChangeMetadata, edits: readonly FileEdit[]): Promise<boolean>;
}
export declare const localRuleFiles: RuleFiles;
/** Returns whether `root` is a git repository that does not ignore `name`. */
export declare function isTrackableByGit(root: string, name: string): Promise<boolean>;
/**
 * Returns whether git reports `name` as not ignored, and `false` if git fails. The repository's `fsmonitor` is
 * disabled.
 */
export declare function isNotGitIgnored(root: string, name: string, options?: readonly string[]): Promise<boolean>;
