import { derivePromptName } from '../../formats/external/prompt-file.ts';
import type { ExternalReader } from '../../formats/external/reader.ts';
import type { WorkspacePaths } from '../sources/provenance.ts';
export declare const EXTERNAL_FORMATS: readonly ['opencode', 'claude-code', 'codex', 'cursor', 'opencode-commands', 'copilot', 'gemini', 'skill', 'prompts-csv', 'steno', 'espanso', 'contextive', 'term-dict', 'glossary'];
export type ExternalFormat = (typeof EXTERNAL_FORMATS)[number];
type TextMatcher = Pick<RegExp, 'test'>;
interface FormatDefinition {
    read: ExternalReader;
    /** Matches the POSIX paths of the files that `read` supports. */
    filePattern: RegExp;
    /** Matches a path that identifies this format. If no format's path signature matches, `contentSignature` decides. */
    pathSignature?: TextMatcher;
    contentSignature?: TextMatcher;
    /** Matches the end of the path of the directory that prompt names are relative to. */
    rootPattern?: RegExp;
    /** Returns the name of a file's prompt. Set only for formats with one prompt per file and no includes. */
    getPromptName?: typeof derivePromptName;
    /** Returns the paths that `text` may reference as attachments. */
    findMentions?: (text: string) => string[];
    /** Returns the default locations of the format's files, highest priority first. */
    listDefaultPaths(paths: WorkspacePaths): string[];
}
export declare const GLOSSARY_FILE_NAME: RegExp;
export declare const FORMAT_DEFINITIONS: Record<ExternalFormat, FormatDefinition>;
export {};
