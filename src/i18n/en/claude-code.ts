import type { Reader } from '../reader.ts'

/** Messages of the Claude Code adapter. The mod contains this table. */
export const CLAUDE_CODE_EN = {
  'claude-code.prompt-failed': ({ cause }: { cause: string }, { program }: Reader) =>
    `The message was sent as typed, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect claude-code".`,
  'claude-code.plugin-disabled': ({ id }: { id: string }) => `To enable the plugin, run "claude plugin enable ${id}".`,
  'claude-code.hooks-disabled': ({ file }: { file: string }) =>
    `Claude Code runs no hooks. To enable them, remove "disableAllHooks" from ${file}.`,
}
