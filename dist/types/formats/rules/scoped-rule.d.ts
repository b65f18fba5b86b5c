import type { Diagnostic } from '../../i18n/diagnostic.ts';
export type ScopedRuleFormat = 'steno' | 'cursor' | 'claude-code' | 'copilot';
export type ScopedRuleMode = 'paths' | 'always' | 'description';
export interface ScopedRuleContent {
    mode: ScopedRuleMode;
    paths: string[];
    /** If it is empty in the mode `description`, only the user can invoke the rule. */
    description: string;
    text: string;
}
export interface ScopedRuleFile {
    file: string;
    /** False for a snippet or a README in a rule directory. */
    isRuleFile: boolean;
    /** `undefined` if the file has no usable rule. */
    content: ScopedRuleContent | undefined;
    diagnostics: Diagnostic[];
}
export declare const MAX_GLOB_COUNT = 200;
export declare function parseScopedRule(source: string, file: string, format: ScopedRuleFormat): ScopedRuleFile;
/** Returns a Steno rule file. It keeps the BOM, line endings and other front matter of `previousSource`. */
export declare function serializeScopedRule({ text, paths }: {
    text: string;
    paths: readonly string[];
}, previousSource?: string): string;
