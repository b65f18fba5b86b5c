import z from '@deepseek-ai/schemastery'
import { convertDraftToBody } from '../../core/snippets/draft-body.ts'
import { countHashes, HASH_MARKS } from '../../core/snippets/hash-marks.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { MutationResult } from '../files/file-editor.ts'
import type { Operation } from '../operation.ts'
import { requireSession } from '../sessions/switches.ts'
import { toSaveSnippetReply } from '../snippets/forms.ts'
import { applySnippetSave } from '../snippets/save.ts'
import { decideDraftTags, MARKED_DRAFT_FIELDS, type MarkedDraft } from './marked-draft.ts'

/**
 * Saves a draft as a new snippet that expands to the same text. Only the names in `placeholders` become placeholders.
 * With `messageId`, `text` is the original text of that sent message, and the snippet reproduces its expansion.
 */
export const saveDraft: Operation<
  MarkedDraft & { tag: string; placeholders: string[]; messageId?: string },
  MutationResult & { file: string }
> = {
  input: z.object({
    ...MARKED_DRAFT_FIELDS,
    tag: z.string().required(),
    placeholders: z.array(z.string().required()),
    messageId: z.string(),
  }),
  async run(workspace, { tag, placeholders, messageId, ...draft }, context) {
    const { sessions } = workspace.runtime
    const { id } = requireSession(context)
    const intent =
      messageId === undefined
        ? { paused: sessions.read(id).paused, decisions: decideDraftTags(workspace, draft) }
        : sessions.findIntent(id, messageId)
    const decisions = intent?.paused
      ? decideDraftTags(workspace, { ...draft, marks: HASH_MARKS.literal.repeat(countHashes(draft.text)) })
      : intent?.decisions
    const body = convertDraftToBody(workspace.engine, draft.text, placeholders, decisions)
    if (body === undefined) throw new StenoError('refused', createMessage('snippet.draft-not-savable'))
    return toSaveSnippetReply(await applySnippetSave(workspace, { tag, body, formOrigin: null }, context))
  },
}
