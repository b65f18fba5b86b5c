import z from '@deepseek-ai/schemastery'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { type Operation, runOperation } from '../operation.ts'
import { createHabitDigest, listExternalHistories, requireHabitAccess } from './read.ts'
import { sendHabitDigest } from './send.ts'
import type { HabitSuggestion } from './suggest.ts'

export interface FindHabitsResult {
  habits: HabitSuggestion[]
  /** The reason that no digest was sent. Absent if one was sent. */
  notSentReason?: LocalizedMessage
  warnings: LocalizedMessage[]
}

/** Runs a whole habit search. Reading external histories and sending the digest each require `host.confirm`. */
export const findHabits: Operation<object, FindHabitsResult> = {
  input: z.object({}),
  async run(workspace, _, context) {
    requireHabitAccess(context)
    const { host } = context
    const histories = await runOperation(listExternalHistories, workspace, {}, context)
    const fileList = histories.map(({ file }) => file).join('\n')
    const tools = histories.map(({ tool }) => tool)
    const otherTools =
      fileList !== '' && (await host.confirm?.({ ask: createMessage('habits.ask-others', { tools }), text: fileList }))
    const { digest, message, warnings } = await runOperation(createHabitDigest, workspace, { otherTools }, context)
    if (!digest) return { habits: [], notSentReason: message, warnings }
    if (!(await host.confirm?.({ ask: createMessage('habits.ask-on-card', { ask: message }), text: digest.text }))) {
      workspace.runtime.habitSearch.discardDigest(digest.id)
      return { habits: [], notSentReason: createMessage('habits.not-sent'), warnings }
    }
    return { habits: await runOperation(sendHabitDigest, workspace, { id: digest.id }, context), warnings }
  },
}
