import { applySortedSplices } from '../splices.ts'
import type { TextRange } from '../text-scan.ts'
import { truncateText, foldText } from '../text.ts'
import type { ExpansionWarning, ExpansionContext, Variables } from './expansion.ts'
import { LiveValues, createLiveRequestKey } from './live.ts'
import { ARGUMENTS_PLACEHOLDER, isBuiltInName } from './placeholders.ts'
import type { ParsedTemplate } from './templates.ts'
import type { PlaceholderToken, Snippet } from './tokens.ts'
import {
  BASE_ARGUMENT,
  type DiffRequest,
  toEnvironmentName,
  getVarFallback,
  formatDiffSource,
  getLiveSource,
  findReferencedVariables,
  type SnippetVar,
  isReservedEnvironmentName,
} from './vars.ts'

export function getVariableValue(variables: Variables | undefined, name: string): string | undefined {
  const value = variables && Object.hasOwn(variables, name) ? variables[name] : undefined
  return value === undefined || value === null ? undefined : String(value)
}

export interface ArgumentValue {
  name: string | undefined
  text: string
  source: string
  isUsed: boolean
  /** The value contains a missing placeholder or a pending live value. */
  isIncomplete: boolean
}

/** The arguments in scope, by placeholder name. */
export type ArgumentScope = ReadonlyMap<string, ArgumentValue> | undefined

/** A snippet that is being expanded, and its arguments. */
export interface SnippetInvocation {
  snippet: Snippet
  scope: ArgumentScope
}

/** A live value that has not been fetched. `text` is rendered instead. */
export class PendingValue {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

/** The part of an `ExpansionPass` that the resolver uses. */
interface ResolverCallbacks {
  /** The snippets being expanded, outermost first. */
  includeStack: readonly Snippet[]
  render(template: ParsedTemplate, scope: ArgumentScope): string
  reportMissing(name: string): void
  warn(warning: ExpansionWarning): void
}

/** `declaredBase` is the var's `base` with its placeholders filled. An argument overrides one that has none. */
function createDiffRequest(
  { diff, base = '', exclude = [] }: SnippetVar,
  declaredBase = '',
  invocation: SnippetInvocation,
): DiffRequest | undefined {
  if (!diff) return undefined
  const argument = base.includes('{{') ? undefined : invocation.scope?.get(BASE_ARGUMENT)
  if (argument) argument.isUsed = true
  return { scope: diff, base: (argument?.text ?? declaredBase).trim(), exclude: [...exclude] }
}

/** Resolves the placeholders and vars of one prompt. */
export class ValueResolver {
  /** Above 0 while the current text depends on a pending live value, and so may still be omitted. */
  tentativeDepth = 0
  private readonly engine: ExpansionContext
  private readonly variables: Variables | undefined
  private readonly liveValues: LiveValues
  private readonly callbacks: ResolverCallbacks
  private readonly builtInCache = new Map<string, string | undefined>()
  /** The vars being resolved. A var that depends on itself has no value. */
  private readonly resolvingVars = new Set<SnippetVar>()

  constructor(
    engine: ExpansionContext,
    variables: Variables | undefined,
    liveValues: LiveValues | undefined,
    callbacks: ResolverCallbacks,
  ) {
    this.engine = engine
    this.variables = variables
    this.liveValues = liveValues ?? new LiveValues()
    this.callbacks = callbacks
  }

  getVariable(name: string): string | undefined {
    return getVariableValue(this.variables, name) ?? getVariableValue(this.engine.options.variables, name)
  }

  /** Returns the value that is known without expanding a choice or fetching a live value. It has no side effects. */
  getStaticValue(
    { name, fallback, isInCode, snippetVar }: Omit<PlaceholderToken, keyof TextRange | 'kind'>,
    scope: ArgumentScope,
  ): string | undefined {
    const argument = scope?.get(name)?.text
    if (argument !== undefined || isInCode) return argument
    // A configured variable of the same name must not disable a command, but a per-call variable may.
    if (snippetVar && getLiveSource(snippetVar)) return getVariableValue(this.variables, name)
    const varFallback = snippetVar && getVarFallback(snippetVar)
    return (
      this.getVariable(name) ??
      this.getBuiltIn(name) ??
      fallback ??
      varFallback ??
      (name === ARGUMENTS_PLACEHOLDER ? '' : undefined)
    )
  }

