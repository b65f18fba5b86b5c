// What the mod, its connector and the hook adapters share.

/** Its value is the id of the session whose prompts the mod handles. The mod spells it out, as Claude Code requires. */
export const MOD_SESSION_VARIABLE = 'DSH_STENO_MOD_SESSION'

/** `connect` writes these into the mod. */
export interface ModSettings {
  hookCommand: readonly string[]
  timeoutMs: number
}

export type ModEvent =
  | { kind: 'prompt'; texts: string[]; author: 'user' | 'agent'; isReadOnly: boolean; lastAssistantText: string }
  | { kind: 'draft'; text: string; cursor: number }
  | { kind: 'context-reset' }

/** The mod's JSON object on the stdin of `dsh-steno hook claude-code-mod`. */
export type ModInput = ModEvent & { sessionId: string; cwd: string }
