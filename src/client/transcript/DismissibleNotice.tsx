import type { ReactNode } from 'react'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { CloseIcon, HashIcon } from '../icons.tsx'

/** Renders a notice with a close button above the composer. */
export function DismissibleNotice({
  kind,
  title,
  onDismiss,
  children,
  t,
}: { kind: string; title: string; onDismiss: () => void; children: ReactNode } & LocalizedProps) {
  return (
    <section className="steno-dock" role="status" data-steno={kind}>
      <div className="steno-dock-head steno-reply-head">
        <HashIcon />
        <span className="steno-fill">{title}</span>
        <button type="button" className="steno-button" aria-label={t('closeNote')} onClick={onDismiss}>
          <CloseIcon />
        </button>
      </div>
      {children}
    </section>
  )
}
