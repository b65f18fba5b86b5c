import { createDeletion, applySortedSplices } from '../splices.ts'
import { hasStrayBracket, parseArgumentList, serializeArguments } from './arguments.ts'
import { bindArguments, type ArgumentBinding, isRequiredParameter, type SnippetParameter } from './binding.ts'
import { isAtLineStart } from './code-lines.ts'
import type { TagReplacement } from './expansion.ts'
import { type LeadingValues, readChoiceLabels, readNamedValues } from './leading-values.ts'
import { ARGUMENTS_PLACEHOLDER } from './placeholders.ts'
import type { ParsedTemplate, TemplateCache } from './templates.ts'
import { isActiveTag, type TagToken } from './tokens.ts'
import { bindTrailingText, measureInlineText, measureTrailingValue } from './trailing-text.ts'

/** The arguments after a tag, each bound to a parameter. */
export interface ParsedCall {
  bindings: ArgumentBinding[]
  /** The number of prompt characters that are consumed as trailing text. */
  trailingTextLength: number
  /** The delimiters around unused arguments in the output. */
  open: string
  close: string
  end: number
  /** Its line has an unmatched `)`, so the argument list may have ended too early. */
  hasStrayBracket?: boolean
}

export interface CallParseContext {
  templates: TemplateCache
  isVariable: (name: string) => boolean
}

/** Parses the argument list directly after `token`. Returns `undefined` if it binds no parameter of the snippet. */
export function parseBracketCall(text: string, token: TagToken, context: CallParseContext): ParsedCall | undefined {
  const parameters = context.templates.getParameters(token.snippet)
  const argumentList = parameters.length > 0 ? parseArgumentList(text, token.end) : undefined
  const bindings = argumentList && bindArguments(argumentList.items, parameters, context.isVariable)
  if (!bindings) return undefined
  const { open, close, end } = argumentList
  return { bindings, trailingTextLength: 0, open, close, end, hasStrayBracket: hasStrayBracket(text, token.start, end) }
}

/**
 * Extends `bracketCall`, if any, with the text between the prompt's tag `tokens[index]` and the next expanding tag.
 * Returns `bracketCall` if that text binds no parameter.
 */
export function parseTrailingTextCall(
  { text, tokens }: ParsedTemplate,
  token: TagToken,
  index: number,
  { templates, isVariable }: CallParseContext,
  bracketCall?: ParsedCall,
): ParsedCall | undefined {
  if (templates.getTemplate(token.snippet).isPlain) return bracketCall
  const { bindings: bracketBindings = [], end: offset = token.end } = bracketCall ?? {}
  // After empty brackets, or brackets with a surplus argument, the text remains in the prompt.
  if (bracketCall && (bracketBindings.length === 0 || bracketBindings.some(({ name }) => name === undefined)))
    return bracketCall

  let nextTagIndex = index + 1
  for (let next = tokens[nextTagIndex]; next && (next.start < offset || !isActiveTag(next));)
    next = tokens[++nextTagIndex]
  const textAfter = text.slice(
    offset,
    Math.min(tokens[nextTagIndex]?.start ?? text.length, token.valueEnd ?? text.length),
  )
  const inlineLength = measureInlineText(textAfter)
  const availableText =
    inlineLength === textAfter.length || isAtLineStart(text, token.start) ? textAfter : textAfter.slice(0, inlineLength)
  const trailingText = availableText.slice(
    0,
    measureTrailingValue(availableText, nextTagIndex < tokens.length && availableText === textAfter),
  )
  const escapes = tokens
    .slice(index + 1, nextTagIndex)
    .filter(({ kind, start }) => kind === 'escape' && start >= offset)
    .map(({ start }) => createDeletion(start - offset, start - offset + 1))

  const parameters = templates.getParameters(token.snippet)
  const requiredNames = new Set(
    parameters.filter((parameter) => isRequiredParameter(parameter, isVariable)).map(({ name }) => name),
  )
  const { bindings, length } = bindText(
    applySortedSplices(trailingText, escapes),
    omitBound(parameters, bracketBindings),
    requiredNames,
  )
  if (length === 0) return bracketCall
  // `length` does not count the backslashes that were removed.
  const trailingTextLength = escapes.reduce((sum, { start }) => sum + Number(start < sum), length)
  return {
    open: ' ',
    close: '',
    ...bracketCall,
    bindings: [...bracketBindings, ...bindings],
    trailingTextLength,
    end: offset + trailingTextLength,
  }
}

function omitBound(parameters: readonly SnippetParameter[], bindings: readonly ArgumentBinding[]): SnippetParameter[] {
  return parameters.filter((parameter) => !bindings.some(({ name }) => name === parameter.name))
}

/** Binds `text` to `parameters`: first named values or choice labels, and then the rest by position. */
function bindText(
  text: string,
  parameters: readonly SnippetParameter[],
  requiredNames: ReadonlySet<string>,
): LeadingValues {
  const bindRemainingText = (leading: LeadingValues): LeadingValues => {
    const unboundParameters = omitBound(parameters, leading.bindings)
    const remainingText = leading.length > 0 ? text.slice(leading.length).replace(/^[,，、]/, ' ') : text
    if (leading.length > 0 && measureTrailingValue(remainingText, false) === 0) return leading
    const requiredParameters = unboundParameters.filter(({ name }) => requiredNames.has(name))
    const bindings = remainingText
      ? bindTrailingText(
          remainingText,
          requiredParameters.filter(({ trailing }) => trailing !== 'whole' || requiredParameters.length === 1),
          unboundParameters.some(({ name }) => name === ARGUMENTS_PLACEHOLDER),
          requiredNames.size > 1,
        )
      : []
    return bindings.length > 0 ? { bindings: [...leading.bindings, ...bindings], length: text.length } : leading
  }
  const countRequired = ({ bindings }: LeadingValues): number =>
    bindings.filter(({ name = '' }) => requiredNames.has(name)).length

  const namedValues = readNamedValues(text, parameters)
  if (namedValues) return bindRemainingText(namedValues)
  const positionalValues = bindRemainingText({ bindings: [], length: 0 })
  const labelValues = readChoiceLabels(text, parameters)
  const valuesWithLabels = labelValues && bindRemainingText(labelValues)
  // A label is an ordinary word if a required placeholder would have no value without it.
  return valuesWithLabels && countRequired(valuesWithLabels) >= countRequired(positionalValues)
    ? valuesWithLabels
    : positionalValues
}

/** Returns the tag's name, and its call with all arguments in brackets. */
export function describeCall(
  text: string,
  token: TagToken,
  call: ParsedCall | undefined,
): Pick<TagReplacement, 'name' | 'call'> {
  const values = call?.trailingTextLength
    ? call.bindings.map(({ name = '', value }) => [name, value] as const)
    : undefined
  const argumentText = values ? serializeArguments(values) : text.slice(token.end, call?.end ?? token.end)
  return { name: token.name, call: text.slice(token.start + 1, token.end) + argumentText }
}
