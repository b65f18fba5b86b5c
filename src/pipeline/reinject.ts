import type { AgentHost } from '../operations/agent-host.ts'
import type { Workspace } from '../operations/workspace.ts'
import { injectPins } from './pins.ts'
import { injectScopedRules } from './scoped-rules.ts'
import { createStageContext, runCommitActions } from './stage-context.ts'
import { injectTerms } from './terms.ts'
import type { PromptRequest, PromptResult } from './types.ts'

/**
 * Returns the pins, terms and scoped rules that a compaction removed, for a request that the host is about to retry.
 * `request.prompts` were expanded when they were first sent.
 */
export async function reinjectAfterCompaction(
  workspace: Workspace,
  request: PromptRequest,
  host: AgentHost,
): Promise<Pick<PromptResult, 'injections' | 'notifications' | 'commit'> | undefined> {
  const context = createStageContext(workspace, request, host)
  if (!context) return undefined
  const pins = await injectPins(context)
  const terms = injectTerms(context, request.prompts, pins.pinned)
  const scopedRules = injectScopedRules(context, request.prompts, { isRetry: true })
  return {
    injections: [scopedRules, terms.injection, pins.injection].filter((injection) => injection !== undefined),
    notifications: context.notifications,
    commit: () => runCommitActions(context.commitActions, host),
  }
}
