import type z from '@deepseek-ai/schemastery';
export type JsonSchema = Record<string, unknown>;
/** Converts `schema` to JSON Schema. Supports only the schemastery types that Steno uses. */
export declare function toJsonSchema(schema: z): JsonSchema;
