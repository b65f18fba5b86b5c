import { useSettingsPage } from './context.ts'
import { Alert, Button } from './controls.tsx'
import { DiffLines } from './DiffLines.tsx'
import type { FieldConflict } from './rebase.ts'

const MAX_DIFF_LINES = 1000

interface ConflictPromptProps {
  conflict: FieldConflict
  isDisabled: boolean
  onResolve: (value: unknown) => void
}

/** Renders the lines in which the two resolutions of `conflict` differ, and a button for each resolution. */
export function ConflictPrompt({ conflict: { ours, theirs, diff }, isDisabled, onResolve }: ConflictPromptProps) {
  const { t } = useSettingsPage()
  return (
    <Alert text={t('mergeConflict')}>
      <div className="steno-text-block steno-diff" role="group" aria-label={t('differingLines')} tabIndex={0}>
        <div className="steno-diff-legend">
          <span data-sign="-">- {t('linesOnDisk')}</span>
          <span data-sign="+">+ {t('myLines')}</span>
        </div>
        <DiffLines lines={diff.lines.slice(0, MAX_DIFF_LINES)} ranges={diff.ranges} />
        {diff.lines.length > MAX_DIFF_LINES && t('moreNotes', { count: diff.lines.length - MAX_DIFF_LINES })}
      </div>
      <Button outline disabled={isDisabled} onClick={() => onResolve(theirs)}>
        {t('keepTheirs')}
      </Button>
      <Button outline disabled={isDisabled} onClick={() => onResolve(ours)}>
        {t('keepMine')}
      </Button>
    </Alert>
  )
}
