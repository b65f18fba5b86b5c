import { readLeadingQuotedValue, parseArgumentValue } from './arguments.ts'
import type { ArgumentBinding, SnippetParameter } from './binding.ts'
import { ARGUMENTS_PLACEHOLDER } from './placeholders.ts'

/** The tag ends a sentence, a clause or a bracket pair, so the following text is not its argument. */
const CLAUSE_END = /^(?:[)\]）】」”。，、；？！]|[.,;?!]+(?:\s|$))/
/** A colon that introduces the value. The colon in `#explain :hover` is part of the value. */
const LEAD_IN = /^(?::(?!:)|\s*(?:：|:(?!\S)))?\s*/
/** After a space, these marks are an operator or a path, as in `#explain &&`. */
const OPERATOR = /^\s[^&*/%@\\]*[&*/%@\\]/
/** A paste of several lines that starts on a line of its own. */
const PASTED_BLOCK = /^[ \t]*[:：]?\s*\n([ \t]*)\S+[ (].*\r?\n/
/** A list marker, an opening bracket or a word such as "and" belongs to the next tag. */
const NEXT_TAG_PREFIX =
  /(?:\n[ \t]*(?:[-*+•]|\d{1,3}[.)、])[ \t]*|[(（[【]|,? (?:and then|and|then|or) |，?(?:然后再?|接着|并且)|(?:^|，)[再和并])$/
const WORD = /^[^\s，、]+?(?=,?\s|[，、]|$)/
const WORD_SEPARATOR = /^[,，、]?\s*/

/** Returns the length of the prefix of `text` that is the tag's argument. The rest remains in the prompt. */
export function measureTrailingValue(text: string, isBeforeTag: boolean): number {
  if (CLAUSE_END.test(text)) return 0
  const nextTagPrefixLength = isBeforeTag ? (NEXT_TAG_PREFIX.exec(text.slice(-20))?.[0].length ?? 0) : 0
  const value = text.slice(0, text.length - nextTagPrefixLength)
  return /[^\p{P}\s]/u.test(value) || (!isBeforeTag && OPERATOR.test(value)) ? value.trimEnd().length : 0
}

/**
 * Returns how much of `text` is available to a tag that does not start its line: all of it if the tag ends its line,
 * otherwise the rest of that line. A fence that opens on that line is included, since a part of one is not valid.
 */
export function measureInlineText(text: string): number {
  const lineEnd = text.search(/[\r\n]/)
  const line = text.slice(0, lineEnd)
  if (lineEnd < 0 || /^[:：]?$/.test(line.trim())) return text.length
  const [fence, closingFence] = line.match(/`{3,}|~{3,}/g) ?? []
  const closeOffset = fence && !closingFence ? text.indexOf(fence, lineEnd) : -1
  return fence && closeOffset >= 0 ? closeOffset + fence.length : lineEnd
}

/** Returns the first word of `text`, or its leading quoted value with the quotes. */
export function readWord(text: string): string {
  return readLeadingQuotedValue(text) ?? WORD.exec(text)?.[0] ?? text
}

export function skipWordSeparator(text: string): string {
  return text.replace(WORD_SEPARATOR, '')
}

/**
 * Binds `input` to `parameters`, and all of it to `{{arguments}}` if `hasArgumentsPlaceholder`. With
 * `shouldStripQuotes`, quotes group a value. Otherwise they are part of the only value.
 */
export function bindTrailingText(
  input: string,
  parameters: readonly SnippetParameter[],
  hasArgumentsPlaceholder: boolean,
  shouldStripQuotes: boolean,
): ArgumentBinding[] {
  const [block, indent = ''] = PASTED_BLOCK.exec(input.slice(0, 500)) ?? []
  // The first line keeps its indentation, so that pasted code stays aligned.
  const fullText = indent + input.replace(LEAD_IN, '')
  const bindings: ArgumentBinding[] = hasArgumentsPlaceholder
    ? [{ name: ARGUMENTS_PLACEHOLDER, value: fullText, source: fullText }]
    : []
  let remainingText = fullText
  for (const [index, { name, trailing }] of parameters.entries()) {
    const isLast = index === parameters.length - 1
    // A pasted block or a fence is never split into words.
    const isBlock = block !== undefined || /^(?:```|~~~)/.test(remainingText)
    if (remainingText === '' || (!isLast && isBlock)) continue
    const isOneWord = trailing === 'word' && hasArgumentsPlaceholder && !isBlock
    const source = isLast && !isOneWord ? remainingText : readWord(remainingText)
    bindings.push({ name, source, value: shouldStripQuotes || isOneWord ? parseArgumentValue(source) : source })
    remainingText = skipWordSeparator(remainingText.slice(source.length))
  }
  return bindings
}
