import type { RequestContext } from '../../operations/request-context.ts'
import type { Workspace } from '../../operations/workspace.ts'
import type { AgentConversation } from './conversation.ts'
import type { AgentProfile } from './events.ts'

/** The state that the handlers of one event share. */
export interface EventContext {
  workspace: Workspace
  profile: AgentProfile
  conversation: AgentConversation
  /** Its `signal` aborts at the profile's timeout. */
  request: RequestContext
}
