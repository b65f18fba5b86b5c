// Isolates every client-side difference between dsh 0.1.0-rc.8 and 0.4.
import type { Splice } from '../core/splices.ts'
import type { TextRange } from '../core/text-scan.ts'
import type { ChatTranscript, ChatProps, ClientContext, ComposerProps, InputState, RowRegistry } from './dsh.ts'

/**
 * Creates the function that calls Steno's endpoint. Each dsh version serves one of two addresses, and returns 404 for
 * the other.
 */
export function createRpcTransport(ctx: ClientContext): <T>(payload: unknown, signal: AbortSignal) => Promise<T> {
  const [legacyAddress, currentAddress] = [
    ['/dsh-steno', 'call'],
    ['/api', 'dsh-steno/call'],
  ] as const
  let resolvedAddress: typeof legacyAddress | typeof currentAddress | undefined
  return async <T>(payload: unknown, signal: AbortSignal): Promise<T> => {
    const callAddress = async (address: typeof legacyAddress | typeof currentAddress): Promise<T> => {
      const reply = await ctx.connection.rpc.call<T>(address[0], address[1], payload, signal)
      if (!reply.ok) throw new Error('dsh refused the request')
      resolvedAddress = address
      return reply.value
    }
    if (resolvedAddress) return callAddress(resolvedAddress)
    const [primaryAddress, fallbackAddress] = ctx.get('uiConversation')
      ? [currentAddress, legacyAddress]
      : [legacyAddress, currentAddress]
    return callAddress(primaryAddress).catch((error: unknown) =>
      /HTTP 40[45]/.test(String(error)) ? callAddress(fallbackAddress) : Promise.reject(error),
    )
  }
}

/** The position of Steno's transcript node relative to the message's node. */
export interface RowPlacement {
  /** If true, the node precedes the message, and the row is rendered at the end of the message's element. */
  precedesMessage: boolean
  nodeFields?: object
}

export function withRowRegistry(
  ctx: ClientContext,
  callback: (registry: RowRegistry, placement: RowPlacement) => void,
): void {
  ctx.inject(['conversationEvents'], (scope) => {
    // rc.8 scrolls to a new message only if it is the last node.
    if (!ctx.get('uiConversation')) callback(scope.conversationEvents, { precedesMessage: true })
  })
  // 0.4 keeps a node beside the message only if it counts as input.
  ctx.inject(['uiConversation'], (scope) =>
    callback(scope.uiConversation.events, { precedesMessage: false, nodeFields: { groupTree: 'input' } }),
  )
}

export function hasRowRegistry(ctx: ClientContext): boolean {
  return Boolean(ctx.get('uiConversation') ?? ctx.get('conversationEvents'))
}

/** Returns the transcript row after the one that contains `element`. */
export function findNextRow(element: Element | null): Element | undefined {
  return element?.closest('[data-chat-flow-kind]')?.nextElementSibling ?? undefined
}

/** Returns the element of the message that `row` belongs to. `row` is inside that element or directly after it. */
export function findMessageElement(
  row: Element | null,
  precedesMessage: RowPlacement['precedesMessage'],
): Element | undefined {
  const rowElement = row?.closest('[data-chat-flow-kind]')
  return (precedesMessage ? rowElement : rowElement?.previousElementSibling) ?? undefined
}

/** Applies `select` to the transcript. rc.8 stores it in the session snapshot, and 0.4 in a separate store. */
export function useChat<T>(props: ChatProps, select: (chat: ChatTranscript | undefined) => T): T | undefined {
  return props.useChat ? props.useChat(select) : props.useSession?.(({ chat }) => select(chat))
}

/** Returns the name of the draft's slash command. 0.4 localizes it in `draft`, and provides the original in `claim`. */
export function getCommandName({ claim, draft }: InputState): string | undefined {
  return claim?.name ?? /^\s*\/(\S+)/.exec(draft)?.[1]
}

/** Returns the length of the slash command at the start of `text`, with its separator. In 0.4's editor it is a chip. */
export function getCommandLength(text: string): number {
  return /^\s*(?:\/\S+|\ufffc)\s*/.exec(text)?.[0].length ?? 0
}

/** Returns whether dsh is submitting the draft. Meanwhile the editor is read-only, and in 0.4 it loses the focus. */
export function isSubmitting({ phase }: InputState): boolean {
  return phase === 'adjudicating' || phase === 'submitting' || phase === 'sending'
}

/**
 * The keys of each built-in mode's name in dsh's dictionary. 0.4.1 renamed the key of `ptc`, whose id is `code` in
 * rc.8.
 */
const MODE_NAME_KEYS = new Map([
  ['standard', ['presetStandardName']],
  ['chat', ['presetChatName']],
  ['ptc', ['presetAgentName', 'presetPtcName']],
  ['code', ['presetCodeName']],
  ['minimal', ['presetMinimalName']],
  ['cordis', ['presetCordisName']],
])

