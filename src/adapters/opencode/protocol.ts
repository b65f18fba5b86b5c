// What the plugin and the CLI share. A plugin file outlives an upgrade of the CLI, so fields are only added.

/** The plugin file defines these as `STENO_SETTINGS`. */
export interface PluginSettings {
  cliCommand: readonly [nodePath: string, cliPath: string]
  /** The default of `DSH_HOME`. */
  home: string
  /** The plugin kills the CLI after this time. */
  timeoutMs: number
}

/** The JSON object on the CLI's stdin. The CLI prints an `AgentResponse`. */
export type HookInput = {
  sessionId: string
  subagentId?: string | undefined
  cwd: string
  worktree: string
  /** The `instructions` setting of opencode. */
  instructions: string[]
  visibleContextIds?: string[] | undefined
} & (
  | { kind: 'prompt'; texts: string[]; author: 'user' | 'agent'; lastAssistantText: string; isFromRun: boolean }
  | { kind: 'tool-call'; tool: string; args: Record<string, unknown>; stepId?: string | undefined }
)

/** The tools that run a command, or read or change a file. */
export const CHECKED_TOOLS = new Set(['bash', 'read', 'write', 'edit', 'apply_patch'])
