import { type KeyboardEvent, useCallback, useEffect, useId, useMemo, useState } from 'react'
import type { RpcInput, RpcMethodName, RpcResult } from '../../adapters/rpc/index.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { suppressSecondClick } from '../double-click.ts'
import { formatRpcError, usePersistentState } from '../hooks.ts'
import { useRpcClient } from '../rpc-client.ts'
import type { RpcCall } from '../session-store.ts'
import { ApprovalList } from './ApprovalList.tsx'
import { ChangesTab } from './ChangesTab.tsx'
import { type SettingsPageState, SettingsPageContext, useIsUndone } from './context.ts'
import { Button, ErrorAlert, Select } from './controls.tsx'
import { getCurrentSessionRef } from './current-session.ts'
import { GlossaryTab } from './GlossaryTab.tsx'
import { OptionsTab } from './OptionsTab.tsx'
import { ProjectTrustBar } from './ProjectTrust.tsx'
import { RulesTab } from './RulesTab.tsx'
import { SnippetsTab } from './SnippetsTab.tsx'
import { SourcesTab } from './SourcesTab.tsx'
import { UsageTab } from './UsageTab.tsx'

const TAB_COMPONENTS = {
  snippets: SnippetsTab,
  glossary: GlossaryTab,
  sources: SourcesTab,
  rules: RulesTab,
  usage: UsageTab,
  options: OptionsTab,
  changes: ChangesTab,
}
type TabName = keyof typeof TAB_COMPONENTS
// oxlint-disable-next-line typescript/no-unsafe-type-assertion
const TAB_NAMES = Object.keys(TAB_COMPONENTS) as TabName[]

/** The result of the last action, and the function that undoes it. */
interface StatusBanner {
  text: string
  warnings?: string[]
  isError?: true
  /** The change that `text` reports. The banner is hidden once it is undone. */
  changeId?: string
  undo?: () => Promise<unknown>
}

