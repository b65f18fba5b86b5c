// The command hook protocol that Claude Code and Codex share.
import { resolve } from 'node:path'
import type { AgentEvent, AgentResponse } from '../../pipeline/agents/events.ts'
import type { ToolCall } from '../../pipeline/tool-call.ts'
import { getStringField } from '../string-field.ts'

/** Returns `undefined` for a tool that runs no command and accesses no file. */
export type DescribeToolCall = (name: string, args: unknown, cwd: string) => ToolCall | undefined

export function parseCommandHookEvent(
  input: Record<string, unknown>,
  describeToolCall: DescribeToolCall,
): AgentEvent | undefined {
  const getField = (key: string): string => getStringField(input, key)
  const cwd = resolve(getField('cwd'))
  const origin = { sessionId: getField('session_id'), subagentId: getField('agent_id') || undefined, cwd }
  switch (getField('hook_event_name')) {
    case 'UserPromptSubmit':
      return { ...origin, kind: 'prompt', author: origin.subagentId ? 'agent' : 'user', texts: [getField('prompt')] }
    case 'PreToolUse': {
      const call = describeToolCall(getField('tool_name'), input['tool_input'], cwd)
      return call && { ...origin, kind: 'tool-call', call }
    }
    case 'SessionStart':
      return ['compact', 'clear'].includes(getField('source')) ? { ...origin, kind: 'context-reset' } : undefined
    default:
      return undefined
  }
}

/** Codex rejects an unknown or misplaced key, so only the keys with a value are written. */
export function formatCommandHookResponse(
  { context, notifications, decision }: AgentResponse,
  event: AgentEvent | undefined,
): unknown {
  const eventOutput = {
    ...(context.length > 0 && { additionalContext: context.map(({ text }) => text).join('\n\n') }),
    ...(decision && { permissionDecision: decision.action, permissionDecisionReason: decision.reason }),
  }
  const hookEventName =
    event?.kind === 'tool-call' ? 'PreToolUse' : event?.kind === 'context-reset' ? 'SessionStart' : 'UserPromptSubmit'
  const output = {
    ...(notifications.length > 0 && { systemMessage: notifications.map((line) => `Steno: ${line}`).join('\n') }),
    ...(Object.keys(eventOutput).length > 0 && { hookSpecificOutput: { hookEventName, ...eventOutput } }),
  }
  return Object.keys(output).length > 0 ? output : undefined
}
