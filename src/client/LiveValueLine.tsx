import type { LocalizedProps } from '../i18n/page/index.ts'
import type { Rendered } from '../i18n/render.ts'
import type { LiveValueResult } from '../store/state/sessions.ts'

/** Renders the size, duration and exit code of `liveValue`, or the reason that it was omitted. */
export function LiveValueLine({ liveValue, t }: { liveValue: Rendered<LiveValueResult> } & LocalizedProps) {
  const { what, label, summary, chars, ms, exitCode, note, notes = [] } = liveValue
  if (chars === undefined) return [label, note].filter(Boolean).join(' · ')
  if (summary !== undefined) return [summary, ...notes].join(' · ')
  const details = [
    t(chars === 1 ? 'liveSizeOne' : 'liveSize', { count: chars.toLocaleString(), ms }),
    typeof exitCode === 'number' && t('liveExit', { code: exitCode }),
    note,
    ...notes,
  ]
  return (
    <>
      {label && `${label} · `}
      <code className="steno-live-source" title={what}>
        {what}
      </code>
      {['', ...details.filter(Boolean)].join(' · ')}
    </>
  )
}

export const hasLiveValueWarning = ({ note, notes, exitCode }: Rendered<LiveValueResult>): boolean =>
  note !== undefined || notes !== undefined || (exitCode !== undefined && exitCode !== 0)
