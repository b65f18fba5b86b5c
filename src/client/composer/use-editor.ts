import { type RefObject, useMemo } from 'react'
import { flushSync } from 'react-dom'
import { joinSplices } from '../../core/snippets/draft.ts'
import type { Splice } from '../../core/splices.ts'
import type { ComposerProps, InputState } from '../dsh.ts'
import { useLatest } from '../hooks.ts'
import { findEditorElement, type EditorText, setCaretOffset, readEditor, replaceEditorRange } from '../host.ts'
import { useRpcClient } from '../rpc-client.ts'

/** An interface to the editor of dsh's composer. */
export interface ComposerEditor {
  getElement(): HTMLElement | undefined
  readContent(): EditorText | undefined
  /**
   * Applies the sorted `edits` and focuses the editor. Without `caret`, the caret is never left before the last edit.
   */
  applyEdits(edits: readonly Splice[], caret?: number): boolean
}

export function useEditor(
  anchor: RefObject<HTMLElement | null>,
  props: ComposerProps,
): { editor: ComposerEditor; input: InputState } {
  const { ctx } = useRpcClient()
  const input = props.useInput((state) => state)
  const latestRef = useLatest({ props, input })
  const editor = useMemo((): ComposerEditor => {
    const getElement = () => findEditorElement(anchor.current)
    const readContent = () => {
      const element = getElement()
      return element && readEditor(element, latestRef.current.input)
    }
    function applyEdits(edits: readonly Splice[], caret?: number): boolean {
      const [element, content] = [getElement(), readContent()]
      if (!element || !content) return false
      const joinedEdits = joinSplices(content.text, edits, content.chips)
      // Each edit needs the revision from the previous one, and setting the caret needs the updated DOM.
      const isApplied = joinedEdits
        .toReversed()
        .every((edit) =>
          flushSync(() => replaceEditorRange(ctx, latestRef.current.props, latestRef.current.input, edit)),
        )
      const lengthDelta = joinedEdits.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0)
      if (isApplied)
        setCaretOffset(
          element,
          caret ?? Math.max(content.caret ?? 0, joinedEdits.at(-1)?.end ?? content.text.length) + lengthDelta,
        )
      return isApplied
    }
    return { getElement, readContent, applyEdits }
  }, [anchor, ctx, latestRef])
  return { editor, input }
}
