import type z from '@deepseek-ai/schemastery'

export type JsonSchema = Record<string, unknown>

/** Converts `schema` to JSON Schema. Supports only the schemastery types that Steno uses. */
export function toJsonSchema(schema: z): JsonSchema {
  const { description, default: defaultValue } = schema.meta
  return {
    ...toTypeKeywords(schema),
    ...(description !== undefined && { description }),
    ...(defaultValue !== undefined &&
      (typeof defaultValue !== 'object' || Object.keys(defaultValue).length > 0) && { default: defaultValue }),
  }
}

function toTypeKeywords({ type, meta, dict = {}, inner, list = [] }: z): JsonSchema {
  const items = inner && toJsonSchema(inner)
  switch (type) {
    case 'object': {
      const properties = Object.entries(dict)
      const required = properties.filter(([, property]) => property.meta.required).map(([key]) => key)
      return {
        type,
        properties: Object.fromEntries(properties.map(([key, property]) => [key, toJsonSchema(property)])),
        ...(required.length > 0 && { required }),
        additionalProperties: false,
      }
    }
    case 'dict':
      return { type: 'object', additionalProperties: items }
    case 'array':
      return { type, items }
    case 'number':
      return {
        type: meta.step === 1 ? 'integer' : type,
        ...(meta.min !== undefined && { minimum: meta.min }),
        ...(meta.max !== undefined && { maximum: meta.max }),
      }
    case 'union':
      // Provider support for `anyOf` varies, so a union of types declares only its first member. The others are still
      // accepted.
      return list.every((member) => member.type === 'const')
        ? { enum: list.map((member): unknown => member.value) }
        : toJsonSchema(list[0] ?? throwUnsupportedType(type))
    case 'string':
    case 'boolean':
      return { type }
    default:
      return throwUnsupportedType(type)
  }
}

function throwUnsupportedType(type: string): never {
  throw new TypeError(`No JSON Schema for the schemastery type ${type}`)
}
