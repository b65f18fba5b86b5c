import { type DependencyList, useCallback, useEffect, useRef, useState } from 'react'
import type { Translator } from '../i18n/page/index.ts'
import { formatRpcError } from './hooks.ts'

interface QueryOptions {
  debounceMs?: number
  /** The previous value is discarded if no response arrives within this time after the debounce. */
  staleTimeoutMs?: number
  /** Also reloads when the window gets the focus, because the user may have edited a file. */
  reloadsOnFocus?: boolean
}

interface QueryState<T> {
  value?: T
  failure?: { error: unknown }
}

/**
 * Calls `load` whenever `dependencies` change, and ignores responses for earlier dependencies. The previous state is
 * kept while a request is pending. An undefined `load` disables the query and clears the state.
 */
export function useQuery<T>(
  load: (() => Promise<T>) | undefined,
  dependencies: DependencyList,
  { debounceMs = 0, staleTimeoutMs, reloadsOnFocus }: QueryOptions,
): QueryState<T> {
  const [state, setState] = useState<QueryState<T>>()
  // The linter cannot check a dependency list that is a parameter.
  /* oxlint-disable react/exhaustive-deps */
  useEffect(() => {
    if (!load) return setState(undefined)
    let isActive = true
    const staleTimer = staleTimeoutMs && setTimeout(() => setState(undefined), debounceMs + staleTimeoutMs)
    const settle = (nextState: QueryState<T>): void => {
      clearTimeout(staleTimer)
      if (isActive) setState(nextState)
    }
    const sendRequest = (): void =>
      void load().then(
        (value) => settle({ value }),
        (error: unknown) => settle({ failure: { error } }),
      )
    const debounceTimer = debounceMs > 0 ? setTimeout(sendRequest, debounceMs) : undefined
    if (debounceTimer === undefined) sendRequest()
    if (reloadsOnFocus) addEventListener('focus', sendRequest)
    return () => {
      isActive = false
      clearTimeout(debounceTimer)
      clearTimeout(staleTimer)
      removeEventListener('focus', sendRequest)
    }
  }, dependencies)
  /* oxlint-enable react/exhaustive-deps */
  return state ?? {}
}

interface MutationState<Result, Input> {
  status?: 'pending' | 'success' | 'error'
  /** The `input` that was passed to `run` with the request. */
  input?: Input | undefined
  result?: Result
  failure?: { error: unknown }
}

/**
 * Tracks the requests that are passed to `run`, which resolves to whether the request succeeded. The last one to settle
 * sets the state. `run` clears the previous outcome, unless `keepsOutcome` is set.
 */
export function useMutation<Result = unknown, Input = undefined>(t: Translator, { keepsOutcome = false } = {}) {
  const [state, setState] = useState<MutationState<Result, Input>>()
  const resetCount = useRef(0)
  async function run(request: Promise<Result>, input?: Input): Promise<boolean> {
    const initialResetCount = resetCount.current
    setState((previous) => ({ input, ...(keepsOutcome && previous), status: 'pending' }))
    const outcome = await request.then(
      (result) => ({ status: 'success', result }) as const,
      (error: unknown) => ({ status: 'error', failure: { error } }) as const,
    )
    if (resetCount.current === initialResetCount) setState({ input, ...outcome })
    return outcome.status === 'success'
  }
  /** Clears the state, and ignores the responses to pending requests. */
  const reset = useCallback((): void => {
    resetCount.current++
    setState(undefined)
  }, [])
  return { ...state, errorMessage: state?.failure ? formatRpcError(state.failure.error, t) : '', run, reset }
}
