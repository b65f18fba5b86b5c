import { type FormEdit, type FormState, useFormEdit, useSettingsPage, useSettingsQuery } from './context.ts'
import { TextField, DiagnosticList } from './controls.tsx'
import { type SaveOverrides, EditForm } from './EditForm.tsx'

interface RawFileValues {
  id: string
  file: string
  text: string
  version: string
}

export function useRawFileEditor(kind: string): { edit: FormEdit<RawFileValues>; open: (id: string) => Promise<void> } {
  const { callRpc } = useSettingsPage()
  const edit = useFormEdit<RawFileValues>(kind)
  return { edit, open: async (id) => edit.open({ id, ...(await callRpc('readFileText', { id })) }) }
}

/** Renders a text editor for a library or glossary file. Saving with errors requires confirmation. */
export function RawFileForm({
  edit,
  values: { id, file, text },
}: {
  edit: FormEdit<RawFileValues>
  values: RawFileValues
}) {
  const { t, callRpc, mutate } = useSettingsPage()
  const diagnostics = useSettingsQuery('checkFileText', { id, text }, 250).value
  async function saveFile(
    { values }: FormState<RawFileValues>,
    { notSecret = false, withErrors }: SaveOverrides,
  ): Promise<unknown> {
    const currentDiagnostics = withErrors ? [] : await callRpc('checkFileText', { id, text: values.text })
    if (currentDiagnostics.some(({ severity }) => severity === 'error')) return false
    return mutate('saveFileText', { id, text: values.text, notSecret, version: values.version })
  }
  return (
    <EditForm
      title={t('editFile')}
      edit={edit}
      onSave={saveFile}
      reloadValues={async () => ({ id, ...(await callRpc('readFileText', { id })) })}
    >
      <TextField isCode label={file} rows={16} value={text} onChange={(input) => edit.setValues({ text: input })} />
      <DiagnosticList diagnostics={diagnostics} />
    </EditForm>
  )
}
