import { useEffect, useState } from 'react'
import type { RpcInput } from '../../adapters/rpc/index.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { Rendered } from '../../i18n/render.ts'
import type { SuggestionDetails } from '../../operations/suggestions/review.ts'
import { suppressSecondClick } from '../double-click.ts'
import type { ComposerProps } from '../dsh.ts'
import { isSuspectedSecretError, usePersistentState, useObservable, useSession } from '../hooks.ts'
import { CloseIcon, HashIcon } from '../icons.tsx'
import { useMutation } from '../request-hooks.ts'
import { formatGuards } from '../rule-conditions.ts'
import { RulePreviewNotes, useRulePreview } from '../rule-preview.tsx'
import type { RpcCall } from '../session-store.ts'
import { selectRefreshKey } from './draft-message.ts'

/** The polling interval while detection is running. */
const POLL_INTERVAL_MS = 700
/** The polling interval while a suggestion is shown, since it can be answered elsewhere. */
const RECHECK_INTERVAL_MS = 1500

const QUESTION_KEYS = { rule: 'askRule', term: 'askTerm', snippet: 'askSnippet' } as const

type AnswerInput = RpcInput<'answerSuggestion'>

/** Renders the latest suggestion above the composer. Unlike dsh's question card, it does not replace the editor. */
export function SuggestionPanel({ sessionId, useInput, t }: ComposerProps & LocalizedProps) {
  const session = useSession(sessionId)
  const state = useObservable(session.suggestions)
  const [deferredNumbers, setDeferredNumbers] = useState<number[]>([])
  const [savedFile, setSavedFile] = useState('')
  const [warningText, setWarningText] = useState('')
  const suggestion = state?.suggestions.findLast(({ number }) => !deferredNumbers.includes(number))
  const editedCount = state?.suggestions.filter(({ toEdit }) => toEdit).length
  const interval = state?.busy ? POLL_INTERVAL_MS : suggestion || editedCount ? RECHECK_INTERVAL_MS : undefined
  // The row of a message that chose "Edit first…" shows the answer, wherever it was given.
  useEffect(() => (editedCount ? session.sentRecords.refresh : undefined), [session, editedCount])
  // A command can add or answer a suggestion.
  const refreshKey = useInput(selectRefreshKey)
  useEffect(() => {
    session.suggestions.refresh()
    const timer = interval && setInterval(session.suggestions.refresh, interval)
    return () => clearInterval(timer)
  }, [session, interval, refreshKey])
  useEffect(() => {
    const timer = setTimeout(() => setSavedFile(''), warningText ? 30_000 : 6000)
    return () => clearTimeout(timer)
  }, [savedFile, warningText])

  async function submitAnswer(input: AnswerInput): Promise<void> {
    const { file, warnings } = await session.callRpc('answerSuggestion', input)
    setWarningText(warnings.join(' '))
    setSavedFile(file ?? '')
    session.suggestions.refresh()
    session.state.refresh()
    session.sentRecords.refresh()
  }

  const statusText = suggestion && t(QUESTION_KEYS[suggestion.kind])
  const isSaveVisible = savedFile !== '' && (!suggestion || warningText !== '')
  return (
    <>
      <div role="status" className={isSaveVisible ? 'steno-dock steno-dock-status' : 'steno-visually-hidden'}>
        <div>{isSaveVisible ? t('savedIn', { file: savedFile }) : statusText}</div>
        {isSaveVisible && warningText}
      </div>
      {suggestion && (
        <section
          className="steno-dock"
          aria-label={t('suggestion')}
          data-steno="offer"
          onClickCapture={suppressSecondClick}
        >
          <div className="steno-dock-head">
            <span className="steno-dock-toggle">
              <HashIcon />
              <span className="steno-dock-title">{statusText}</span>
            </span>
            <button
              type="button"
              className="steno-button"
              aria-label={t('later')}
              title={t('later')}
              onClick={() => setDeferredNumbers([...deferredNumbers, suggestion.number])}
            >
              <CloseIcon />
            </button>
          </div>
          <SuggestionForm
            key={suggestion.number}
            suggestion={suggestion}
            callRpc={session.callRpc}
            onAnswer={submitAnswer}
            t={t}
          />
        </section>
      )}
    </>
  )
}

