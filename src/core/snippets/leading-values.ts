// Reads the values at the start of the text after a tag that identify their own parameter.

import { foldText } from '../text.ts'
import { splitNamedArgument, parseArgumentValue } from './arguments.ts'
import type { ArgumentBinding, SnippetParameter } from './binding.ts'
import { readWord, skipWordSeparator } from './trailing-text.ts'

export interface LeadingValues {
  bindings: ArgumentBinding[]
  /** The number of characters that they occupy. */
  length: number
}

const LEAD_IN = /^[ \t]*[:：]?[ \t]*/

/** Matches a name in the style of Codex's `FILE=a.js`, which is unlikely to be the start of a positional value. */
const UPPERCASE_NAME = /^[A-Z][A-Z\d_]*$/

/**
 * Reads `to=lib from=a.ts`. Returns `undefined` unless every word on the first line names a distinct parameter, or the
 * line starts with values whose names are all uppercase.
 */
export function readNamedValues(text: string, parameters: readonly SnippetParameter[]): LeadingValues | undefined {
  const unboundNames = new Set(parameters.map(({ name }) => name))
  const bindings: ArgumentBinding[] = []
  let remainingText = text.replace(LEAD_IN, '')
  let uppercaseValues: LeadingValues | undefined
  for (;;) {
    const namedArgument = /^[^\s=＝:：]+[=＝:：]\S/.test(remainingText) ? splitNamedArgument(remainingText) : undefined
    if (!namedArgument || !unboundNames.delete(namedArgument.name)) return uppercaseValues
    const word = readWord(namedArgument.value)
    const source = remainingText.slice(0, remainingText.length - namedArgument.value.length + word.length)
    bindings.push({ name: namedArgument.name, value: parseArgumentValue(word), source })
    remainingText = remainingText.slice(source.length)
    const values = { bindings, length: text.length - remainingText.length }
    if (/^[,，]?[ \t]*(?:$|[\r\n])/.test(remainingText)) return values
    uppercaseValues = bindings.every(({ name = '' }) => UPPERCASE_NAME.test(name)) ? values : undefined
    remainingText = skipWordSeparator(remainingText)
  }
}

/** A label ends at a space or at the end of a clause, so `fix.ts` and `fixture` do not start with the label `fix`. */
const LABEL_END = /(?<=\S)(?=\s|$|[。，、；：？！]|[.,;:?!](?:\s|$))/g
const LABEL_SEPARATOR = /^(?:[ \t\u3000]+|、)/
const MAX_LABEL_LENGTH = 200

/** Returns the longest label of `parameters` that `text` starts with. */
function readLabel(text: string, parameters: readonly SnippetParameter[]): ArgumentBinding | undefined {
  const line = /^.*/.exec(text.slice(0, MAX_LABEL_LENGTH + 1))?.[0] ?? ''
  const candidates = Array.from(line.matchAll(LABEL_END), ({ index }) => line.slice(0, index))
  const labelSets = parameters.map(({ choices }) => new Set(choices?.map(foldText)))
  for (const value of candidates.toReversed()) {
    const label = foldText(value)
    const isWholeText = text.slice(value.length).trim() === ''
    const parameter = parameters.find(
      ({ trailing }, index) => labelSets[index]?.has(label) && (trailing !== 'whole' || isWholeText),
    )
    if (parameter) return { name: parameter.name, value, source: value }
  }
  return undefined
}

/** Reads the choice labels that `text` starts with on its first line, at most one for each parameter. */
export function readChoiceLabels(text: string, parameters: readonly SnippetParameter[]): LeadingValues | undefined {
  let unboundParameters = parameters.filter(({ choices }) => choices)
  const bindings: ArgumentBinding[] = []
  let length = 0
  let separator = LEAD_IN.exec(text)?.[0]
  while (separator !== undefined && unboundParameters.length > 0) {
    const binding = readLabel(text.slice(length + separator.length), unboundParameters)
    if (!binding) break
    bindings.push(binding)
    unboundParameters = unboundParameters.filter(({ name }) => name !== binding.name)
    length += separator.length + binding.source.length
    separator = LABEL_SEPARATOR.exec(text.slice(length))?.[0]
  }
  return length > 0 ? { bindings, length } : undefined
}
