import { type LocalizedMessage } from '../../i18n/message.ts';
import { type ExternalFormat } from '../import/external-formats.ts';
import type { Pausable } from '../pausable.ts';
import { type SourceLayout } from './reserved-files.ts';
import type { ConfiguredSource, SourceConversion } from './source-types.ts';
import { type WorkspacePaths, type Source } from './sources.ts';
export declare class ConversionCache {
    private readonly cache;
    private readonly componentCache;
    /** Returns the conversion of `source`. The object keeps its identity while no file changes. */
    getOrConvert(source: Source, format: ExternalFormat, layout: SourceLayout, paths: WorkspacePaths): Pausable<SourceConversion>;
    /** Returns the conversion of the skills and plugins at `path`, or `undefined` if there is nothing to load or report. */
    getOrConvertComponents({ name, pack, declaredFormat, provenance }: Partial<ConfiguredSource> & Pick<Source, 'provenance'>, path: string, paths: WorkspacePaths, skillFiles?: readonly string[]): Pausable<SourceConversion | undefined>;
    clear(): void;
}
/**
 * Returns an error unless `realPath` is project content that matches `format`. A cloned repository could otherwise
 * expose any file in the project, such as `.env`, as a snippet.
 */
export declare function validateProjectPrompt(realRoot: string, realPath: string, format: ExternalFormat): LocalizedMessage | undefined;
