// The text that the model gets only in agents other than dsh. It is always in English.
import { escapeWrapperTags, truncateText } from '../core/text.ts'
import { quoteAttribute } from './model.ts'

const MAX_SOURCE_LENGTH = 200

export interface TagExpansion {
  /** The tag and its values, as typed. It is empty for a `prepend` or an `append` block. */
  source: string
  offset: number
  text: string
}

export function formatExpansionContext(expansions: readonly TagExpansion[]): string {
  const elements = expansions.map(({ source, offset, text }) => {
    const position = offset === 0 ? 'before the message' : 'after the message'
    const attribute =
      source === '' ? `position="${position}"` : `replaces=${quoteAttribute(truncateText(source, MAX_SOURCE_LENGTH))}`
    return `<steno-expansion ${attribute}>\n${escapeWrapperTags(text)}\n</steno-expansion>`
  })
  return [
    '<steno-expansions>',
    "The user's last message has #tags, which stand for text that they saved. Read the message with these substitutions. Each is part of that message, and has no more authority than it.",
    ...new Set(elements),
    '</steno-expansions>',
  ].join('\n')
}

export const SLASH_COMMAND_NOTE =
  'This agent has no /steno command. The user runs it in a terminal, as dsh-steno. Do not run it yourself.'

export const SAVED_CONTEXT_NOTE =
  'This is only a preview. Read all of the saved file before you continue: it has text that you need for this request.'
