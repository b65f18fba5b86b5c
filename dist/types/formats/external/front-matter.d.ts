import type { YamlNode } from '../yaml/tree.ts';
export interface MarkdownDocument {
    /** Returns the value of `key` as a list of strings. */
    getValues: (key: string) => string[];
    /** Returns the unparsed value of `key`. */
    getRawValue: (key: string) => string;
    /** Returns the parsed value of `key`, or `undefined` if it is absent or is not valid YAML. */
    getNode: (key: string) => YamlNode | undefined;
    body: string;
}
/**
 * Splits `text` into front matter and body. If the front matter is not valid YAML, each key is parsed separately, with
 * its raw value as the fallback.
 */
export declare function splitFrontMatter(text: string): MarkdownDocument;
