import type { AgentEvent, AgentProfile, AgentResponse } from '../../pipeline/agents/events.ts'

/** Translates between one agent's hook protocol and the pipeline's events. It holds no policy. */
export interface HookAdapter {
  profile: AgentProfile
  /** Returns `undefined` for an event that Steno ignores. `input` is the JSON object on stdin. */
  parseEvent(input: Record<string, unknown>): AgentEvent | undefined
  /** Returns the JSON value for stdout, or `undefined` for no output. After a failure, `event` may be undefined. */
  formatResponse(response: AgentResponse, event: AgentEvent | undefined): unknown
}
