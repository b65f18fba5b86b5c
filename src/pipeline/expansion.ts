import { createEmptyExpansion } from '../core/snippets/engine.ts'
import type { LiveValues } from '../core/snippets/live.ts'
import { mayContainTag } from '../core/snippets/tag-classifier.ts'
import type { AgentHost, LiveAccess } from '../operations/agent-host.ts'
import { redactLiveValues } from '../operations/glossaries/scan-text.ts'
import { createPreviewValues } from '../operations/live/labels.ts'
import { resolveLiveValues } from '../operations/live/resolve.ts'
import { diagnoseUnfetchedTags } from '../operations/packs/unfetched-tags.ts'
import { migrateStarters } from '../operations/snippets/starters.ts'
import type { Workspace } from '../operations/workspace.ts'
import { requestApproval } from './questions.ts'
import { recordScanTexts } from './scan-texts.ts'
import type { ExpandedPrompt, Prompt, PromptRequest } from './types.ts'

type ExpansionOptions = Pick<PromptRequest, 'language' | 'session' | 'isTraced' | 'signal'>

function expandTexts(
  workspace: Workspace,
  { texts, variables, decisions }: Prompt,
  { isTraced }: Pick<ExpansionOptions, 'isTraced'>,
  liveValues: LiveValues,
): ExpandedPrompt['expansions'] {
  return texts.map((text) => {
    // No library is read for a text that cannot need one.
    if (!variables && !mayContainTag(text)) return createEmptyExpansion(text)
    const traced = isTraced ? workspace.engine.traceExpansion(text, decisions, liveValues) : undefined
    const expansion = traced?.expansion ?? workspace.engine.expand(text, variables, liveValues, decisions)
    expansion.warnings.push(...diagnoseUnfetchedTags(workspace, text, expansion))
    // Providers reject an empty message, which dropped placeholders or an empty live value could leave.
    if (expansion.text.trim() === '') return { ...expansion, text, touched: [], expansions: 0 }
    return traced ? { ...expansion, edits: traced.edits } : expansion
  })
}

/** Returns the texts of `prompt` expanded without the output of `liveValues`, or `undefined` if there is none. */
function expandScanTexts(workspace: Workspace, prompt: Prompt, liveValues: LiveValues): string[] | undefined {
  const redactedValues = redactLiveValues(liveValues)
  return redactedValues && expandTexts(workspace, prompt, {}, redactedValues).map(({ text }) => text)
}

/** Adds the approval question, the session's list of running commands and the prompt's signal to the host's access. */
function createLiveAccess(
  { runtime }: Workspace,
  prompt: Prompt,
  { language, session, signal: requestSignal }: ExpansionOptions,
  host: AgentHost,
  access: LiveAccess,
): LiveAccess {
  const signal = prompt.wasAborted ? AbortSignal.abort() : (requestSignal ?? access.signal)
  return {
    ask: (approvals) => requestApproval({ host, language, signal }, approvals),
    ...(session && {
      onRunningChange: (commands) => (runtime.getSessionMemory(session.id).runningCommands = commands),
    }),
    ...access,
    signal,
  }
}

/** Expands the tags of a user's prompt. Its live values get stand-in values unless `host` can fetch them. */
export async function expandPrompt(
  initialWorkspace: Workspace,
  prompt: Prompt,
  options: ExpansionOptions,
  host: AgentHost,
): Promise<ExpandedPrompt> {
  const expanded: ExpandedPrompt = { ...prompt, expansions: [], tags: [], liveResults: [], standInRequests: [] }
  if (prompt.author !== 'user' || prompt.isPaused) return expanded

  if (host.live) {
    const workspace = prompt.texts.some(mayContainTag) ? await migrateStarters(initialWorkspace) : initialWorkspace
    const access = createLiveAccess(workspace, prompt, options, host, host.live)
    const { result, liveResults, fetchedValues } = await resolveLiveValues(workspace, access, (liveValues) => ({
      expansions: expandTexts(workspace, prompt, options, liveValues),
      liveValues,
    }))
    Object.assign(expanded, { expansions: result.expansions, liveResults, fetchedValues })
    expanded.scanTexts = expandScanTexts(workspace, prompt, result.liveValues)
  } else {
    if (prompt.texts.some(mayContainTag)) await initialWorkspace.preloadSnippets()
    const standInValues = createPreviewValues(options.language)
    expanded.expansions = expandTexts(initialWorkspace, prompt, options, standInValues)
    expanded.standInRequests = standInValues.requests
    expanded.scanTexts = expandScanTexts(initialWorkspace, prompt, standInValues)
  }
  expanded.texts = expanded.expansions.map(({ text }) => text)
  expanded.tags = [...new Set(expanded.expansions.flatMap(({ touched }) => touched))]
  if (host.live && options.session) recordScanTexts(initialWorkspace, options.session, expanded)
  return expanded
}
