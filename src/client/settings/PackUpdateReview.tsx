import type { RpcResult } from '../../adapters/rpc/index.ts'
import { abbreviateCommit } from '../../core/text.ts'
import { useSettingsPage } from './context.ts'
import { Button } from './controls.tsx'
import { DiffLines } from './DiffLines.tsx'

export type PackUpdateView = NonNullable<RpcResult<'syncSource'>['update']>

interface PackUpdateReviewProps {
  update: PackUpdateView
  isBusy: boolean
  onApply: () => void
  onCancel: () => void
}

/** Above this number of diff lines, each item starts collapsed, so that the list of changed items is visible. */
const MAX_EXPANDED_LINES = 200

const countLines = (lines: readonly string[], sign: string): number =>
  lines.filter((line) => line.startsWith(sign)).length

/** The buttons are below the diffs, and could otherwise be outside the dialog's viewport. */
function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

/** Renders every diff of a pending pack update, and the buttons that apply or discard it. */
export function PackUpdateReview({ update, isBusy, onApply, onCancel }: PackUpdateReviewProps) {
  const { t } = useSettingsPage()
  const { name, from, commit, notes } = update
  const question = t(from ? 'askPackUpdate' : 'askPackLock', {
    name,
    from: abbreviateCommit(from),
    commit: abbreviateCommit(commit),
  })
  const categories = update.changes.filter(({ diffs }) => diffs.length > 0)
  const isExpanded = categories.flatMap(({ diffs }) => diffs.flatMap(({ lines }) => lines)).length <= MAX_EXPANDED_LINES
  return (
    <div ref={scrollIntoView} className="steno-field" role="group" aria-label={question}>
      <span>{[question, ...notes].join(' ')}</span>
      <div className="steno-text-block steno-diff" tabIndex={0}>
        {categories.length === 0 && t('packUnchanged')}
        {categories.map(({ category, heading, diffs }) => (
          <section key={category}>
            <h4>{heading}</h4>
            {diffs.map((diff) => (
              <details key={diff.name} open={isExpanded || diff.heading === ''}>
                <summary hidden={diff.heading === ''}>
                  <b>{diff.heading}</b> +{countLines(diff.lines, '+')} −{countLines(diff.lines, '-')}
                  {diff.shadows.map((shadowedName, index) => (
                    <div key={index} data-warn>
                      {t('wouldShadow', shadowedName)}
                    </div>
                  ))}
                </summary>
                <DiffLines lines={diff.lines} />
              </details>
            ))}
          </section>
        ))}
      </div>
      <div className="steno-bar">
        <Button primary disabled={isBusy} onClick={({ detail }) => detail < 2 && onApply()}>
          {t('applyPackUpdate')}
        </Button>
        <Button disabled={isBusy} onClick={onCancel}>
          {t('cancel')}
        </Button>
      </div>
    </div>
  )
}
