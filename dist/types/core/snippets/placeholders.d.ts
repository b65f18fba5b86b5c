import { type TextRange } from '../text-scan.ts';
declare const BUILT_IN_NAMES: readonly ['now.date', 'now.time', 'now.weekday', 'now.yesterday', 'now.weekStart', 'project.name', 'project.path', 'git.branch'];
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];
export declare function isBuiltInName(name: string): name is BuiltInName;
/** The placeholder that receives all trailing text. It defaults to an empty string. */
export declare const ARGUMENTS_PLACEHOLDER = "arguments";
/** Whether the braces at `offset` in a body belong to another language, and so are literal text. */
export declare function isLiteralBraces(text: string, offset: number): boolean;
/** The source of a pattern for a placeholder's name. */
export declare const PLACEHOLDER_NAME: string;
export interface Placeholder extends TextRange {
    name: string;
    fallback: string | undefined;
}
/** Parses `pair` as `{{name}}` or `{{name:default}}`. Returns `undefined` for other text or a rejected name. */
export declare function parsePlaceholder(text: string, pair: TextRange, isAcceptedName?: (name: string) => boolean): Placeholder | undefined;
export {};
