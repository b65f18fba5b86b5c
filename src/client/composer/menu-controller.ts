import { isArgumentListStart } from '../../core/snippets/arguments.ts'
import { createTagCompletion, hasValueAfterTag, findTagBeforeCaret } from '../../core/snippets/draft.ts'
import { findTagNameEnd } from '../../core/tags.ts'
import type { Rendered } from '../../i18n/render.ts'
import type { MenuRow, MenuResult } from '../../operations/snippets/menu.ts'
import type { AvailableSource } from '../../operations/sources/list.ts'
import type { InputState } from '../dsh.ts'
import { isComposing } from '../hooks.ts'
import { isSubmitting } from '../host.ts'
import type { SessionStore } from '../session-store.ts'
import { isModelPrompt } from './draft-message.ts'
import { pinFromDraft } from './PinChips.tsx'
import { TypeAheadBuffer } from './type-ahead.ts'
import type { ComposerEditor } from './use-editor.ts'

export interface MenuState extends Rendered<MenuResult> {
  query: string
  selectedIndex: number
  /** Whether an arrow key has moved the selection. */
  hasNavigated: boolean
  /** Discovered external sources. Their indexes follow the last row's, but they are rendered above the first row. */
  offers: AvailableSource[]
  /** The result of adding the starter library, a source or a pin. */
  actionResult?: { files: string[]; source?: string } | { error: unknown }
}

/** An accepted snippet whose required values are missing. */
export interface ValuesRequest {
  row: MenuRow
  /** The end offset of the tag in the draft. */
  tagEnd: number
  /** The caret's final offset, relative to `tagEnd`. */
  caretDistance: number
}

/** The maximum time that a key is buffered while rows load. After it, the key has its default effect. */
const ROWS_TIMEOUT_MS = 1000
/** External directories are scanned only after typing pauses for this long on a bare `#`. */
const OFFER_DEBOUNCE_MS = 250
const OFFER_CACHE_TTL_MS = 60_000
const MENU_KEYS = new Set(['Enter', 'Tab', 'ArrowDown', 'ArrowUp'])
/** Some browsers send the key that ended a composition shortly after `compositionend`. */
const COMPOSITION_GRACE_MS = 20

/** Returns whether Enter accepts the selected row instead of submitting the draft. */
export function shouldAcceptOnEnter({ rows, selectedIndex, hasNavigated, complete, needsValue }: MenuState): boolean {
  return hasNavigated || needsValue || (!complete && rows[selectedIndex]?.prefix === true)
}

/** Returns the option index of the first offer. If there are no rows, index 0 is the starter library. */
export const getFirstOfferIndex = ({ rows }: MenuState): number => Math.max(rows.length, 1)

/** Manages the # menu's state and keyboard handling, independently of rendering. */
export class MenuController {
  private readonly editor: ComposerEditor
  private readonly session: SessionStore
  private readonly onStateChange: (state: MenuState | undefined) => void
  private readonly openValuesForm: (request: ValuesRequest) => void
  private token: { start: number; query: string } | undefined
  private state: MenuState | undefined
  /** The token at which the menu was dismissed. */
  private dismissedToken: { start: number; query: string } | undefined
  /** Set while the displayed rows belong to an earlier query. */
  private rowsTimer: ReturnType<typeof setTimeout> | undefined
  private readonly typeAhead = new TypeAheadBuffer({
    isAwaitingRows: () => this.rowsTimer !== undefined,
    isSubmitting: () => this.isSending,
    getEditorElement: () => this.editor.getElement(),
  })
  /** Whether dsh is submitting the draft, after which it clears it. */
  private isSending = false
  /** The word that followed the caret when the last `#` was typed. */
  private nextWord = ''
  private isAddingSource = false
  private offerCache: { loadedAt: number; sources: Promise<AvailableSource[]> } | undefined
  private isImeActive = false
  private compositionEndedAt = -Infinity

  constructor(
    editor: ComposerEditor,
    session: SessionStore,
    onStateChange: MenuController['onStateChange'],
    openValuesForm: MenuController['openValuesForm'],
  ) {
    this.editor = editor
    this.session = session
    this.onStateChange = onStateChange
    this.openValuesForm = openValuesForm
  }

