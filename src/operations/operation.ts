import type z from '@deepseek-ai/schemastery'
import { findIntendedKey } from '../core/typos.ts'
import { isRecord } from '../formats/settings/config.ts'
import { describeSchemaError } from '../formats/settings/schema-error.ts'
import { StenoError } from '../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../i18n/message.ts'
import type { RequestContext } from './request-context.ts'
import type { Workspace } from './workspace.ts'

/** One use case. Every adapter calls it through `runOperation`, so none can skip input validation. */
export interface Operation<I, O, C extends RequestContext = RequestContext> {
  input: z<Partial<I>, I>
  /** `run` always reads the snippets, so `runOperation` first loads them without blocking the event loop. */
  readsSnippets?: true
  /** Returns JSON-serializable data, with user-facing text as `LocalizedMessage` values. */
  run(workspace: Workspace, input: I, context: C): O | Promise<O>
}

export async function runOperation<I, O, C extends RequestContext>(
  operation: Operation<I, O, C>,
  workspace: Workspace,
  input: unknown,
  context: C,
): Promise<O> {
  const validInput = validateInput(operation.input, input ?? {})
  if (operation.readsSnippets) await workspace.preloadSnippets()
  return operation.run(workspace, validInput, context)
}

export function validateInput<I>(schema: z<Partial<I>, I>, input: unknown): I {
  const keys = Object.keys(schema.dict ?? {})
  const createUsageError = (cause: LocalizedMessage): StenoError => {
    const shape = keys.map((key) => (schema.dict?.[key]?.meta.required ? key : `${key}?`))
    return new StenoError('usage', createMessage('arguments.shape', { cause, shape }))
  }
  if (!isRecord(input)) throw createUsageError(createMessage('value.no-object'))
  const unknownKey = Object.keys(input).find((key) => !keys.includes(key))
  if (unknownKey !== undefined)
    throw createUsageError(
      createMessage('arguments.unknown', { name: unknownKey, meant: findIntendedKey(unknownKey, keys) ?? '' }),
    )
  // Models send `null` for omitted parameters.
  const definedInput = Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== null && value !== undefined),
  )
  try {
    return schema.call(undefined, Object.assign<Partial<I>, object>({}, structuredClone(definedInput)))
  } catch {
    const reason = describeSchemaError(schema, definedInput)
    throw reason.code === 'value.missing' ? createUsageError(reason) : new StenoError('usage', reason)
  }
}
