import { memo, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import { DiagnosticItems } from '../DiagnosticLine.tsx'
import type { ComposerProps } from '../dsh.ts'
import { getFormatDisplayName } from '../format-titles.ts'
import { formatRpcError, useObservable, usePopupMaxHeight, useSession } from '../hooks.ts'
import { PinIcon } from '../icons.tsx'
import {
  shouldAcceptOnEnter,
  type ValuesRequest,
  getFirstOfferIndex,
  MenuController,
  type MenuState,
} from './menu-controller.ts'
import { type ComposerEditor, useEditor } from './use-editor.ts'
import { useMarkTracking } from './use-marks.ts'
import { ValuesForm } from './ValuesForm.tsx'

/** Renders the # menu above the composer, and the values form of an accepted snippet. */
export function TagMenu(props: ComposerProps & LocalizedProps) {
  const { t } = props
  const anchor = useRef<HTMLDivElement>(null)
  const { editor, input } = useEditor(anchor, props)
  const session = useSession(props.sessionId)
  useMarkTracking(session, anchor, input)
  const sessionState = useObservable(session.state)
  const [state, setState] = useState<MenuState>()
  const [valuesRequest, setValuesRequest] = useState<ValuesRequest>()
  const menu = useMemo(() => {
    // The form is rendered synchronously, so that it receives the next key.
    const openValuesForm = (request: ValuesRequest): void => flushSync(() => setValuesRequest(request))
    return new MenuController(editor, session, setState, openValuesForm)
  }, [editor, session])

  useEffect(() => {
    const card = anchor.current?.closest<HTMLElement>('[data-composer-card]')
    setValuesRequest(undefined)
    return card ? menu.attachListeners(card) : undefined
  }, [menu])
  useEffect(() => menu.handleInputChange(input), [menu, sessionState, input])

  return (
    <div ref={anchor}>
      {state?.rows.length === 0 && <StarterMenu state={state} menu={menu} t={t} />}
      {!!state?.rows.length && <MenuRowList state={state} menu={menu} editor={editor} t={t} />}
      {valuesRequest && (
        <ValuesForm
          key={valuesRequest.tagEnd}
          request={valuesRequest}
          editor={editor}
          onClose={() => setValuesRequest(undefined)}
          t={t}
        />
      )}
    </div>
  )
}

type MenuSectionProps = { state: MenuState; menu: MenuController } & LocalizedProps

/** Renders the discovered external sources. They load late, so they go on top, where they shift no row. */
function SourceOffers({ id, state, menu, t }: MenuSectionProps & { id: string }) {
  const { offers, selectedIndex, actionResult } = state
  return (
    <>
      {actionResult && 'error' in actionResult && (
        <div role="alert" className="steno-error">
          {formatRpcError(actionResult.error, t)}
        </div>
      )}
      {offers.length > 0 && (
        <div role="listbox" aria-label={t('discoveredSources')} className="steno-menu-offers">
          {offers.map(({ tool: format, path, snippets, isProjects }, offerIndex) => {
            const index = getFirstOfferIndex(state) + offerIndex
            return (
              <div
                key={index}
                id={`${id}${index}`}
                role="option"
                aria-selected={index === selectedIndex}
                className="steno-item"
                title={path}
                onClick={({ detail }) => detail < 2 && menu.acceptOption(index)}
              >
                <span className="steno-fill">
                  {t(isProjects ? 'offerProject' : 'offerPersonal', {
                    tool: getFormatDisplayName(format, t),
                    count: snippets,
                  })}
                </span>
                <span className="steno-badge" data-shared={isProjects}>
                  {t(isProjects ? 'forProject' : 'forMe')}
                </span>
              </div>
            )
          })}
        </div>
      )}
    </>
  )
}

function MenuDiagnostics({ state: { diagnostics = [] } }: Pick<MenuSectionProps, 'state'>) {
  return (
    <ul className="steno-notes">
      <DiagnosticItems diagnostics={diagnostics} />
    </ul>
  )
}

/** Renders the menu when no snippet was loaded. After a load error, it offers no starters. */
function StarterMenu({ state, menu, t }: MenuSectionProps) {
  const id = useId()
  return (
    <div className="steno-popup steno-menu" onMouseDown={(event) => event.preventDefault()}>
      <div role="status" className="steno-title">
        {t(state.diagnostics?.length ? 'noSnippetsLoaded' : 'noSnippetsYet')}
      </div>
      <MenuDiagnostics state={state} />
      <SourceOffers id={id} state={state} menu={menu} t={t} />
      <div role="listbox" aria-label={t('snippets')} hidden={!state.isNew}>
        <div
          role="option"
          aria-selected={state.hasNavigated && state.selectedIndex === 0}
          className="steno-item"
          onClick={({ detail }) => detail < 2 && menu.acceptOption(0)}
        >
          {t('addStarter')}
        </div>
      </div>
      {state.isNew && <div className="steno-hint">{t(state.offers.length > 0 ? 'keysOffers' : 'keysStarters')}</div>}
    </div>
  )
}

/** Slightly more rows than are visible. The rest render on scroll or navigation, as rendering dominates key latency. */
const INITIAL_ROW_COUNT = 10

const MenuRowList = memo(function MenuRowList({
  state,
  menu,
  editor,
  t,
}: { state: MenuState; menu: MenuController; editor: ComposerEditor } & LocalizedProps) {
  const id = useId()
  const [scrolledQuery, setScrolledQuery] = useState<string>()
  const popup = useRef<HTMLDivElement>(null)
  const list = useRef<HTMLDivElement>(null)
  const { rows, selectedIndex, hasNavigated, query } = state
  // Touch input cannot select a row without accepting it, so each row needs its own pin button.
  const [isTouch] = useState(() => matchMedia('(any-pointer: coarse)').matches)

  // Row elements are reused across queries for speed, so the scroll position must be reset.
  useLayoutEffect(() => {
    if (scrolledQuery !== undefined && scrolledQuery !== query) list.current?.scrollTo(0, 0)
  }, [scrolledQuery, query])

  // The focus stays in the editor, so its ARIA attributes identify the selected option.
  useLayoutEffect(() => {
    const element = editor.getElement()
    const attributes = {
      'aria-autocomplete': 'list',
      'aria-controls': id,
      'aria-activedescendant': `${id}${selectedIndex}`,
    }
    for (const [name, value] of Object.entries(attributes)) element?.setAttribute(name, value)
    return () => {
      for (const name of Object.keys(attributes)) element?.removeAttribute(name)
    }
  }, [editor, id, selectedIndex])
  usePopupMaxHeight(popup)
  useEffect(() => {
    if (hasNavigated) document.getElementById(`${id}${selectedIndex}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, selectedIndex, hasNavigated])

  return (
    <div ref={popup} className="steno-popup steno-menu" onMouseDown={(event) => event.preventDefault()}>
      <MenuDiagnostics state={state} />
      <SourceOffers id={id} state={state} menu={menu} t={t} />
      <div
        ref={list}
        id={id}
        role="listbox"
        aria-label={t('snippets')}
        className="steno-menu-rows"
        onScroll={({ currentTarget }) => setScrolledQuery(currentTarget.scrollTop > 0 ? query : undefined)}
      >
        {(hasNavigated || scrolledQuery === query ? rows : rows.slice(0, INITIAL_ROW_COUNT)).map((row, index) => (
          <div
            key={index}
            id={`${id}${index}`}
            role="option"
            aria-setsize={rows.length}
            aria-posinset={index + 1}
            aria-selected={index === selectedIndex}
            aria-describedby={index === selectedIndex ? `${id}body ${id}keys` : undefined}
            className="steno-item"
            onMouseMove={(event) =>
              index !== selectedIndex && (event.movementX || event.movementY) && menu.selectOption(index)
            }
            onClick={({ detail }) => detail < 2 && menu.acceptOption(index)}
          >
            <span className="steno-menu-name">#{row.name}</span>
            <span className="steno-aliases">{row.otherNames.map((name) => `#${name}`).join(' ')}</span>
            <span className="steno-fill steno-dim">{row.description}</span>
            {(index === selectedIndex || isTouch) && (
              <button
                type="button"
                tabIndex={-1}
                className="steno-button steno-pin"
                aria-label={t('pin', { name: row.name })}
                aria-keyshortcuts="Alt+P"
                title={`${t('pin', { name: row.name })} (Alt+P)`}
                onClick={(event) => {
                  event.stopPropagation()
                  if (event.detail < 2) menu.pinRow(index)
                }}
              >
                <PinIcon />
              </button>
            )}
            <span className="steno-badge" data-shared={row.shared}>
              {row.source ?? t(row.shared ? 'shared' : 'personal')}
            </span>
          </div>
        ))}
      </div>
      <div id={`${id}body`} className="steno-menu-body">
        {rows[selectedIndex]?.body ?? state.offers[selectedIndex - rows.length]?.path}
      </div>
      <div id={`${id}keys`} className="steno-hint">
        {t(state.needsValue && !hasNavigated ? 'keysFill' : shouldAcceptOnEnter(state) ? 'keysPick' : 'keysSend')}
      </div>
      {state.actionResult && 'files' in state.actionResult && (
        <div role="status" className="steno-hint">
          {t('savedIn', { file: state.actionResult.files.join(t('comma')) })}
        </div>
      )}
    </div>
  )
})
