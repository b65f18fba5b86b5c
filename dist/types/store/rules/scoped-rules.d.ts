import { type ScopedRuleContent, type ScopedRuleFile } from '../../formats/rules/scoped-rule.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { FileRegistry } from '../libraries/registry.ts';
import type { ConfiguredSource } from '../sources/source-types.ts';
import { type Source, type WorkspacePaths } from '../sources/sources.ts';
import type { ProjectTrust } from '../state/trust.ts';
export interface ScopedRule extends ScopedRuleContent {
    file: string;
    parentSource: Source;
    /** Identifies the rule across edits, and across the commits of a pack. */
    fileKey: string;
    textKey: string;
    /** The directory that contains the rule's tool directory, if the project owns the rule. */
    ownerDirectory: string | undefined;
    /** Tests a relative POSIX path against `paths`. */
    matchesPath: (path: string) => boolean;
}
export interface ScopedRuleCatalog {
    /** Highest priority first. */
    rules: ScopedRule[];
    /** The rule files, including those with errors. None of them is a snippet. */
    files: ReadonlySet<string>;
    diagnostics: Diagnostic[];
}
export interface ScopedRuleSnapshot {
    scopedRules: ScopedRuleCatalog;
    paths: WorkspacePaths;
}
/** Returns the path of `file` inside the directory of its `use` entry or, without one, its rule directory. */
export declare function getRulePathInSource({ file, parentSource }: Pick<ScopedRule, 'file' | 'parentSource'>): string;
export declare const createScopedRuleRegistry: () => FileRegistry<ScopedRuleFile, ScopedRuleCatalog>;
/** Returns the `rules` directories of the project's and the user's Steno directories. */
export declare function findScopedRuleSources(paths: WorkspacePaths, trust: ProjectTrust, diagnostics: Diagnostic[]): Source[];
export declare function resolveScopedRuleSources(configuredSource: ConfiguredSource, paths: WorkspacePaths, diagnostics: Diagnostic[]): Source[];
/** Returns the library `source` without the files in `ruleFiles`. */
export declare function excludeScopedRuleFiles(source: Source, ruleFiles: ReadonlySet<string>): Source;
