import { type RawArgument, splitNamedArgument, parseArgumentValue } from './arguments.ts'
import { ARGUMENTS_PLACEHOLDER, isBuiltInName } from './placeholders.ts'
import type { TrailingMode } from './vars.ts'

/** A name that an argument can fill, merged over its occurrences in a snippet and its includes. */
export interface SnippetParameter {
  name: string
  /** `text` is outside code. Inside code, `code` accepts a positional argument and `named` only `name=value`. */
  usage: 'text' | 'code' | 'named'
  /** Its first default, if every use outside code has one. */
  fallback: string | undefined
  description?: string
  choices?: string[]
  trailing?: TrailingMode
}

/** Returns the parameters that positional arguments fill, in order. */
export function listPositionalParameters(
  parameters: readonly SnippetParameter[],
  isVariable: (name: string) => boolean,
): SnippetParameter[] {
  const textParameters = parameters.filter(({ usage }) => usage === 'text')
  const candidateLists = [
    textParameters.filter((parameter) => hasNoValue(parameter, isVariable)),
    parameters.filter(({ usage }) => usage === 'code'),
    textParameters.filter(({ name, fallback }) => fallback !== undefined && !isBuiltInName(name)),
    textParameters.filter(({ name }) => !isBuiltInName(name)),
  ]
  return candidateLists.find((positionalParameters) => positionalParameters.length > 0) ?? []
}

export function isRequiredParameter(parameter: SnippetParameter, isVariable: (name: string) => boolean): boolean {
  return parameter.name !== ARGUMENTS_PLACEHOLDER && hasNoValue(parameter, isVariable)
}

function hasNoValue({ name, usage, fallback }: SnippetParameter, isVariable: (name: string) => boolean): boolean {
  return usage === 'text' && fallback === undefined && !isBuiltInName(name) && !isVariable(name)
}

export interface ArgumentBinding {
  /** `undefined` for a surplus argument. */
  name: string | undefined
  value: string
  /** The source text, which remains in the prompt if the argument is unused. */
  source: string
}

/** Binds `items` to `parameters`. Returns `undefined` if the brackets are literal text and not arguments. */
export function bindArguments(
  items: readonly RawArgument[],
  parameters: readonly SnippetParameter[],
  isVariable: (name: string) => boolean,
): ArgumentBinding[] | undefined {
  const unboundNames = new Set(parameters.map(({ name }) => name))
  const names = items.map(({ source }) => {
    const name = splitNamedArgument(source)?.name
    return name !== undefined && unboundNames.delete(name) ? name : undefined
  })
  const positionalParameters = listPositionalParameters(parameters, isVariable).filter(({ name }) =>
    unboundNames.has(name),
  )
  if (positionalParameters.length === 0 && unboundNames.size === parameters.length) return undefined

  const groups: { name: string | undefined; isNamed: boolean; source: string }[] = []
  let positionalCount = 0
  let lastPositional: (typeof groups)[number] | undefined
  for (const [index, { comma, source }] of items.entries()) {
    const name = names[index]
    // A surplus item is appended to the last positional argument, or else to the previous argument.
    const previousGroup = lastPositional ?? groups.at(-1)
    if (name !== undefined) groups.push({ name, isNamed: true, source })
    else if (positionalCount < positionalParameters.length)
      groups.push((lastPositional = { name: positionalParameters[positionalCount++]?.name, isNamed: false, source }))
    else if (previousGroup) previousGroup.source += comma + source
    else groups.push({ name: undefined, isNamed: false, source })
  }
  return groups
    .filter(({ source }) => source.trim() !== '')
    .map(({ name, isNamed, source }) => ({
      name,
      value: parseArgumentValue(isNamed ? (splitNamedArgument(source)?.value ?? '') : source),
      source: source.trim(),
    }))
}
