import type { TextRange } from '../../core/text-scan.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { ComposerProps } from '../dsh.ts'
import { useObservable, useSession } from '../hooks.ts'
import { CloseIcon, PinIcon } from '../icons.tsx'
import { useMutation } from '../request-hooks.ts'
import type { SessionStore } from '../session-store.ts'
import type { ComposerEditor } from './use-editor.ts'

/** Pins `tag`, or else the text of the range, and removes the range from the draft unless the draft has changed. */
export async function pinFromDraft(
  session: SessionStore,
  editor: ComposerEditor,
  { start, end }: TextRange,
  tag?: string,
): Promise<void> {
  const draft = editor.readContent()?.text ?? ''
  await session.callRpc('pinSnippets', { text: tag ?? draft.slice(start, end) })
  session.state.refresh()
  const trailingSpaceLength = draft.charAt(end) === ' ' && /^\s?$/.test(draft.charAt(start - 1)) ? 1 : 0
  if (editor.readContent()?.text === draft) editor.applyEdits([{ start, end: end + trailingSpaceLength, text: '' }])
}

/** Renders the session's pins as chips above the composer. */
export function PinChips({ sessionId, t }: ComposerProps & LocalizedProps) {
  const session = useSession(sessionId)
  const pins = useObservable(session.state)?.pins ?? []
  const { errorMessage, run } = useMutation(t)
  const removePin = (name: string): void =>
    void run(session.callRpc('removePins', { name })).then(session.state.refresh)
  if (pins.length === 0) return null
  return (
    <section className="steno-dock steno-pins" aria-label={t('pinned')} data-steno="pins">
      {pins.map(({ name, text, inactiveReason }) => (
        <span key={name} className="steno-chip" title={text} data-off={inactiveReason !== undefined}>
          <PinIcon />
          <span className="steno-fill">{inactiveReason ?? text}</span>
          {/* The next chip moves to this position, so the second click of a double click is ignored. */}
          <button
            type="button"
            className="steno-button"
            aria-label={t('unpin', { name })}
            title={t('unpin', { name })}
            onClick={({ detail }) => detail < 2 && removePin(name)}
          >
            <CloseIcon />
          </button>
        </span>
      ))}
      {errorMessage && (
        <span role="alert" className="steno-error">
          {errorMessage}
        </span>
      )}
    </section>
  )
}
