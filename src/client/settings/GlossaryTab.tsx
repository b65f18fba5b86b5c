import { useState } from 'react'
import { getTermField } from '../../core/glossaries/terms.ts'
import type { GlossaryRow } from '../../operations/glossaries/forms.ts'
import { usePersistentState } from '../hooks.ts'
import { RpcError } from '../rpc-client.ts'
import { type FormEdit, type FormState, useAction, useFormEdit, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, TextField, Pager, ToggleGroup, DiagnosticList, ListRow, SearchInput } from './controls.tsx'
import { DiscoveredGlossaryList } from './DiscoveredGlossaries.tsx'
import { EditForm } from './EditForm.tsx'
import { RawFileForm, useRawFileEditor } from './RawFileForm.tsx'
import { getFieldLabel, TermForm, toTermFormValues, type TermFormValues } from './TermForm.tsx'
import { useOptions } from './use-options.ts'

interface GlossaryValues {
  glossary?: string
  title: string
  workspaces: string
  version?: string
}

function toGlossaryValues({ id, title, workspaces, version }: GlossaryRow): GlossaryValues {
  return { glossary: id, title, workspaces: workspaces.join('\n'), version }
}

const splitNonBlankLines = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '')

export function GlossaryTab() {
  const { t, workspace, mutate } = useSettingsPage()
  const [filter, setFilter] = usePersistentState(`term filter ${workspace}`, { query: '', glossary: '', page: 0 })
  const { value: termList, queryError } = useSettingsQuery('listGlossaryPage', filter)
  const diagnostics = useSettingsQuery('lintTerms', {}, 50).value
  const { options, saveOption } = useOptions()
  const termEdit = useFormEdit<TermFormValues>('term')
  const glossaryEdit = useFormEdit<GlossaryValues>('glossary')
  const sourceEditor = useRawFileEditor('glossary source')
  const [actionError, runAction] = useAction()
  const [isOpenBlocked, setIsOpenBlocked] = useState(false)

  const glossaries = termList?.glossaries ?? []
  if (sourceEditor.edit.values) return <RawFileForm edit={sourceEditor.edit} values={sourceEditor.edit.values} />
  if (glossaryEdit.values)
    return (
      <GlossaryForm
        edit={glossaryEdit}
        values={glossaryEdit.values}
        onCreated={(id) => setFilter({ query: '', page: 0, glossary: id })}
      />
    )

  const selectedGlossary = glossaries.find(({ id }) => id === filter.glossary)
  const hasErrors = diagnostics?.some(({ severity }) => severity === 'error')
  const editedValues = termEdit.values
  const termForm = editedValues && <TermForm edit={termEdit} values={editedValues} glossaries={glossaries} />
  const isRowBeingEdited = (row: { glossary: string; name: string }): boolean =>
    editedValues?.glossary === row.glossary && editedValues.oldName === row.name
  const openTermForm = (values: TermFormValues): void => {
    setIsOpenBlocked(termEdit.isDirty)
    if (!termEdit.isDirty) termEdit.open(values)
  }
  const describeBinding = ({ workspaces, applies }: GlossaryRow): string =>
    workspaces.length === 0 ? '' : `${applies ? '' : `${t('notApplicable')} · `}${workspaces.join(', ')}`
  return (
    <>
      <div className="steno-bar">
        <h3 className="steno-fill">{t('layers')}</h3>
        <Button onClick={() => glossaryEdit.open({ title: '', workspaces: '' })}>{t('newGlossary')}</Button>
      </div>
      <ul className="steno-rows steno-layers" aria-label={t('layers')}>
        {glossaries.map((glossary) => (
          <li key={glossary.id} className="steno-bar" aria-label={glossary.title}>
            <button
              type="button"
              className="steno-item"
              title={glossary.file}
              aria-pressed={glossary === selectedGlossary}
              onClick={() =>
                setFilter({ ...filter, page: 0, glossary: glossary === selectedGlossary ? '' : glossary.id })
              }
            >
              <span className="steno-badge" data-shared={glossary.layer === 'project'}>
                {t(glossary.layer === 'project' ? 'shared' : glossary.layer)}
              </span>
              <span className="steno-menu-name">{glossary.title}</span>
              <span className="steno-fill steno-caption">{describeBinding(glossary)}</span>
              <span className="steno-caption">{glossary.count}</span>
            </button>
            {glossary.source && <span className="steno-badge">{t('ofSource', { source: glossary.source })}</span>}
            {glossary.layer === 'task' && !glossary.source && (
              <Button onClick={() => glossaryEdit.open(toGlossaryValues(glossary))}>{t('editGlossary')}</Button>
            )}
            {!glossary.source && (
              <Button onClick={() => void runAction(sourceEditor.open(glossary.id))}>{t('editFile')}</Button>
            )}
          </li>
        ))}
      </ul>
      <DiscoveredGlossaryList />
      <DiagnosticList diagnostics={diagnostics} />
      {options && (
        <div className="steno-field">
          <span>{t('glossary.fields')}</span>
          <ToggleGroup
            label={t('glossary.fields')}
            choices={options.fields.map((id) => [id, getFieldLabel(id, t)])}
            selectedIds={options.config.glossary.fields}
            onChange={(fields) =>
              void runAction(
                saveOption(
                  'glossary.fields',
                  options.fields.filter((id) => fields.includes(id)),
                ),
              )
            }
          />
        </div>
      )}
      <div className="steno-bar">
        <SearchInput value={filter.query} onChange={(query) => setFilter({ ...filter, query, page: 0 })} />
        <Button
          primary
          onClick={() =>
            openTermForm(toTermFormValues(undefined, selectedGlossary?.source ? undefined : selectedGlossary))
          }
        >
          {t('newTerm')}
        </Button>
      </div>
      <ErrorAlert text={queryError || (isOpenBlocked && termEdit.isDirty ? t('closeFormFirst') : actionError)} />
      {!termList?.rows.some(isRowBeingEdited) && termForm}
      <ul className="steno-rows" aria-label={t('terms')}>
        {termList?.rows.map((row) => {
          const parentGlossary = glossaries.find(({ id }) => id === row.glossary)
          const key = `${row.glossary} ${row.name}`
          return isRowBeingEdited(row) ? (
            <li key={key}>
              <ToggleGroup
                label={row.name}
                choices={[['muted', t('termMuted')]]}
                selectedIds={row.muted ? ['muted'] : []}
                onChange={() => void runAction(mutate('setTermMuted', { name: row.name, muted: !row.muted }))}
              />
              {termForm}
            </li>
          ) : (
            <ListRow key={key} onOpen={() => openTermForm(toTermFormValues(row, parentGlossary))}>
              <span className="steno-fill">
                <span className="steno-row-head">
                  {row.name} <span className="steno-aliases">{row.aliases.join(', ')}</span>
                </span>
                <span className="steno-row-note">
                  {getTermField(row, 'definition') ?? getTermField(row, 'refers to')}
                </span>
              </span>
              {(row.hidden || row.muted || !row.active) && (
                <span className="steno-badge" data-warn>
                  {t(row.hidden ? 'hidden' : row.muted ? 'termMuted' : 'lookUpOnly')}
                </span>
              )}
              <span className="steno-badge" data-shared={parentGlossary?.layer === 'project'}>
                {parentGlossary?.title}
              </span>
            </ListRow>
          )
        })}
      </ul>
      {termList?.rows.length === 0 && !editedValues && (
        <p className="steno-empty">{t(filter.query ? 'nothingFound' : hasErrors ? 'noTermsLoaded' : 'noTerms')}</p>
      )}
      <Pager
        page={filter.page}
        hasNextPage={termList?.hasMore ?? false}
        onChange={(page) => setFilter({ ...filter, page })}
      />
    </>
  )
}

