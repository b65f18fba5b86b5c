import z from '@deepseek-ai/schemastery'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { type Operation, runOperation } from '../operation.ts'
import { sendHabitDigest } from './send.ts'

/** Sends the digest `id` and returns only status messages, since the habits appear in the suggestion list. */
export const sendHabits: Operation<{ id: string }, LocalizedMessage[]> = {
  input: sendHabitDigest.input,
  async run(workspace, input, context) {
    const habits = await runOperation(sendHabitDigest, workspace, input, context)
    if (habits.length === 0) return [createMessage('habits.none')]
    const roots = new Set(habits.flatMap(({ elsewhere }) => elsewhere ?? []))
    return [
      createMessage('habits.found', { count: habits.length }),
      ...[...roots].map((root) => createMessage('habits.some-elsewhere', { root })),
    ]
  },
}

export const getHabitProgress: Operation<object, LocalizedMessage | null> = {
  input: z.object({}),
  run: ({ runtime }) => runtime.habitSearch.progress ?? null,
}

/** Stops the search. With `id`, only discards that pending digest. */
export const stopHabitSearch: Operation<{ id?: string | undefined }, null> = {
  input: z.object({ id: z.string() }),
  run({ runtime }, { id }) {
    if (id === undefined) runtime.habitSearch.stop()
    else runtime.habitSearch.discardDigest(id)
    return null
  },
}
