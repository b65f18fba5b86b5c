import { createContext, useContext } from 'react'
import type { RpcInput, RpcMethodName, RpcResult } from '../../adapters/rpc/index.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { formatRpcError, usePersistentState } from '../hooks.ts'
import { useMutation, useQuery } from '../request-hooks.ts'
import { useRpcClient } from '../rpc-client.ts'
import type { RpcCall } from '../session-store.ts'

/** The context that the settings page's components share. */
export interface SettingsPageState extends LocalizedProps {
  /** The id of the selected dsh workspace, or empty for personal files only. */
  workspace: string
  lists: RpcResult<'getHostLists'>
  callRpc: RpcCall
  /** Calls a method that writes files. On success, shows the changed files and invalidates all queries. */
  mutate: RpcCall
  /** Undoes the change `id`, and shows the result. */
  undoChange: (id: string) => Promise<void>
  /** Shows `text` in the status banner without an Undo button, and invalidates all queries. */
  notify: (text: string) => void
  showSources: () => void
  /** Clears the status banner. */
  clearStatus: () => void
  /** Incremented whenever files may have changed. */
  revision: number
}

export const SettingsPageContext = createContext<SettingsPageState | undefined>(undefined)

export function useSettingsPage(): SettingsPageState {
  const page = useContext(SettingsPageContext)
  if (!page) throw new Error('useSettingsPage must be called inside SettingsPageContext.Provider')
  return page
}

/** Calls `method`, and again when `input` or the page's `revision` changes. */
export function useSettingsQuery<K extends RpcMethodName>(
  method: K,
  input: RpcInput<K>,
  debounceMs = 0,
): { value: RpcResult<K> | undefined; queryError: string } {
  const { callRpc, revision, t } = useSettingsPage()
  const { value, failure } = useQuery(
    () => callRpc(method, input),
    [callRpc, method, JSON.stringify(input), revision, t],
    { debounceMs },
  )
  return { value, queryError: failure ? formatRpcError(failure.error, t) : '' }
}

/** Returns whether the change `changeId` has been undone, on this page or by another program. */
export function useIsUndone(
  changeId: string | undefined,
  { callRpc, revision }: Pick<SettingsPageState, 'callRpc' | 'revision'>,
): boolean {
  async function findUndoneId(): Promise<string | undefined> {
    // An undo gives the record a new id.
    return (await callRpc('listRecentChanges', {})).some(({ id }) => id === changeId) ? undefined : changeId
  }
  const { value: undoneId } = useQuery(changeId ? findUndoneId : undefined, [callRpc, changeId, revision], {})
  return changeId !== undefined && undoneId === changeId
}

/**
 * Returns the last action's error message, and a function that awaits a request and resolves to whether it succeeded.
 */
export function useAction(): [string, (request: Promise<unknown>) => Promise<boolean>] {
  const { t, clearStatus } = useSettingsPage()
  const { errorMessage, run } = useMutation(t)
  function runAction(request: Promise<unknown>): Promise<boolean> {
    clearStatus()
    return run(request)
  }
  return [errorMessage, runAction]
}

/** A form's values, and those that it was opened with. */
export interface FormState<T> {
  values: T
  initialValues: T
}

const isFormDirty = (form: FormState<unknown> | undefined): boolean =>
  form !== undefined && JSON.stringify(form.values) !== JSON.stringify(form.initialValues)

/** Returns the state of the open form of `kind` in the selected workspace. */
export function useFormEdit<T>(kind: string) {
  const { dirtyFormKeys } = useRpcClient()
  const key = `${kind} ${useSettingsPage().workspace}`
  const [edit, storeEdit] = usePersistentState<FormState<T> | undefined>(key, undefined)
  function setEdit(nextFormState: FormState<T> | undefined): void {
    if (isFormDirty(nextFormState)) dirtyFormKeys.add(key)
    else dirtyFormKeys.delete(key)
    storeEdit(nextFormState)
  }
  return {
    values: edit?.values,
    initialValues: edit?.initialValues,
    isDirty: isFormDirty(edit),
    open: (values: T) => setEdit({ values, initialValues: values }),
    setValues: (values: Partial<T>) => edit && setEdit({ ...edit, values: { ...edit.values, ...values } }),
    /** Replaces both `values` and `initialValues`. */
    rebase: (nextFormState: FormState<T>) => setEdit(nextFormState),
    close: () => setEdit(undefined),
  }
}

export type FormEdit<T> = ReturnType<typeof useFormEdit<T>>
