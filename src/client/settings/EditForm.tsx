import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { formatRpcError, isComposing, isSuspectedSecretError } from '../hooks.ts'
import { RpcError } from '../rpc-client.ts'
import { ConflictPrompt } from './ConflictPrompt.tsx'
import { type FormEdit, type FormState, useSettingsPage } from './context.ts'
import { Alert, Button } from './controls.tsx'
import { isEntryChanged, type FieldConflict, type FieldMergers, rebaseForm } from './rebase.ts'

/** Checks that the user has overridden. They apply only until the form's values change. */
export interface SaveOverrides {
  notSecret?: boolean
  withErrors?: boolean
}

interface FormStatus<T> {
  isBusy?: true
  isConfirmingDiscard?: true
  errorMessage?: string
  /** The override that would bypass the error. */
  availableOverride?: keyof SaveOverrides | undefined
  overrides?: SaveOverrides
  conflict?: FieldConflict
  /** The entry as it is on disk, if a delete found it changed. */
  changedEntry?: T
  /** Whether the entry is no longer in its file. */
  isNotFound?: boolean
}

interface EditFormProps<T> {
  title: string
  edit: FormEdit<T>
  /** Resolves to false if the text has errors and was not saved. */
  onSave: (form: FormState<T>, overrides: SaveOverrides) => Promise<unknown>
  onDelete?: ((initialValues: T) => Promise<unknown>) | undefined
  /** Loads the entry's current values from disk. */
  reloadValues?: (() => Promise<T>) | undefined
  /** Converts `values` to the form state of a new entry. */
  toNewEntry?: ((values: T) => FormState<T>) | undefined
  /** The mergers of the editable fields that are not strings. */
  mergers?: FieldMergers
  children: ReactNode
}

/** The maximum number of merges in one save, if the file keeps changing. */
const MAX_MERGE_ATTEMPTS = 3

const isStaleVersionError = (error: unknown): boolean => error instanceof RpcError && error.code === 'changed'
const isNotFoundError = (error: unknown): boolean => error instanceof RpcError && error.code === 'not-found'

/**
 * Renders a settings form. It asks before discarding edits, and keeps them if a save fails. Confirmations appear below
 * the buttons, so that none appears at the position of Save or Delete.
 */
