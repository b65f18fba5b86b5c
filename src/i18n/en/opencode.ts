import type { Reader } from '../reader.ts'

/** Messages of the opencode adapter. The plugin file contains this table. */
export const OPENCODE_EN = {
  'opencode.prompt-failed': ({ cause }: { cause: string }, { program }: Reader) =>
    `Your prompt was sent as typed, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect opencode".`,
  'opencode.check-failed': ({ cause }: { cause: string }, { program }: Reader) =>
    `A tool call was not checked against your rules, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect opencode".`,
}
