// dsh's icons are not used, because their names differ between versions.
function Icon({ path, isRotated }: { path: string; isRotated?: boolean }) {
  return (
    <svg className="steno-icon" viewBox="0 0 14 14" data-rotated={isRotated} aria-hidden>
      <path d={path} />
    </svg>
  )
}

export function HashIcon({ paused }: { paused?: boolean }) {
  return <Icon path={paused ? 'M5 3v8M9 3v8' : 'M5.7 1.8 4.3 12.2M9.7 1.8 8.3 12.2M2.3 4.9h10M1.7 9.1h10'} />
}

export function ChevronIcon({ open }: { open: boolean }) {
  return <Icon path="M3.5 5.3 7 8.8l3.5-3.5" isRotated={open} />
}

export function PinIcon() {
  return <Icon path="M5 1.8h4M5.7 1.8v3.4L3.6 8.3h6.8L8.3 5.2V1.8M7 8.3v4" />
}

export function CloseIcon() {
  return <Icon path="m3.5 3.5 7 7m0-7-7 7" />
}
