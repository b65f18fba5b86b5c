import { type Config } from '../../formats/settings/config.ts';
import type { Diagnostic } from '../../i18n/diagnostic.ts';
import type { WorkspacePaths } from '../sources/provenance.ts';
type ParsedProjectSettings = Pick<Config, 'use' | 'variables'> & {
    diagnostics: Diagnostic[];
};
export interface ProjectSettingsFile {
    file: string;
    /** The directory that contains the file's `.dsh` directory. */
    directory: string;
    /** Keeps its identity while the file is unchanged. */
    parsed: ParsedProjectSettings;
}
/** Caches the `.dsh/steno/settings.json` files of projects. */
export declare class ProjectSettingsStore {
    private readonly files;
    /** Returns the settings files in `directories`, nearest first. */
    listApplicable({ directories, root, home }: WorkspacePaths, diagnostics: Diagnostic[]): ProjectSettingsFile[];
}
export {};
