import { useEffect, useLayoutEffect, useRef } from 'react'
import { HASH_MARKS } from '../../core/snippets/hash-marks.ts'
import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import type { MarkedDraft } from '../../operations/prompts/marked-draft.ts'
import type { InputState } from '../dsh.ts'
import { useLatest } from '../hooks.ts'
import type { SessionStore } from '../session-store.ts'
import { getMessageOffset, isModelPrompt } from './draft-message.ts'

/** A paste that has not changed the draft within this time is treated as ignored. */
const PASTE_TIMEOUT_MS = 1000

/** Returns the message part of `text`, with its marks. A command name contains no `#`, so the marks need no shift. */
export function getMarkedMessage(session: SessionStore, input: InputState, text = input.draft): MarkedDraft {
  return { text: text.slice(getMessageOffset(input, text)), marks: session.marks.get() ?? '' }
}

/** Sends the draft's marks to the host, because dsh's message has no field for them. */
export function submitDraftMarks(session: SessionStore, input: InputState): void {
  // If the request fails, the host classifies tags from the text alone.
  if (isModelPrompt(input) && mayContainTag(input.draft))
    session.callRpc('submitMarks', getMarkedMessage(session, input)).catch(() => {})
}

/** Makes the tag at `markIndex` expand, although it was pasted or looks like code. */
export function markForExpansion(session: SessionStore, input: InputState, markIndex: number): void {
  const marks = session.marks.get() ?? ''
  session.marks.replaceMarks(input.draft, marks.slice(0, markIndex) + HASH_MARKS.expanded + marks.slice(markIndex + 1))
  submitDraftMarks(session, input)
}

/** Keeps `session.marks` synchronized with the draft. `anchor` must be inside the composer's card. */
export function useMarkTracking(session: SessionStore, anchor: { current: Element | null }, input: InputState): void {
  const inputRef = useLatest(input)
  const pasteTimer = useRef<ReturnType<typeof setTimeout>>(undefined)
  useLayoutEffect(() => session.marks.trackDraft(input.draft), [session, input.draft])

  useEffect(() => {
    const card = anchor.current?.closest<HTMLElement>('[data-composer-card]')
    const controller = new AbortController()
    const options = { capture: true, signal: controller.signal }
    function onPaste(transfer: DataTransfer | null): void {
      const text = transfer?.getData('text/plain') ?? ''
      session.marks.tracker.expectPaste(text === '' ? undefined : text)
      clearTimeout(pasteTimer.current)
      pasteTimer.current = setTimeout(() => session.marks.tracker.expectPaste(undefined), PASTE_TIMEOUT_MS)
    }
    card?.addEventListener('paste', ({ clipboardData }) => onPaste(clipboardData), options)
    card?.addEventListener('cut', () => session.marks.tracker.expectCut(), options)
    card?.addEventListener('drop', ({ dataTransfer }) => onPaste(dataTransfer), options)
    // These listeners run before dsh's handlers, so the marks are sent before the message.
    card?.addEventListener(
      'keydown',
      ({ key }) => key === 'Enter' && submitDraftMarks(session, inputRef.current),
      options,
    )
    card?.addEventListener(
      'click',
      ({ target }) =>
        target instanceof Element && target.closest('button') && submitDraftMarks(session, inputRef.current),
      options,
    )
    return () => controller.abort()
  }, [session, anchor, inputRef])
}
