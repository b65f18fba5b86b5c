import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert } from './controls.tsx'

/** Renders the same changes as `undo --list`, from every adapter. */
export function ChangesTab() {
  const { t, undoChange } = useSettingsPage()
  const { value: changes, queryError } = useSettingsQuery('listRecentChanges', {})
  const [actionError, runAction] = useAction()
  return (
    <>
      <ErrorAlert text={queryError || actionError} />
      <ul className="steno-rows steno-changes" aria-label={t('changes')}>
        {changes?.map(({ id, number, summary, files, time, undone }) => (
          <li key={number} className="steno-bar">
            <span className="steno-fill">
              <span className="steno-row-head">{summary}</span>
              {time && (
                <time className="steno-row-note" dateTime={time}>
                  {new Date(time).toLocaleString(t('language'), { dateStyle: 'medium', timeStyle: 'short' })}
                </time>
              )}
              <span className="steno-row-note">{files.join(', ')}</span>
            </span>
            {undone ? (
              <span className="steno-badge">{t('isUndone')}</span>
            ) : (
              <Button outline aria-label={t('undoThis', { summary })} onClick={() => void runAction(undoChange(id))}>
                {t('undo')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {changes?.length === 0 && <p className="steno-empty">{t('noChanges')}</p>}
    </>
  )
}
