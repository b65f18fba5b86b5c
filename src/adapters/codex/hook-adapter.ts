import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentEvent, PromptEvent } from '../../pipeline/agents/events.ts'
import { describeFileCall, describeShellCall, listPatchPaths } from '../../pipeline/tool-call.ts'
import { resolveCodexHome, resolveRealPath } from '../../store/fs/paths.ts'
import { type DescribeToolCall, formatCommandHookResponse, parseCommandHookEvent } from '../hooks/command-hook.ts'
import type { HookAdapter } from '../hooks/hook-adapter.ts'
import { getStringField } from '../string-field.ts'
import { readCurrentTurn, readLastReply, readStepId } from './transcript.ts'

/** A compaction in the middle of a turn keeps the typed prompts of the turn, and drops their `expansions`. */
interface ResumedTurnEvent extends PromptEvent {
  expansions: string[]
}

const isResumedTurn = (event: AgentEvent | undefined): event is ResumedTurnEvent => !!event && 'expansions' in event

/** A shell command that runs `apply_patch` has an event of each tool. */
const describeToolCall: DescribeToolCall = (name, args, cwd) => {
  const command = getStringField(args, 'command')
  // The event has this name for every shell.
  if (name === 'Bash') return describeShellCall(command, cwd, process.platform === 'win32' ? 'powershell' : 'posix')
  return name === 'apply_patch' ? describeFileCall('writePaths', listPatchPaths(command), cwd) : undefined
}

function isNativeRuleFile(file: string): boolean {
  const nativeFile = ['AGENTS.override.md', 'AGENTS.md']
    .map((name) => join(resolveCodexHome(), name))
    .find((path) => existsSync(path))
  return nativeFile !== undefined && resolveRealPath(nativeFile) === resolveRealPath(file)
}

function parseEvent(input: Record<string, unknown>): AgentEvent | ResumedTurnEvent | undefined {
  const transcript = getStringField(input, 'transcript_path')
  // A subagent's compaction has no `SessionStart`, so `PostCompact` resets the context.
  const isCompacted = input['hook_event_name'] === 'PostCompact'
  const sharedEvent = parseCommandHookEvent(
    isCompacted ? { ...input, hook_event_name: 'SessionStart', source: 'compact' } : input,
    describeToolCall,
  )
  if (!sharedEvent) return undefined
  // A rewind and a review keep `session_id`, but each has another context, and a transcript with a new id.
  const transcriptId = sharedEvent.subagentId ? undefined : /([\da-f-]{36})\.jsonl$/.exec(transcript)?.[1]
  const event = { ...sharedEvent, sessionId: transcriptId ?? sharedEvent.sessionId, isNativeRuleFile }
  if (event.kind === 'prompt') return { ...event, lastAssistantText: readLastReply(transcript) }
  // The `cwd` of a tool call is chosen by the model. The hook's process starts in the directory of the session.
  if (event.kind === 'tool-call') return { ...event, cwd: process.cwd(), stepId: readStepId(transcript) }
  if (isCompacted) return event
  const { prompts, expansions } = readCurrentTurn(transcript)
  if (prompts.length === 0) return event
  // The tags of an agent's prompt are not expanded, so no command runs twice. Its terms and rules are injected.
  return { ...event, kind: 'prompt', author: 'agent', texts: [...prompts, ...expansions], expansions }
}

export const CODEX_HOOK_ADAPTER: HookAdapter = {
  profile: {
    id: 'codex',
    canReplacePrompt: false,
    // Codex rejects the decision `ask`, and runs the call.
    canAskForApproval: false,
    // A denial is an exception in the model's program, which may discard it.
    canAddDenialContext: true,
    timeoutMs: 60_000,
  },
  parseEvent,
  formatResponse(response, event) {
    if (!isResumedTurn(event)) return formatCommandHookResponse(response, event)
    const context = [...event.expansions.map((text) => ({ id: '', text })), ...response.context]
    return formatCommandHookResponse({ ...response, context }, { ...event, kind: 'context-reset' })
  },
}
