import { type LiveValueRequest, LiveValues } from '../../core/snippets/live.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { LIVE_VALUE_MARKERS } from '../../i18n/model.ts'
import { redactFileContent } from '../../i18n/parameter-roles.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { LiveValueResult } from '../../store/state/sessions.ts'
import type { LiveAccess } from '../agent-host.ts'
import type { Workspace } from '../workspace.ts'
import { deduplicateApprovals, findSnippetLibrary } from './approval.ts'
import { fetchLiveValue, type FetchOutcome } from './fetch.ts'
import { getVarLabel, formatLiveLabel } from './labels.ts'

const MAX_VALUES_PER_MESSAGE = 50

/** The text that the model gets for `request`. */
export interface FetchedValue {
  request: LiveValueRequest
  text: string
}

interface LiveExpansion<T> {
  result: T
  liveResults: LiveValueResult[]
  fetchedValues: FetchedValue[]
}

/**
 * Calls `expand`, fetches the requested live values concurrently, and repeats until no request remains. A value that
 * cannot be fetched is replaced by an omission marker, so a failure never blocks the prompt.
 */
export async function resolveLiveValues<T>(
  workspace: Workspace,
  access: LiveAccess,
  expand: (liveValues: LiveValues) => T,
): Promise<LiveExpansion<T>> {
  const liveValues = new LiveValues()
  let resolver: LiveValueResolver | undefined
  for (;;) {
    liveValues.requests = []
    const result = expand(liveValues)
    const readyRequests = liveValues.requests.filter(({ isTentative }) => !isTentative)
    if (readyRequests.length === 0)
      return { result, liveResults: resolver?.liveResults ?? [], fetchedValues: resolver?.fetchedValues ?? [] }
    await (resolver ??= new LiveValueResolver(workspace, access, liveValues)).fetchBatch(readyRequests)
  }
}

/** Returns the user warnings for the `liveResults` that were omitted, masked or truncated. */
export function collectLiveWarnings(liveResults: readonly LiveValueResult[]): LocalizedMessage[] {
  return liveResults.flatMap(({ note, notes = [] }) => (note ? [note, ...notes] : notes))
}

/** Returns a notice with the command that approves `request`: `use` for a listed source, otherwise `trust`. */
function describeMissingApproval(request: LiveValueRequest): LocalizedMessage {
  const label = formatLiveLabel(request)
  const name = findSnippetLibrary(request.snippet)?.parentSource.configuredSource?.name
  return name !== undefined
    ? createMessage('use.not-allowed', { what: label, name })
    : createMessage('live.not-allowed', { what: label })
}

/** Fetches the live values of one message. */
class LiveValueResolver {
  readonly liveResults: LiveValueResult[] = []
  readonly fetchedValues: FetchedValue[] = []
  private readonly workspace: Workspace
  private readonly access: LiveAccess
  private readonly signal: AbortSignal
  private readonly liveValues: LiveValues
  /** Omission markers and the output of failed commands. They must not become the input of a command or path. */
  private readonly failureTexts = new Set<string>()
  private readonly runningRequests = new Set<LiveValueRequest>()

  constructor(workspace: Workspace, access: LiveAccess, liveValues: LiveValues) {
    this.workspace = workspace
    this.access = access
    this.signal = access.signal ?? new AbortController().signal
    this.liveValues = liveValues
  }

  async fetchBatch(readyRequests: readonly LiveValueRequest[]): Promise<void> {
    const requests = this.workspace.approvalPolicy.deduplicateRequests(readyRequests)
    const budget = MAX_VALUES_PER_MESSAGE - this.liveValues.values.size
    const blockReasons = new Map<LiveValueRequest, LocalizedMessage>()
    for (const [index, request] of requests.entries()) {
      const label = formatLiveLabel({ ...request, target: request.raw })
      if (index >= budget)
        blockReasons.set(request, createMessage('live.too-many', { what: label, max: MAX_VALUES_PER_MESSAGE }))
      else if (this.hasFailedInput(request))
        blockReasons.set(request, createMessage('live.input-failed', { what: label }))
    }
    for (const request of await this.requestApprovals(requests.filter((candidate) => !blockReasons.has(candidate))))
      blockReasons.set(request, describeMissingApproval(request))

    const results = await Promise.all(requests.map((request) => this.resolveValue(request, blockReasons.get(request))))
    this.liveResults.push(...results.slice(0, Math.max(0, budget + 1)))
  }

  private hasFailedInput({ env, target }: LiveValueRequest): boolean {
    return this.failureTexts.values().some((text) => target.includes(text) || Object.values(env).includes(text))
  }

  /** Prompts once for all missing approvals, and returns the `requests` that remain unapproved. */
  private async requestApprovals(requests: readonly LiveValueRequest[]): Promise<LiveValueRequest[]> {
    const { approvalPolicy } = this.workspace
    const missingApprovals = new Map(requests.map((request) => [request, approvalPolicy.findMissingApproval(request)]))
    const requestedApprovals = [...missingApprovals.values()].filter((approval) => approval !== undefined)
    if (requestedApprovals.length === 0 || this.signal.aborted) return []
    if (!(await this.access.ask?.(deduplicateApprovals(requestedApprovals))))
      return requests.filter((request) => missingApprovals.get(request))
    // If the approvals cannot be stored, as with a read-only home directory, they apply to this message only.
    await approvalPolicy.grantForProject(requestedApprovals).catch(() => {})
    return []
  }

  private async resolveValue(
    request: LiveValueRequest,
    blockReason: LocalizedMessage | undefined,
  ): Promise<LiveValueResult> {
    const startTime = performance.now()
    const outcome = blockReason ? { note: blockReason } : await this.fetchWithProgress(request)
    const label = formatLiveLabel(request)
    const record = {
      kind: request.kind,
      what: label,
      label: getVarLabel(request),
      ms: Math.round(performance.now() - startTime),
    }
    const text =
      'note' in outcome
        ? LIVE_VALUE_MARKERS.omitted(renderMessage(redactFileContent(outcome.note), 'en', 'model'))
        : outcome.text
    this.liveValues.values.set(request.key, text)
    this.fetchedValues.push({ request, text })
    if ('note' in outcome || (outcome.exitCode !== undefined && outcome.exitCode !== 0)) this.failureTexts.add(text)
    if ('note' in outcome) return { ...record, note: outcome.note }
    const { unmaskedText, exitCode, summary, notes } = outcome
    if (unmaskedText !== undefined) this.liveValues.unmaskedValues.set(request.key, unmaskedText)
    return { ...record, chars: text.length, exitCode, summary, ...(notes.length > 0 && { notes }) }
  }

  private async fetchWithProgress(request: LiveValueRequest): Promise<FetchOutcome> {
    const { workspace, access, signal, runningRequests } = this
    const reportRunning = (): void =>
      access.onRunningChange?.(
        [...runningRequests].filter(({ kind }) => kind === 'run' || kind === 'diff').map(formatLiveLabel),
      )
    runningRequests.add(request)
    reportRunning()
    const outcome = await fetchLiveValue(request, { workspace, host: access.host, signal })
    runningRequests.delete(request)
    reportRunning()
    return outcome
  }
}
