import { useEffect, useState } from 'react'
import type { RpcResult } from '../../adapters/rpc/index.ts'
import { useLatest } from '../hooks.ts'
import { TaskProgress } from '../TaskProgress.tsx'
import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert } from './controls.tsx'

/** Renders the habit search, which reads the history, shows the digest and sends it on approval. */
export function HabitSearchSection() {
  const { t, callRpc, notify } = useSettingsPage()
  const histories = useSettingsQuery('listExternalHistories', {}).value ?? []
  const [otherTools, setOtherTools] = useState(false)
  const [stage, setStage] = useState<'reading' | 'sending'>()
  const [scanResult, setScanResult] = useState<RpcResult<'createHabitDigest'>>()
  const [actionError, runAction] = useAction()
  const digest = scanResult?.digest
  // Unmounting declines the digest. One that was already sent is still processed, and its suggestions stay pending.
  const onUnmount = useLatest(
    () => void ((stage === 'reading' || digest) && callRpc('stopHabitSearch', { id: digest?.id }).catch(() => {})),
  )
  useEffect(() => () => onUnmount.current(), [onUnmount])

  function runStage(nextStage: typeof stage, request: Promise<unknown>): void {
    setScanResult(undefined)
    setStage(nextStage)
    void runAction(request).finally(() => setStage(undefined))
  }
  const readHistory = (): void => runStage('reading', callRpc('createHabitDigest', { otherTools }).then(setScanResult))
  const sendDigest = (id: string): void =>
    runStage(
      'sending',
      callRpc('sendHabits', { id }).then((lines) => notify(lines.join('\n'))),
    )

  return (
    <section aria-label={t('habits')} className="steno-group">
      <div className="steno-bar">
        <span className="steno-option-name">{t('habitsHint')}</span>
        <Button outline disabled={stage !== undefined || !!digest} onClick={readHistory}>
          {t('findHabits')}
        </Button>
      </div>
      {histories.length > 0 && (
        <label className="steno-caption" title={histories.map(({ file }) => file).join('\n')}>
          <input
            type="checkbox"
            checked={otherTools}
            disabled={stage !== undefined || !!digest}
            onChange={({ target }) => setOtherTools(target.checked)}
          />{' '}
          {t('alsoRead', { tools: histories.map(({ tool }) => tool).join(t('comma')) })}
        </label>
      )}
      {stage && <TaskProgress task="habit" callRpc={callRpc} className="steno-bar" t={t} />}
      <ErrorAlert text={actionError} />
      {scanResult && (
        <div role="status" className="steno-banner">
          <span>{[scanResult.message, ...scanResult.warnings].join('\n')}</span>
        </div>
      )}
      {digest && (
        <>
          <textarea className="steno-input" aria-label={t('digest')} rows={12} readOnly value={digest.text} />
          <div className="steno-bar">
            <Button primary onClick={() => sendDigest(digest.id)}>
              {t('sendDigest')}
            </Button>
            <Button outline onClick={() => runStage(undefined, callRpc('stopHabitSearch', { id: digest.id }))}>
              {t('discardDigest')}
            </Button>
          </div>
        </>
      )}
    </section>
  )
}
