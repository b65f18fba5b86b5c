import z from '@deepseek-ai/schemastery'
import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import { hasTagDecisions, type TagDecisions } from '../../core/snippets/tag-decisions.ts'
import type { Prompt } from '../../pipeline/types.ts'
import type { Operation } from '../operation.ts'
import { requireSession } from '../sessions/switches.ts'
import type { Workspace } from '../workspace.ts'

const DRAFT_TEXT_SCHEMA = z.string().max(4_000_000).required()

/** A draft with one mark per `#` that records its origin. See `HASH_MARKS`. */
export interface MarkedDraft {
  text: string
  marks: string
}

export const MARKED_DRAFT_FIELDS = { text: DRAFT_TEXT_SCHEMA, marks: z.string().max(4_000_000).default('') }

/** Returns the tag decisions for a draft. Loads no library unless `text` may contain a tag. */
export function decideDraftTags(
  workspace: Workspace,
  { text, marks }: MarkedDraft,
  options?: { isTextFinal: boolean },
): TagDecisions | undefined {
  return mayContainTag(text) ? workspace.engine.decideTags(text, marks, options) : undefined
}

/** Converts `draft` to a user prompt. */
export function createDraftPrompt(workspace: Workspace, draft: MarkedDraft): Prompt {
  const decisions = hasTagDecisions(draft) ? decideDraftTags(workspace, draft, { isTextFinal: true }) : undefined
  return { id: '', author: 'user', texts: [draft.text], decisions }
}

/** Stores the tag decisions of a draft. The client calls this immediately before dsh may send the draft. */
export const submitMarks: Operation<MarkedDraft, null> = {
  input: z.object(MARKED_DRAFT_FIELDS),
  async run(workspace, draft, context) {
    if (mayContainTag(draft.text)) await workspace.preloadSnippets()
    const decisions = decideDraftTags(workspace, draft)
    if (decisions) workspace.runtime.submissions.add(requireSession(context).id, draft.text, decisions)
    return null
  },
}
