import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type { DshBridge } from './bridge.ts'
import { getInheritedEventCount, readSessionLog, listStoredSessionHeaders } from './host.ts'

/**
 * Finds the parent of `fork`, loaded or not, for a dsh that does not record it. The parent has the fork's last
 * inherited event. Its other forks may too, so the dsh session that the page shows is tried first, and then the one
 * that wrote the event: no other that has it was created before it.
 */
async function findParentId(
  ctx: Context,
  fork: Session,
  visibleSessionId: string | undefined,
): Promise<string | undefined> {
  const inheritedCount = getInheritedEventCount(fork)
  const inheritedEvents = inheritedCount === 0 ? [] : (await readSessionLog(ctx, fork.header)).slice(0, inheritedCount)
  // A fork's own first event repeats the time of the one before it, so it cannot identify that fork.
  const index = inheritedEvents.findLastIndex(({ type }) => type !== 'session/end-seed')
  const lastEvent = inheritedEvents[index]
  if (!lastEvent) return undefined
  const headers = (await listStoredSessionHeaders(ctx)).filter(
    ({ id, origin, cwd }) => id !== fork.id && origin !== 'subagent' && cwd === fork.header.cwd,
  )
  const candidates = [
    ...headers.filter(({ id }) => id === visibleSessionId),
    ...headers.filter(({ createdAt }) => createdAt <= lastEvent.time).toSorted((a, b) => b.createdAt - a.createdAt),
  ]
  for (const candidate of candidates) {
    // A damaged log is not the parent, since dsh has just read that one.
    const events = await readSessionLog(ctx, candidate).catch(() => [])
    if (isDeepStrictEqual(events[index], lastEvent)) return candidate.id
  }
  return undefined
}

/** A fork starts with its parent's pause, mute, task switches, pins and transcript rows, and then has its own. */
export function registerForkInheritance({ ctx, runtime: { sessions }, page }: DshBridge): void {
  async function inheritState(session: Session): Promise<void> {
    const { id, header } = session
    if (header.origin === 'subagent' || sessions.has(id)) return
    const parentId = header.parentSession ?? (await findParentId(ctx, session, page.sessionId))
    if (parentId !== undefined) await sessions.inherit(id, parentId)
  }
  // dsh 0.4 awaits this listener before the fork takes input. A rejection would refuse the new dsh session.
  ctx.on('agent/created', ({ agent }) => inheritState(agent.session).catch((error: unknown) => ctx.logger.warn(error)))
}