export function EditForm<T extends object>({
  title,
  edit,
  onSave,
  onDelete,
  reloadValues,
  toNewEntry,
  mergers = {},
  children,
}: EditFormProps<T>) {
  const { t, callRpc, clearStatus, lists, workspace } = useSettingsPage()
  const form = useRef<HTMLFormElement>(null)
  const [state, setState] = useState<FormStatus<T>>({})
  useEffect(() => {
    const [opener, panel] = [document.activeElement, form.current?.closest<HTMLElement>('[role="tabpanel"]')]
    // After a tab switch, the focus stays on the tab.
    if (opener?.getAttribute('role') !== 'tab') form.current?.querySelector<HTMLElement>('input, textarea')?.focus()
    return () => {
      setTimeout(
        () =>
          document.activeElement === document.body &&
          (opener instanceof HTMLElement && opener.isConnected && opener !== document.body ? opener : panel)?.focus(),
      )
    }
  }, [])

  /** Runs `action`, which resolves to the next status, or to undefined to close the form. */
  function runAction(action: () => Promise<FormStatus<T> | undefined>, overrides: SaveOverrides = {}): void {
    if (state.isBusy) return
    clearStatus()
    setState({ isBusy: true })
    action().then(
      (nextStatus) => (nextStatus ? setState({ ...nextStatus, overrides }) : edit.close()),
      (error: unknown) =>
        setState({
          errorMessage: formatRpcError(error, t),
          availableOverride: isSuspectedSecretError(error) ? 'notSecret' : undefined,
          isNotFound: isNotFoundError(error),
          overrides,
        }),
    )
  }

  async function saveWithMerge(
    formState: FormState<T>,
    overrides: SaveOverrides,
    mergeCount = 0,
  ): Promise<FormStatus<T> | undefined> {
    try {
      return (await onSave(formState, overrides)) === false
        ? { errorMessage: t('hasErrors'), availableOverride: 'withErrors' }
        : undefined
    } catch (error) {
      if (!isStaleVersionError(error) || !reloadValues || mergeCount === MAX_MERGE_ATTEMPTS) throw error
      const rebaseResult = await rebaseForm(callRpc, formState, await reloadValues(), mergers)
      if ('key' in rebaseResult) return { conflict: rebaseResult }
      edit.rebase(rebaseResult)
      return saveWithMerge(rebaseResult, overrides, mergeCount + 1)
    }
  }

  async function deleteEntry(entry: T): Promise<FormStatus<T> | undefined> {
    try {
      await onDelete?.(entry)
    } catch (error) {
      if (!isStaleVersionError(error) || !reloadValues) throw error
      const currentEntry = await reloadValues()
      if (isEntryChanged(entry, currentEntry, mergers)) return { changedEntry: currentEntry }
      await onDelete?.(currentEntry)
    }
    return undefined
  }

  const { values, initialValues } = edit
  if (!values || !initialValues) return null
  const submitForm = (overrides: SaveOverrides = {}, formState = { values, initialValues }): void =>
    runAction(() => saveWithMerge(formState, overrides), overrides)
  const rebaseAndSubmit = (nextFormState: FormState<T>): void => {
    edit.rebase(nextFormState)
    submitForm(state.overrides, nextFormState)
  }
  const resolveConflict = ({ key, diskValue }: FieldConflict, value: unknown): void =>
    rebaseAndSubmit({ values: { ...values, [key]: value }, initialValues: { ...initialValues, [key]: diskValue } })
  const requestClose = (): void => (edit.isDirty ? setState({ isConfirmingDiscard: true }) : edit.close())

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      // dsh would close its whole dialog.
      event.stopPropagation()
      if (isComposing(event.nativeEvent)) return
      if (state.isConfirmingDiscard) keepEditing()
      else requestClose()
    } else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submitForm()
  }
  function keepEditing(): void {
    setState({})
    form.current?.querySelector<HTMLElement>('input, textarea')?.focus()
  }

  const { availableOverride, conflict, changedEntry } = state
  const selectedWorkspace = lists.workspaces.find(({ id }) => id === workspace)
  // After further edits, the diff stays visible, but choosing a side would discard those edits.
  const isOutdated = conflict !== undefined && Reflect.get(values, conflict.key) !== conflict.formValue
  return (
    <form
      ref={form}
      className="steno-form"
      aria-label={title}
      onKeyDown={onKeyDown}
      onChange={() => state.overrides && setState(conflict ? { conflict } : {})}
      onSubmit={(event) => {
        event.preventDefault()
        submitForm()
      }}
    >
      <h3>{title}</h3>
      {children}
      {selectedWorkspace && (
        <span className="steno-caption">
          {t('inWorkspace', { title: selectedWorkspace.title, path: selectedWorkspace.path })}
        </span>
      )}
      <div className="steno-bar">
        {onDelete && (
          <Button danger onClick={() => runAction(() => deleteEntry(initialValues))}>
            {t('delete')}
          </Button>
        )}
        <span className="steno-fill" />
        <Button outline onClick={requestClose}>
          {t('cancel')}
        </Button>
        <Button primary type="submit">
          {t('save')}
        </Button>
      </div>
      {state.errorMessage && (
        <Alert text={state.errorMessage} tone="error">
          {availableOverride && (
            <Button outline onClick={() => submitForm({ ...state.overrides, [availableOverride]: true })}>
              {t(availableOverride === 'notSecret' ? 'saveNotSecret' : 'saveWithErrors')}
            </Button>
          )}
          {state.isNotFound && toNewEntry && (
            <Button outline onClick={() => rebaseAndSubmit(toNewEntry(values))}>
              {t('saveAsNew')}
            </Button>
          )}
        </Alert>
      )}
      {changedEntry && (
        <Alert text={t('changedOnDisk')}>
          <Button outline onClick={() => runAction(() => deleteEntry(changedEntry))}>
            {t('deleteAnyway')}
          </Button>
        </Alert>
      )}
      {conflict && (
        <ConflictPrompt
          conflict={conflict}
          isDisabled={isOutdated}
          onResolve={(value) => resolveConflict(conflict, value)}
        />
      )}
      {state.isConfirmingDiscard && (
        <div role="alertdialog" aria-label={t('confirmDiscard')} className="steno-banner">
          <span>{t('confirmDiscard')}</span>
          <Button outline onClick={edit.close}>
            {t('discard')}
          </Button>
          <Button primary autoFocus onClick={keepEditing}>
            {t('keepEditing')}
          </Button>
        </div>
      )}
    </form>
  )
}