function GlossaryForm({
  edit,
  values,
  onCreated,
}: {
  edit: FormEdit<GlossaryValues>
  values: GlossaryValues
  onCreated: (id: string) => void
}) {
  const { t, callRpc, mutate, lists } = useSettingsPage()
  const workspaces = splitNonBlankLines(values.workspaces)
  const saveGlossary = async ({ values: input }: FormState<GlossaryValues>) =>
    onCreated((await mutate('saveGlossary', { ...input, workspaces: splitNonBlankLines(input.workspaces) })).id)
  async function reloadValues(): Promise<GlossaryValues> {
    const currentGlossary = (await callRpc('listGlossaryPage', { query: '', page: 0 })).glossaries.find(
      ({ id }) => id === values.glossary,
    )
    if (!currentGlossary) throw new RpcError('not-found', t('entryNotFound'))
    return toGlossaryValues(currentGlossary)
  }
  return (
    <EditForm
      title={t(values.glossary ? 'editGlossary' : 'newGlossary')}
      edit={edit}
      onSave={saveGlossary}
      reloadValues={reloadValues}
    >
      <TextField label={t('name')} value={values.title} onChange={(title) => edit.setValues({ title })} />
      <TextField
        label={t('boundTo')}
        rows={2}
        placeholder={t('boundHint')}
        value={values.workspaces}
        onChange={(input) => edit.setValues({ workspaces: input })}
      />
      <ToggleGroup
        label={t('workspace')}
        choices={lists.workspaces.map(({ path, title }) => [path, title])}
        selectedIds={workspaces}
        onChange={(paths) => edit.setValues({ workspaces: paths.join('\n') })}
      />
    </EditForm>
  )
}
