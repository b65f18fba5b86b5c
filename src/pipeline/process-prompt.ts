// The path of a prompt from input to model, for every adapter.
import { isUnfetchedTagsWarning } from '../core/snippets/expansion.ts'
import type { AgentHost } from '../operations/agent-host.ts'
import { recordSnippetUses } from '../operations/usage/record.ts'
import type { Workspace } from '../operations/workspace.ts'
import { expandPrompt } from './expansion.ts'
import { injectNotices } from './notices.ts'
import { injectPins } from './pins.ts'
import { injectRuleNotice } from './rule-notice.ts'
import { injectScopedRules } from './scoped-rules.ts'
import { createStageContext, runCommitActions } from './stage-context.ts'
import { injectTerms } from './terms.ts'
import { notifyOfUntrustedProject } from './trust-notice.ts'
import type { ExpandedPrompt, PromptRequest, PromptResult } from './types.ts'

/**
 * Expands the tags of `request.prompts`, and then finds what to inject after them. Terms are matched in the expanded
 * text, and a definition is never expanded. Nothing about the session is recorded until `commit` is called, so a
 * preview is this function with a host that has no live values.
 */
export async function processPrompt(
  workspace: Workspace,
  request: PromptRequest,
  host: AgentHost,
): Promise<PromptResult> {
  const { runtime } = workspace
  const prompts: ExpandedPrompt[] = []
  for (const prompt of request.prompts) prompts.push(await expandPrompt(workspace, prompt, request, host))
  const allPrompts = [...(request.embeddedPrompts ?? []), ...prompts]
  const userPrompts = allPrompts.filter(({ author }) => author === 'user')
  const runtimeNotices = userPrompts.length > 0 && host.live ? [...runtime.pendingNotices] : []

  const context = createStageContext(workspace, request, host)
  const commitActions = context?.commitActions ?? []
  commitActions.push(() => runtime.removePendingNotices(runtimeNotices))
  if (userPrompts.length > 0) commitActions.push(() => runtime.resetTermRewrites(request.session?.owner ?? ''))
  const commit = (): Promise<void> => runCommitActions(commitActions, host)
  if (!context || request.signal?.aborted)
    return {
      prompts,
      injections: [],
      notifications: runtimeNotices,
      runtimeNotices,
      injectedTermNames: [],
      trustNotice: undefined,
      commit,
    }

  commitActions.push(() => recordSnippetUses(workspace, userPrompts))
  const pins = await injectPins(context)
  const terms = injectTerms(context, allPrompts, pins.pinned)
  const scopedRules = injectScopedRules(context, allPrompts)
  const ruleNotice = await injectRuleNotice(context, userPrompts)
  context.notifications.push(...runtimeNotices)
  const trustNotice = notifyOfUntrustedProject(context, userPrompts, pins.pinned)
  const notices = injectNotices(context, userPrompts)

  // The transcript shows each record under its message.
  for (const [
    index,
    { id, tags, texts, scanTexts = texts, expansions, liveResults, ruleDecision },
  ] of userPrompts.entries()) {
    const firstOnly = index === 0 && { trust: trustNotice }
    const packWarnings = expansions.flatMap(({ warnings }) => warnings.filter(isUnfetchedTagsWarning))
    const recordedNotices = [...(index === 0 ? runtimeNotices : []), ...packWarnings]
    const record = { id, tags, fetched: liveResults, ...firstOnly, notices: recordedNotices, rule: ruleDecision }
    commitActions.push(() =>
      runtime.sessions.recordSentMessage(context.session.id, { ...record, terms: terms.listNamesIn(scanTexts) }),
    )
  }
  return {
    prompts,
    injections: [scopedRules, terms.injection, ruleNotice, notices, pins.injection].filter(
      (injection) => injection !== undefined,
    ),
    notifications: context.notifications,
    runtimeNotices,
    injectedTermNames: terms.names,
    trustNotice,
    commit,
  }
}
