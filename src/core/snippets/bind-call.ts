import { isArgumentListStart } from './arguments.ts'
import { type CallParseContext, type ParsedCall, parseBracketCall, parseTrailingTextCall } from './calls.ts'
import type { PassContext } from './pass-context.ts'
import type { ParsedTemplate } from './templates.ts'
import type { TagToken } from './tokens.ts'
import type { ArgumentScope, ArgumentValue } from './value-resolver.ts'

/** A call with its rendered argument values, and the scope in which its snippet is rendered. */
export interface BoundCall extends ParsedCall {
  scope: ArgumentScope
  values: ArgumentValue[]
}

/**
 * Parses and renders the arguments of `token`, which is `template.tokens[index]`. Returns `undefined` if it has none.
 * Only a tag in the prompt takes trailing text. A tag in a body requires brackets.
 */
export function bindTagCall(
  pass: PassContext,
  template: ParsedTemplate,
  token: TagToken,
  index: number,
  outerScope: ArgumentScope,
): BoundCall | undefined {
  const { templates } = pass.engine
  if (templates.getTemplate(token.snippet).isPlain && !token.snippet.vars?.length) return undefined
  const isInPrompt = pass.includeStack.length === 0
  const context: CallParseContext = { templates, isVariable: (name) => pass.resolver.getVariable(name) !== undefined }
  const hasBrackets = isArgumentListStart(template.text, token.end)
  const bracketCall = hasBrackets ? parseBracketCall(template.text, token, context) : undefined
  const acceptsTrailingText = isInPrompt && (!hasBrackets || bracketCall)
  const call = acceptsTrailingText ? parseTrailingTextCall(template, token, index, context, bracketCall) : bracketCall
  if (!call) return undefined
  if (isInPrompt && call.hasStrayBracket) pass.recorder.addGuardWarning('expand.stray-bracket', token)
  return { ...call, ...renderArguments(pass, call, outerScope) }
}

function renderArguments(
  pass: PassContext,
  { bindings }: ParsedCall,
  outerScope: ArgumentScope,
): Pick<BoundCall, 'scope' | 'values'> {
  // An argument in the prompt is literal. An argument in a body may contain placeholders.
  const parentSnippet = pass.includeStack.at(-1)
  const renderValue = (text: string): string =>
    parentSnippet ? pass.renderTemplate(pass.engine.templates.parseValue(text, parentSnippet), outerScope) : text
  const scope = new Map(outerScope)
  const values = bindings.map(({ name, value, source }) => {
    const { unfilledCount } = pass
    const argument = {
      name,
      text: renderValue(value),
      source: renderValue(source),
      isUsed: false,
      isIncomplete: pass.unfilledCount > unfilledCount,
    }
    if (name !== undefined) scope.set(name, argument)
    return argument
  })
  return { scope, values }
}
