// Runs in the browser: a Lexical editor that emulates the composer of dsh 0.4, for testing Steno's editor operations.
import { registerPlainText } from '@lexical/plain-text'
import {
  $addUpdateTag,
  $createLineBreakNode,
  $createParagraphNode,
  $createTextNode,
  $getRoot,
  $isTextNode,
  createEditor,
  DecoratorNode,
  RootNode,
  SKIP_DOM_SELECTION_TAG,
} from 'lexical'
import { findEditorElement, setCaretOffset, readEditor, replaceEditorRange } from '../../src/client/host.ts'

class ChipNode extends DecoratorNode {
  static getType = () => 'chip'
  static clone = (node) => new ChipNode(node.getKey())
  createDOM() {
    return Object.assign(document.createElement('span'), { textContent: '@notes.txt' })
  }
  updateDOM() {
    return false
  }
  decorate() {
    return null
  }
}

const element = findEditorElement(document.body)
const editor = createEditor({ nodes: [ChipNode], onError: reportError })
editor.setRootElement(element)
registerPlainText(editor)
// dsh does not update the DOM selection while the editor is unfocused.
editor.registerNodeTransform(RootNode, () => {
  if (!element.contains(document.activeElement)) $addUpdateTag(SKIP_DOM_SELECTION_TAG)
})
const updateEditor = (applyChange) => editor.update(applyChange, { discrete: true })

function createNode(segment) {
  if (segment === '@') return new ChipNode()
  return segment === '\n' ? $createLineBreakNode() : $createTextNode(segment)
}

export function load(draft) {
  const createParagraph = (text) =>
    $createParagraphNode().append(...(text.match(/[@\n]|[^@\n]+/g) ?? []).map(createNode))
  updateEditor(() =>
    $getRoot()
      .clear()
      .append(...draft.split('¶').map(createParagraph)),
  )
}

function selectSpan({ start, end }) {
  let offset = 0
  for (const paragraph of $getRoot().getChildren()) {
    for (const node of paragraph.getChildren()) {
      const length = $isTextNode(node) ? node.getTextContentSize() : 1
      if ($isTextNode(node) && start >= offset && end <= offset + length)
        return node.select(start - offset, end - offset)
      offset += length
    }
    offset++
  }
  throw new Error('The span is not inside a text node')
}

const inputActions = {
  captureInsertion: () => ({ start: 0, end: 0, draftRev: 7 }),
  insertText(text, span) {
    if (span.draftRev === 7) updateEditor(() => selectSpan(span).insertText(text))
  },
}

export function edit(splice, caret) {
  replaceEditorRange({}, { inputActions }, {}, splice)
  setCaretOffset(element, caret)
}

export const read = () => readEditor(element, {})
