// Readers for a model's JSON response, in which any field may be missing or have the wrong type.
import { hasSecret } from './secrets/secrets.ts'
import { toSingleLine } from './text.ts'

/** Parses the JSON object in `response`, ignoring prose or a fence around it. Returns `undefined` on failure. */
export function extractJsonObject(response: string): unknown {
  try {
    return JSON.parse(response.slice(response.indexOf('{'), response.lastIndexOf('}') + 1))
  } catch {
    return undefined
  }
}

export function readJsonField(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined
}

/** Returns the field `key` as a single line, or `''` if it exceeds `maxLength` or may contain a secret. */
export function readTextField(value: unknown, key: string, maxLength: number): string {
  const text = readJsonField(value, key)
  return typeof text === 'string' && text.length <= maxLength && !hasSecret(text) ? toSingleLine(text).trim() : ''
}

/** The scopes that a model may propose for a rule, a snippet or a term. */
export type ProposedScope = 'project' | 'global'

export const readScopeField = (value: unknown): ProposedScope =>
  readJsonField(value, 'scope') === 'global' ? 'global' : 'project'
