import { basename, dirname, join } from 'node:path'
import { findTagBeforeCaret } from '../../core/snippets/draft.ts'
import type { AgentEvent, AgentProfile } from '../../pipeline/agents/events.ts'
import { describeFileCall, describeShellCall } from '../../pipeline/tool-call.ts'
import { isPathInside, resolveClaudeHome, resolveRealPath } from '../../store/fs/paths.ts'
import { findRuleOwnerDirectory } from '../../store/rules/scoped-rule-layout.ts'
import { formatCommandHookResponse, parseCommandHookEvent } from '../hooks/command-hook.ts'
import type { HookAdapter } from '../hooks/hook-adapter.ts'
import { getStringField } from '../string-field.ts'
import { MOD_SESSION_VARIABLE, type ModInput } from './protocol.ts'
import { findResponseId } from './transcript.ts'

/** The tools that run a command, or read or change a file, with the argument that names it. */
export const CHECKED_TOOLS = new Map<string, [access: 'command' | 'readPaths' | 'writePaths', key: string]>([
  ['Bash', ['command', 'command']],
  ['Monitor', ['command', 'command']],
  ['PowerShell', ['command', 'command']],
  ['Read', ['readPaths', 'file_path']],
  ['Write', ['writePaths', 'file_path']],
  ['Edit', ['writePaths', 'file_path']],
  ['NotebookEdit', ['writePaths', 'notebook_path']],
])

/** Claude Code's wrappers of a prompt that is not the user's. A command hook's input may lack a `source`. */
const AGENT_PROMPT =
  /^\s*(?:<(?:task-notification|teammate-message|cross-session-message|agent-message|channel)[\s>]|(?:Another Claude|A peer) session sent a message)/

function describeToolCall(name: string, args: unknown, cwd: string) {
  const [access, key = ''] = CHECKED_TOOLS.get(name) ?? []
  const value = getStringField(args, key)
  if (access === 'command') return describeShellCall(value, cwd, name === 'PowerShell' ? 'powershell' : 'posix')
  return access && describeFileCall(access, [value], cwd)
}

/** Claude Code loads the user's rules, and those in the directories above and below `cwd`. */
export function isNativeRuleFile(file: string, cwd: string): boolean {
  const isInProject = (directory: string) => isPathInside(directory, cwd) || isPathInside(cwd, directory)
  const home = resolveClaudeHome()
  if (file === resolveRealPath(join(home, 'CLAUDE.md'))) return true
  if (/^CLAUDE(?:\.local)?\.md$/.test(basename(file))) return isInProject(dirname(file))
  const owner = findRuleOwnerDirectory(file)
  const configDirectories = owner !== undefined && isInProject(owner) ? [home, join(owner, '.claude')] : [home]
  return file.endsWith('.md') && configDirectories.some((directory) => isPathInside(join(directory, 'rules'), file))
}

const describeDirectory = (cwd: string) => ({
  cwd,
  isNativeRuleFile: (file: string) => isNativeRuleFile(file, cwd),
  // Such an import needs an approval, for which `claude -p` and the SDKs cannot ask.
  skipsExternalImports: process.env['CLAUDE_CODE_ENTRYPOINT']?.startsWith('sdk') ?? false,
})

/**
 * `cwd` follows the shell's `cd`, also into a submodule, and a subagent inherits it. So only a subagent that has a
 * worktree of its own, or is outside the session's root, uses `cwd`.
 */
function getProjectDirectory(input: Record<string, unknown>, { cwd, subagentId }: AgentEvent): string {
  const root = getStringField(input, 'session_root_dir') || cwd
  const isIsolated = !isPathInside(root, cwd) || isPathInside(join(root, '.claude', 'worktrees'), cwd)
  return subagentId && isIsolated ? cwd : root
}

const PROFILE = {
  id: 'claude-code',
  canAskForApproval: true,
  timeoutMs: 25_000,
} satisfies Partial<AgentProfile>

/** Handles tool calls and compaction, and also prompts if the mod is not loaded. */
export const CLAUDE_CODE_ADAPTER: HookAdapter = {
  profile: { ...PROFILE, canReplacePrompt: false, maxContextLength: 10_000 },

  parseEvent(input) {
    const event = parseCommandHookEvent(input, describeToolCall)
    if (!event) return undefined
    const directory = describeDirectory(getProjectDirectory(input, event))
    if (event.kind === 'tool-call') {
      const { command, writePaths } = event.call
      return {
        ...event,
        ...directory,
        stepId: command === undefined ? findResponseId(input, writePaths.length > 0) : undefined,
      }
    }
    if (event.kind !== 'prompt') return { ...event, ...directory }
    if (process.env[MOD_SESSION_VARIABLE] === event.sessionId) return undefined
    const source = getStringField(input, 'source')
    const isTyped = source === '' ? !AGENT_PROMPT.test(event.texts.join()) : ['user', 'sdk'].includes(source)
    return { ...event, ...directory, author: isTyped ? event.author : 'agent' }
  },

  formatResponse: formatCommandHookResponse,
}

const isModInput = (input: Record<string, unknown>): input is ModInput =>
  ['prompt', 'draft', 'context-reset'].includes(getStringField(input, 'kind'))

export const CLAUDE_CODE_MOD_ADAPTER: HookAdapter = {
  profile: { ...PROFILE, canReplacePrompt: true, maxContextLength: 100_000 },

  parseEvent(input) {
    if (!isModInput(input)) return undefined
    if (input.kind !== 'draft') return { ...input, ...describeDirectory(input.cwd) }
    const { sessionId, cwd, text, cursor } = input
    const tag = findTagBeforeCaret(text, cursor, true, '')
    return tag && { kind: 'completion', sessionId, cwd, query: tag.query }
  },

  formatResponse: (response) => response,
}
