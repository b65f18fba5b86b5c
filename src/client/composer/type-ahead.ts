import { isComposing } from '../hooks.ts'

/** A named key, or typed or pasted text. */
type BufferedInput = KeyboardEvent | string

const CARET_MOVES: Record<string, [direction: string, step: string]> = {
  ArrowLeft: ['backward', 'character'],
  ArrowRight: ['forward', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
}
const EDIT_COMMANDS: Record<string, string> = { Backspace: 'delete', Delete: 'forwardDelete', Enter: 'insertLineBreak' }
const NAMED_KEYS = new Set([...Object.keys(CARET_MOVES), ...Object.keys(EDIT_COMMANDS), 'Tab', 'Escape'])

/** Runs `execCommand`, the only API that edits the focused field and preserves its undo history. */
// oxlint-disable-next-line typescript/no-deprecated
const execEditCommand = (command: string, text?: string): boolean => document.execCommand(command, false, text)

/**
 * Dispatches a copy of `event` to the focused element, and emulates the default action, which synthetic events lack.
 */
function replayKey(event: KeyboardEvent): void {
  if (!document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', event))) return
  const [move, command] = [CARET_MOVES[event.key], EDIT_COMMANDS[event.key]]
  if (move) getSelection()?.modify(event.shiftKey ? 'extend' : 'move', ...move)
  else if (command) execEditCommand(command)
}

interface TypeAheadHost {
  /** While true, buffered keys are delayed, but buffered text is not. */
  isAwaitingRows(): boolean
  /** While true, the editor is read-only, so all input is delayed. */
  isSubmitting(): boolean
  getEditorElement(): HTMLElement | undefined
}

/** Returns the text that `event` would insert in an editable field. */
function getTypedCharacter(event: KeyboardEvent): string | undefined {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState('AltGraph'))
  return !isShortcut && /^.$/u.test(event.key) ? event.key : undefined
}

/** Buffers a key whose effect depends on pending rows, and all later input. Then replays them in order. */
export class TypeAheadBuffer {
  private readonly host: TypeAheadHost
  private buffer: BufferedInput[] = []
  private timer: ReturnType<typeof setTimeout> | undefined
  /** Whether an IME is composing text that must follow the buffered input. */
  isImeActive = false
  /** Whether the current event is a replayed one. */
  isReplaying = false

  constructor(host: TypeAheadHost) {
    this.host = host
  }

  get isBuffering(): boolean {
    return this.buffer.length > 0
  }

  /** Must be called before any other listener is added to `card`. */
  attachListeners(card: HTMLElement, options: AddEventListenerOptions): void {
    const bufferIfActive = (event: Event, input: BufferedInput | null | undefined): void => {
      if (input && this.isBuffering && !this.isReplaying && !this.isImeActive) this.bufferInput(event, input)
    }
    // A read-only editor gets no `beforeinput`, and its keys can go to the body.
    const isForComposer = ({ target }: Event): boolean =>
      target === document.body || (target instanceof Node && card.contains(target))
    document.addEventListener(
      'keydown',
      (event) => {
        if (!this.isBuffering || isComposing(event) || !isForComposer(event)) return
        if (NAMED_KEYS.has(event.key)) bufferIfActive(event, event)
        else if (this.host.isSubmitting() || event.target === document.body)
          bufferIfActive(event, getTypedCharacter(event))
      },
      options,
    )
    card.addEventListener('beforeinput', (event) => bufferIfActive(event, event.data), options)
    document.addEventListener(
      'paste',
      (event) => isForComposer(event) && bufferIfActive(event, event.clipboardData?.getData('text/plain')),
      options,
    )
    card.addEventListener('compositionstart', () => (this.isImeActive = this.isBuffering), options)
    card.addEventListener(
      'compositionend',
      ({ data }) => this.isImeActive && setTimeout(() => this.bufferComposedText(data)),
      options,
    )
    document.addEventListener('pointerdown', () => this.flushAsText(), options)
  }

  bufferInput(event: Event, input: BufferedInput): void {
    event.preventDefault()
    event.stopImmediatePropagation()
    if (typeof input === 'string' || !(input.repeat && input.key === 'Enter')) this.buffer.push(input)
  }

  /** Replays one input per task, so that the page handles each before the next. */
  resumeReplay(): void {
    clearTimeout(this.timer)
    if (!this.isBuffering) return
    this.timer = setTimeout(() => {
      const [input] = this.buffer
      if (input === undefined || this.isImeActive || this.host.isSubmitting()) return
      if (typeof input !== 'string' && this.host.isAwaitingRows()) return
      this.buffer.shift()
      const editor = this.host.getEditorElement()
      // The values form is in the card too, and keeps the focus.
      const field = document.activeElement?.closest('[data-composer-card] :is(input,textarea,[contenteditable])')
      if (!field) editor?.focus({ preventScroll: true })
      this.runAsReplay(() => (typeof input === 'string' ? execEditCommand('insertText', input) : replayKey(input)))
      this.resumeReplay()
    })
  }

  /** Handles a timeout or failure of the rows request. A single buffered key is replayed with its default effect. */
  handleRowsUnavailable(): void {
    if (this.buffer.length > 1) this.flushAsText()
    else this.resumeReplay()
  }

  /** Inserts the buffered text into the field, with a space for each Enter or Tab. Never submits the draft. */
  flushAsText(): void {
    const text = this.buffer
      .splice(0)
      .map((input) => (typeof input === 'string' ? input : input.key === 'Enter' || input.key === 'Tab' ? ' ' : ''))
      .join('')
    if (text.trim() === '') return
    if (this.host.isSubmitting()) this.buffer.push(text)
    else this.runAsReplay(() => execEditCommand('insertText', text))
  }

  /** Moves the composed `text` from the field to the buffer, because IME input cannot be cancelled. */
  private bufferComposedText(text: string): void {
    if (this.isBuffering && text !== '') {
      this.runAsReplay(() => Array.from(new Intl.Segmenter().segment(text), () => execEditCommand('delete')))
      this.buffer.push(text)
    }
    this.isImeActive = false
    this.resumeReplay()
  }

  private runAsReplay(action: () => unknown): void {
    this.isReplaying = true
    action()
    this.isReplaying = false
  }
}
