import { useRef, useState } from 'react'
import type { RpcInput, RpcResult } from '../../adapters/rpc/index.ts'
import { abbreviateCommit } from '../../core/text.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { getFormatDisplayName } from '../format-titles.ts'
import { usePersistentState } from '../hooks.ts'
import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, DiagnosticList, Select } from './controls.tsx'
import { PackUpdateReview, type PackUpdateView } from './PackUpdateReview.tsx'
import { SourceDetailsPanel } from './SourceDetails.tsx'

type SourceRow = RpcResult<'listSourceRows'>[number]

interface PendingUpdate {
  update: PackUpdateView
  /** The row that shows it. Empty if it comes from the address form. */
  sourceId: string
  apply: () => Promise<void>
}

function describeContents(
  { snippets, skills, terms, scopedRules }: Pick<SourceRow, 'snippets' | 'skills' | 'terms' | 'scopedRules'>,
  t: LocalizedProps['t'],
): string[] {
  return [
    ...(snippets > skills ? [t('sourceSnippets', { count: snippets - skills })] : []),
    ...(skills > 0 ? [t('sourceSkills', { count: skills })] : []),
    ...(terms > 0 ? [t('sourceTerms', { count: terms })] : []),
    ...(scopedRules > 0 ? [t('sourceScopedRules', { count: scopedRules })] : []),
  ]
}

