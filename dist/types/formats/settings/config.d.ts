import z from '@deepseek-ai/schemastery';
import { type LocalizedMessage } from '../../i18n/message.ts';
/** A directory, file or pack that is loaded without being copied. */
export type SourceConfigEntry = string | {
    source: string;
    name?: string;
    from?: string;
};
export type Config = {
    libraries: string[];
    use: SourceConfigEntry[];
    defaultLibrary?: string;
    variables: Record<string, string>;
    menu: boolean;
    skipCode: boolean;
    keepUnknown: boolean;
    maxDepth: number;
    maxExpansions: number;
    maxExpandedChars: number;
    maxValueChars: number;
    glossary: {
        enabled: boolean;
        paths: string[];
        fields: string[];
        scanReplies: boolean;
        maxTerms: number;
        maxChars: number;
        maxCharsPerTerm?: number;
        presets: string[];
        skipWorkspaces: string[];
        mutedTerms: string[];
    };
    locale: 'auto' | 'en' | 'zh';
    rules: {
        prefixes: string[];
        projectFile?: string;
        globalFile?: string;
        maxChars: number;
    };
    detect: {
        rules: boolean;
        terms: boolean;
        provider?: string;
        model?: string;
        maxChars: number;
        timeoutMs: number;
        threshold: number;
        termSessions: number;
    };
};
/** A config before defaults are applied. Every key is optional. */
export type ConfigInput = {
    [K in keyof Config]?: Config[K] extends unknown[] | string | number | boolean | undefined ? Config[K] : Partial<Config[K]>;
};
/** The schema of dsh's row config, of `settings.json` and of `createPlugin`'s `config`. */
export declare const Config: z<Partial<Config>, Config>;
/** Applies the defaults to `input`. Throws an error that names the key of an invalid value. */
export declare function resolveConfig(input: unknown): Config;
export declare function isRecord(value: unknown): value is Record<string, unknown>;
/**
 * Returns the top-level keys, or the keys of a `group` such as `glossary`. Returns `undefined` if `group` is not a
 * group.
 */
export declare function listConfigKeys(group?: string): string[] | undefined;
/** Returns the error for an unknown `key`, because schemastery accepts unknown keys. */
export declare function validateConfigKey(key: string, group?: string): LocalizedMessage | undefined;
export declare function validateConfigKeys(config: object, group?: string): LocalizedMessage[];
/** Merges `overrides` into `base` per key, including the keys within each group. */
export declare function mergeConfigs(base: Record<string, unknown>, overrides: Record<string, unknown>): Record<string, unknown>;
