import z from '@deepseek-ai/schemastery'
import { truncateText } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'

/** Returns the reason why `schema` rejects `input`, naming the innermost invalid key. */
export function describeSchemaError(schema: z, input: unknown): LocalizedMessage {
  return describeValueError('', schema, input)
}

/** Returns the reason why `schema` rejects `value`, which the message calls `key`. */
export function describeValueError(key: string, schema: z, value: unknown): LocalizedMessage {
  if (value === undefined || value === null) return createMessage('value.missing', { key })
  const invalidChild = listChildValues(schema, value).find((child) => !isValidForSchema(child.schema, child.value))
  if (invalidChild)
    return describeValueError(
      (key + invalidChild.pathSegment).replace(/^\./, ''),
      invalidChild.schema,
      invalidChild.value,
    )

  const messageParameters = { key, got: formatValue(value) }
  const { min, max, step } = schema.meta
  const isQuoted = typeof value === 'string' && /^(?:-?[\d.]+|true|false)$/.test(value)
  if (isQuoted && isValidForSchema(schema, /\d/.test(value) ? Number(value) : value === 'true'))
    return createMessage('value.quoted', messageParameters)
  switch (schema.type) {
    case 'number':
      if (typeof value === 'number' && min !== undefined && value < min)
        return createMessage('value.too-small', { ...messageParameters, min })
      if (typeof value === 'number' && max !== undefined && value > max)
        return createMessage('value.too-large', { ...messageParameters, max })
      return createMessage(step === 1 ? 'value.not-whole' : 'value.not-number', messageParameters)
    case 'string':
      if (typeof value !== 'string')
        return createMessage(typeof value === 'object' ? 'value.not-text' : 'value.unquoted', messageParameters)
      if (max !== undefined && value.length > max)
        return createMessage('value.too-long', { key, length: value.length, max })
      return value === '' ? createMessage('value.empty', { key }) : createMessage('value.invalid', messageParameters)
    case 'boolean':
      return createMessage('value.not-boolean', messageParameters)
    case 'array':
      if (!Array.isArray(value)) return createMessage('value.not-list', messageParameters)
      if (max !== undefined && value.length > max)
        return createMessage('value.too-many', { key, count: value.length, max })
      return value.length === 0
        ? createMessage('value.empty', { key })
        : createMessage('value.invalid', messageParameters)
    case 'object':
    case 'dict':
      return key === '' ? createMessage('value.no-object') : createMessage('value.not-object', messageParameters)
    default: {
      const choices = schema.list ?? [schema]
      if (choices.some(({ type }) => type !== 'const')) return createMessage('value.invalid', messageParameters)
      return createMessage('value.not-choice', {
        ...messageParameters,
        choices: choices.map((choice) => formatValue(choice.value)),
      })
    }
  }
}

/** Returns the items of an array or the property values of an object, each with its schema. */
function listChildValues(
  { type, inner, dict }: z,
  value: object,
): { pathSegment: string; schema: z; value: unknown }[] {
  if (Array.isArray(value))
    return type === 'array' && inner
      ? value.map((item, index) => ({ pathSegment: `[${index}]`, schema: inner, value: item }))
      : []
  if (typeof value !== 'object') return []
  const schemas =
    type === 'dict' && inner ? Object.keys(value).map((key) => [key, inner] as const) : Object.entries(dict ?? {})
  return schemas.map(([key, schema]) => ({ pathSegment: `.${key}`, schema, value: Reflect.get(value, key) }))
}

export function isValidForSchema(schema: z, value: unknown): boolean {
  try {
    // schemastery mutates its input.
    schema(structuredClone(value))
    return true
  } catch {
    return false
  }
}

function formatValue(value: unknown): string {
  try {
    return truncateText(typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? typeof value), 70)
  } catch {
    // An API caller can pass a value that is not JSON-serializable.
    return typeof value
  }
}
