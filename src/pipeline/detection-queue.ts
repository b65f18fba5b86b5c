import { setTimeout } from 'node:timers/promises'
import { formatClassifierInput, parseClassifierResult } from '../core/rules/classifier.ts'
import { mayContainRule } from '../core/rules/filter.ts'
import { hasSecret } from '../core/secrets/secrets.ts'
import { CLASSIFIER_CALL } from '../i18n/model.ts'
import type { ModelRoute } from '../operations/agent-host.ts'
import { isGlossaryActive, getVocabulary } from '../operations/glossaries/vocabulary.ts'
import type { RequestContext } from '../operations/request-context.ts'
import { describeRuleDecision } from '../operations/rules/outcome.ts'
import { requireSession } from '../operations/sessions/switches.ts'
import { addDetectedSuggestions } from '../operations/suggestions/review.ts'
import type { Workspace } from '../operations/workspace.ts'
import type { Suggestion } from '../store/state/suggestions.ts'
import { confirmSuggestion, isRefusal } from './confirm-suggestion.ts'
import type { Notification } from './types.ts'

/** The session that a queue belongs to. Detection outlives its request, so each step opens the workspace again. */
interface DetectionSession {
  openWorkspace(): Workspace
  createContext(promptText?: string): RequestContext
  notify(notifications: Notification[], promptText: string): void
  logError: (error: unknown) => void
  /** Aborted when Steno is unloaded. */
  signal: AbortSignal
}

function getEnabledDetections(workspace: Workspace, context: RequestContext): { rules: boolean; terms: boolean } {
  const { rules, terms } = workspace.config.detect
  return { rules, terms: terms && isGlossaryActive(workspace, requireSession(context)) }
}

/**
 * Detects rules and terms in one session's prompts, in the background, and only ever makes suggestions. At most one
 * model call runs, and only the newest prompt waits for it.
 */
export class DetectionQueue {
  isRunning = false
  pending: { text: string; route?: ModelRoute } | undefined
  private readonly session: DetectionSession
  private questionController = new AbortController()

  constructor(session: DetectionSession) {
    this.session = session
  }

  /** Withdraws an open question, because the user has sent another prompt. */
  cancelQuestion(): void {
    this.questionController.abort()
    this.questionController = new AbortController()
  }

  /** Queues a prompt as it was typed, if it may state a rule or a term. */
  enqueuePrompt(workspace: Workspace, promptText: string): void {
    const text = promptText.trim()
    if (text.length > workspace.config.detect.maxChars || text.startsWith('/')) return
    if (!mayContainRule(text) || hasSecret(text)) return
    const { rules, terms } = getEnabledDetections(workspace, this.session.createContext())
    if (rules || terms) this.pending = { text }
  }

  /** Starts the queued call, now that the session's own request has chosen `route`. */
  start(route: ModelRoute): void {
    if (this.pending) this.pending.route ??= route
    if (!this.isRunning) this.drain().catch(this.session.logError)
  }

  private async drain(): Promise<void> {
    const { session } = this
    this.isRunning = true
    try {
      while (this.pending?.route && !session.signal.aborted) {
        const { text, route } = this.pending
        const { signal } = this.questionController
        this.pending = undefined
        // A timeout, an error or an unusable answer costs one suggestion, and the user is not notified.
        const suggestions = (await this.classifyPrompt(text, route).catch(session.logError)) ?? []
        await session.openWorkspace().runtime.detectionCounts.recordCall(suggestions.length).catch(session.logError)
        this.presentSuggestions(suggestions, text, signal).catch(session.logError)
      }
    } finally {
      this.isRunning = false
    }
  }

  private async classifyPrompt(text: string, sessionRoute: ModelRoute): Promise<Suggestion[]> {
    // The session's own request goes first.
    await setTimeout()
    const { session } = this
    const [workspace, context] = [session.openWorkspace(), session.createContext()]
    const { provider = sessionRoute.provider, model = sessionRoute.model, timeoutMs } = workspace.config.detect
    const knownTerms = getEnabledDetections(workspace, context).terms
      ? getVocabulary(workspace, context.session).match(text)
      : []
    const input = formatClassifierInput(
      text,
      knownTerms.map(({ name }) => name),
    )
    const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), session.signal])
    const response = await context.host.callModel?.({ provider, model }, { ...CLASSIFIER_CALL, input, signal })

    // The settings may have changed during the call.
    const currentWorkspace = session.openWorkspace()
    const { rule, terms } = parseClassifierResult(response ?? '', text)
    const enabled = getEnabledDetections(currentWorkspace, context)
    const verdict = { rule: enabled.rules ? rule : undefined, terms: enabled.terms ? terms : [] }
    return addDetectedSuggestions(currentWorkspace, verdict, text, context)
  }

  private async presentSuggestions(suggestions: Suggestion[], promptText: string, signal: AbortSignal): Promise<void> {
    const { session } = this
    for (const suggestion of suggestions) {
      const [workspace, context] = [session.openWorkspace(), session.createContext(promptText)]
      // On a page, a question would replace the editor in the middle of a draft, so suggestions are listed above it.
      if (context.host.hasPage) return
      const decision = await confirmSuggestion(workspace, suggestion, { ...context, signal })
      const { outcome } = decision
      if (isRefusal(decision) || decision.importNotices)
        session.notify([describeRuleDecision(decision, 'shell', false)], promptText)
      if (['saved', 'pinned', 'known', 'skipped'].includes(outcome))
        await workspace.runtime.suggestions.resolvePending(suggestion, outcome === 'skipped')
    }
  }
}
