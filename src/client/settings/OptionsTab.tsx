import { type ReactNode, useState } from 'react'
import type { OptionKey } from '../../operations/settings/options.ts'
import { isComposing, usePersistentState } from '../hooks.ts'
import { getModeName } from '../host.ts'
import { useRpcClient } from '../rpc-client.ts'
import { useAction, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, ToggleGroup, DiagnosticList, Select } from './controls.tsx'
import { useOptions } from './use-options.ts'

export function OptionsTab() {
  const { t, lists } = useSettingsPage()
  const { ctx } = useRpcClient()
  const { options, queryError, saveOption, resetAllOptions } = useOptions()
  const [actionError, runAction] = useAction()
  const routes = useSettingsQuery('listModelRoutes', {}).value
  // An error is shown below the option that was changed last.
  const [lastChangedKey, setLastChangedKey] = useState<OptionKey>()
  if (!options) return <ErrorAlert text={queryError} />
  const { menu, glossary, detect } = options.config

  function setOption(key: OptionKey, value?: unknown): void {
    setLastChangedKey(key)
    void runAction(saveOption(key, value))
  }
  function resetOptions(): void {
    setLastChangedKey(undefined)
    void runAction(resetAllOptions())
  }
  const renderOptionRow = (key: Exclude<OptionKey, 'glossary.fields'>, control: ReactNode, footer?: ReactNode) => (
    <div className="steno-option">
      <div className="steno-bar">
        <span className="steno-option-name">{t(key)}</span>
        {options.stored.includes(key) && (
          <Button aria-label={`${t('reset')}: ${t(key)}`} onClick={() => setOption(key)}>
            {t('reset')}
          </Button>
        )}
        {control}
      </div>
      {footer}
      {key === lastChangedKey && <ErrorAlert text={actionError} />}
    </div>
  )
  const renderSwitchOption = (key: Parameters<typeof renderOptionRow>[0], isChecked: boolean) =>
    renderOptionRow(
      key,
      <button
        type="button"
        role="switch"
        data-toggle
        className="steno-link"
        aria-label={t(key)}
        aria-checked={isChecked}
        onClick={() => setOption(key, !isChecked)}
      >
        <span className="steno-switch" />
      </button>,
    )
  const renderTextOption = (
    key: Parameters<typeof renderOptionRow>[0],
    value: string | number | undefined,
    placeholder: string,
    parse: (text: string) => unknown,
  ) =>
    renderOptionRow(
      key,
      <OptionInput
        name={key}
        label={t(key)}
        value={String(value ?? '')}
        placeholder={placeholder}
        onCommit={(text) => setOption(key, text === '' ? undefined : parse(text))}
      />,
    )
  const parseNumberOrText = (text: string): unknown => (Number.isNaN(Number(text)) ? text : Number(text))
  const renderSelectOption = (
    key: Parameters<typeof renderOptionRow>[0],
    value: string | undefined,
    availableChoices: { id: string; name: string }[],
  ) => {
    const choices = new Map([['', t('sessionDefault')], ...availableChoices.map(({ id, name }) => [id, name] as const)])
    if (value && !choices.has(value)) choices.set(value, value)
    return renderOptionRow(
      key,
      <Select
        isLabelHidden
        label={t(key)}
        value={value ?? ''}
        choices={[...choices]}
        onChange={(id) => setOption(key, id || undefined)}
      />,
    )
  }
  const route = routes?.find(({ id }) => id === detect.provider)
  const workspaceChoices = new Map([
    ...glossary.skipWorkspaces.map((path) => [path, path] as const),
    ...lists.workspaces.map(({ path, title }) => [path, title] as const),
  ])
  const modeChoices = new Map([
    ...glossary.presets.map((id) => [id, id] as const),
    ...lists.presets.map((preset) => [preset.id, getModeName(ctx, preset)] as const),
  ])

  return (
    <>
      <DiagnosticList diagnostics={options.diagnostics} />
      <section aria-label={t('snippets')}>{renderSwitchOption('menu', menu)}</section>
      <section aria-label={t('glossary')}>
        <h3>{t('glossary')}</h3>
        {renderSwitchOption('glossary.enabled', glossary.enabled)}
        {renderSwitchOption('glossary.scanReplies', glossary.scanReplies)}
        {renderTextOption('glossary.maxTerms', glossary.maxTerms, '', parseNumberOrText)}
        {renderTextOption('glossary.maxChars', glossary.maxChars, '', parseNumberOrText)}
        {renderTextOption('glossary.maxCharsPerTerm', glossary.maxCharsPerTerm, t('noLimit'), parseNumberOrText)}
        {renderOptionRow(
          'glossary.presets',
          glossary.presets.length === 0 && <span className="steno-caption">{t('allModes')}</span>,
          <ToggleGroup
            label={t('glossary.presets')}
            choices={[...modeChoices]}
            selectedIds={glossary.presets}
            onChange={(ids) => setOption('glossary.presets', ids)}
          />,
        )}
        {renderTextOption('glossary.skipWorkspaces', '', t('addPath'), (path) => [
          ...new Set([...glossary.skipWorkspaces, path]),
        ])}
        <ToggleGroup
          label={t('glossary.skipWorkspaces')}
          choices={[...workspaceChoices]}
          selectedIds={glossary.skipWorkspaces}
          onChange={(paths) => setOption('glossary.skipWorkspaces', paths)}
        />
      </section>
      <section aria-label={t('detection')}>
        <h3>{t('detection')}</h3>
        <span className="steno-caption">
          {t('detectionCost')} {t('detectionCounts', { ...options.counts })}
        </span>
        {renderSwitchOption('detect.rules', detect.rules)}
        {renderSwitchOption('detect.terms', detect.terms)}
        {renderSelectOption('detect.provider', detect.provider, routes ?? [])}
        {routes && detect.provider && !route && (
          <ErrorAlert text={t('unknownProvider', { provider: detect.provider })} />
        )}
        {route?.models.length
          ? renderSelectOption('detect.model', detect.model, route.models)
          : renderTextOption('detect.model', detect.model, t('sessionDefault'), String)}
        {renderTextOption('detect.threshold', detect.threshold, '', parseNumberOrText)}
      </section>
      <div className="steno-bar">
        <span className="steno-fill steno-caption" title={options.file}>
          {options.file}
        </span>
        <Button outline disabled={options.stored.length === 0} onClick={resetOptions}>
          {t('resetAll')}
        </Button>
      </div>
      {!lastChangedKey && <ErrorAlert text={actionError} />}
    </>
  )
}

/** Renders an input that commits on Enter or blur. Escape, or a rejected value, restores the stored one. */
function OptionInput({
  name,
  label,
  value,
  placeholder,
  onCommit,
}: {
  name: string
  label: string
  value: string
  placeholder: string
  onCommit: (text: string) => void
}) {
  const [draft, setDraft] = usePersistentState<string | undefined>(`option ${name}`, undefined)
  function commitDraft(): void {
    if (draft !== undefined && draft.trim() !== value) onCommit(draft.trim())
    setDraft(undefined)
  }
  return (
    <input
      className="steno-input"
      aria-label={label}
      placeholder={placeholder}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commitDraft}
      onKeyDown={(event) => {
        if (draft === undefined || isComposing(event.nativeEvent) || (event.key !== 'Enter' && event.key !== 'Escape'))
          return
        event.stopPropagation()
        if (event.key === 'Enter') commitDraft()
        else setDraft(undefined)
      }}
    />
  )
}