/** Returns a mode's name as dsh's page shows it. For a built-in mode the server has only an id, or a Chinese name. */
export function getModeName(ctx: ClientContext, { id, name }: { id: string; name: string }): string {
  const translate = ctx.locale.bind('settings.agentPreset')
  const key = MODE_NAME_KEYS.get(id)?.find((candidate) => translate(candidate) !== candidate)
  return key ? translate(key) : name
}

/** Returns the editor of the composer that contains `element` or is nearest to it. */
export function findEditorElement(element: Element | null): HTMLElement | undefined {
  for (let ancestor = element; ancestor; ancestor = ancestor.parentElement) {
    const editor = ancestor.querySelector<HTMLElement>(
      '[data-composer-card] [data-input-scroll] :is(textarea,[contenteditable])',
    )
    if (editor) return editor
  }
  return undefined
}

/** The editor's content, with the offsets that edits use. */
export interface EditorText {
  text: string
  /** Undefined if text is selected or the caret is outside the editor. */
  caret: number | undefined
  chips: TextRange[]
}

export function readEditor(editor: HTMLElement, input: InputState): EditorText {
  if (!(editor instanceof HTMLTextAreaElement)) return readRichEditor(editor)
  const { value, selectionStart, selectionEnd } = editor
  const chips = (input.occurrences ?? []).map(({ offset, length }) => ({ start: offset, end: offset + length }))
  return { text: value, caret: selectionStart === selectionEnd ? selectionStart : undefined, chips }
}

/** A DOM position, as in the Selection API. */
type DomPoint = [node: Node, offset: number]

/**
 * Returns the content of 0.4's rich editor, where a chip and a line break count as one character each. Calls
 * `onCaretPoint` for each valid caret point, with its text offset and the length of the text node that starts there.
 */
function walkRichEditor(
  editor: HTMLElement,
  onCaretPoint: (point: DomPoint, position: number, length: number) => void,
): Omit<EditorText, 'caret'> {
  let text = ''
  const chips: TextRange[] = []
  const visitNode = (node: Node): void => {
    if (node instanceof Text) {
      onCaretPoint([node, 0], text.length, node.length)
      text += node.data
    } else if (node instanceof HTMLBRElement) {
      // A paragraph's trailing `<br>` exists only for layout.
      if (node.nextSibling) text += '\n'
    } else if (node instanceof HTMLElement && node !== editor && node.contentEditable === 'false') {
      chips.push({ start: text.length, end: text.length + 1 })
      text += '\ufffc'
    } else {
      if (node instanceof HTMLParagraphElement && node.previousSibling) text += '\n'
      for (const [index, child] of [...node.childNodes, undefined].entries()) {
        onCaretPoint([node, index], text.length, 0)
        if (child) visitNode(child)
      }
    }
  }
  visitNode(editor)
  return { text, chips }
}

function readRichEditor(editor: HTMLElement): EditorText {
  const selection = getSelection()
  let caret: number | undefined
  const content = walkRichEditor(editor, ([node, offset], position, length) => {
    if (!selection?.isCollapsed || node !== selection.focusNode) return
    const relativeOffset = selection.focusOffset - offset
    if (relativeOffset >= 0 && relativeOffset <= length) caret = position + relativeOffset
  })
  return { ...content, caret }
}

/**
 * Returns the DOM point for the offset `caret`: in a text node if possible, and otherwise between a paragraph's
 * children.
 */
function findDomPoint(editor: HTMLElement, caret: number): DomPoint | undefined {
  let [textPoint, elementPoint]: (DomPoint | undefined)[] = []
  walkRichEditor(editor, ([node, offset], position, length) => {
    if (caret < position || caret > position + length || node === editor) return
    if (node instanceof Text) textPoint ??= [node, caret - position]
    else elementPoint ??= [node, offset]
  })
  return textPoint ?? elementPoint
}

/**
 * Replaces a range as one undo step, and preserves adjacent chips. Returns false if dsh rejects the edit, as it does
 * for a stale draft.
 */
export function replaceEditorRange(
  ctx: ClientContext,
  props: ComposerProps,
  input: InputState,
  { start, end, text }: Splice,
): boolean {
  const { inputActions: actions } = props
  if (actions.captureInsertion && actions.insertText)
    return actions.insertText(text, { ...actions.captureInsertion(), start, end })
  const scope = ctx.sessions.scope(props.sessionId)
  return (
    scope?.bail(scope, 'slash/input-insert-text', { text, span: { start, end, draftRev: input.draftRev } }) === true
  )
}

/**
 * Focuses `editor` and sets its caret. By default an edit moves the caret to the end of a textarea, or to the start of
 * an unfocused rich editor.
 */
export function setCaretOffset(editor: HTMLElement, caret: number): void {
  editor.focus({ preventScroll: true })
  if (editor instanceof HTMLTextAreaElement) return editor.setSelectionRange(caret, caret)
  const point = findDomPoint(editor, caret)
  if (point) getSelection()?.collapse(...point)
}
