import { useState } from 'react'
import type { LibraryRow } from '../../operations/snippets/library-rows.ts'
import type { SnippetRow } from '../../operations/snippets/list-page.ts'
import { FileLocationLabel } from '../FileLocationLabel.tsx'
import { usePersistentState } from '../hooks.ts'
import { useAction, useFormEdit, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, TextField, Pager, DiagnosticList, ListRow, SearchInput, Select } from './controls.tsx'
import { EditForm } from './EditForm.tsx'
import { ImportPanel } from './ImportPanel.tsx'
import { RawFileForm, useRawFileEditor } from './RawFileForm.tsx'
import { createBlankSnippetValues, SnippetForm, type SnippetFormValues, loadSnippetValues } from './SnippetForm.tsx'

export function SnippetsTab() {
  const { t, callRpc, mutate, workspace, showSources } = useSettingsPage()
  const [filter, setFilter] = usePersistentState(`snippet filter ${workspace}`, { query: '', library: '', page: 0 })
  const { value: snippetList, queryError } = useSettingsQuery('listSnippetPage', filter)
  const snippetEdit = useFormEdit<SnippetFormValues>('snippet')
  const libraryEdit = useFormEdit<{ name: string; scope: 'personal' | 'shared' }>('library')
  const sourceEditor = useRawFileEditor('library source')
  const [actionError, runAction] = useAction()
  const [isImporting, setIsImporting] = useState(false)

  const libraries = snippetList?.libraries ?? []
  const formatLibraryName = ({ name, shared }: LibraryRow): string => `${name} · ${t(shared ? 'shared' : 'personal')}`
  const toLibraryChoice = (library: LibraryRow) => [library.id, formatLibraryName(library)] as const
  const writableLibraries = libraries.filter(({ kind }) => kind !== 'source')
  if (snippetEdit.values)
    return (
      <SnippetForm edit={snippetEdit} values={snippetEdit.values} libraries={writableLibraries.map(toLibraryChoice)} />
    )
  if (isImporting)
    return (
      <>
        <div className="steno-banner">
          <span>{t('importOrUse')}</span>
          <Button outline onClick={showSources}>
            {t('openSources')}
          </Button>
        </div>
        <ImportPanel onClose={() => setIsImporting(false)} />
      </>
    )
  if (sourceEditor.edit.values) return <RawFileForm edit={sourceEditor.edit} values={sourceEditor.edit.values} />
  if (libraryEdit.values) {
    const { name, scope } = libraryEdit.values
    const createLibrary = async () =>
      setFilter({
        query: '',
        page: 0,
        library: (await mutate('createLibrary', { name, project: scope === 'shared' })).id,
      })
    return (
      <EditForm title={t('newLibrary')} edit={libraryEdit} onSave={createLibrary}>
        <TextField label={t('name')} value={name} onChange={(input) => libraryEdit.setValues({ name: input })} />
        {workspace !== '' && (
          <Select
            label={t('libraryScope')}
            value={scope}
            onChange={(selectedScope) => libraryEdit.setValues({ scope: selectedScope })}
            choices={[
              ['personal', t('personal')],
              ['shared', t('shared')],
            ]}
          />
        )}
      </EditForm>
    )
  }

  const selectedLibrary = libraries.find(({ id }) => id === filter.library)
  const openSnippetForm = async ({ file: id, tag }: SnippetRow) =>
    snippetEdit.open(await loadSnippetValues(callRpc, id, tag))
  return (
    <>
      <div className="steno-bar">
        <SearchInput value={filter.query} onChange={(query) => setFilter({ ...filter, query, page: 0 })} />
        <Select
          isLabelHidden
          label={t('library')}
          value={selectedLibrary?.id ?? ''}
          onChange={(id) => setFilter({ ...filter, library: id, page: 0 })}
          choices={[['', t('allLibraries')], ...libraries.map(toLibraryChoice)]}
        />
        <Button
          primary
          onClick={() =>
            snippetEdit.open(
              createBlankSnippetValues(
                selectedLibrary && writableLibraries.includes(selectedLibrary) ? selectedLibrary.id : '',
              ),
            )
          }
        >
          {t('newSnippet')}
        </Button>
      </div>
      <div className="steno-bar">
        <span className="steno-fill steno-caption" title={selectedLibrary?.file}>
          {selectedLibrary
            ? selectedLibrary.file
            : snippetList && t('snippetCount', { count: libraries.reduce((sum, { count }) => sum + count, 0) })}
        </span>
        {selectedLibrary?.kind === 'file' && (
          <Button onClick={() => void runAction(sourceEditor.open(selectedLibrary.id))}>{t('editFile')}</Button>
        )}
        <Button onClick={() => setIsImporting(true)}>{t('importFrom')}</Button>
        <Button onClick={() => libraryEdit.open({ name: '', scope: 'personal' })}>{t('newLibrary')}</Button>
      </div>
      <ErrorAlert text={queryError || actionError} />
      <DiagnosticList diagnostics={snippetList?.diagnostics} />
      {snippetList?.diagnostics.length === 0 && libraries.every(({ count }) => count === 0) ? (
        <div className="steno-empty">
          <p>{t('noSnippets')}</p>
          <Button outline onClick={() => void runAction(mutate('addStarters', {}))}>
            {t('addStarter')}
          </Button>
        </div>
      ) : (
        <ul className="steno-rows" aria-label={t('snippets')}>
          {snippetList?.rows.map((row) => {
            const parentLibrary = libraries.find(({ id }) => id === row.library)
            return (
              <ListRow key={`${row.file} ${row.tag}`} onOpen={() => void runAction(openSnippetForm(row))}>
                <span className="steno-fill">
                  <span className="steno-row-head">
                    #{row.tag}{' '}
                    <span className="steno-aliases">{row.aliases.map((alias) => `#${alias}`).join(' ')}</span>
                  </span>
                  <span className="steno-row-note">{row.summary}</span>
                  {row.shadowedBy && (
                    <span className="steno-row-note" data-warn>
                      {t('shadowedBy')} <FileLocationLabel {...row.shadowedBy} />
                    </span>
                  )}
                </span>
                {row.hasDiagnostics && (
                  <span className="steno-badge" data-warn>
                    {t('hasDiagnostic')}
                  </span>
                )}
                <span className="steno-badge" data-shared={parentLibrary?.shared}>
                  {parentLibrary?.name}
                </span>
              </ListRow>
            )
          })}
        </ul>
      )}
      {snippetList?.rows.length === 0 && libraries.some(({ count }) => count > 0) && (
        <p className="steno-empty">{t('nothingFound')}</p>
      )}
      <Pager
        page={filter.page}
        hasNextPage={snippetList?.hasMore ?? false}
        onChange={(page) => setFilter({ ...filter, page })}
      />
    </>
  )
}
