import type { Diagnostic } from '../../i18n/diagnostic.ts';
import { type LocalizedMessage } from '../../i18n/message.ts';
import { type YamlCollection, type YamlNode } from './tree.ts';
export type YamlReporter = (severity: Diagnostic['severity'], offset: number, message: LocalizedMessage) => void;
export interface YamlField {
    key: YamlNode;
    value: YamlNode;
}
export interface KnownYamlFields<K extends string> {
    known: Partial<Record<K, YamlField>>;
    /** The first known key that occurs twice. */
    repeated: (YamlField & {
        name: K;
    }) | undefined;
}
/** Returns the key-value pairs of a mapping. */
export declare function listYamlFields({ items }: YamlCollection): YamlField[];
/** Reads the `keys` of `map` case-insensitively, resolves `<<` merge keys, and reports unknown keys. */
export declare function readYamlFields<K extends string>(map: YamlCollection, keys: readonly K[], report: YamlReporter, depth?: number): KnownYamlFields<K>;
