import { STENO_COMMANDS } from '../command-names.ts'
import type { InputState } from '../dsh.ts'
import { getCommandLength, getCommandName, isSubmitting } from '../host.ts'

/** dsh's commands whose argument goes to the model, with its tags expanded. */
const MESSAGE_COMMANDS = new Set<string | undefined>(['plan', 'goal'])

/** Returns a key that changes when a command ends or the draft is emptied, after which host state may be stale. */
export const selectRefreshKey = ({ phase, draft }: InputState): string => `${phase}${draft === ''}`

/** Returns whether the draft will be sent to the model. */
export function isModelPrompt(input: InputState): boolean {
  if (isSubmitting(input)) return false
  const command = getCommandName(input)
  return input.phase === 'claimed' ? MESSAGE_COMMANDS.has(command) : !STENO_COMMANDS.includes(command ?? '')
}

/**
 * Returns the offset in `text` after `/plan`, `/goal` or `/goal edit`, or 0. `text` is the draft or the editor's text.
 */
export function getMessageOffset(input: InputState, text: string): number {
  const command = getCommandName(input)
  if (!MESSAGE_COMMANDS.has(command)) return 0
  const offset = getCommandLength(text)
  const subcommand = command === 'goal' ? /^edit\s+/i.exec(text.slice(offset))?.[0] : undefined
  return offset + (subcommand?.length ?? 0)
}
