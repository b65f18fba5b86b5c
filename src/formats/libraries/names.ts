import { validateTagName } from '../../core/tags.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'

const VIOLATION_MESSAGE_CODES = { start: 'name.start', characters: 'name.characters', length: 'name.length' } as const

/** Returns the error if `name` is not a valid tag or alias, or `undefined`. */
export function validateTagOrAlias(name: string, nameKind: 'tag' | 'alias'): LocalizedMessage | undefined {
  const violation = validateTagName(name)
  return violation && createMessage(VIOLATION_MESSAGE_CODES[violation], { name, what: nameKind })
}
