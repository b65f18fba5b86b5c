import { isSuspectedSecretError } from '../hooks.ts'
import { useMutation } from '../request-hooks.ts'
import { useSettingsPage, useSettingsQuery } from './context.ts'
import { Alert, Button } from './controls.tsx'

/** Renders the project's glossaries that Steno does not use yet. */
export function DiscoveredGlossaryList() {
  const { t, mutate } = useSettingsPage()
  const { value: glossaries = [] } = useSettingsQuery('listUnusedGlossaries', {})
  const { input: failedId, failure, errorMessage, run } = useMutation<unknown, string>(t)
  const importGlossary = (id: string, notSecret = false): void =>
    void run(mutate('importDiscoveredSource', { id, notSecret }), id)
  const addAsSource = (id: string): void => void run(mutate('useDiscoveredSource', { id }), id)
  return (
    <>
      {glossaries.map(({ id, name, terms }) => (
        <div key={id} className="steno-bar" role="group" aria-label={name}>
          <span className="steno-fill steno-row-note" style={{ whiteSpace: 'normal' }}>
            {t('unusedGlossary', { name, count: terms })}
          </span>
          <Button outline onClick={() => addAsSource(id)}>
            {t('useInPlace')}
          </Button>
          <Button onClick={() => importGlossary(id)}>{t('importCopy')}</Button>
        </div>
      ))}
      {failure && (
        <Alert text={errorMessage} tone="error">
          {isSuspectedSecretError(failure.error) && failedId !== undefined && (
            <Button outline onClick={() => importGlossary(failedId, true)}>
              {t('saveNotSecret')}
            </Button>
          )}
        </Alert>
      )}
    </>
  )
}
