import { useState } from 'react'
import type { Rendered } from '../../i18n/render.ts'
import type { DiscoveredSource } from '../../operations/import/discover.ts'
import type { ImportResult } from '../../operations/import/plan.ts'
import { getFormatDisplayName } from '../format-titles.ts'
import { useAction, useIsUndone, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, Checkbox, ErrorAlert, DiagnosticList, Select } from './controls.tsx'
import { toImportDiagnostic } from './import-notes.ts'

const MAX_REPORT_LINES = 500

/** Renders one external directory, with its commands above the checkbox that approves them. */
function ImportSourceRow({
  source,
  onImport,
}: {
  source: DiscoveredSource
  onImport: (allowCommands: string | undefined) => void
}) {
  const { t } = useSettingsPage()
  const { tool: format, path, snippets, terms, commands, commandsVersion } = source
  const [approvedVersion, setApprovedVersion] = useState<string>()
  const isApproved = approvedVersion === commandsVersion
  return (
    <div role="group" aria-label={format}>
      <div className="steno-bar">
        <span className="steno-fill">
          <span className="steno-row-head">
            {getFormatDisplayName(format, t)} · {snippets + terms}
          </span>
          <span className="steno-row-note">{path}</span>
        </span>
        <Button outline onClick={() => onImport(isApproved ? approvedVersion : undefined)}>
          {t('import')}
        </Button>
      </div>
      {commands.length > 0 && (
        <>
          <div className="steno-text-block" tabIndex={0}>
            {commands.map(({ name, command }) => `${name}: ${command}`).join('\n')}
          </div>
          <Checkbox
            label={t('allowCommands', { count: commands.length })}
            isChecked={isApproved}
            onChange={(isChecked) => setApprovedVersion(isChecked ? commandsVersion : undefined)}
          />
        </>
      )}
    </div>
  )
}

/** Renders the sources found in other tools' default locations, and the import report. */
export function ImportPanel({ onClose }: { onClose: () => void }) {
  const { t, callRpc, mutate, revision, workspace } = useSettingsPage()
  const { value: sources, queryError } = useSettingsQuery('listDiscoveredSources', {})
  const [lastImport, setLastImport] = useState<{ result: Rendered<ImportResult>; changeId: string | undefined }>()
  const result = useIsUndone(lastImport?.changeId, { callRpc, revision }) ? undefined : lastImport?.result
  const [destination, setDestination] = useState<'usual' | 'personal' | 'project'>('usual')
  const [actionError, runAction] = useAction()
  async function importSource(id: string, allowCommands: string | undefined): Promise<void> {
    setLastImport(undefined)
    const importResult = await mutate('importDiscoveredSource', {
      id,
      allowCommands,
      project: destination === 'project',
      personal: destination === 'personal',
    })
    const lastChange = await callRpc('getLastChange', {}).catch(() => null)
    setLastImport({ result: importResult, changeId: lastChange?.id })
  }
  const sumFileCounts = (key: 'added' | 'updated'): number =>
    result?.files.reduce((sum, file) => sum + file[key], 0) ?? 0
  const report = result?.report ?? []
  return (
    <>
      <div className="steno-bar">
        <span className="steno-fill steno-caption">{t(sources?.length === 0 ? 'nothingToImport' : 'importHint')}</span>
        {workspace !== '' && (
          <Select
            isLabelHidden
            label={t('importTo')}
            value={destination}
            onChange={setDestination}
            choices={[
              ['usual', t('importToDefault')],
              ['personal', t('forMe')],
              ['project', t('forProject')],
            ]}
          />
        )}
        <Button autoFocus onClick={onClose}>
          {t('back')}
        </Button>
      </div>
      <ErrorAlert text={queryError || actionError} />
      {sources?.map((source) => (
        <ImportSourceRow
          key={source.id}
          source={source}
          onImport={(allowCommands) => void runAction(importSource(source.id, allowCommands))}
        />
      ))}
      {result && (
        <p>
          {t('imported', {
            added: sumFileCounts('added'),
            updated: sumFileCounts('updated'),
            known: result.known + result.kept,
          })}
        </p>
      )}
      {result?.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <DiagnosticList
        diagnostics={report
          .slice(0, MAX_REPORT_LINES)
          .map((note) =>
            toImportDiagnostic(
              note,
              `${t(note.kind === 'skipped' ? 'wasSkipped' : 'wasChanged', { name: note.name })} ${note.reason}`,
            ),
          )}
      />
      {report.length > MAX_REPORT_LINES && (
        <p className="steno-caption">{t('reportTruncated', { count: report.length - MAX_REPORT_LINES })}</p>
      )}
    </>
  )
}