/** Renders the configured and discovered sources. */
export function SourcesTab() {
  const { t, callRpc, mutate, notify, clearStatus, workspace } = useSettingsPage()
  const { value: configuredSources, queryError } = useSettingsQuery('listSourceRows', {})
  const { value: discoveredSources = [] } = useSettingsQuery('listAvailableSources', {}, 50)
  const [addressInput, setAddressInput] = usePersistentState(`typed source ${workspace}`, '')
  const [targetScope, setTargetScope] = useState<'personal' | 'project'>('personal')
  const [expandedId, setExpandedId] = useState('')
  const [pendingUpdate, setPendingUpdate] = useState<PendingUpdate>()
  const [actionError, runAction] = useAction()
  const [activeActionId, setActiveActionId] = useState('')
  const isRunning = useRef(false)

  /** Runs `action` unless another is pending, so that a repeated click or Enter is ignored. */
  function runExclusive(actionId: string, action: () => Promise<unknown>): void {
    if (isRunning.current) return
    isRunning.current = true
    setActiveActionId(actionId)
    void runAction(action()).finally(() => {
      isRunning.current = false
      setActiveActionId('')
    })
  }
  async function addSource(input: RpcInput<'addSource'>): Promise<void> {
    const result = await mutate('addSource', input)
    if ('update' in result) {
      const { update } = result
      return showUpdate({ update, sourceId: '', apply: () => addSource({ ...input, approval: update.id }) })
    }
    setPendingUpdate(undefined)
    setExpandedId(result.id)
    setAddressInput('')
  }
  async function fetchPack(source: SourceRow, approval?: string): Promise<void> {
    const { id, name } = source
    const input = { id, update: source.state !== 'not-fetched', approval, rules: [] }
    const { state, update, warnings } = await mutate('syncSource', input)
    if (state === 'pending' && update)
      return showUpdate({ update, sourceId: id, apply: () => fetchPack(source, update.id) })
    if (state === 'current' || state === 'fetched')
      notify([t(state === 'current' ? 'packCurrent' : 'packFetched', { name }), ...warnings].join('\n'))
    setPendingUpdate(undefined)
    setExpandedId(id)
  }
  function showUpdate(update: PendingUpdate): void {
    clearStatus()
    setPendingUpdate(update)
  }
  const renderUpdateReview = (sourceId: string) =>
    pendingUpdate?.sourceId === sourceId && (
      <PackUpdateReview
        update={pendingUpdate.update}
        isBusy={activeActionId !== ''}
        onApply={() => runExclusive('apply', pendingUpdate.apply)}
        onCancel={() => setPendingUpdate(undefined)}
      />
    )
  const approveCommands = (id: string, commandIds: string[]): void =>
    runExclusive('allow', async () =>
      notify(t('commandsAllowed', await callRpc('approveSource', { id, shown: commandIds }))),
    )
  const acceptRules = (id: string, offerId: string): void =>
    runExclusive('rules', () => mutate('syncSource', { id, update: false, rules: [offerId] }))

  return (
    <>
      <span className="steno-row-note">{t('sourcesHint')}</span>
      <form
        className="steno-bar"
        aria-label={t('addSource')}
        onSubmit={(event) => {
          event.preventDefault()
          if (addressInput.trim() !== '')
            runExclusive('add', () => addSource({ source: addressInput, project: targetScope === 'project' }))
        }}
      >
        <input
          className="steno-input steno-fill"
          aria-label={t('sourceAddress')}
          placeholder={t('sourceAddress')}
          autoComplete="off"
          spellCheck={false}
          maxLength={2000}
          readOnly={activeActionId === 'add'}
          value={addressInput}
          onChange={({ target }) => setAddressInput(target.value)}
          onKeyDown={(event) => event.key === 'Escape' && addressInput !== '' && event.stopPropagation()}
        />
        {workspace !== '' && (
          <Select
            isLabelHidden
            label={t('scope')}
            value={targetScope}
            onChange={setTargetScope}
            choices={[
              ['personal', t('forMe')],
              ['project', t('forProject')],
            ]}
          />
        )}
        <Button primary type="submit" disabled={addressInput.trim() === '' || activeActionId !== ''}>
          {t(activeActionId === 'add' ? 'working' : 'addSource')}
        </Button>
      </form>
      <ErrorAlert text={queryError || actionError} />
      {renderUpdateReview('')}
      {configuredSources && <h3>{t(configuredSources.length > 0 ? 'sourcesInUse' : 'noSources')}</h3>}
      <ul className="steno-rows steno-sources" aria-label={t('sources')}>
        {configuredSources?.map((source) => {
          const { id, name, state, scope, commit, isPack, hasPendingRules, pendingCommandCount } = source
          const details = [isPack ? t('pack') : getFormatDisplayName(source.format, t), ...describeContents(source, t)]
          if (commit) details.push(t('lockedTo', { commit: abbreviateCommit(commit) }))
          const pendingLabels = [
            ...(hasPendingRules ? [t('rulesPending')] : []),
            ...(pendingCommandCount > 0 ? [t('commandsPending', { count: pendingCommandCount })] : []),
          ]
          return (
            <li key={id} aria-label={name} aria-busy={activeActionId === id}>
              <div className="steno-bar">
                <span className="steno-fill steno-bar">
                  <span className="steno-menu-name">{name}</span>
                  <span className="steno-badge" data-shared={scope === 'project'}>
                    {t(scope === 'project' ? 'shared' : 'personal')}
                  </span>
                  <span className="steno-badge" data-warn={state === 'ready' ? undefined : true}>
                    {t(`source-${state}`)}
                  </span>
                </span>
                {isPack && (
                  <Button
                    outline
                    disabled={activeActionId !== ''}
                    onClick={() => runExclusive(id, () => fetchPack(source))}
                  >
                    {t(activeActionId === id ? 'fetching' : state === 'not-fetched' ? 'fetchPack' : 'updatePack')}
                  </Button>
                )}
                <Button aria-expanded={expandedId === id} onClick={() => setExpandedId(expandedId === id ? '' : id)}>
                  {t('details')}
                </Button>
                <Button
                  danger
                  disabled={activeActionId !== ''}
                  onClick={() => runExclusive('remove', () => mutate('removeSource', { id }))}
                >
                  {t('removeSource')}
                </Button>
              </div>
              <span className="steno-row-note">{source.source}</span>
              <span className="steno-row-note">{details.join(' · ')}</span>
              {pendingLabels.length > 0 && (
                <button type="button" className="steno-link" data-warn onClick={() => setExpandedId(id)}>
                  {pendingLabels.join(' · ')}
                </button>
              )}
              <DiagnosticList diagnostics={source.diagnostics} />
              {renderUpdateReview(id)}
              {expandedId === id && (
                <SourceDetailsPanel id={id} onApproveCommands={approveCommands} onAcceptRules={acceptRules} />
              )}
            </li>
          )
        })}
      </ul>
      {discoveredSources.length > 0 && <h3>{t('discoveredSources')}</h3>}
      <ul className="steno-rows steno-sources" aria-label={t('discoveredSources')}>
        {discoveredSources.map((discoveredSource) => (
          <li key={discoveredSource.id} aria-label={getFormatDisplayName(discoveredSource.tool, t)}>
            <div className="steno-bar">
              <span className="steno-fill">
                <span className="steno-row-head">
                  {[getFormatDisplayName(discoveredSource.tool, t), ...describeContents(discoveredSource, t)].join(
                    ' · ',
                  )}
                </span>
                <span className="steno-row-note" title={discoveredSource.path}>
                  {discoveredSource.path}
                </span>
              </span>
              <Button
                outline
                disabled={activeActionId !== ''}
                onClick={() =>
                  runExclusive('found', async () =>
                    setExpandedId((await mutate('useDiscoveredSource', { id: discoveredSource.id })).id),
                  )
                }
              >
                {t(discoveredSource.isProjects ? 'useForProject' : 'useForMe')}
              </Button>
            </div>
          </li>
        ))}
      </ul>
    </>
  )
}
