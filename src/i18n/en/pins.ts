import type { Reader } from '../reader.ts'

/** Messages of snippets and rules that are pinned to a dsh session. */
export const PINS_EN = {
  'pin.help': 'Keep a snippet in force for a whole dsh session, or list the pins',
  'pin.help-unpin': 'End a pin, or all of them',
  'pin.done': ({ name }: { name: string }) => `${name} is pinned. The model gets it with your next message.`,
  'pin.ended': ({ name }: { name: string }) => `Unpinned: ${name}`,
  'pin.none': (_: unknown, { program }: Reader) =>
    `Nothing is pinned in this dsh session. Pin a snippet with "${program} pin <tag>".`,
  'pin.not-pinned': ({ name }: { name: string }, { program }: Reader) =>
    `"${name}" is not pinned. "${program} pin" lists the pins with their numbers.`,
  'pin.too-many': ({ max }: { max: number }) => `A dsh session can have at most ${max} pins. Unpin one first.`,
  'pin.too-long': ({ tag, max }: { tag: string; max: number }) =>
    `#${tag} exceeds the limit of ${max} characters for a pin. Shorten it.`,
  'pin.runs': ({ tag }: { tag: string }) =>
    `#${tag} runs a command, so it cannot be pinned. Type it in a message instead.`,
  'pin.has-diff': ({ tag }: { tag: string }) =>
    `#${tag} includes a git diff, so it cannot be pinned. Type it in a message instead.`,
  'pin.not-allowed': ({ tag }: { tag: string }) =>
    `#${tag} reads a file that you have not approved yet. Send it once in a message, and approve the file.`,
  'pin.gone': ({ tag }: { tag: string }) => `#${tag} is no longer a snippet, so its pin has no effect.`,
  'pin.in-no-file': 'Pinned here, and not saved in a rule file',
  'pin.notice': ({ names }: { names: string[] }) => `Pinned: ${names.join(', ')}`,
}