  /** Resolves a var of the snippet that is being expanded. */
  resolveCurrentVar(
    snippetVar: SnippetVar,
    scope: ArgumentScope,
    fallback?: string,
  ): string | PendingValue | undefined {
    const snippet = this.callbacks.includeStack.at(-1)
    return snippet && this.resolveVar(snippetVar, { snippet, scope }, fallback)
  }

  /** Returns `undefined` if the value or a dependency is missing. With `isInput`, secrets in it are not masked. */
  private resolveVar(
    snippetVar: SnippetVar,
    invocation: SnippetInvocation,
    fallback?: string,
    isInput = false,
  ): string | PendingValue | undefined {
    const { name } = snippetVar
    const argument = invocation.scope?.get(name)
    if (argument) argument.isUsed = true
    const staticValue = this.getStaticValue({ name, fallback, isInCode: false, snippetVar }, invocation.scope)
    if (staticValue !== undefined && !snippetVar.choices) return staticValue
    if (this.resolvingVars.has(snippetVar)) return staticValue
    this.resolvingVars.add(snippetVar)
    try {
      return staticValue === undefined
        ? this.resolveLiveValue(snippetVar, invocation, isInput)
        : this.resolveChoice(snippetVar, staticValue, invocation)
    } finally {
      this.resolvingVars.delete(snippetVar)
    }
  }

  /** Returns every text that `token` could render, given the live values fetched so far. */
  listPossibleTexts(token: PlaceholderToken, scope: ArgumentScope): string[] {
    const choices = token.snippetVar?.choices?.map(({ text = '' }) => text) ?? []
    const fetchedTexts = token.snippetVar && getLiveSource(token.snippetVar) ? this.liveValues.values.values() : []
    return [this.getStaticValue(token, scope) ?? '', ...choices, ...fetchedTexts]
  }

  private resolveChoice(
    { name, choices = [] }: SnippetVar,
    value: string,
    { snippet, scope }: SnippetInvocation,
  ): string {
    const choice =
      choices.find(({ label }) => label === value) ?? choices.find(({ label }) => foldText(label) === foldText(value))
    if (!choice && value !== '') {
      const params = { name, value: truncateText(value, 70), choices: choices.map(({ label }) => label) }
      this.callbacks.warn({ code: 'expand.no-such-choice', params })
    }
    const template = choice && this.engine.templates.getTemplate(snippet).varTemplates.get(choice)
    return template ? this.callbacks.render(template, scope) : (choice?.label ?? value)
  }

