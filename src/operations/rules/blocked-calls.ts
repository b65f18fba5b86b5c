import z from '@deepseek-ai/schemastery'
import { foldText } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { formatAllowedCallInjection } from '../../i18n/model-guards.ts'
import type { BlockedCall } from '../../store/state/blocked-calls.ts'
import { escapeInvisibleCharacters } from '../live/labels.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

export type BlockedCallView = Omit<BlockedCall, 'key'>

const ID_INPUT = z.object({ id: z.string().required() })

const toBlockedCallView = ({ key: _, ...call }: BlockedCall): BlockedCallView => ({
  ...call,
  subject: escapeInvisibleCharacters(call.subject),
})

function getSessionCalls({ runtime }: Workspace, { session }: RequestContext): BlockedCall[] {
  if (!session) throw new StenoError('usage', createMessage('enforce.needs-chat'))
  return runtime.blockedCalls.getList(session.owner).calls
}

function requireBlockedCall(workspace: Workspace, id: string, context: RequestContext): BlockedCall {
  const call = getSessionCalls(workspace, context).find((candidate) => String(candidate.id) === foldText(id))
  if (!call) throw new StenoError('not-found', createMessage('enforce.not-found', { id }))
  return call
}

/** Lists the blocked calls of the session and of its subagents, oldest first. */
export const listBlockedCalls: Operation<{ visibleOnly?: boolean | undefined }, BlockedCallView[]> = {
  input: z.object({ visibleOnly: z.boolean() }),
  run: (workspace, { visibleOnly }, context) =>
    getSessionCalls(workspace, context)
      .filter(({ isVisible }) => isVisible || !visibleOnly)
      .map(toBlockedCallView),
}

/** Lets the next identical call pass the guards, and asks the model to repeat it. No tool exposes this operation. */
export const allowBlockedCall: Operation<{ id: string }, BlockedCallView> = {
  input: ID_INPUT,
  run(workspace, { id }, context) {
    const call = requireBlockedCall(workspace, id, context)
    const view = toBlockedCallView({ ...call, isAllowed: true, isVisible: true })
    if (call.isAllowed) return view
    call.isAllowed = call.isVisible = true
    context.host.steerModel?.({
      idPrefix: 'steno-allow',
      text: formatAllowedCallInjection(call.subject),
      summary: createMessage('enforce.allowed', { subject: view.subject }),
    })
    return view
  },
}

/** Hides a blocked call in the page, and withdraws its allowance. */
export const dismissBlockedCall: Operation<{ id: string }, BlockedCallView> = {
  input: ID_INPUT,
  run(workspace, { id }, context) {
    const call = requireBlockedCall(workspace, id, context)
    call.isAllowed = call.isVisible = false
    return toBlockedCallView(call)
  },
}
