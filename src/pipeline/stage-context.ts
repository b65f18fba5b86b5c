import type { AgentHost } from '../operations/agent-host.ts'
import type { SessionContext } from '../operations/request-context.ts'
import type { Workspace } from '../operations/workspace.ts'
import { InjectionTracker } from './injection-tracker.ts'
import type { Conversation, Notification, PromptRequest } from './types.ts'

type CommitAction = () => unknown

/** The state that the injection stages of one request share. */
export interface StageContext {
  workspace: Workspace
  request: PromptRequest
  host: AgentHost
  session: SessionContext
  conversation: Conversation
  tracker: InjectionTracker
  /** A stage appends its lines for the user. */
  notifications: Notification[]
  /** A stage writes nothing itself, and appends the write here. */
  commitActions: CommitAction[]
}

/** Returns `undefined` if `request` is not part of a conversation. */
export function createStageContext(
  workspace: Workspace,
  request: PromptRequest,
  host: AgentHost,
): StageContext | undefined {
  const { session, conversation } = request
  if (!session || !conversation) return undefined
  const tracker = new InjectionTracker(workspace.runtime, session.id, conversation.visibleMessageIds)
  return {
    workspace,
    request,
    host,
    session,
    conversation,
    tracker,
    notifications: [],
    commitActions: [() => tracker.commit()],
  }
}

/** Runs every action. A home that cannot be written costs a record, and never the prompt. */
export async function runCommitActions(actions: readonly CommitAction[], host: AgentHost): Promise<void> {
  await Promise.all(actions.map((action) => Promise.try(action).catch((error: unknown) => host.logError?.(error))))
}
