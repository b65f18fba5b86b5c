import { LruCache } from '../core/lru-cache.ts'
import { mayContainTag } from '../core/snippets/tag-classifier.ts'
import { hasTagDecisions, type TagDecisions } from '../core/snippets/tag-decisions.ts'
import type { StenoRuntime } from '../operations/runtime.ts'
import { hashText } from '../store/hash.ts'
import type { MessageIntent } from '../store/state/sessions.ts'

/** How long a prompt of several lines waits for the page's decisions, before `PromptTagClassifier` decides. */
const DECISIONS_TIMEOUT_MS = 1000

/** A user's input, as it arrives in a session. */
export interface ArrivingInput {
  sessionId: string
  directory: string
  text: string
  /** Whether a page has connected, and so may have sent decisions. */
  mayHaveDecisions: boolean
}

/**
 * Records how the tags of each prompt were meant when it arrived. So a queued prompt is sent as its preview showed,
 * whatever is switched while it waits, and also after a restart.
 */
export class IntentTracker {
  private readonly runtime: StenoRuntime
  private readonly logError: (error: unknown) => void
  private readonly intentsByPromptId = new LruCache<string, Promise<MessageIntent>>(1000)
  private pendingGoalWrite: Promise<void> | undefined

  constructor(runtime: StenoRuntime, logError: (error: unknown) => void) {
    this.runtime = runtime
    this.logError = logError
  }

  /** Returns the intent of the prompt `id`. The first call records it. */
  getPromptIntent(id: string, input: ArrivingInput): Promise<MessageIntent> {
    const { sessionId, text } = input
    return this.intentsByPromptId.getOrCreate(`${sessionId} ${id}`, async () => {
      const { sessions } = this.runtime
      if (sessions.findIntent(sessionId, id) !== undefined || !sessions.read(sessionId).paused)
        return this.resolveIntent(id, input)
      return mayContainTag(text) ? this.saveIntent(sessionId, { id, paused: true }) : { id, paused: true }
    })
  }

  /** Records whether the tags of a goal's new or edited `objective` expand. `onReplace` precedes the write. */
  recordGoal(
    sessionId: string,
    objective: string,
    { isFromUser, isEdit }: { isFromUser: boolean; isEdit: boolean },
    onReplace: () => void,
  ): void {
    const { sessions } = this.runtime
    const { paused, typedGoalHash = '' } = sessions.read(sessionId)
    // An edit of the round limit leaves the objective as the user typed it.
    if (!isFromUser && isEdit && hashText(objective) === typedGoalHash) return
    onReplace()
    const nextHash = isFromUser && !paused && mayContainTag(objective) ? hashText(objective) : ''
    if (nextHash !== typedGoalHash)
      this.pendingGoalWrite = sessions.update(sessionId, () => ({ typedGoalHash: nextHash })).catch(this.logError)
  }

  /** Returns the intent of a goal's objective, or `undefined` if its tags do not expand. */
  async getGoalIntent(objective: ArrivingInput): Promise<MessageIntent | undefined> {
    await this.pendingGoalWrite
    const hash = hashText(objective.text)
    const isTyped = hash === this.runtime.sessions.read(objective.sessionId).typedGoalHash
    return isTyped ? this.resolveIntent(`goal:${hash}`, objective) : undefined
  }

  /** Returns the stored intent of `id`, or else the one that the page has sent for `input`. */
  private async resolveIntent(id: string, input: ArrivingInput): Promise<MessageIntent> {
    const storedIntent = this.runtime.sessions.findIntent(input.sessionId, id)
    if (storedIntent) return storedIntent
    const decisions = await this.takeDecisions(input)
    return decisions && hasTagDecisions(decisions) ? this.saveIntent(input.sessionId, { id, decisions }) : { id }
  }

  private async takeDecisions({
    sessionId,
    directory,
    text,
    mayHaveDecisions,
  }: ArrivingInput): Promise<TagDecisions | undefined> {
    if (!mayHaveDecisions || !mayContainTag(text)) return undefined
    const workspace = this.runtime.openWorkspace(directory)
    // Loads end in call order, so a `submitMarks` request that arrived earlier has stored its decisions by then.
    await workspace.preloadSnippets()
    const defaultDecisions = workspace.engine.decideTags(text, '')
    if (defaultDecisions.names.length === 0) return undefined
    const timeoutMs = text.trim().includes('\n') ? DECISIONS_TIMEOUT_MS : 0
    return this.runtime.submissions.takeDecisions(sessionId, text, defaultDecisions, timeoutMs)
  }

  private saveIntent(sessionId: string, intent: MessageIntent): MessageIntent {
    // With a home that cannot be written, the intent lasts until the process ends.
    this.runtime.sessions.saveIntent(sessionId, intent).catch(this.logError)
    return intent
  }
}
