import type { Context } from '@deepseek-ai/cordis'
import type { Session, SessionHeader } from '@deepseek-ai/dsh-session'
import type { HistoricalPrompt } from '../../core/habits/prompt-collector.ts'
import type { HabitAccess } from '../../operations/agent-host.ts'
import { readSessionLog } from './host.ts'
import { isUserPrompt, getMessageText } from './messages.ts'
import { callModel } from './model-call.ts'

/** Reads the inbox events, which have the unexpanded text. A fork's copies keep their times and are deduplicated. */
async function readHistoricalPrompts(ctx: Context, header: SessionHeader): Promise<HistoricalPrompt[]> {
  return (await readSessionLog(ctx, header)).flatMap((event) =>
    event.type === 'agent/inbox/spliced'
      ? event.data.inserted
          .filter((message) => isUserPrompt({ header }, message))
          .map((message) => ({ text: getMessageText(message), time: event.time, directory: header.cwd }))
      : [],
  )
}

export function createHabitAccess(ctx: Context, session: Session | undefined): HabitAccess {
  return {
    async listPastSessions(signal) {
      const sessions = (await ctx.get('sessionQuery')?.listSessions(signal)) ?? []
      return sessions.flatMap(({ header }) =>
        header.origin === 'subagent' ? [] : () => readHistoricalPrompts(ctx, header),
      )
    },
    getRoute: () => session?.requestHeader()?.config ?? ctx.get('agentDefaultModel')?.currentSelection(),
    callModel: (route, call) => callModel(ctx, route, call),
  }
}
