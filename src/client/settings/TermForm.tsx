import { useState } from 'react'
import {
  TERM_FIELD_KEYS,
  toFieldId,
  getTermField,
  isKnownField,
  TERM_STATUSES,
  parseTermStatus,
} from '../../core/glossaries/terms.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { GlossaryRow, TermRow } from '../../operations/glossaries/forms.ts'
import { isComposing } from '../hooks.ts'
import { type FormEdit, type FormState, useSettingsPage } from './context.ts'
import { Button, TextField, SourceOriginNote, Select } from './controls.tsx'
import { type SaveOverrides, EditForm } from './EditForm.tsx'

export interface TermFormValues {
  glossary: string
  oldName?: string | undefined
  name: string
  aliases: string
  /** Each field's raw key, by id. */
  keys: Record<string, string>
  /** Each field's value, by id. They are top-level properties so that each is merged separately. */
  [field: `field ${string}`]: string
  version?: string | undefined
}

const DEFAULT_FIELD_IDS = ['definition', 'refers to', 'boundary', 'counterexample', 'note', 'status']

export function getFieldLabel(id: string, t: LocalizedProps['t']): string {
  const name = isKnownField(id) ? TERM_FIELD_KEYS[id][t('language') === 'zh' ? 1 : 0] : id
  return isKnownField(id) ? name.charAt(0).toUpperCase() + name.slice(1) : name
}

export function toTermFormValues(
  term: Pick<TermRow, 'name' | 'aliases' | 'fields'> | undefined,
  glossary: Pick<GlossaryRow, 'id' | 'version'> | undefined,
): TermFormValues {
  const fields = term?.fields ?? []
  const ids = [...new Set([...DEFAULT_FIELD_IDS, ...fields.map(({ id }) => id)])]
  return {
    ...Object.fromEntries(ids.map((id) => [`field ${id}`, getTermField({ fields }, id) ?? ''])),
    glossary: glossary?.id ?? '',
    oldName: term?.name,
    name: term?.name ?? '',
    aliases: term?.aliases.join(', ') ?? '',
    keys: Object.fromEntries(ids.map((id) => [id, fields.find((field) => field.id === id)?.key ?? id])),
    version: term && glossary?.version,
  }
}

const getFormField = (values: TermFormValues, id: string): string => values[`field ${id}`] ?? ''

/** Renders the form for a term, including its custom fields. */
export function TermForm({
  edit,
  values,
  glossaries,
}: {
  edit: FormEdit<TermFormValues>
  values: TermFormValues
  glossaries: GlossaryRow[]
}) {
  const { t, callRpc, mutate } = useSettingsPage()
  const [newKey, setNewKey] = useState('')
  const [copyScope, setCopyScope] = useState<'project' | 'personal'>('project')
  const { glossary, oldName, keys } = values
  const parentGlossary = glossaries.find(({ id }) => id === glossary)
  const setField = (id: string, value: string): void => edit.setValues({ [`field ${id}`]: value })
  const status = getFormField(values, 'status')
  const statusChoices = Object.entries(TERM_STATUSES).map(
    ([id, chineseLabel]) =>
      [parseTermStatus(status) === id ? status : id, t('language') === 'zh' ? chineseLabel : id] as const,
  )
  function addField(): void {
    const id = toFieldId(newKey)
    if (id !== '' && !Object.hasOwn(keys, id)) edit.setValues({ keys: { ...keys, [id]: newKey.trim() } })
    setNewKey('')
  }

  /** Saves only the changed fields. */
  function saveTerm({ values: input, initialValues }: FormState<TermFormValues>, { notSecret = false }: SaveOverrides) {
    const changedFields = Object.entries(input.keys).filter(
      ([id]) => getFormField(input, id) !== getFormField(initialValues, id),
    )
    const fields = Object.fromEntries(changedFields.map(([id, key]) => [key, getFormField(input, id)]))
    const aliases = input.aliases === initialValues.aliases ? undefined : input.aliases
    return mutate('saveTermForm', {
      glossary,
      project: parentGlossary?.requiresProjectCopy === true && copyScope === 'project',
      oldName: input.oldName,
      name: input.name,
      aliases,
      fields,
      notSecret,
      version: input.version,
    })
  }
  async function reloadValues(): Promise<TermFormValues> {
    const term = await callRpc('getTermForm', { glossary, name: oldName ?? '' })
    return toTermFormValues(term, { id: glossary, version: term.version })
  }

  return (
    <EditForm
      title={oldName ?? t('newTerm')}
      edit={edit}
      onSave={saveTerm}
      onDelete={
        oldName === undefined || parentGlossary?.source
          ? undefined
          : ({ version }) => mutate('removeTermFromGlossary', { glossary, name: oldName, version })
      }
      reloadValues={reloadValues}
      toNewEntry={(input) => ({
        values: { ...input, glossary: parentGlossary ? glossary : '', oldName: undefined, version: undefined },
        initialValues: toTermFormValues(undefined, parentGlossary),
      })}
    >
      {parentGlossary?.source && <SourceOriginNote source={parentGlossary.source} file={parentGlossary.file} />}
      {parentGlossary?.requiresProjectCopy && (
        <>
          <Select
            label={t('saveCopyIn')}
            value={copyScope}
            onChange={setCopyScope}
            choices={[
              ['project', t('projectCopy')],
              ['personal', t('personalCopy')],
            ]}
          />
          <span className="steno-caption">{t('projectCopyHint')}</span>
        </>
      )}
      <div className="steno-columns">
        <TextField label={t('name')} value={values.name} onChange={(name) => edit.setValues({ name })} />
        <TextField
          label={t('aliases')}
          placeholder={t('commaSeparated')}
          value={values.aliases}
          onChange={(input) => edit.setValues({ aliases: input })}
        />
      </div>
      <div className="steno-columns steno-term-fields">
        {Object.entries(keys).map(([id, key]) =>
          id === 'status' ? (
            <Select
              key={id}
              label={getFieldLabel(id, t)}
              value={status}
              onChange={(selectedStatus) => setField(id, selectedStatus)}
              choices={[
                ['', '—'],
                ...statusChoices,
                ...(status && !parseTermStatus(status) ? [[status, status] as const] : []),
              ]}
            />
          ) : (
            <TextField
              key={id}
              label={isKnownField(id) ? getFieldLabel(id, t) : key}
              rows={id === 'definition' ? 2 : 1}
              value={getFormField(values, id)}
              onChange={(input) => setField(id, input)}
            />
          ),
        )}
        {oldName === undefined && (
          <Select
            label={t('glossary')}
            value={glossary}
            onChange={(id) => edit.setValues({ glossary: id })}
            choices={[
              ['', t('general')],
              ...glossaries.filter(({ source }) => !source).map(({ id, title }) => [id, title] as const),
            ]}
          />
        )}
        <div
          className="steno-bar steno-add-field"
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || isComposing(event.nativeEvent)) return
            event.preventDefault()
            addField()
          }}
        >
          <TextField label={t('customField')} value={newKey} onChange={setNewKey} />
          <Button outline disabled={newKey.trim() === ''} onClick={addField}>
            {t('addField')}
          </Button>
        </div>
      </div>
    </EditForm>
  )
}
