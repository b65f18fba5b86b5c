/** Parses the JSON object in `response`, ignoring prose or a fence around it. Returns `undefined` on failure. */
export declare function extractJsonObject(response: string): unknown;
export declare function readJsonField(value: unknown, key: string): unknown;
/** Returns the field `key` as a single line, or `''` if it exceeds `maxLength` or may contain a secret. */
export declare function readTextField(value: unknown, key: string, maxLength: number): string;
/** The scopes that a model may propose for a rule, a snippet or a term. */
export type ProposedScope = 'project' | 'global';
export declare const readScopeField: (value: unknown) => ProposedScope;
