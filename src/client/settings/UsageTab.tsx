import type { ReactNode } from 'react'
import type { Rendered } from '../../i18n/render.ts'
import type { ChartRow, UsageFilter } from '../../operations/usage/list-page.ts'
import { FileLocationLabel } from '../FileLocationLabel.tsx'
import { usePersistentState } from '../hooks.ts'
import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, Checkbox, ErrorAlert, Pager, Select } from './controls.tsx'

const DEFAULT_FILTER: UsageFilter = { kind: 'snippet', measure: 'uses', unused: false, page: 0 }

/** Renders one bar. It is hidden from screen readers, because `summary` has its figures. */
function ChartItem({ row, children }: { row: Rendered<ChartRow>; children?: ReactNode }) {
  const { name, file, fraction, summary } = row
  return (
    <li className="steno-bar">
      <span className="steno-fill">
        <span className="steno-row-head" title={file}>
          {name || <FileLocationLabel file={file} />}
        </span>
        {fraction > 0 && <span className="steno-chart-bar" aria-hidden style={{ width: `${fraction * 100}%` }} />}
        <span className="steno-row-note">{summary}</span>
      </span>
      {children}
    </li>
  )
}

/** Renders the figures of `stats` as bar charts, and offers to delete or mute an unused entry. */
export function UsageTab() {
  const { t, mutate, workspace } = useSettingsPage()
  const [filter, setFilter] = usePersistentState(`usage filter ${workspace}`, DEFAULT_FILTER)
  const { value: usage, queryError } = useSettingsQuery('listUsagePage', filter)
  const [actionError, runAction] = useAction()
  const updateFilter = (changes: Partial<UsageFilter>): void => setFilter({ ...filter, page: 0, ...changes })

  function renderEntry(row: Rendered<ChartRow>) {
    const { name, file, scope, source, isMuted, canMute, removal } = row
    return (
      <ChartItem key={`${file} ${name}`} row={row}>
        <span className="steno-chart-side">
          <span className="steno-badge" data-shared={scope === 'project'}>
            {source ?? t(scope === 'project' ? 'shared' : 'personal')}
          </span>
          {isMuted && <span className="steno-badge">{t('termMuted')}</span>}
          {canMute && (
            <Button
              aria-label={`${t('muteTerm')} ${name}`}
              onClick={() => void runAction(mutate('setTermMuted', { name, muted: true }))}
            >
              {t('muteTerm')}
            </Button>
          )}
          {removal && (
            <Button
              danger
              aria-label={`${t('delete')} ${name}`}
              onClick={() => void runAction(mutate(removal.method, removal.input))}
            >
              {t('delete')}
            </Button>
          )}
        </span>
      </ChartItem>
    )
  }

  return (
    <>
      <span className="steno-caption">{usage?.notes.join(' ')}</span>
      {usage && (
        <section className="steno-group">
          <h3>{usage.instructions.title}</h3>
          <ul className="steno-rows steno-changes">
            {usage.instructions.rows.map((row) => (
              <ChartItem key={row.file} row={row} />
            ))}
          </ul>
        </section>
      )}
      <div className="steno-bar">
        <Select
          isLabelHidden
          label={t('var.kind')}
          value={filter.kind}
          onChange={(kind) => updateFilter({ kind })}
          choices={[
            ['snippet', t('snippets')],
            ['term', t('terms')],
            ['rule', t('scopedRules')],
            ['guard', t('guardList')],
          ]}
        />
        {filter.kind !== 'guard' && (
          <Select
            isLabelHidden
            label={t('sortBy')}
            value={filter.measure}
            onChange={(measure) => updateFilter({ measure })}
            choices={[
              ['uses', t('byUses')],
              ['totalTokens', t('byTokens')],
            ]}
          />
        )}
        {filter.kind !== 'guard' && (
          <Checkbox label={t('unusedOnly')} isChecked={filter.unused} onChange={(unused) => updateFilter({ unused })} />
        )}
      </div>
      <ErrorAlert text={queryError || actionError} />
      <ul className="steno-rows steno-changes" aria-label={t('usage')}>
        {usage?.rows.map(renderEntry)}
      </ul>
      {usage?.rows.length === 0 && <p className="steno-empty">{t('nothingFound')}</p>}
      <Pager page={filter.page} hasNextPage={usage?.hasMore ?? false} onChange={(page) => updateFilter({ page })} />
    </>
  )
}
