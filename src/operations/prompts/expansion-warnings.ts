import type { Expansion } from '../../core/snippets/expansion.ts'
import { truncateText } from '../../core/text.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ReaderKind } from '../../i18n/reader.ts'
import { renderMessage } from '../../i18n/render.ts'

/** Returns a warning that lists the unresolved `names`, with an example invocation of `tag`. */
export function describeMissingValues(names: readonly string[], tag = 'tag'): LocalizedMessage[] {
  const [firstName] = names
  return firstName === undefined
    ? []
    : [createMessage('expand.missing', { names, example: `#${tag}(${truncateText(firstName, 64)}=…)` })]
}

/** An expansion whose `warnings` may include some from outside the engine. */
export type ExpansionWithWarnings = Omit<Expansion, 'warnings'> & { warnings: LocalizedMessage[] }

export function collectExpansionWarnings({
  warnings,
  unresolved,
  incompleteTag,
}: ExpansionWithWarnings): LocalizedMessage[] {
  return [...warnings, ...describeMissingValues(unresolved, incompleteTag)]
}

/** Returns a user notice that lists the suppressed tags. The model needs none, since it receives them unexpanded. */
export function describeHeldBackTags({ heldBack }: Pick<Expansion, 'heldBack'>): LocalizedMessage[] {
  // The last tags are the most likely to have been typed by the user.
  return heldBack ? [createMessage('expand.held-back', { tags: heldBack.slice(-10) })] : []
}

/** An expansion in the public API, with its warnings rendered as strings. */
export interface PublicExpansion extends Omit<Expansion, 'warnings' | 'incompleteTag'> {
  warnings: string[]
}

export function toPublicExpansion(
  expansion: ExpansionWithWarnings,
  language: Language,
  reader?: ReaderKind,
): PublicExpansion {
  const { text, touched, expansions, unresolved, heldBack } = expansion
  const warnings = expansion.warnings.map((warning) => renderMessage(warning, language, reader))
  const result = { text, touched, expansions, unresolved, warnings }
  return heldBack ? { ...result, heldBack } : result
}
