import z from '@deepseek-ai/schemastery'
import type { LocalizedMessage } from '../../i18n/message.ts'
import type { Operation } from '../operation.ts'
import { requireSession } from './switches.ts'

/** Returns the current step of the session's latest running `/steno` command, or `null`. */
export const getCommandProgress: Operation<object, LocalizedMessage | null> = {
  input: z.object({}),
  run: ({ runtime }, _, context) =>
    [...runtime.getSessionMemory(requireSession(context).id).commandProgress.values()].at(-1) ?? null,
}

/** Aborts the session's `/steno` commands that are reporting progress. */
export const stopCommands: Operation<object, null> = {
  input: z.object({}),
  run({ runtime }, _, context) {
    for (const controller of runtime.getSessionMemory(requireSession(context).id).commandProgress.keys())
      controller.abort()
    return null
  },
}
