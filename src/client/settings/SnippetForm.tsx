import { useState } from 'react'
import type { SnippetOrigin, SnippetFormFields } from '../../operations/snippets/forms.ts'
import type { RpcCall } from '../session-store.ts'
import { type FormEdit, type FormState, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, Checkbox, TextField, SourceOriginNote, Select } from './controls.tsx'
import { type SaveOverrides, EditForm } from './EditForm.tsx'
import { isJsonEqual } from './rebase.ts'
import {
  createVarsMerger,
  isBlankVar,
  renameVarReferences,
  toVarDraft,
  toVarInput,
  type VarDraft,
} from './var-drafts.ts'
import { VarFields } from './VarFields.tsx'

export interface SnippetFormValues extends Omit<SnippetFormFields, 'vars'> {
  vars: VarDraft[]
  library: string
  oldLibrary?: string
  oldTag?: string
  version?: string
  includedBy?: string[]
  from?: SnippetOrigin | null
}

const EDITABLE_FIELDS = ['aliases', 'description', 'body', 'prepend', 'append', 'vars'] as const

export function createBlankSnippetValues(library: string): SnippetFormValues {
  return { tag: '', aliases: '', description: '', body: '', prepend: '', append: '', vars: [], library }
}

export async function loadSnippetValues(callRpc: RpcCall, library: string, tag: string): Promise<SnippetFormValues> {
  const form = await callRpc('getSnippetForm', { library, tag })
  return { ...form, vars: form.vars.map(toVarDraft), oldLibrary: library, oldTag: tag }
}

function toSnippetInput({ aliases, description, body, prepend, append, vars }: SnippetFormValues) {
  return { aliases, description, body, prepend, append, vars: vars.map(toVarInput) }
}