/** Renders the text of `suggestion` and its choices, each with its destination file. */
export function SuggestionForm({
  suggestion,
  callRpc,
  onAnswer,
  t,
}: {
  suggestion: Rendered<SuggestionDetails>
  callRpc: RpcCall
  onAnswer: (input: AnswerInput) => Promise<unknown>
} & LocalizedProps) {
  const [inputText, setInputText] = usePersistentState<string | undefined>(`suggestion ${suggestion.number}`, undefined)
  const editedText = inputText ?? (suggestion.toEdit ? suggestion.text : undefined)
  const isRule = suggestion.kind === 'rule'
  const [paths, setPaths] = useState('')
  // The selection holds only for the wording that it was made for.
  const [enforcedText, setEnforcedText] = useState<string>()
  const text = editedText ?? suggestion.text
  const isEnforced = enforcedText === text
  const previewedText = isRule && (text !== suggestion.text || paths || isEnforced) ? text : undefined
  const { preview, isStale } = useRulePreview(callRpc, previewedText, paths, isEnforced)
  const { choices, proposedGuards } = preview ?? suggestion
  const isMultiline = suggestion.text.includes('\n')
  const TextControl = isMultiline ? 'textarea' : 'input'
  const {
    status,
    input: lastAnswer,
    failure,
    errorMessage,
    run,
  } = useMutation<unknown, Pick<AnswerInput, 'choice' | 'text'>>(t, { keepsOutcome: true })
  const rejectedAnswer = isSuspectedSecretError(failure?.error) ? lastAnswer : undefined
  // A new form replaces the previous one, so it is briefly disabled to ignore the second click of a double click.
  const [isNew, setIsNew] = useState(true)
  useEffect(() => {
    const timer = setTimeout(() => setIsNew(false), 400)
    return () => clearTimeout(timer)
  }, [])
  const isBusy = isNew || status === 'pending' || status === 'success'
  function submitChoice(choice: AnswerInput['choice'], notSecret = false): void {
    const answer = { choice, text: editedText }
    const similar = choices.find(({ id }) => id === choice)?.similar
    const guards = isEnforced ? proposedGuards : []
    void run(onAnswer({ suggestion: suggestion.id, ...answer, similar, guards, paths, notSecret }), answer)
  }

  return (
    <div className="steno-suggestion">
      <div className="steno-suggestion-text">
        {suggestion.kind === 'term' && <b>{suggestion.term}: </b>}
        {suggestion.kind === 'snippet' && <b>#{suggestion.tag}: </b>}
        {editedText === undefined ? (
          suggestion.text
        ) : (
          <TextControl
            {...(isMultiline && { rows: editedText.split('\n').length })}
            className="steno-input"
            aria-label={t('askEdit')}
            autoFocus
            value={editedText}
            onChange={({ target }) => setInputText(target.value)}
          />
        )}
      </div>
      {suggestion.days !== undefined && (
        <div className="steno-evidence">
          {t('dayCount', { days: suggestion.days })}
          {suggestion.examples.map((example, index) => (
            <q key={index}>{example}</q>
          ))}
        </div>
      )}
      {preview && (preview.error === undefined || preview.error !== errorMessage) && (
        <RulePreviewNotes preview={preview} t={t} />
      )}
      {proposedGuards.length > 0 && !paths && (
        <label className="steno-evidence">
          <input type="checkbox" checked={isEnforced} onChange={() => setEnforcedText(isEnforced ? undefined : text)} />{' '}
          {t('enforce')} · {formatGuards(proposedGuards, t)}
        </label>
      )}
      {isRule && !isEnforced && (
        <details className="steno-evidence">
          <summary>
            {t('rulePaths')}
            {paths && `: ${paths}`}
          </summary>
          <input
            className="steno-input"
            aria-label={t('rulePaths')}
            placeholder="src/**/*.go, docs/**"
            value={paths}
            onChange={({ target }) => setPaths(target.value)}
          />
        </details>
      )}
      {choices.map(({ id, destination, isTrackedByGit, similar, note, isRefused }) => (
        <button
          key={id}
          type="button"
          className="steno-item"
          disabled={isBusy || isStale || isRefused}
          data-suggested={id === suggestion.scope}
          onClick={() => submitChoice(id)}
        >
          <span>{t(id)}</span>
          <span className="steno-dim">
            {similar !== undefined && `“${similar}” · `}
            {destination}
            {isTrackedByGit && ` (${t('unignored')})`}
          </span>
          {note && <span className="steno-dim">{note}</span>}
        </button>
      ))}
      {preview?.existingFile !== undefined && (
        <button type="button" className="steno-item" disabled={isBusy || isStale} onClick={() => submitChoice('stay')}>
          {t('stay')}
        </button>
      )}
      {errorMessage && (
        <div role="alert" className="steno-error">
          {errorMessage}{' '}
          {rejectedAnswer && rejectedAnswer.text === editedText && (
            <button
              type="button"
              className="steno-link"
              disabled={isBusy}
              onClick={() => submitChoice(rejectedAnswer.choice, true)}
            >
              {t('saveNotSecret')}
            </button>
          )}
        </div>
      )}
      <div className="steno-suggestion-footer">
        <button
          type="button"
          className="steno-button"
          hidden={editedText !== undefined}
          onClick={() => setInputText(suggestion.text)}
        >
          {t('edit')}
        </button>
        <button type="button" className="steno-button" disabled={isBusy} onClick={() => submitChoice('skip')}>
          {t('skip')}
        </button>
      </div>
    </div>
  )
}