  private resolveLiveValue(
    snippetVar: SnippetVar,
    invocation: SnippetInvocation,
    isInput: boolean,
  ): string | PendingValue | undefined {
    const source = getLiveSource(snippetVar)
    if (!source) return undefined
    const { kind, raw } = source
    const pathTemplate = this.engine.templates.getTemplate(invocation.snippet).varTemplates.get(snippetVar)
    const inputs =
      kind === 'run'
        ? this.resolveCommandInputs(raw, invocation)
        : pathTemplate && this.resolvePathInputs(pathTemplate, invocation)
    const hasPendingInput = inputs?.some(({ value }) => value instanceof PendingValue) ?? false
    const missingInputs = inputs?.filter(({ value }) => value === undefined) ?? []
    for (const { name } of missingInputs) this.callbacks.reportMissing(name)

    const inputValues = new Map(
      inputs?.map(({ name, value = `{{${name}}}` }) => [name, typeof value === 'string' ? value : value.text]),
    )
    const env =
      kind === 'run'
        ? Object.fromEntries(Array.from(inputValues, ([name, value]) => [toEnvironmentName(name), value]))
        : {}
    const pathSplices = pathTemplate?.tokens.map((token) => ({
      ...token,
      text: token.kind === 'placeholder' ? (inputValues.get(token.name) ?? '') : '',
    }))
    const pathText = pathSplices && pathTemplate ? applySortedSplices(pathTemplate.text, pathSplices) : undefined
    const diff = createDiffRequest(snippetVar, pathText, invocation)
    const target = diff ? formatDiffSource(diff.scope, diff.base, diff.exclude) : (pathText ?? raw)
    if (missingInputs.length > 0) return new PendingValue(`{{${snippetVar.name}}}`)

    const key = createLiveRequestKey(kind, target, env)
    const value = hasPendingInput ? undefined : this.liveValues.values.get(key)
    if (value !== undefined) return isInput ? (this.liveValues.unmaskedValues.get(key) ?? value) : value
    const { name, description, timeout } = snippetVar
    const request = {
      key,
      kind,
      raw,
      target,
      env,
      argumentNames: [...inputValues.keys()]
        .filter((inputName) => invocation.scope?.has(inputName))
        .map(toEnvironmentName),
      diff,
      timeout,
      name,
      description,
      snippet: invocation.snippet,
      includedBy: this.callbacks.includeStack.slice(0, -1),
      isTentative: hasPendingInput || this.tentativeDepth > 0,
    }
    this.liveValues.requests.push(request)
    return new PendingValue(this.liveValues.formatPendingValue(request))
  }

  private resolvePathInputs({ tokens }: ParsedTemplate, invocation: SnippetInvocation): LiveInput[] {
    return tokens.flatMap((token) => (token.kind === 'placeholder' ? this.resolveInput(token, invocation) : []))
  }

  /** A command receives the snippet's other values, but depends only on those that it references. */
  private resolveCommandInputs(command: string, invocation: SnippetInvocation): LiveInput[] {
    const referencedNames = findReferencedVariables(command)
    const placeholders = this.engine.templates
      .listTemplates(invocation.snippet)
      .flatMap(({ tokens }) => tokens.filter((token) => token.kind === 'placeholder'))
    const candidates = [
      ...(referencedNames.has(ARGUMENTS_PLACEHOLDER) ? [{ name: ARGUMENTS_PLACEHOLDER }] : []),
      ...(invocation.snippet.vars ?? []).map((snippetVar) => ({ name: snippetVar.name, snippetVar })),
      ...placeholders.filter(({ snippetVar, name }) => !snippetVar && !isBuiltInName(name)),
    ]
    return candidates.flatMap((candidate) => {
      const placeholder = { fallback: undefined, isInCode: false, snippetVar: undefined, ...candidate }
      const name = toEnvironmentName(candidate.name)
      if (referencedNames.has(name))
        return placeholder.snippetVar && this.resolvingVars.has(placeholder.snippetVar)
          ? []
          : this.resolveInput(placeholder, invocation)
      const isExcluded = isReservedEnvironmentName(name) || invocation.scope?.get(candidate.name)?.isIncomplete
      const value = isExcluded ? undefined : this.getStaticValue(placeholder, invocation.scope)
      return value ? { name: candidate.name, value } : []
    })
  }

  /** Resolves an input of a command or a path. A choice resolves to its label. */
  private resolveInput(
    placeholder: Parameters<ValueResolver['getStaticValue']>[0],
    invocation: SnippetInvocation,
  ): LiveInput {
    const { name, snippetVar } = placeholder
    const argument = invocation.scope?.get(name)
    if (argument) argument.isUsed = true
    if (argument?.isIncomplete) return { name, value: new PendingValue(argument.text) }
    const value = this.getStaticValue({ ...placeholder, isInCode: false }, invocation.scope)
    return {
      name,
      value: snippetVar && getLiveSource(snippetVar) ? this.resolveVar(snippetVar, invocation, undefined, true) : value,
    }
  }

  private getBuiltIn(name: string): string | undefined {
    if (!isBuiltInName(name)) return undefined
    if (!this.builtInCache.has(name)) this.builtInCache.set(name, this.engine.getBuiltIn(name))
    return this.builtInCache.get(name)
  }
}

interface LiveInput {
  name: string
  value: string | PendingValue | undefined
}
