import { useEffect } from 'react'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { suppressSecondClick } from '../double-click.ts'
import type { ChatProps } from '../dsh.ts'
import { useObservable, useSession } from '../hooks.ts'
import { useChat } from '../host.ts'
import { CloseIcon } from '../icons.tsx'
import { useMutation } from '../request-hooks.ts'

const POLL_INTERVAL_MS = 1000

/**
 * Renders a row for each call that a guard has blocked since the user's last message. The rows are above the composer,
 * because the transcript folds a turn's steps and omits those of subagents.
 */
export function BlockedCalls({ sessionId, t, ...props }: { sessionId: string } & ChatProps & LocalizedProps) {
  const session = useSession(sessionId)
  const { refresh } = session.blockedCalls
  const calls = useObservable(session.blockedCalls) ?? []
  const nodeCount = useChat(props, (chat) => chat?.order.length)
  const isAgentRunning = props.useSession?.(({ running }) => running)
  const { errorMessage, run, reset } = useMutation(t)
  useEffect(refresh, [refresh, nodeCount, isAgentRunning])
  // A denial adds no node, and one in a subagent or in `run_code` changes nothing in the transcript.
  useEffect(() => {
    const timer = isAgentRunning ? setInterval(refresh, POLL_INTERVAL_MS) : undefined
    return () => clearInterval(timer)
  }, [refresh, isAgentRunning])
  useEffect(reset, [reset, session, nodeCount])
  if (calls.length === 0 && errorMessage === '') return null

  const updateCall = (method: 'allowBlockedCall' | 'dismissBlockedCall', id: number): void =>
    void run(session.callRpc(method, { id: String(id) })).then(refresh)
  return (
    <section className="steno-dock steno-blocked" role="status" onClickCapture={suppressSecondClick}>
      {calls.map(({ id, subject, rule, file, line, isAllowed }) => (
        <div key={id} data-steno="blocked">
          <div className="steno-dock-head">
            <span className="steno-fill" title={`${rule}\n${file}:${line}`}>
              {t(isAllowed ? 'callAllowed' : 'callBlocked', { rule })}
            </span>
            {!isAllowed && (
              <button type="button" className="steno-button" onClick={() => updateCall('allowBlockedCall', id)}>
                {t('allowOnce')}
              </button>
            )}
            <button
              type="button"
              className="steno-button"
              aria-label={t(isAllowed ? 'withdrawApproval' : 'closeNote')}
              onClick={() => updateCall('dismissBlockedCall', id)}
            >
              <CloseIcon />
            </button>
          </div>
          <code>{subject}</code>
        </div>
      ))}
      {errorMessage && <div className="steno-error">{errorMessage}</div>}
    </section>
  )
}
