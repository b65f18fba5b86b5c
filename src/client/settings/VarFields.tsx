import type { KeyboardEvent, ReactNode } from 'react'
import { DIFF_SCOPES, TRAILING_MODES, type VarChoice } from '../../core/snippets/vars.ts'
import type { VarFieldError } from '../../formats/libraries/vars-field.ts'
import type { Rendered } from '../../i18n/render.ts'
import { isComposing } from '../hooks.ts'
import { useSettingsPage } from './context.ts'
import { Button, Checkbox, FieldError, Select, TextField } from './controls.tsx'
import { listVarFields, VAR_KINDS, type VarDraft, type VarField } from './var-drafts.ts'

type FieldErrors = readonly Rendered<VarFieldError>[]

interface VarEditorProps {
  draft: VarDraft
  onChange: (changes: Partial<VarDraft>) => void
}

/** Makes Enter in a choice's label move to the next choice, instead of submitting the form. */
function focusNextChoiceOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || isComposing(event.nativeEvent)) return
  if (!(event.target instanceof HTMLInputElement)) return
  event.preventDefault()
  event.currentTarget.nextElementSibling?.querySelector('input')?.focus()
}

/** Renders one row for each choice. The last row is blank, and typing in it adds a choice. */
function ChoiceRows({ draft, onChange, error }: VarEditorProps & { error: string | undefined }) {
  const { t } = useSettingsPage()
  const { choices = [] } = draft
  function setChoice(index: number, choice: VarChoice | undefined): void {
    const isDefault = draft.default !== undefined && draft.default === choices[index]?.label.trim()
    onChange({
      choices: choice ? choices.toSpliced(index, 1, choice) : choices.toSpliced(index, 1),
      ...(isDefault && { default: choice?.label.trim() }),
    })
  }
  return (
    <div className="steno-field steno-full-row" role="group" aria-label={t('var.choices')}>
      <span>{t('var.choices')}</span>
      {[...choices, { label: '' }].map(({ label, text }: VarChoice, index) => (
        <div key={index} className="steno-choice" onKeyDown={focusNextChoiceOnEnter}>
          <TextField
            isLabelHidden
            label={t('choiceLabel', { number: index + 1 })}
            placeholder={index === choices.length ? t('addChoice') : ''}
            value={label}
            onChange={(input) => setChoice(index, { label: input, text })}
          />
          <TextField
            isLabelHidden
            label={t('choiceText', { number: index + 1 })}
            placeholder={text === '' ? t('emptyText') : label || t('choiceTextHint')}
            rows={1}
            value={text ?? ''}
            onChange={(input) => setChoice(index, { label, text: input || undefined })}
          />
          <Button
            disabled={index === choices.length}
            aria-label={t('removeChoice', { number: index + 1 })}
            onClick={() => setChoice(index, undefined)}
          >
            ×
          </Button>
        </div>
      ))}
      <FieldError text={error} />
    </div>
  )
}

