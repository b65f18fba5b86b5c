import type { SourceConfigEntry } from '../../formats/settings/config.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { PackStore } from '../packs/packs.ts';
import type { ProjectTrust } from '../state/trust.ts';
import { type SourceListLocation } from './provenance.ts';
import type { ConfiguredSource } from './source-types.ts';
import { type WorkspacePaths } from './sources.ts';
export type { ConfiguredSource };
export interface ConfiguredSourceList extends SourceListLocation {
    entries: readonly SourceConfigEntry[];
}
/** Returns whether the entry is a relative path in the user's list, which resolves differently in each project. */
export declare const isPerProjectEntry: ({ scope, provenance }: ConfiguredSource) => boolean;
export declare const getEntrySource: (entry: SourceConfigEntry) => string;
/** Returns the name for an entry without a `name`, such as `claude` for `~/.claude/commands`. */
export declare function getDefaultSourceName(source: string): string;
/** Resolves each entry of `list` to a path. It reads no source file and runs no command. */
export declare function resolveConfiguredSources(list: ConfiguredSourceList, paths: WorkspacePaths, stores: {
    packs: PackStore;
    trust: ProjectTrust;
}, diagnostics: Diagnostic[]): ConfiguredSource[];
