import { type ScalarEvent } from 'js-yaml';
interface NodeBase {
    /** For an empty value, the end of the previous node. */
    start: number;
    anchor: string | undefined;
}
/** Scalars are always strings; no type resolution is applied. */
export interface YamlScalar extends NodeBase {
    kind: 'scalar';
    text: string;
    event: ScalarEvent;
}
/** The `items` of a mapping alternate between keys and values. */
export interface YamlCollection extends NodeBase {
    kind: 'list' | 'map';
    items: YamlNode[];
    isFlow: boolean;
}
interface YamlAlias extends NodeBase {
    kind: 'alias';
    end: number;
    target: YamlValue;
}
export type YamlValue = YamlScalar | YamlCollection;
export type YamlNode = YamlValue | YamlAlias;
export interface YamlFile {
    /** The substitute text from which the structure was parsed. It has the lines of the source. */
    normalizedText: string;
    documents: YamlNode[];
    aliases: YamlAlias[];
    /** The offset of each `#` that was parsed as text although it starts a comment in standard YAML. */
    textHashOffsets: number[];
    /** The offset of each `#word` next to a body that was parsed as a comment. */
    commentHashOffsets: number[];
}
export declare function resolveAlias(node: YamlNode): YamlValue;
/** Returns the items of a list, or else `node` as a single item, with aliases resolved. */
export declare function toNodeList(node: YamlNode): YamlValue[];
export declare function isEmptyScalar(node: YamlNode): boolean;
/** Returns whether `node` is a scalar with neither quotes nor a block header. */
export declare function isPlainScalar(node: YamlNode): boolean;
/**
 * Parses `source` into nodes with offsets. `isLenient` accepts deviations that are common in hand-written libraries.
 */
export declare function parseYaml(source: string, file: string, isLenient?: boolean): YamlFile;
export {};
