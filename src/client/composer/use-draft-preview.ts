import type { RpcResult } from '../../adapters/rpc/index.ts'
import { MAX_TAG_LENGTH } from '../../core/tags.ts'
import { useObservable } from '../hooks.ts'
import { useQuery } from '../request-hooks.ts'
import type { SessionStore } from '../session-store.ts'

const TRAILING_TAG_PATTERN = /[#＃][\p{L}\p{N}_-]*$/u

/**
 * Returns the debounce delay for `text`. It is longer for a long draft, which costs more to send, and for a partial
 * tag, which the menu handles.
 */
function computeDebounceMs(text: string): number {
  return Math.min((TRAILING_TAG_PATTERN.test(text.slice(-MAX_TAG_LENGTH)) ? 250 : 80) + text.length / 200, 400)
}

/** The preview of an earlier draft is discarded if a response takes longer than this. */
const STALE_TIMEOUT_MS = 1000

/**
 * Returns the preview of `text`, reloaded when `text`, its marks or `state` change. The previous preview is kept while
 * a request is pending, to avoid flicker.
 */
export function useDraftPreview(
  session: SessionStore,
  text: string | undefined,
  state: unknown,
): RpcResult<'previewDraft'> | undefined {
  const marks = useObservable(session.marks) ?? ''
  const { value: response } = useQuery(
    text === undefined
      ? undefined
      : async () => ({ session, value: await session.callRpc('previewDraft', { text, marks }) }),
    [session, text, marks, state],
    { debounceMs: computeDebounceMs(text ?? ''), staleTimeoutMs: STALE_TIMEOUT_MS, reloadsOnFocus: true },
  )
  return text !== undefined && response?.session === session ? response.value : undefined
}