function VarCard({
  draft,
  errors,
  onChange,
  onRemove,
}: VarEditorProps & { errors: FieldErrors; onRemove: () => void }) {
  const { t } = useSettingsPage()
  // An empty field is reported only by the save, because the user may not have reached it yet.
  const getError = (field: VarField | 'name'): string | undefined =>
    draft[field] ? errors.find((error) => error.field === field)?.reason : undefined
  const renderTextField = (
    field: Exclude<VarField, 'choices' | 'diff' | 'exclude' | 'optional' | 'trailing'>,
    placeholder = '',
  ) => (
    <TextField
      key={field}
      label={t(`var.${field}`)}
      isCode={field === 'run'}
      rows={field === 'run' || [draft, draft.stored].some((source) => String(source?.[field]).includes('\n')) ? 1 : 0}
      placeholder={placeholder}
      value={draft[field] ?? ''}
      error={getError(field)}
      onChange={(input) => onChange({ [field]: input || undefined })}
    />
  )
  function renderField(field: VarField): ReactNode {
    switch (field) {
      case 'run':
        return (
          <div key={field} className="steno-full-row">
            {renderTextField(field, 'git log -5 --oneline')}
          </div>
        )
      case 'file':
        return renderTextField(field, t('filePathHint'))
      case 'base':
        return renderTextField(field, t('automatic'))
      case 'timeout':
        return renderTextField(field, '10')
      case 'choices':
        return <ChoiceRows key={field} draft={draft} error={getError(field)} onChange={onChange} />
      case 'diff':
        return (
          <Select
            key={field}
            label={t('var.diff')}
            value={draft.diff ?? 'staged'}
            choices={DIFF_SCOPES.map((scope) => [scope, t(`diff-scope.${scope}`)])}
            onChange={(diff) => onChange({ diff })}
          />
        )
      case 'exclude':
        return (
          <TextField
            key={field}
            label={t('var.exclude')}
            rows={1}
            placeholder={t('patternsHint')}
            value={draft.exclude?.join('\n') ?? ''}
            error={getError(field)}
            onChange={(input) => onChange({ exclude: input ? input.split('\n') : undefined })}
          />
        )
      case 'optional':
        return (
          <Checkbox
            key={field}
            label={t('var.optional')}
            isChecked={draft.optional === true}
            onChange={(isChecked) => onChange({ optional: isChecked || undefined })}
          />
        )
      case 'trailing':
        return (
          <Select
            key={field}
            label={t('var.trailing')}
            value={draft.trailing ?? ''}
            choices={[['', '—'], ...TRAILING_MODES.map((mode) => [mode, t(`trailing.${mode}`)] as const)]}
            onChange={(mode) => onChange({ trailing: mode || undefined })}
          />
        )
      case 'default': {
        if (draft.kind !== 'choices') return renderTextField(field, draft.default === '' ? t('emptyText') : '')
        const labels = new Set([...(draft.choices ?? []).map(({ label }) => label.trim()), draft.default ?? '', ''])
        return (
          <Select
            key={field}
            label={t('var.default')}
            value={draft.default ?? ''}
            choices={Array.from(labels, (label) => [label, label || '—'])}
            onChange={(label) => onChange({ default: label || undefined })}
          />
        )
      }
      default:
        return renderTextField(field)
    }
  }
  return (
    <div className="steno-var" role="group" aria-label={t('varNamed', { name: draft.name })}>
      <div className="steno-var-head">
        <TextField
          label={t('var.name')}
          autoFocus={!draft.stored && draft.name === ''}
          value={draft.name}
          error={getError('name')}
          onChange={(name) => onChange({ name })}
        />
        <Select
          label={t('var.kind')}
          value={draft.kind}
          choices={VAR_KINDS.map((kind) => [kind, t(`var-kind.${kind}`)])}
          onChange={(kind) => onChange({ kind })}
        />
        <Button
          aria-label={t('removeVar', { name: draft.name })}
          title={t('removeVar', { name: draft.name })}
          onClick={onRemove}
        >
          ×
        </Button>
      </div>
      <div className="steno-columns">{listVarFields(draft).map(renderField)}</div>
    </div>
  )
}

/** Renders the fields of each var, and the button that adds one. */
export function VarFields({
  vars,
  errors,
  onChange,
}: {
  vars: VarDraft[]
  errors: FieldErrors
  onChange: (vars: VarDraft[]) => void
}) {
  const { t } = useSettingsPage()
  return (
    <>
      {vars.length > 0 && <span className="steno-caption">{t('varsHint')}</span>}
      {vars.map((draft, index) => (
        <VarCard
          key={index}
          draft={draft}
          errors={errors.filter((error) => error.index === index)}
          onChange={(changes) => onChange(vars.with(index, { ...draft, ...changes }))}
          onRemove={() => onChange(vars.toSpliced(index, 1))}
        />
      ))}
      <div className="steno-bar">
        <Button onClick={() => onChange([...vars, { name: '', kind: 'text' }])}>
          {t(vars.length > 0 ? 'addVar' : 'addVars')}
        </Button>
      </div>
    </>
  )
}
