import z from '@deepseek-ai/schemastery'
import type { LiveValueRequest } from '../../core/snippets/live.ts'
import { DIFF_SCOPES, type DiffRequest, type LiveKind } from '../../core/snippets/vars.ts'
import { getErrorReason, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { processPrompt } from '../../pipeline/process-prompt.ts'
import { hashApproval } from '../../store/state/approvals.ts'
import type { LiveValueResult } from '../../store/state/sessions.ts'
import type { LiveAccess } from '../agent-host.ts'
import { createDiffValue } from '../live/diff.ts'
import { formatLiveLabel, escapeInvisibleCharacters } from '../live/labels.ts'
import type { Operation } from '../operation.ts'
import type { RpcOperation } from '../page-context.ts'
import { requireSession } from '../sessions/switches.ts'
import type { Workspace } from '../workspace.ts'
import { createDraftPrompt, MARKED_DRAFT_FIELDS, type MarkedDraft } from './marked-draft.ts'
import { buildPreviewParts, type PreviewPart } from './preview-parts.ts'

/** A live value that sending the draft may fetch. */
export interface PlannedLiveValue {
  kind: LiveKind
  /** The label, or the full approval text if approval is required. */
  label: string
  /** The hash of the missing approval. */
  approvalId?: string
  /** For a diff that needs no further approval. */
  diff?: DiffRequest | undefined
}

const MAX_PLANNED_VALUES = 50

export function planLiveValues(workspace: Workspace, requests: readonly LiveValueRequest[]): PlannedLiveValue[] {
  const plannedRequests = workspace.approvalPolicy.deduplicateRequests(requests).slice(0, MAX_PLANNED_VALUES)
  return plannedRequests.map((request) => {
    const missingApproval = workspace.approvalPolicy.findMissingApproval(request)
    return missingApproval
      ? {
          kind: request.kind,
          label: escapeInvisibleCharacters(missingApproval.text),
          approvalId: hashApproval(missingApproval),
        }
      : { kind: request.kind, label: formatLiveLabel(request), diff: request.diff }
  })
}

const RUN_ID_SCHEMA = z.string().max(100).required()

/** The controller is created by whichever request arrives first, since a stop can overtake its start. */
function getRunController({ runtime }: Workspace, runId: string): AbortController {
  return runtime.draftRuns.getOrCreate(runId, () => new AbortController())
}

/** Previews a draft with its live values fetched. `allow` lists the hashes of the approvals that the user granted. */
export const fetchDraftValues: RpcOperation<
  MarkedDraft & { allow: string[]; runId: string },
  { parts: PreviewPart[]; liveResults: LiveValueResult[] }
> = {
  input: z.object({ ...MARKED_DRAFT_FIELDS, allow: z.array(z.string().required()), runId: RUN_ID_SCHEMA }),
  async run(workspace, { text, marks, allow: approvedIds, runId }, { liveHost: host, language }) {
    if (!host) throw new StenoError('refused', createMessage('live.session-not-loaded'))
    const checkApprovals: LiveAccess['ask'] = async (approvals) =>
      approvals.every((approval) => approvedIds.includes(hashApproval(approval)))
    const { signal } = getRunController(workspace, runId)
    const request = { prompts: [createDraftPrompt(workspace, { text, marks })], language, isTraced: true, signal }
    const [prompt] = (await processPrompt(workspace, request, { live: { host, ask: checkApprovals } })).prompts
    return {
      parts: buildPreviewParts(text, prompt?.expansions[0]?.edits ?? []),
      liveResults: prompt?.liveResults ?? [],
    }
  },
}

/** Terminates the commands of the `fetchDraftValues` request with `runId`. */
export const stopDraftValues: Operation<{ runId: string }, null> = {
  input: z.object({ runId: RUN_ID_SCHEMA }),
  run(workspace, { runId }) {
    getRunController(workspace, runId).abort()
    return null
  },
}

const SUMMARY_TIMEOUT_MS = 10_000

/**
 * Returns a diff's name and file counts, or the reason that it fails. Returns `null` if dsh has not loaded the session
 * that would run git.
 */
export const summarizeDiff: RpcOperation<DiffRequest, LocalizedMessage | null> = {
  input: z.object({
    scope: z.union(DIFF_SCOPES).required(),
    base: z.string().default(''),
    exclude: z.array(z.string().required()),
  }),
  async run(workspace, request, { liveHost: host }) {
    if (!host) return null
    const access = { host, timeoutMs: SUMMARY_TIMEOUT_MS, signal: AbortSignal.timeout(SUMMARY_TIMEOUT_MS) }
    return createDiffValue(workspace, request, access).then(({ summary }) => summary ?? null, getErrorReason)
  },
}

/** Lists the running commands that block the session's current prompt. */
export const listRunningCommands: Operation<object, string[]> = {
  input: z.object({}),
  run: ({ runtime }, _, context) => runtime.getSessionMemory(requireSession(context).id).runningCommands,
}
