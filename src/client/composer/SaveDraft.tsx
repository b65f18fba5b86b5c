import { useState } from 'react'
import { listPlaceholderCandidates } from '../../core/snippets/draft-body.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { suppressSecondClick } from '../double-click.ts'
import { isComposing, isSuspectedSecretError } from '../hooks.ts'
import { useMutation } from '../request-hooks.ts'
import type { SessionStore } from '../session-store.ts'

interface SaveOutcome {
  text: string
  changeId?: string | undefined
}

/**
 * Renders the form that saves `draft` as a new snippet in the default library, without clearing the draft. With
 * `messageId`, the form is initially open.
 */
export function SaveDraftForm({
  session,
  draft,
  messageId,
  t,
}: { session: SessionStore; draft: string; messageId?: string } & LocalizedProps) {
  const isSent = messageId !== undefined
  const [tag, setTag] = useState(isSent ? '' : undefined)
  const {
    result,
    failure,
    errorMessage,
    input: submittedDraft,
    run,
  } = useMutation<SaveOutcome, string>(t, { keepsOutcome: true })
  const [selectedPlaceholders, setSelectedPlaceholders] = useState<string[]>([])

  async function saveSnippet(notSecret: boolean): Promise<SaveOutcome> {
    const { file, warnings } = await session.callRpc('saveDraft', {
      tag: tag ?? '',
      text: draft,
      marks: session.marks.get() ?? '',
      messageId,
      placeholders: selectedPlaceholders,
      notSecret,
    })
    setTag(undefined)
    setSelectedPlaceholders([])
    return {
      text: [t('savedIn', { file }), ...warnings].join(' '),
      changeId: (await session.callRpc('getLastChange', {}))?.id,
    }
  }
  const submitDraft = (notSecret = false): void => void run(saveSnippet(notSecret), draft)
  async function undoChange(id: string): Promise<SaveOutcome> {
    return { text: t('undone', await session.callRpc('undoChangeById', { id })) }
  }

  return (
    <div className="steno-save-draft" onClickCapture={suppressSecondClick}>
      {tag === undefined ? (
        <button
          type="button"
          className="steno-item"
          autoFocus={(result ?? failure) !== undefined}
          disabled={draft.trim() === ''}
          onClick={() => setTag('')}
        >
          {t(isSent ? 'saveMessage' : 'saveDraft')}
        </button>
      ) : (
        <div className="steno-bar">
          <input
            className="steno-input steno-fill"
            aria-label={t('tag')}
            placeholder={t('tag')}
            autoFocus
            value={tag}
            onChange={({ target }) => setTag(target.value)}
            onKeyDown={(event) => event.key === 'Enter' && !isComposing(event.nativeEvent) && submitDraft()}
          />
          <button type="button" className="steno-button" data-primary onClick={() => submitDraft()}>
            {t('save')}
          </button>
        </div>
      )}
      {tag !== undefined &&
        listPlaceholderCandidates(draft).map((name) => (
          <label key={name} className="steno-item">
            <input
              type="checkbox"
              checked={selectedPlaceholders.includes(name)}
              onChange={({ target }) =>
                setSelectedPlaceholders(
                  target.checked
                    ? [...selectedPlaceholders, name]
                    : selectedPlaceholders.filter((other) => other !== name),
                )
              }
            />
            {t('makePlaceholder', { name: `{{${name}}}` })}
          </label>
        ))}
      <div role="status" className={failure ? 'steno-error' : result && 'steno-hint'}>
        {errorMessage || result?.text}{' '}
        {isSuspectedSecretError(failure?.error) && submittedDraft === draft && (
          <button type="button" className="steno-link" onClick={() => submitDraft(true)}>
            {t('saveNotSecret')}
          </button>
        )}
        {result?.changeId && (
          <button type="button" className="steno-link" onClick={() => void run(undoChange(result.changeId ?? ''))}>
            {t('undo')}
          </button>
        )}
      </div>
    </div>
  )
}
