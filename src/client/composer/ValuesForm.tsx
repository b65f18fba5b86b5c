import { Fragment, type KeyboardEvent, useRef, useState } from 'react'
import { serializeNonBlankArguments } from '../../core/snippets/arguments.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { isComposing, useOutsidePointerDown, usePopupMaxHeight } from '../hooks.ts'
import type { ValuesRequest } from './menu-controller.ts'
import type { ComposerEditor } from './use-editor.ts'

const MAX_TEXTAREA_ROWS = 6

/** Renders the form for a snippet's required values, and inserts them into the draft as arguments. */
export function ValuesForm({
  request,
  editor,
  onClose,
  t,
}: { request: ValuesRequest; editor: ComposerEditor; onClose: () => void } & LocalizedProps) {
  const { row, tagEnd, caretDistance } = request
  const form = useRef<HTMLDivElement>(null)
  const [values, setValues] = useState(() => row.required.map(() => ''))

  /** Closes the form and inserts its values into the draft. Every way of closing the form calls this. */
  function insertValues(): void {
    const text = serializeNonBlankArguments(row.required.map(({ name }, index) => [name, values[index] ?? '']))
    const draft = editor.readContent()?.text ?? ''
    onClose()
    const insertOffset = draft.slice(0, tagEnd).endsWith(row.name) ? tagEnd : draft.length
    editor.applyEdits(
      text === '' ? [] : [{ start: insertOffset, end: insertOffset, text }],
      insertOffset + text.length + caretDistance,
    )
  }
  useOutsidePointerDown(form, true, insertValues)
  usePopupMaxHeight(form)

  function onKeyDown(event: KeyboardEvent, index: number): void {
    if (isComposing(event.nativeEvent) || (event.key === 'Enter' && event.shiftKey)) return
    const choices = row.required[index]?.choices ?? []
    if (choices.length > 0 && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      const choiceIndex = choices.indexOf(values[index] ?? '')
      const choice = choices.at(
        event.key === 'ArrowDown' ? (choiceIndex + 1) % choices.length : Math.max(choiceIndex, 0) - 1,
      )
      event.preventDefault()
      setValues(values.with(index, choice ?? ''))
    }
    if (event.key !== 'Enter' && event.key !== 'Tab' && event.key !== 'Escape') return
    event.preventDefault()
    event.stopPropagation()
    const nextField = form.current?.querySelectorAll('textarea')[index + (event.shiftKey ? -1 : 1)]
    if (event.key !== 'Escape' && nextField) nextField.focus()
    else if (!event.repeat) insertValues()
  }

  return (
    <div
      ref={form}
      role="group"
      aria-label={t('valuesFor', { name: row.name })}
      className="steno-popup steno-values"
      onMouseDown={(event) => event.target instanceof HTMLTextAreaElement || event.preventDefault()}
    >
      <div className="steno-title">{t('valuesFor', { name: row.name })}</div>
      {row.required.map(({ name, description, choices = [] }, index) => (
        <Fragment key={name}>
          {' '}
          <label className="steno-value">
            <span>{name}</span>
            <textarea
              rows={Math.min(values[index]?.split('\n', MAX_TEXTAREA_ROWS).length ?? 1, MAX_TEXTAREA_ROWS)}
              spellCheck={false}
              className="steno-input"
              autoFocus={index === 0}
              autoComplete="off"
              value={values[index]}
              onChange={({ target }) => setValues(values.with(index, target.value))}
              onKeyDown={(event) => onKeyDown(event, index)}
            />
          </label>
          <div className="steno-value-details">
            {description && <span className="steno-hint">{description}</span>}
            {choices.length > 0 && (
              <span role="listbox" aria-label={t('choicesFor', { name })} className="steno-pills">
                {choices.map((choice) => (
                  <button
                    key={choice}
                    type="button"
                    role="option"
                    className="steno-button"
                    tabIndex={-1}
                    aria-selected={choice === values[index]}
                    data-primary={choice === values[index] || undefined}
                    onClick={() => setValues(values.with(index, choice))}
                  >
                    {choice}
                  </button>
                ))}
              </span>
            )}
          </div>
        </Fragment>
      ))}
      <div className="steno-values-footer">
        <span className="steno-hint steno-fill">{t('keysValues')}</span>
        <button type="button" className="steno-button" data-primary tabIndex={-1} onClick={insertValues}>
          {t('insert')}
        </button>
      </div>
    </div>
  )
}
