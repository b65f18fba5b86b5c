import z from '@deepseek-ai/schemastery'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { matchesGlossaryName } from '../glossaries/target.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext, SessionContext } from '../request-context.ts'

export function requireSession({ session }: RequestContext): SessionContext {
  if (!session) throw new StenoError('usage', createMessage('switch.no-session'))
  return session
}

export const setSessionPaused: Operation<{ paused: boolean }, { paused: boolean }> = {
  input: z.object({ paused: z.boolean().required() }),
  async run(workspace, { paused }, context) {
    await workspace.runtime.sessions.update(requireSession(context).id, () => ({ paused }))
    return { paused }
  },
}

export const setGlossaryMuted: Operation<{ muted: boolean }, { muted: boolean }> = {
  input: z.object({ muted: z.boolean().required() }),
  async run(workspace, { muted }, context) {
    await workspace.runtime.sessions.update(requireSession(context).owner, () => ({ muted }))
    return { muted }
  },
}

export type TaskGlossaryMode = 'follow' | 'on' | 'off'

export const setTaskGlossaryMode: Operation<
  { glossary: string; mode: TaskGlossaryMode },
  { glossary: string; mode: TaskGlossaryMode }
> = {
  input: z.object({ glossary: z.string().required(), mode: z.union(['follow', 'on', 'off'] as const).required() }),
  async run(workspace, { glossary: name, mode }, context) {
    const { owner } = requireSession(context)
    const taskGlossaries = workspace.glossaries.all.filter(({ layer }) => layer === 'task')
    const id = taskGlossaries.find((glossary) => matchesGlossaryName(glossary, name))?.id
    if (id === undefined)
      throw new StenoError(
        'not-found',
        createMessage('switch.no-glossary', { name, names: taskGlossaries.map((glossary) => glossary.id) }),
      )
    await workspace.runtime.sessions.update(owner, (record) => {
      const otherModes = Object.entries(record.tasks).filter(([otherId]) => otherId !== id)
      return { tasks: Object.fromEntries(mode === 'follow' ? otherModes : [...otherModes, [id, mode]]) }
    })
    return { glossary: id, mode }
  },
}
