import { readFileSync } from 'node:fs'
import { ignoreSystemErrors } from './files.ts'

/** Throws a `TypeError` for an invalid value, as a schemastery schema does. */
type Schema<T> = (value: ReturnType<typeof JSON.parse>) => T

/** Returns `undefined` if `text` is not JSON or does not match `schema`. */
export function parseJson<T>(text: string, schema: Schema<T>): T | undefined {
  try {
    return schema(JSON.parse(text))
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TypeError) return undefined
    throw error
  }
}

/** Returns `undefined` if the file at `path` is missing or unreadable, is not JSON or does not match `schema`. */
export function readJsonFile<T>(path: string, schema: Schema<T>): T | undefined {
  return ignoreSystemErrors(() => parseJson(readFileSync(path, 'utf8'), schema))
}
