import z from '@deepseek-ai/schemastery'
import { parseHabitProposals } from '../../core/habits/proposals.ts'
import { getErrorMessage, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { HABITS_PROMPT } from '../../i18n/model.ts'
import type { Operation } from '../operation.ts'
import { requireHabitAccess, runHabitStage } from './read.ts'
import { type HabitSuggestion, suggestHabit } from './suggest.ts'

export const HABITS_CALL_OPTIONS = { system: HABITS_PROMPT, maxTokens: 2000 }
const MODEL_TIMEOUT_MS = 120_000

/** Sends the pending digest `id` to the model, at most once. The call constitutes the user's approval. */
export const sendHabitDigest: Operation<{ id: string }, HabitSuggestion[]> = {
  input: z.object({ id: z.string().required() }),
  async run(workspace, { id }, context) {
    const search = workspace.runtime.habitSearch
    const pendingDigest = search.findDigest(id)
    if (!pendingDigest) throw new StenoError('not-found', createMessage('habits.digest-gone'))
    const { digest, route } = pendingDigest
    const response = await runHabitStage(workspace, context, createMessage('habits.stopped'), (stageSignal) => {
      search.progress = createMessage('habits.asking', { model: route.model })
      const signal = AbortSignal.any([stageSignal, AbortSignal.timeout(MODEL_TIMEOUT_MS)])
      return requireHabitAccess(context)
        .callModel(route, { ...HABITS_CALL_OPTIONS, input: digest.text, signal })
        .catch((error: unknown) => {
          throw new StenoError('refused', createMessage('habits.call-failed', { cause: getErrorMessage(error) }))
        })
    })
    const proposals = parseHabitProposals(response, digest)
    if (!proposals) throw new StenoError('refused', createMessage('habits.bad-answer'))
    const habits = new Map<string, HabitSuggestion>()
    for (const proposal of proposals) {
      const habit = await suggestHabit(workspace, proposal, context)
      if (habit) habits.set(habit.id, habit)
    }
    return [...habits.values()]
  },
}
