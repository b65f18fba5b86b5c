import { CLAUDE_CODE_ADAPTER, CLAUDE_CODE_MOD_ADAPTER } from '../claude-code/hook-adapters.ts'
import { CODEX_HOOK_ADAPTER } from '../codex/hook-adapter.ts'
import { OPENCODE_ADAPTER } from '../opencode/hook-adapter.ts'
import type { HookAdapter } from './hook-adapter.ts'

/** The adapters, by the argument of `dsh-steno hook`. */
export const HOOK_ADAPTERS: Record<string, HookAdapter> = {
  'claude-code': CLAUDE_CODE_ADAPTER,
  'claude-code-mod': CLAUDE_CODE_MOD_ADAPTER,
  codex: CODEX_HOOK_ADAPTER,
  opencode: OPENCODE_ADAPTER,
}
