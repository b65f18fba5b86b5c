import { type ButtonHTMLAttributes, type ReactNode, useEffect, useId, useRef } from 'react'
import type { RenderedDiagnostic } from '../../i18n/render.ts'
import { DiagnosticItems } from '../DiagnosticLine.tsx'
import { FileLocationLabel } from '../FileLocationLabel.tsx'
import { useSettingsPage } from './context.ts'

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { primary?: boolean; outline?: boolean; danger?: boolean }

export function Button({ primary, outline, danger, ...buttonProps }: ButtonProps) {
  return (
    <button
      type="button"
      className="steno-button"
      data-primary={primary}
      data-outline={outline}
      data-danger={danger}
      {...buttonProps}
    />
  )
}

interface TextFieldProps {
  label: string
  value: string
  onChange: (value: string) => void
  placeholder?: string
  /** If set, the field is a textarea that grows from this number of rows. */
  rows?: number
  isCode?: boolean
  isLabelHidden?: boolean
  autoFocus?: boolean
  error?: string | undefined
}

export function TextField({
  label,
  value,
  onChange,
  placeholder,
  rows,
  isCode,
  isLabelHidden,
  autoFocus,
  error,
}: TextFieldProps) {
  const id = useId()
  const commonProps = {
    id,
    value,
    placeholder,
    autoFocus,
    'aria-label': isLabelHidden ? label : undefined,
    'aria-invalid': error !== undefined,
    'aria-describedby': error && `${id}error`,
    className: 'steno-input',
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  }
  return (
    <div className="steno-field">
      {!isLabelHidden && <label htmlFor={id}>{label}</label>}
      {rows ? (
        <textarea
          {...commonProps}
          data-code={isCode}
          rows={Math.min(Math.max(rows, value.slice(0, 2000).split('\n').length), Math.max(rows, 12))}
        />
      ) : (
        <input {...commonProps} autoComplete="off" />
      )}
      <FieldError id={`${id}error`} text={error} />
    </div>
  )
}

export function FieldError({ id, text }: { id?: string; text: string | undefined }) {
  return (
    text && (
      <span id={id} className="steno-field-error">
        {text}
      </span>
    )
  )
}

export function Checkbox({
  label,
  isChecked,
  onChange,
}: {
  label: string
  isChecked: boolean
  onChange: (isChecked: boolean) => void
}) {
  return (
    <label className="steno-bar">
      <input type="checkbox" checked={isChecked} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  )
}

export function Select<T extends string>({
  label,
  value,
  onChange,
  choices,
  isLabelHidden,
}: {
  label: string
  value: T
  onChange: (value: T) => void
  choices: (readonly [T, string])[]
  isLabelHidden?: boolean
}) {
  const id = useId()
  const select = (
    <select
      id={id}
      className="steno-input"
      aria-label={isLabelHidden ? label : undefined}
      value={value}
      onChange={({ target }) => onChange(choices[target.selectedIndex]?.[0] ?? value)}
    >
      {choices.map(([choice, name]) => (
        <option key={choice} value={choice}>
          {name}
        </option>
      ))}
    </select>
  )
  return isLabelHidden ? (
    select
  ) : (
    <div className="steno-field">
      <label htmlFor={id}>{label}</label>
      {select}
    </div>
  )
}

export function SearchInput({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const { t } = useSettingsPage()
  return (
    <input
      type="search"
      className="steno-input steno-fill"
      aria-label={t('search')}
      placeholder={t('search')}
      maxLength={200}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => event.key === 'Escape' && value !== '' && event.stopPropagation()}
    />
  )
}

export function DiagnosticList({ diagnostics = [] }: { diagnostics: readonly RenderedDiagnostic[] | undefined }) {
  const { t } = useSettingsPage()
  return diagnostics.length === 0 ? null : (
    <ul className="steno-notes steno-diagnostics" aria-label={t('diagnostics')} tabIndex={0}>
      <DiagnosticItems diagnostics={diagnostics} />
    </ul>
  )
}

/** Renders an error or a confirmation, and scrolls it into view. */
export function Alert({ text, tone, children }: { text: string; tone?: 'error'; children?: ReactNode }) {
  const banner = useRef<HTMLDivElement>(null)
  useEffect(() => {
    banner.current?.scrollIntoView({ block: 'nearest' })
  }, [text])
  return (
    <div ref={banner} role="alert" className="steno-banner" data-tone={tone}>
      <span>{text}</span>
      {children}
    </div>
  )
}

export function ErrorAlert({ text }: { text: string }) {
  return text === '' ? null : <Alert text={text} tone="error" />
}

/** Renders the source of an entry, and a note that saving creates a copy. */
export function SourceOriginNote({ source, file }: { source: string; file: string }) {
  const { t } = useSettingsPage()
  return (
    <div className="steno-banner" role="note">
      <span>
        {t('fromSource', { source })}
        <br />
        <FileLocationLabel file={file} />
      </span>
    </div>
  )
}

export function Pager({
  page,
  hasNextPage,
  onChange,
}: {
  page: number
  hasNextPage: boolean
  onChange: (page: number) => void
}) {
  const { t } = useSettingsPage()
  return page === 0 && !hasNextPage ? null : (
    <div className="steno-bar steno-pager">
      <Button data-repeats disabled={page === 0} onClick={() => onChange(page - 1)}>
        {t('previous')}
      </Button>
      <span className="steno-caption">{page + 1}</span>
      <Button data-repeats disabled={!hasNextPage} onClick={() => onChange(page + 1)}>
        {t('next')}
      </Button>
    </div>
  )
}

export function ListRow({ onOpen, children }: { onOpen: () => void; children: ReactNode }) {
  return (
    <li>
      <button type="button" className="steno-item" onClick={onOpen}>
        {children}
      </button>
    </li>
  )
}

/** Renders a multi-select group of toggle buttons. */
export function ToggleGroup({
  label,
  choices,
  selectedIds,
  onChange,
}: {
  label: string
  choices: (readonly [string, string])[]
  selectedIds: readonly string[]
  onChange: (selectedIds: string[]) => void
}) {
  return (
    <div role="group" aria-label={label} className="steno-pills">
      {choices.map(([id, name]) => (
        <Button
          key={id}
          outline
          data-toggle
          aria-pressed={selectedIds.includes(id)}
          onClick={() =>
            onChange(selectedIds.includes(id) ? selectedIds.filter((other) => other !== id) : [...selectedIds, id])
          }
        >
          {name}
        </Button>
      ))}
    </div>
  )
}
