import type z from '@deepseek-ai/schemastery'
import { isRecord } from '../../formats/settings/config.ts'

function isValid(value: unknown, schema: z): boolean {
  try {
    schema(structuredClone(value))
    return true
  } catch (error) {
    if (error instanceof TypeError) return false
    throw error
  }
}

/**
 * Returns the top-level `data` without its invalid rows and keys, and appends their paths to `invalidPaths`. A row is
 * dropped whole, because one without a field can mean more: a trust grant without a source covers the project.
 */
export function salvageRecords(data: Record<string, unknown>, schema: z, invalidPaths: string[]): object {
  function salvageValue(value: unknown, valueSchema: z | undefined, path: string): unknown {
    if (!valueSchema || isValid(value, valueSchema)) return value
    const { type, inner } = valueSchema
    if (type === 'array' && inner && Array.isArray(value))
      return value.filter((row, index) => {
        const isValidRow = isValid(row, inner)
        if (!isValidRow) invalidPaths.push(`${path}[${index}]`)
        return isValidRow
      })
    if (type === 'dict' && isRecord(value)) return salvageFields(value, () => inner, `${path}.`)
    invalidPaths.push(path)
    return undefined
  }
  const salvageFields = (fields: object, getSchema: (key: string) => z | undefined, prefix: string): object =>
    Object.fromEntries(
      Object.entries(fields)
        .map(([key, value]) => [key, salvageValue(value, getSchema(key), prefix + key)])
        .filter(([, value]) => value !== undefined),
    )
  const { dict = {} } = schema
  return salvageFields(data, (key) => (Object.hasOwn(dict, key) ? dict[key] : undefined), '')
}
