import z from '@deepseek-ai/schemastery'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { RpcOperation, UnsentMessageView } from '../page-context.ts'

/** Lists the session's stopped messages, which go with its next message. */
export const listUnsentMessages: RpcOperation<object, UnsentMessageView[]> = {
  input: z.object({}),
  run: (_workspace, _input, { unsentMessages }) => unsentMessages?.listMessages() ?? [],
}

/** Discards a stopped message. `keepsAttachments` is for one whose text has moved to the draft. */
export const discardUnsentMessage: RpcOperation<{ id: string; keepsAttachments: boolean }, null> = {
  input: z.object({ id: z.string().required(), keepsAttachments: z.boolean().default(false) }),
  async run(_workspace, { id, keepsAttachments }, { unsentMessages }) {
    if (await unsentMessages?.discardMessage(id, keepsAttachments)) return null
    throw new StenoError('not-found', createMessage('live.message-not-waiting'))
  },
}
