import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { RpcResult } from '../../adapters/rpc/index.ts'
import { truncateText } from '../../core/text.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { PlannedLiveValue } from '../../operations/prompts/draft-values.ts'
import type { ChatProps } from '../dsh.ts'
import { useObservable, useSession } from '../hooks.ts'
import { useMutation, useQuery } from '../request-hooks.ts'
import type { SessionStore } from '../session-store.ts'

/** The interval for polling the running commands while the agent is running. */
const POLL_INTERVAL_MS = 400
const MAX_RUNNING_CHARS = 200

/**
 * Fetches the live values of `text` when `start` is called. A change of the draft discards the result, and stops the
 * commands that still run.
 */
export function useRunNow(session: SessionStore, text: string, t: LocalizedProps['t']) {
  const { run, reset, ...mutation } = useMutation<RpcResult<'fetchDraftValues'>, string>(t)
  const marks = useObservable(session.marks) ?? ''
  const pendingRunId = useRef('')
  const stop = useCallback((): void => {
    if (pendingRunId.current) session.callRpc('stopDraftValues', { runId: pendingRunId.current }).catch(() => {})
  }, [session])
  useEffect(() => {
    addEventListener('pagehide', stop)
    return () => {
      removeEventListener('pagehide', stop)
      stop()
      pendingRunId.current = ''
      reset()
    }
  }, [reset, stop, text, marks])
  // The effect runs after the first render with a new `text`.
  const current = mutation.input === text ? mutation : undefined
  const isBusy = current?.status === 'pending'
  async function start(plannedValues: readonly PlannedLiveValue[]): Promise<void> {
    if (isBusy) return
    const allow = plannedValues.flatMap(({ approvalId }) => approvalId ?? [])
    // `crypto.randomUUID` exists only in a secure context.
    const runId = (pendingRunId.current = String(Math.random()))
    const isSuccess = await run(session.callRpc('fetchDraftValues', { text, marks, allow, runId }), text)
    if (pendingRunId.current !== runId) return
    // After a transport error, the commands may still run.
    if (!isSuccess) stop()
    pendingRunId.current = ''
  }
  return { result: current?.result, errorMessage: current?.errorMessage, isBusy, start, stop }
}

/**
 * Returns the name and file counts of each diff in `plannedValues`. They are reloaded when the window gets the focus.
 */
function useDiffSummaries(session: SessionStore, plannedValues: readonly PlannedLiveValue[]): string[] {
  const requests = plannedValues.flatMap(({ diff }) => diff ?? [])
  const key = JSON.stringify(requests)
  async function loadSummaries() {
    // An unexpected error is reported when the diff is run or sent.
    const summaries = await Promise.all(
      requests.map((request) => session.callRpc('summarizeDiff', request).catch(() => null)),
    )
    return { key, summaries: summaries.filter((summary) => summary !== null) }
  }
  const { value: loaded } = useQuery(loadSummaries, [session, key], { reloadsOnFocus: true })
  return loaded?.key === key ? loaded.summaries : []
}

/** Renders the draft's planned live values and a button that fetches them. Unapproved ones are shown in full. */
export function PlannedValuesNote({
  session,
  plannedValues,
  run,
  t,
}: { session: SessionStore; plannedValues: PlannedLiveValue[]; run: ReturnType<typeof useRunNow> } & LocalizedProps) {
  const summaries = useDiffSummaries(session, plannedValues)
  const unapprovedValues = run.result ? [] : plannedValues.filter(({ approvalId }) => approvalId)
  const names = plannedValues.map(({ label }) => label).join(' · ')
  const needsApproval = unapprovedValues.length > 0
  // The button is always in view, so it is disabled until the end of the text to approve has been in view too.
  const approvalKey = unapprovedValues.map(({ approvalId }) => approvalId).join()
  const [readKey, setReadKey] = useState('')
  const approvalBox = useRef<HTMLSpanElement>(null)
  const checkScrollEnd = (): void => {
    const box = approvalBox.current
    if (box && box.scrollHeight - box.scrollTop - box.clientHeight < 2) setReadKey(approvalKey)
  }
  useLayoutEffect(checkScrollEnd)
  const isUnread = needsApproval && readKey !== approvalKey
  if (run.isBusy)
    return (
      <>
        {t('liveRunning', { names: truncateText(names, MAX_RUNNING_CHARS) })}{' '}
        <button type="button" className="steno-link" onClick={({ detail }) => detail < 2 && run.stop()}>
          {t('stop')}
        </button>
      </>
    )
  return (
    <>
      {!run.result && summaries.map((summary) => `${summary} · `)}
      {t(needsApproval ? 'liveNeedsApproval' : 'liveWillRun', { count: plannedValues.length })}{' '}
      {needsApproval && (
        <span ref={approvalBox} className="steno-live-approvals" tabIndex={0} onScroll={checkScrollEnd}>
          {unapprovedValues.map(({ kind, label, approvalId }) => (
            <code key={approvalId} className="steno-live-unapproved">
              {kind}: {label}
            </code>
          ))}
        </span>
      )}
      <button
        type="button"
        className="steno-link"
        disabled={isUnread}
        onClick={({ detail }) => detail < 2 && void run.start(plannedValues)}
      >
        {t(isUnread ? 'liveScrollToAllow' : needsApproval ? 'liveAllowAndRun' : 'liveRunNow')}
      </button>
    </>
  )
}

/** Renders the commands that a sent message is waiting for. */
export function RunningStatus({ sessionId, t, ...props }: { sessionId: string } & ChatProps & LocalizedProps) {
  const session = useSession(sessionId)
  const isAgentRunning = props.useSession?.(({ running }) => running) ?? false
  const [commands, setCommands] = useState<string[]>([])
  useEffect(() => {
    if (!isAgentRunning) return undefined
    let isActive = true
    async function pollCommands(): Promise<void> {
      const runningCommands = await session.callRpc('listRunningCommands', {}).catch(() => [])
      if (!isActive) return
      setCommands((previous) => (previous.join('\n') === runningCommands.join('\n') ? previous : runningCommands))
      timer = setTimeout(() => void pollCommands(), POLL_INTERVAL_MS)
    }
    let timer = setTimeout(() => void pollCommands(), POLL_INTERVAL_MS / 2)
    return () => {
      isActive = false
      clearTimeout(timer)
      setCommands([])
    }
  }, [session, isAgentRunning])
  const note = isAgentRunning && commands.length > 0 && t('liveRunning', { names: commands.join(' · ') })
  return (
    <div role="status" data-steno="running" className={note ? 'steno-dock steno-dock-status' : 'steno-visually-hidden'}>
      {note}
    </div>
  )
}
