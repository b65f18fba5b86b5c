import { widenFence } from './fences.ts'
import type { PassContext } from './pass-context.ts'
import type { TemplateWriter } from './template-writer.ts'
import type { FenceToken, PlaceholderToken } from './tokens.ts'
import { type ArgumentScope, PendingValue } from './value-resolver.ts'

export function renderPlaceholder(
  pass: PassContext,
  writer: TemplateWriter,
  token: PlaceholderToken,
  scope: ArgumentScope,
): void {
  const { start, end } = token
  const splice = { start, end, text: resolvePlaceholder(pass, token, scope) ?? writer.source.slice(start, end) }
  writer.replace(token.isInFence ? splice : writer.isolateFences(splice))
}

/** Writes a fence delimiter that no value of the placeholders inside the fence can close. */
export function renderFence(
  pass: PassContext,
  writer: TemplateWriter,
  { start, end, placeholders }: FenceToken,
  scope: ArgumentScope,
): void {
  const values = placeholders.flatMap((token) => pass.resolver.listPossibleTexts(token, scope))
  writer.replace({ start, end, text: widenFence(writer.source.slice(start, end), values) })
}

/** Returns the replacement of `token`, or `undefined` if its source text is kept. */
function resolvePlaceholder(pass: PassContext, token: PlaceholderToken, scope: ArgumentScope): string | undefined {
  const { resolver, recorder } = pass
  const argument = scope?.get(token.name)
  if (argument) argument.isUsed = true
  const staticValue = resolver.getStaticValue(token, scope)
  const value = token.snippetVar ? resolver.resolveCurrentVar(token.snippetVar, scope, token.fallback) : staticValue
  const isMissing = value === undefined && !token.isInCode
  if (value instanceof PendingValue || argument?.isIncomplete || isMissing) pass.unfilledCount++
  if (value instanceof PendingValue) return value.text
  // Static values are reserved with their snippet. The size of a live value or a choice is known only here.
  if (value !== undefined) return value === staticValue || recorder.tryReserveChars(value.length) ? value : ''
  if (isMissing) recorder.recordMissingValue(token.name)
  return isMissing && !pass.engine.options.keepUnknown ? '' : undefined
}
