import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { ComposerProps } from '../dsh.ts'
import { useOutsidePointerDown, useObservable, useSession } from '../hooks.ts'
import { HashIcon } from '../icons.tsx'
import { useMutation } from '../request-hooks.ts'
import { selectRefreshKey } from './draft-message.ts'
import { SaveDraftForm } from './SaveDraft.tsx'

/** The label keys of the button's accessible name and visible text in each state. */
const LABEL_KEYS = {
  on: ['steno', 'steno'],
  paused: ['stenoPaused', 'paused'],
  muted: ['stenoMuted', 'muted'],
  both: ['stenoPausedMuted', 'pausedMuted'],
} as const

/** Renders the Steno button in the composer, and its popup with the session's switches. */
export function SessionSwitches({ sessionId, useInput, t }: ComposerProps & LocalizedProps) {
  const session = useSession(sessionId)
  const state = useObservable(session.state)
  const root = useRef<HTMLDivElement>(null)
  const button = useRef<HTMLButtonElement>(null)
  const [isOpen, setIsOpen] = useState(false)
  const { errorMessage, run } = useMutation(t)
  useOutsidePointerDown(root, isOpen, () => setIsOpen(false))

  // A command, another tab or a file can change the state, so it is reloaded on `refreshKey` and on focus.
  const refreshKey = useInput(selectRefreshKey)
  const draft = useInput((input) => (isOpen ? input.draft : ''))
  useEffect(() => session.state.refresh(), [session, refreshKey, isOpen])
  useEffect(() => {
    addEventListener('focus', session.state.refresh)
    return () => removeEventListener('focus', session.state.refresh)
  }, [session])
  if (!state) return null

  const isMuted = state.glossary?.muted ?? false
  const [nameKey, labelKey] = LABEL_KEYS[state.paused ? (isMuted ? 'both' : 'paused') : isMuted ? 'muted' : 'on']

  const applyChange = (request: Promise<unknown>): void => void run(request.then(session.state.refresh))

  function onKeyDown(event: KeyboardEvent): void {
    if (!isOpen || event.key !== 'Escape') return
    event.stopPropagation()
    setIsOpen(false)
    button.current?.focus()
  }

  return (
    <div
      ref={root}
      className="steno-switches"
      onKeyDown={onKeyDown}
      onBlur={({ relatedTarget }) => relatedTarget && !root.current?.contains(relatedTarget) && setIsOpen(false)}
    >
      <button
        ref={button}
        type="button"
        className="steno-trigger"
        aria-label={t(nameKey)}
        title={t(nameKey)}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        data-off={state.paused || isMuted}
        onClick={() => setIsOpen(!isOpen)}
      >
        <HashIcon paused={state.paused} />
        <span>{t(labelKey)}</span>
      </button>
      {isOpen && (
        <div role="dialog" aria-label={t('thisSession')} className="steno-popup steno-switch-list">
          <div className="steno-title">{t('thisSession')}</div>
          <Switch
            label={t('expandTags')}
            checked={!state.paused}
            onChange={(checked) => applyChange(session.callRpc('setSessionPaused', { paused: !checked }))}
            autoFocus
          />
          {state.glossary && (
            <Switch
              label={t('explainTerms')}
              checked={!state.glossary.muted}
              onChange={(checked) => applyChange(session.callRpc('setGlossaryMuted', { muted: !checked }))}
            />
          )}
          {!!state.glossary?.tasks.length && <div className="steno-title">{t('taskGlossaries')}</div>}
          {state.glossary?.tasks.map(({ id, title, mode, bound }, index) => (
            <div key={index} role="group" aria-label={title} className="steno-item steno-task">
              <span className="steno-fill" title={title}>
                {title}
              </span>
              {(['follow', 'on', 'off'] as const).map((choice) => (
                <button
                  key={choice}
                  type="button"
                  className="steno-button"
                  aria-pressed={mode === choice}
                  onClick={() => applyChange(session.callRpc('setTaskGlossaryMode', { glossary: id, mode: choice }))}
                >
                  {t(choice !== 'follow' ? choice : bound ? 'followOn' : 'followOff')}
                </button>
              ))}
            </div>
          ))}
          <SaveDraftForm session={session} draft={draft} t={t} />
          {errorMessage && (
            <div role="alert" className="steno-error">
              {errorMessage}
            </div>
          )}
        </div>
      )}
    </div>
  )
}

function Switch({
  label,
  checked,
  onChange,
  autoFocus,
}: {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
  autoFocus?: boolean
}) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      className="steno-item"
      autoFocus={autoFocus}
      onClick={() => onChange(!checked)}
    >
      <span className="steno-fill">{label}</span>
      <span className="steno-switch" />
    </button>
  )
}