  /** Adds capturing listeners to `card`, which run before dsh's handlers. Returns a function that removes them. */
  attachListeners(card: HTMLElement): () => void {
    const controller = new AbortController()
    const options = { capture: true, signal: controller.signal }
    const addEditorListener = <K extends keyof HTMLElementEventMap>(
      type: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ): void => {
      card.addEventListener(type, (event) => event.target === this.editor.getElement() && listener(event), options)
    }
    this.typeAhead.attachListeners(card, options)
    addEditorListener('keydown', (event) => this.onKeyDown(event))
    addEditorListener('beforeinput', ({ data }) => {
      const content = data && /[#＃]/.test(data) ? this.editor.readContent() : undefined
      if (content)
        this.nextWord =
          content.caret === undefined
            ? ''
            : content.text.slice(content.caret, findTagNameEnd(content.text, content.caret))
    })
    addEditorListener('focusout', () => {
      if (this.rowsTimer) this.typeAhead.flushAsText()
      this.close()
    })
    addEditorListener('compositionstart', () => {
      this.isImeActive = true
      if (!this.typeAhead.isBuffering) this.close()
    })
    addEditorListener('compositionend', () => {
      this.isImeActive = false
      this.compositionEndedAt = performance.now()
      setTimeout(() => this.updateToken(), 0)
    })
    // Moving the caret closes the menu but never opens it, or the arrow keys could not move past a tag.
    document.addEventListener('selectionchange', () => this.token && this.updateToken(), options)
    return () => {
      controller.abort()
      this.typeAhead.flushAsText()
      this.close()
    }
  }

  /** Updates the menu for a change of dsh's `input` state. */
  handleInputChange(input: InputState): void {
    this.isSending = isSubmitting(input)
    if (isModelPrompt(input)) this.updateToken()
    else this.close()
    this.typeAhead.resumeReplay()
  }

  /** Finds the partial tag before the caret, and requests its rows or closes the menu. */
  private updateToken(): void {
    if (this.typeAhead.isImeActive) return
    const sessionState = this.session.state.get()
    const isActive =
      sessionState?.menu &&
      !sessionState.paused &&
      !this.isImeActive &&
      document.activeElement === this.editor.getElement()
    const content = isActive ? this.editor.readContent() : undefined
    const token =
      sessionState && content?.caret !== undefined
        ? findTagBeforeCaret(content.text, content.caret, sessionState.skipCode, this.session.marks.get() ?? '')
        : undefined
    if (token?.start !== this.dismissedToken?.start || !token?.query.startsWith(this.dismissedToken?.query ?? ''))
      this.dismissedToken = undefined
    if (!token || this.dismissedToken) return this.close()
    if (token.start === this.token?.start && token.query === this.token.query) return
    this.requestRows(token)
  }

  private requestRows(token: { start: number; query: string }, actionResult?: MenuState['actionResult']): void {
    const { query } = (this.token = token)
    clearTimeout(this.rowsTimer)
    this.rowsTimer = setTimeout(() => {
      this.rowsTimer = undefined
      this.setState(undefined)
      this.typeAhead.handleRowsUnavailable()
    }, ROWS_TIMEOUT_MS)
    const handleResponse = (response?: Rendered<MenuResult>): void => {
      if (this.token !== token) return
      // A bare `#` has no rows only if no snippet was loaded. The menu then has the cause or the starters.
      const isVisible = response && (response.rows.length > 0 || query === '' || response.isNew)
      const needsValue =
        !!response?.needsValue &&
        !hasValueAfterTag(this.editor.readContent()?.text ?? '', token.start + 1 + query.length)
      this.clearRowsTimer()
      this.setState(
        isVisible
          ? {
              ...response,
              needsValue,
              query,
              selectedIndex: 0,
              hasNavigated: false,
              offers: [],
              ...(actionResult && { actionResult }),
            }
          : undefined,
      )
      if (!response) this.typeAhead.handleRowsUnavailable()
      if (response?.isNew) setTimeout(() => void this.loadOffers(token), OFFER_DEBOUNCE_MS)
    }
    const source = actionResult && 'source' in actionResult && query === '' ? actionResult.source : undefined
    this.session.callRpc('listMenuItems', { query, source }).then(handleResponse, () => handleResponse())
  }

  private async loadOffers(token: MenuController['token']): Promise<void> {
    if (this.token !== token) return
    if (!this.offerCache || Date.now() - this.offerCache.loadedAt > OFFER_CACHE_TTL_MS)
      this.offerCache = {
        loadedAt: Date.now(),
        sources: this.session.callRpc('listAvailableSources', {}).catch(() => []),
      }
    const offers = (await this.offerCache.sources).filter(({ snippets }) => snippets > 0)
    if (this.token === token && this.state && offers.length > 0) this.setState({ ...this.state, offers })
  }

  private clearRowsTimer(): void {
    clearTimeout(this.rowsTimer)
    this.rowsTimer = undefined
    this.typeAhead.resumeReplay()
  }

  private close(): void {
    this.token = undefined
    this.clearRowsTimer()
    if (this.state) this.setState(undefined)
  }

  /** Adds `offer` as a source, or the starter library if `offer` is undefined. */
  private async addSourceOrStarters(offer: AvailableSource | undefined): Promise<void> {
    if (this.isAddingSource) return
    this.isAddingSource = true
    const request = offer
      ? this.session
          .callRpc('useDiscoveredSource', { id: offer.id })
          .then(({ file, name }) => ({ files: [file], source: name }))
      : this.session.callRpc('addStarters', {})
    const actionResult = await request.catch((error: unknown) => ({ error }))
    this.isAddingSource = false
    this.offerCache = undefined
    if (this.token) this.requestRows({ ...this.token }, actionResult)
  }

  selectOption(selectedIndex: number, hasNavigated = false): void {
    if (this.state)
      this.setState({ ...this.state, selectedIndex, hasNavigated: hasNavigated || this.state.hasNavigated })
  }

  /** Returns the edit that inserts the tag of the row at `index`. */
  private getRowCompletion(index: number) {
    const { token, state, nextWord } = this
    const row = state?.rows[index]
    const content = this.editor.readContent()
    if (!state || !row || !token || content?.caret === undefined) return undefined
    const names = state.rows.flatMap(({ name, otherNames }) => [name, ...otherNames])
    return {
      row,
      draft: content.text,
      ...createTagCompletion(content.text, token.start, content.caret, row.name, { names, nextWord }),
    }
  }

  acceptOption(index: number): void {
    const offer = this.state?.offers[index - getFirstOfferIndex(this.state)]
    if (offer || this.state?.rows.length === 0) return void this.addSourceOrStarters(offer)
    const rowCompletion = this.getRowCompletion(index)
    if (!rowCompletion) return
    const { row, edit, caret, draft } = rowCompletion
    const isApplied = this.editor.applyEdits([edit], caret)
    this.close()
    this.dismissedToken = { start: edit.start, query: row.name }
    const tagEnd = edit.start + 1 + row.name.length
    if (isApplied && row.required.length > 0 && !isArgumentListStart(draft, edit.end))
      this.openValuesForm({ row, tagEnd, caretDistance: caret - tagEnd })
  }

  /** Pins the snippet of the row at `index`, instead of inserting its tag. */
  pinRow(index: number): void {
    const { token } = this
    const rowCompletion = this.getRowCompletion(index)
    if (!rowCompletion) return
    pinFromDraft(this.session, this.editor, rowCompletion.edit, rowCompletion.row.name).catch((error: unknown) => {
      if (this.token === token && this.state) this.setState({ ...this.state, actionResult: { error } })
    })
  }

  private setState(state: MenuState | undefined): void {
    this.onStateChange((this.state = state))
  }

  private onKeyDown(event: KeyboardEvent): void {
    const isUserKey = event.isTrusted && performance.now() - this.compositionEndedAt >= COMPOSITION_GRACE_MS
    if (!(isUserKey || this.typeAhead.isReplaying) || this.isImeActive || isComposing(event)) return
    // On macOS, Alt changes `event.key`, so `event.code` is compared.
    if (event.altKey && !event.ctrlKey && event.code === 'KeyP' && this.state?.rows.length && !this.rowsTimer) {
      event.preventDefault()
      return this.pinRow(this.state.selectedIndex)
    }
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return
    if (this.rowsTimer && MENU_KEYS.has(event.key)) return this.typeAhead.bufferInput(event, event)
    if (!this.handleMenuKey(event.key)) return
    event.preventDefault()
    event.stopPropagation()
  }

  /** Handles `key`, and returns whether the menu consumed it. */
  private handleMenuKey(key: string): boolean {
    const { state } = this
    if (key === 'Escape') {
      this.dismissedToken = this.token ?? this.dismissedToken
      this.close()
    } else if (state?.rows.length === 0 && !state.isNew) return false
    else if (state?.rows.length === 0 && !state.hasNavigated) {
      if (key === 'ArrowDown') this.selectOption(0, true)
      else if (key === 'ArrowUp' && state.offers.length > 0) this.selectOption(state.offers.length, true)
      else return false
    } else if (state && (key === 'ArrowDown' || key === 'ArrowUp')) {
      const optionCount = getFirstOfferIndex(state) + state.offers.length
      this.selectOption((state.selectedIndex + (key === 'ArrowUp' ? optionCount - 1 : 1)) % optionCount, true)
    } else if (state && (key === 'Tab' || (key === 'Enter' && shouldAcceptOnEnter(state))))
      this.acceptOption(state.selectedIndex)
    else return false
    return state !== undefined
  }
}