/** Renders Steno's section of dsh's Settings, which also appears on the Plugins page. */
export function SettingsPage({ t }: LocalizedProps) {
  const client = useRpcClient()
  const id = useId()
  const [tab, setTab] = usePersistentState<TabName>('tab', 'snippets')
  const [selectedWorkspace, setSelectedWorkspace] = useState<string>()
  const [lists, setLists] = useState<RpcResult<'getHostLists'>>()
  const [loadError, setLoadError] = useState('')
  const [status, setStatus] = useState<StatusBanner>()
  const [revision, setRevision] = useState(0)
  const invalidateQueries = useCallback(() => setRevision((count) => count + 1), [])
  const workspace = selectedWorkspace ?? lists?.current ?? ''

  useEffect(() => {
    const session = getCurrentSessionRef(client).value
    const loadDefaultLists = () => client.call({ workspace: '' }, 'getHostLists', {})
    // The session may have been deleted since it was displayed.
    const listsRequest = session
      ? client.call({ session }, 'getHostLists', {}).catch(loadDefaultLists)
      : loadDefaultLists()
    listsRequest.then(setLists, (error: unknown) => setLoadError(formatRpcError(error, t)))
    addEventListener('focus', invalidateQueries)
    return () => removeEventListener('focus', invalidateQueries)
  }, [client, invalidateQueries, t])

  const actions = useMemo(() => {
    const callRpc: RpcCall = (name, input) => client.call({ workspace }, name, input)
    const clearStatus = (): void => setStatus(undefined)
    function reportStatus(nextStatus: StatusBanner): void {
      invalidateQueries()
      client.refreshSessions()
      setStatus(nextStatus)
    }
    // Concurrent requests to undo the same change share one response.
    const pendingUndos = new Map<string, Promise<{ summary: string }>>()
    async function undoChange(changeId: string): Promise<void> {
      const request =
        pendingUndos.get(changeId) ??
        callRpc('undoChangeById', { id: changeId }).finally(() => pendingUndos.delete(changeId))
      pendingUndos.set(changeId, request)
      reportStatus({ text: t('undone', { summary: (await request).summary }) })
    }
    async function mutate<K extends RpcMethodName>(name: K, input: RpcInput<K>): Promise<RpcResult<K>> {
      clearStatus()
      const previousChange = await callRpc('getLastChange', {})
      const request = callRpc(name, input)
      const result: unknown = await request
      const lastChange = await callRpc('getLastChange', {}).catch(() => undefined)
      const warnings = typeof result === 'object' && result !== null && 'warnings' in result ? result.warnings : []
      if ('suggestion' in input && 'choice' in input && input.choice === 'skip') {
        const suggestion = input.suggestion
        reportStatus({
          text: t('dismissed'),
          undo: () => callRpc('restoreSuggestion', { suggestion }).then(invalidateQueries),
        })
      } else if (lastChange === undefined) reportStatus({ text: t('savedPlain') })
      else if (!lastChange || lastChange.id === previousChange?.id) reportStatus({ text: t('unchanged') })
      else {
        const { project, files } = lastChange
        reportStatus({
          text: t(project ? 'savedInProject' : 'savedIn', { project, file: files.join(', ') }),
          warnings: Array.isArray(warnings) ? warnings : [],
          changeId: lastChange.id,
          undo: () => undoChange(lastChange.id),
        })
      }
      return request
    }
    return { callRpc, mutate, undoChange, clearStatus, notify: (text: string) => reportStatus({ text }) }
  }, [client, workspace, invalidateQueries, t])
  const isStatusUndone = useIsUndone(status?.changeId, { callRpc: actions.callRpc, revision })
  const page: SettingsPageState | undefined = lists && {
    ...actions,
    t,
    workspace,
    lists,
    revision,
    showSources: () => setTab('sources'),
  }

  function onTabKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: TAB_NAMES.length - 1 }[key]
    const index =
      key === 'Home'
        ? 0
        : key === 'End'
          ? TAB_NAMES.length - 1
          : step === undefined
            ? -1
            : (TAB_NAMES.indexOf(tab) + step) % TAB_NAMES.length
    currentTarget.querySelectorAll('button')[index]?.focus()
    setTab(TAB_NAMES[index] ?? tab)
  }

  /** Runs `undo`. The banner is removed first, so that its button cannot be pressed twice. */
  function runUndo(undo: () => Promise<unknown>): void {
    setStatus(undefined)
    undo().catch((error: unknown) => setStatus({ text: formatRpcError(error, t), isError: true }))
  }

  const ActiveTab = TAB_COMPONENTS[tab]
  return (
    <div className="steno-settings" data-steno="settings" onClickCapture={suppressSecondClick}>
      <div className="steno-bar steno-settings-head">
        <h2 className="steno-fill">Steno</h2>
        {lists && tab !== 'options' && (
          <Select
            isLabelHidden
            label={t('workspace')}
            value={workspace}
            onChange={setSelectedWorkspace}
            choices={[...lists.workspaces.map((option) => [option.id, option.title] as const), ['', t('personalOnly')]]}
          />
        )}
      </div>
      <div role="tablist" aria-label="Steno" className="steno-tabs" onKeyDown={onTabKeyDown}>
        {TAB_NAMES.map((name) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => setTab(name)}
          >
            {t(name)}
          </button>
        ))}
      </div>
      <ErrorAlert text={loadError} />
      <div role="tabpanel" aria-labelledby={id + tab} tabIndex={-1} className="steno-panel">
        {page && (
          <SettingsPageContext.Provider value={page}>
            {(tab === 'snippets' || tab === 'glossary' || tab === 'sources') && (
              <ProjectTrustBar key={`trust ${workspace}`} onChange={(lines) => page.notify(lines.join('\n'))} />
            )}
            {tab === 'sources' && <ApprovalList key={`approvals ${workspace}`} />}
            <ActiveTab key={workspace} />
          </SettingsPageContext.Provider>
        )}
      </div>
      <div role="status" className="steno-status">
        {status && !isStatusUndone && (
          <div className="steno-banner" data-tone={status.isError ? 'error' : 'done'}>
            <span>{[status.text, ...(status.warnings ?? [])].join('\n')}</span>
            {status.undo && (
              <Button outline onClick={() => status.undo && runUndo(status.undo)}>
                {t('undo')}
              </Button>
            )}
          </div>
        )}
      </div>
    </div>
  )
}
