// Edits Steno's entries in `{ "hooks": { "<event>": [{ "matcher": …, "hooks": [<handler>] }] } }`.
import { isRecord } from '../settings/config.ts'
import { readJsonValue, removeJsonKey, setJsonKey } from './json-editor.ts'

export type HookHandler = Record<string, unknown>

export interface HookGroup {
  matcher?: string
  hooks: HookHandler[]
}

/** Returns whether `handler` is Steno's, including one that an earlier installation wrote. */
export type HandlerPredicate = (handler: HookHandler) => boolean

export interface LocatedHandler {
  event: string
  groupIndex: number
  handlerIndex: number
  handler: HookHandler
  /** Whether its group also has a handler that is not Steno's. */
  isGroupShared: boolean
}

const toArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

/** Returns Steno's handlers in file order. */
export function listHookHandlers(
  source: string | undefined,
  file: string,
  isStenoHandler: HandlerPredicate,
): LocatedHandler[] {
  const groupsByEvent = readJsonValue(source, file, ['hooks'])
  const isMatch = (handler: unknown): handler is HookHandler => isRecord(handler) && isStenoHandler(handler)
  return Object.entries(isRecord(groupsByEvent) ? groupsByEvent : {}).flatMap(([event, groups]) =>
    toArray(groups).flatMap((group, groupIndex) => {
      const handlers = toArray(isRecord(group) && group['hooks'])
      const isGroupShared = !handlers.every(isMatch)
      return handlers.flatMap((handler, handlerIndex) =>
        isMatch(handler) ? { event, groupIndex, handlerIndex, handler, isGroupShared } : [],
      )
    }),
  )
}

/**
 * Makes `groupsByEvent` Steno's only groups. An existing group keeps its index, by which an agent may identify an
 * approved hook. Returns `source` unchanged if it is up to date.
 */
export function setHookGroups(
  source: string | undefined,
  file: string,
  groupsByEvent: Readonly<Record<string, readonly HookGroup[]>>,
  isStenoHandler: HandlerPredicate,
): string | undefined {
  const handlers = listHookHandlers(source, file, isStenoHandler)
  const obsoleteHandlers = new Set(
    handlers.filter(({ handlerIndex, isGroupShared }) => isGroupShared || handlerIndex === 0),
  )
  let text = source
  for (const [event, groups] of Object.entries(groupsByEvent))
    for (const group of groups) {
      const existing = obsoleteHandlers.values().find((handler) => handler.event === event && !handler.isGroupShared)
      if (existing) obsoleteHandlers.delete(existing)
      text = setJsonKey(text, file, ['hooks', event, existing?.groupIndex ?? -1], group)
    }
  for (const { event, groupIndex, handlerIndex, isGroupShared } of [...obsoleteHandlers].toReversed())
    text = removeJsonKey(text, file, ['hooks', event, groupIndex, ...(isGroupShared ? ['hooks', handlerIndex] : [])])
  return text
}

export function removeHookGroups(
  source: string | undefined,
  file: string,
  isStenoHandler: HandlerPredicate,
): string | undefined {
  return setHookGroups(source, file, {}, isStenoHandler)
}