/** Renders the form that creates or edits a snippet. Changing `tag` renames it, and changing `library` moves it. */
export function SnippetForm({
  edit,
  values,
  libraries,
}: {
  edit: FormEdit<SnippetFormValues>
  values: SnippetFormValues
  libraries: (readonly [string, string])[]
}) {
  const { t, callRpc, mutate } = useSettingsPage()
  const { oldLibrary, oldTag, from: origin, prepend, append, vars } = values
  const [hasBlocks, setHasBlocks] = useState(prepend + append !== '')
  const [updateReferences, setUpdateReferences] = useState(true)
  const applyVarRenames = (input: SnippetFormValues): SnippetFormValues =>
    updateReferences ? { ...input, ...renameVarReferences(input) } : input
  const hasStaleReferences = !isJsonEqual(
    toSnippetInput(values),
    toSnippetInput({ ...values, ...renameVarReferences(values) }),
  )
  const { aliases: _, description: __, ...previewInput } = toSnippetInput(applyVarRenames(values))
  const preview = useSettingsQuery('previewSnippetForm', { tag: values.tag, ...previewInput }, 120).value
  const [updateIncludes, setUpdateIncludes] = useState(true)
  const includingTags = values.tag.trim() === oldTag ? [] : (values.includedBy ?? [])
  function saveSnippet(
    { values: input, initialValues }: FormState<SnippetFormValues>,
    { notSecret = false }: SaveOverrides,
  ) {
    // A copy is saved with every form field, so it contains no command that the user has not seen.
    const filledVars = input.vars.filter((draft) => !isBlankVar(draft))
    const [fields, initialFields] = [
      toSnippetInput(applyVarRenames({ ...input, vars: filledVars })),
      toSnippetInput(initialValues),
    ]
    const changedFields = Object.fromEntries(
      EDITABLE_FIELDS.flatMap((key) =>
        !origin && isJsonEqual(fields[key], initialFields[key]) ? [] : [[key, fields[key]]],
      ),
    )
    const { tag, library, version } = input
    const locator = { oldLibrary: input.oldLibrary, oldTag: input.oldTag, version }
    return mutate('saveSnippetForm', { ...changedFields, ...locator, tag, library, updateIncludes, notSecret })
  }
  function toNewEntry({ tag, aliases, description, body, library }: SnippetFormValues): FormState<SnippetFormValues> {
    const initialValues = createBlankSnippetValues(libraries.some(([id]) => id === library) ? library : '')
    return { values: { ...initialValues, tag, aliases, description, body, prepend, append, vars }, initialValues }
  }
  const projectChoices = origin?.projectLibrary ? [[origin.projectLibrary, t('projectCopy')] as const] : []
  const storedSnippet = oldLibrary && oldTag && !origin ? { library: oldLibrary, tag: oldTag } : undefined
  return (
    <EditForm<SnippetFormValues>
      title={oldTag === undefined ? t('newSnippet') : `#${oldTag}`}
      edit={edit}
      onSave={saveSnippet}
      onDelete={storedSnippet && (({ version }) => mutate('removeSnippetFromLibrary', { ...storedSnippet, version }))}
      reloadValues={storedSnippet && (() => loadSnippetValues(callRpc, storedSnippet.library, storedSnippet.tag))}
      toNewEntry={toNewEntry}
      mergers={{ vars: createVarsMerger(t) }}
    >
      {origin && <SourceOriginNote source={origin.source} file={origin.file} />}
      <div className="steno-columns">
        <TextField label={t('tag')} value={values.tag} onChange={(tag) => edit.setValues({ tag })} />
        <TextField
          label={t('aliases')}
          placeholder={t('commaSeparated')}
          value={values.aliases}
          onChange={(aliases) => edit.setValues({ aliases })}
        />
      </div>
      {includingTags.length > 0 && (
        <Checkbox
          label={t('updateIncludes', { tags: includingTags.map((tag) => `#${tag}`).join(' ') })}
          isChecked={updateIncludes}
          onChange={setUpdateIncludes}
        />
      )}
      <div className="steno-columns">
        <TextField
          label={t('description')}
          value={values.description}
          rows={values.description.includes('\n') ? 2 : 0}
          onChange={(description) => edit.setValues({ description })}
        />
        <Select
          label={t('library')}
          value={values.library}
          onChange={(library) => edit.setValues({ library })}
          choices={
            oldTag === undefined || origin ? [...projectChoices, ['', t('defaultLibrary')], ...libraries] : libraries
          }
        />
      </div>
      {origin?.projectLibrary && <span className="steno-caption">{t('projectCopyHint')}</span>}
      <TextField
        label={t('body')}
        rows={5}
        value={values.body}
        placeholder={t('bodyHint')}
        onChange={(input) => edit.setValues({ body: input })}
      />
      <VarFields vars={vars} errors={preview?.varErrors ?? []} onChange={(input) => edit.setValues({ vars: input })} />
      {hasStaleReferences && (
        <Checkbox label={t('updateVarReferences')} isChecked={updateReferences} onChange={setUpdateReferences} />
      )}
      {origin &&
        values.library !== origin.projectLibrary &&
        vars.some(({ kind }) => kind === 'run' || kind === 'file') && (
          <span className="steno-row-note" data-warn>
            {t('copyRuns')}
          </span>
        )}
      {hasBlocks ? (
        <>
          <TextField
            label={t('prepend')}
            rows={2}
            value={prepend}
            onChange={(input) => edit.setValues({ prepend: input })}
          />
          <TextField
            label={t('append')}
            rows={2}
            value={append}
            onChange={(input) => edit.setValues({ append: input })}
          />
        </>
      ) : (
        <div className="steno-bar">
          <Button onClick={() => setHasBlocks(true)}>{t('addBlocks')}</Button>
        </div>
      )}
      {preview && preview.text !== '' && (
        <section className="steno-field" aria-label={t('willSend')}>
          <span>{t('willSend')}</span>
          <div className="steno-text-block" tabIndex={0}>
            {preview.text}
          </div>
          <div className="steno-pills">
            {preview.placeholders.length > 0 && <span className="steno-caption">{t('placeholders')}</span>}
            {preview.placeholders.map(({ name, fallback }) => (
              <span key={name} className="steno-badge" data-shared={fallback === undefined}>
                {fallback === undefined ? name : `${name} = ${fallback}`}
              </span>
            ))}
          </div>
          {preview.warnings.map((warning) => (
            <span key={warning} className="steno-row-note" data-warn>
              {warning}
            </span>
          ))}
        </section>
      )}
    </EditForm>
  )
}
