import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import { createPortal } from 'react-dom'
import { maskSecrets } from '../../core/secrets/secrets.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { SaveDraftForm } from '../composer/SaveDraft.tsx'
import { useObservable, useSession } from '../hooks.ts'
import { findMessageElement, findNextRow } from '../host.ts'
import { ChevronIcon } from '../icons.tsx'
import { LiveValueLine, hasLiveValueWarning } from '../LiveValueLine.tsx'
import type { SentRowData } from './sent-rows.ts'

/** A message whose live values exceed this length scrolls inside its bubble. */
const LONG_OUTPUT_CHARS = 500

type SentRowProps = { sessionId: string; node: { data: SentRowData } } & LocalizedProps

/** Renders Steno's row below a sent message. */
export function SentRow(props: SentRowProps) {
  const anchor = useRef<HTMLSpanElement>(null)
  const [messageElement, setMessageElement] = useState<Element>()
  useLayoutEffect(() => setMessageElement(findNextRow(anchor.current)), [])
  const row = (
    <div className="steno-message-footer">
      <SentRecordSummary {...props} />
      <SaveMessage {...props} />
    </div>
  )
  return props.node.data.precedesMessage ? (
    <span ref={anchor}>{messageElement && createPortal(row, messageElement)}</span>
  ) : (
    row
  )
}

/** Renders the form that saves the raw prompt as a snippet, so that its tags become includes. */
function SaveMessage({ sessionId, node, t }: SentRowProps) {
  const session = useSession(sessionId)
  const [isOpen, setIsOpen] = useState(false)
  const text = node.data.rawPrompt ?? node.data.sentText
  // A guest's page cannot reach Steno's endpoint, so it could not save.
  const isConnected = useObservable(session.sentRecords) !== undefined
  if (!isConnected || text.trim() === '') return null
  return (
    <>
      {isOpen && <SaveDraftForm session={session} draft={text} messageId={node.data.id} t={t} />}
      <button
        type="button"
        className="steno-sent-toggle steno-sent-save"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        {t(isOpen ? 'closeSaveMessage' : 'saveMessage')}
      </button>
    </>
  )
}

/** Renders the expanded tags and injected terms of a message, with a toggle that shows the raw prompt. */
function SentRecordSummary({ sessionId, node, t }: SentRowProps) {
  const { id, rawPrompt, precedesMessage } = node.data
  const { sentRecords, state, suggestions } = useSession(sessionId)
  const record = useObservable(sentRecords)?.find((candidate) => candidate.id === id)
  const [isOpen, setIsOpen] = useState(false)
  useEffect(() => {
    if (!sentRecords.get()?.some((candidate) => candidate.id === id)) sentRecords.refresh()
    // Detection may be running on a new message.
    suggestions.refresh()
  }, [sentRecords, suggestions, id])
  // The host localizes these fields, so a language change requires a reload.
  const hasLocalizedText = record?.rule !== undefined || record?.trust !== undefined || record?.fetched !== undefined
  useEffect(() => (hasLocalizedText ? sentRecords.refresh() : undefined), [sentRecords, hasLocalizedText, t])
  // The preview shows the trust notice only until a row has shown it, and a pinned rule needs a chip.
  const hasChangedState = record?.trust !== undefined || record?.rule?.outcome === 'pinned'
  useEffect(() => (hasChangedState ? state.refresh() : undefined), [state, hasChangedState])
  const root = useRef<HTMLDivElement>(null)
  const liveValues = record?.fetched ?? []
  const isLong = liveValues.reduce((sum, { chars = 0 }) => sum + chars, 0) > LONG_OUTPUT_CHARS
  useLayoutEffect(() => {
    const messageElement = isLong ? findMessageElement(root.current, precedesMessage) : undefined
    messageElement?.setAttribute('data-steno-long', '')
    return () => messageElement?.removeAttribute('data-steno-long')
  }, [isLong, precedesMessage])
  if (!record) return null

  const isSecret = record.rule?.outcome === 'secret' || record.rule?.outcome === 'doubt'
  const summaryParts = [
    record.tags.length > 0 && t('expanded', { tags: record.tags.map((tag) => `#${tag}`).join(' ') }),
    record.terms.length > 0 && t('explained', { terms: record.terms.join(t('comma')) }),
  ].filter(Boolean)
  return (
    <div ref={root} className="steno-sent" data-steno="sent">
      {record.rule && (
        <div className="steno-sent-note" data-outcome={record.rule.outcome}>
          {record.rule.text}
        </div>
      )}
      {liveValues.map((liveValue, index) => (
        <div key={index} className="steno-sent-note" data-warn={hasLiveValueWarning(liveValue) || undefined}>
          <LiveValueLine liveValue={liveValue} t={t} />
        </div>
      ))}
      {record.notices?.map((notice) => (
        <div key={notice} className="steno-sent-note">
          {notice}
        </div>
      ))}
      {record.trust && <div className="steno-sent-note">{record.trust}</div>}
      <button
        type="button"
        hidden={summaryParts.length === 0 && !isSecret}
        className="steno-sent-toggle"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <span className="steno-fill">{summaryParts.join(' · ') || t('typed')}</span>
        <ChevronIcon open={isOpen} />
      </button>
      {isOpen && (
        <div className="steno-sent-raw" tabIndex={0}>
          <div className="steno-caption">{t(rawPrompt === undefined ? 'typedNotLoaded' : 'typed')}</div>
          {isSecret && rawPrompt !== undefined ? maskSecrets(rawPrompt) : rawPrompt}
        </div>
      )}
    </div>
  )
}
