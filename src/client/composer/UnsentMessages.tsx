import { useEffect, useRef, useState } from 'react'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { UnsentMessageView } from '../../operations/page-context.ts'
import { suppressSecondClick } from '../double-click.ts'
import type { ChatProps, ComposerProps } from '../dsh.ts'
import { formatRpcError, useObservable, useSession } from '../hooks.ts'
import { selectRefreshKey } from './draft-message.ts'
import { useEditor } from './use-editor.ts'

/** Renders the messages that were stopped before they reached the model. Each can be edited or discarded. */
export function UnsentMessages(props: ComposerProps & ChatProps & LocalizedProps) {
  const { t } = props
  const anchor = useRef<HTMLDivElement>(null)
  const { editor, input } = useEditor(anchor, props)
  const session = useSession(props.sessionId)
  const messages = useObservable(session.unsentMessages) ?? []
  const isAgentRunning = props.useSession?.(({ running }) => running)
  const refreshKey = selectRefreshKey(input)
  const [errorMessage, setErrorMessage] = useState('')
  useEffect(() => {
    const { refresh } = session.unsentMessages
    refresh()
    // Another tab may have sent or discarded a message.
    addEventListener('focus', refresh)
    return () => removeEventListener('focus', refresh)
  }, [session, isAgentRunning, refreshKey])
  useEffect(() => setErrorMessage(''), [session, isAgentRunning])

  function discardMessage(id: string, keepsAttachments: boolean): void {
    setErrorMessage('')
    void session
      .callRpc('discardUnsentMessage', { id, keepsAttachments })
      .catch((error: unknown) => setErrorMessage(formatRpcError(error, t)))
      .then(session.unsentMessages.refresh)
  }

  /** The text is inserted first, so that a failure of either step loses nothing. */
  function moveToDraft({ id, text }: UnsentMessageView): void {
    const edit = { start: 0, end: 0, text: input.draft === '' ? text : `${text}\n\n` }
    if (editor.applyEdits([edit], text.length)) discardMessage(id, true)
    else setErrorMessage(t('notRewritten'))
  }

  const isVisible = messages.length > 0 || errorMessage !== ''
  return (
    <div
      ref={anchor}
      data-steno="unsent"
      className={isVisible ? 'steno-dock steno-dock-status steno-unsent' : 'steno-visually-hidden'}
      onClickCapture={suppressSecondClick}
    >
      <div role="status">{errorMessage || (isVisible && t('messagePending'))}</div>
      {messages.map((message) => (
        <div key={message.id} className="steno-dock-head">
          <span className="steno-fill steno-expanded">{message.text.slice(0, 300)}</span>
          {message.attachmentCount > 0 && <span>{t('attachments', { count: message.attachmentCount })}</span>}
          <button type="button" className="steno-button" hidden={!message.text} onClick={() => moveToDraft(message)}>
            {t('moveToDraft')}
          </button>
          <button type="button" className="steno-button" onClick={() => discardMessage(message.id, false)}>
            {t('discardMessage')}
          </button>
        </div>
      ))}
    </div>
  )
}
