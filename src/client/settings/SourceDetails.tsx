import { useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, DiagnosticList } from './controls.tsx'
import { toImportDiagnostic } from './import-notes.ts'

/** Renders `lines` in full, and the button that approves them. */
function ApprovalPrompt({
  question,
  lines,
  buttonLabel,
  onApprove,
}: {
  question: string
  lines: string[]
  buttonLabel: string
  onApprove: () => void
}) {
  return (
    <div className="steno-field" role="group" aria-label={question}>
      <span>{question}</span>
      {lines.map((line, index) => (
        <div key={index} className="steno-text-block steno-approval-text">
          {line}
        </div>
      ))}
      <div className="steno-bar">
        <Button outline onClick={onApprove}>
          {buttonLabel}
        </Button>
      </div>
    </div>
  )
}

/** Renders a source's pending approvals and skipped entries. */
export function SourceDetailsPanel({
  id,
  onApproveCommands,
  onAcceptRules,
}: {
  id: string
  onApproveCommands: (id: string, commandIds: string[]) => void
  onAcceptRules: (id: string, offerId: string) => void
}) {
  const { t } = useSettingsPage()
  const { value: sourceDetails, queryError } = useSettingsQuery('getSourceDetails', { id })
  if (!sourceDetails)
    return queryError ? <ErrorAlert text={queryError} /> : <span className="steno-row-note">{t('working')}</span>
  const { rules, rulesCause = '', commands, noteGroups: skippedGroups } = sourceDetails
  return (
    <>
      <ErrorAlert text={rulesCause} />
      {rules && (
        <ApprovalPrompt
          question={t(rules.text ? 'askPackRules' : 'askDropRules', { file: rules.file })}
          lines={rules.text ? [rules.text.trim()] : []}
          buttonLabel={t(rules.text ? 'writeRules' : 'dropRules')}
          onApprove={() => onAcceptRules(id, rules.id)}
        />
      )}
      {commands.length > 0 && (
        <ApprovalPrompt
          question={t('commandsNeedApproval')}
          lines={commands.map(({ kind, text }) => t(kind === 'run' ? 'runsCommand' : 'readsFile', { text }))}
          buttonLabel={t('approveAll', { count: commands.length })}
          onApprove={() =>
            onApproveCommands(
              id,
              commands.map((command) => command.id),
            )
          }
        />
      )}
      <div className="steno-field">
        <span>{t(skippedGroups.length > 0 ? 'skippedEntries' : 'noSkippedEntries')}</span>
        {skippedGroups.map(({ count, first: sampleNotes }, index) => (
          <details key={index} className="steno-row-note">
            <summary>{t('noteGroup', { count, reason: sampleNotes[0]?.reason ?? '' })}</summary>
            <DiagnosticList
              diagnostics={sampleNotes.map((note) =>
                toImportDiagnostic(note, note.reason === sampleNotes[0]?.reason ? '' : note.reason),
              )}
            />
            {count > sampleNotes.length && t('moreNotes', { count: count - sampleNotes.length })}
          </details>
        ))}
      </div>
    </>
  )
}
