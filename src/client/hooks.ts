import { type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react'
import type { LocalizedProps } from '../i18n/page/index.ts'
import { ObservableValue } from './observable-value.ts'
import { RpcError, useRpcClient } from './rpc-client.ts'
import type { SessionStore } from './session-store.ts'

export function useSession(sessionId: string): SessionStore {
  const client = useRpcClient()
  return useMemo(() => client.getSessionStore(sessionId), [client, sessionId])
}

export function useObservable<T>(observable: ObservableValue<T>): T | undefined {
  return useSyncExternalStore(observable.subscribe, observable.get)
}

/** Like `useState`, but the value survives unmounting, such as on a tab switch or when the dialog closes. */
export function usePersistentState<T>(key: string, initialValue: T): [T, (value: T) => void] {
  const ref = useRpcClient().getPersistentRef<T>(key, initialValue)
  const [, setRenderCount] = useState(0)
  return [
    ref.value,
    (value) => {
      ref.value = value
      setRenderCount((count) => count + 1)
    },
  ]
}

/** Returns a ref to the latest `value`, for listeners and asynchronous callbacks. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value)
  ref.current = value
  return ref
}

/** Calls `close` on a `pointerdown` outside `element`, while `isEnabled` is true. */
export function useOutsidePointerDown(
  element: RefObject<HTMLElement | null>,
  isEnabled: boolean,
  close: () => void,
): void {
  const closeRef = useLatest(close)
  useEffect(() => {
    const onPointerDown = ({ target }: PointerEvent): void => {
      if (target instanceof Node && !element.current?.contains(target)) closeRef.current()
    }
    if (isEnabled) document.addEventListener('pointerdown', onPointerDown, true)
    return () => document.removeEventListener('pointerdown', onPointerDown, true)
  }, [isEnabled, element, closeRef])
}

/** Must equal the `max-height` of `.steno-popup`. */
const POPUP_MAX_HEIGHT_PX = 380

/** Limits the height of `popup` to the conversation area, also when the composer moves or a virtual keyboard opens. */
export function usePopupMaxHeight(popup: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = popup.current
    if (!element) return
    const updateMaxHeight = (): void => {
      const top = element.closest('[data-conversation-scroll]')?.getBoundingClientRect().top ?? 0
      const availableHeight = element.getBoundingClientRect().bottom - Math.max(top, 0) - 8
      element.style.maxHeight = availableHeight < POPUP_MAX_HEIGHT_PX ? `${availableHeight}px` : ''
    }
    // A `ResizeObserver` fires once initially, before the first paint.
    const observer = new ResizeObserver(updateMaxHeight)
    for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) observer.observe(ancestor)
    return () => observer.disconnect()
  }, [popup])
}

/** Returns whether `event` belongs to an IME. Safari sends the final Enter after `compositionend`, with code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229
}

/** Returns the host's message for an `RpcError`, and a generic message for a transport error. */
export function formatRpcError(error: unknown, t: LocalizedProps['t']): string {
  return error instanceof RpcError ? error.message : t('noResponse')
}

/** Returns whether the host rejected a suspected secret, which the user can override. */
export function isSuspectedSecretError(error: unknown): boolean {
  return error instanceof RpcError && error.code === 'doubt'
}
