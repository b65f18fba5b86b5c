import { memo, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { hasSecret } from '../../core/secrets/secrets.ts'
import { countHashes } from '../../core/snippets/hash-marks.ts'
import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import type { TextRange } from '../../core/text-scan.ts'
import type { LocalizedProps } from '../../i18n/page/index.ts'
import type { Rendered } from '../../i18n/render.ts'
import type { MarkedDraft } from '../../operations/prompts/marked-draft.ts'
import type { DraftPreview } from '../../operations/prompts/preview.ts'
import { DiagnosticLine } from '../DiagnosticLine.tsx'
import type { ComposerProps } from '../dsh.ts'
import { FileLocationLabel } from '../FileLocationLabel.tsx'
import { formatRpcError, useLatest, useObservable, useSession } from '../hooks.ts'
import { ChevronIcon, HashIcon, PinIcon } from '../icons.tsx'
import { LiveValueLine, hasLiveValueWarning } from '../LiveValueLine.tsx'
import { getMessageOffset, isModelPrompt } from './draft-message.ts'
import { PlannedValuesNote, useRunNow } from './LiveNotes.tsx'
import { pinFromDraft } from './PinChips.tsx'
import { DraftTrustNote } from './TrustNote.tsx'
import { useDraftPreview } from './use-draft-preview.ts'
import { useEditor } from './use-editor.ts'
import { getMarkedMessage, markForExpansion, submitDraftMarks } from './use-marks.ts'

const COLLAPSED_STORAGE_KEY = 'dsh-steno.preview-collapsed'

const MAX_SKIPPED_TAG_NOTES = 3
/** The length of the draft prefix that is scanned for secrets. A rule that can be saved fits within it. */
const RULE_SCAN_CHARS = 2000

function shiftRange<T extends TextRange>(range: T, offset: number): T {
  return { ...range, start: range.start + offset, end: range.end + offset }
}

/** Renders the preview of the expanded draft above the composer. */
export function DraftPreviewPanel(props: ComposerProps & LocalizedProps) {
  const { t } = props
  const id = useId()
  const root = useRef<HTMLElement>(null)
  const anchor = useRef<HTMLDivElement>(null)
  const { editor, input } = useEditor(anchor, props)
  const session = useSession(props.sessionId)
  const state = useObservable(session.state)
  const isPaused = state?.paused ?? false
  const messageText = input.draft.slice(getMessageOffset(input, input.draft))
  const message = isModelPrompt(input) && messageText !== '' ? messageText : undefined
  const mayInject = state?.untrusted || (state?.glossary?.hasTerms && !state.glossary.muted)
  const needsPreview = message && (mayInject || mayContainTag(message) || hasSecret(message.slice(0, RULE_SCAN_CHARS)))
  const preview = useDraftPreview(session, needsPreview ? message : undefined, state)
  const { terms = [], trustOffer } = preview ?? {}
  const [isCollapsed, setIsCollapsed] = useState(() => localStorage.getItem(COLLAPSED_STORAGE_KEY) !== null)
  const [failure, setFailure] = useState<{ draft: string; text: string }>()
  const run = useRunNow(session, messageText, t)
  const inputRef = useLatest(input)

  function toggleCollapsed(): void {
    setIsCollapsed(!isCollapsed)
    if (isCollapsed) localStorage.removeItem(COLLAPSED_STORAGE_KEY)
    else localStorage.setItem(COLLAPSED_STORAGE_KEY, '')
  }

  /**
   * Runs `action` on the editor's message, which starts at `offset`. `action` returns false if the draft has changed.
   */
  async function editMessage(
    action: (message: MarkedDraft, offset: number, isUnchanged: () => boolean) => Promise<boolean>,
  ): Promise<void> {
    const editorText = editor.readContent()?.text ?? ''
    const offset = getMessageOffset(inputRef.current, editorText)
    const showError = (text: string): void => setFailure({ draft: inputRef.current.draft, text })
    setFailure(undefined)
    try {
      const markedDraft = getMarkedMessage(session, inputRef.current, editorText)
      // The editor's text omits a `#` in the name of a chip, and the marks would then be shifted.
      const isDone =
        countHashes(markedDraft.text) === markedDraft.marks.length &&
        (await action(markedDraft, offset, () => editor.readContent()?.text === editorText))
      if (!isDone) showError(t('notRewritten'))
    } catch (error) {
      showError(formatRpcError(error, t))
    }
  }

  const rewriteDraft = (word?: string): Promise<void> =>
    editMessage(async (markedDraft, offset, isUnchanged) => {
      const { edits, marks } = await session.callRpc('rewriteDraft', { ...markedDraft, word })
      const isApplied =
        isUnchanged() && edits.length > 0 && editor.applyEdits(edits.map((edit) => shiftRange(edit, offset)))
      if (!isApplied) return false
      session.marks.replaceMarks(inputRef.current.draft, marks)
      submitDraftMarks(session, inputRef.current)
      return true
    })

  // The preview's ranges are offsets in the draft, where each chip is full text, so the editor's text is parsed again.
  const pinTag = (name: string, index: number): Promise<void> =>
    editMessage(async (markedDraft, offset, isUnchanged) => {
      const tag = (await session.callRpc('previewDraft', markedDraft)).pinnable[index]
      if (tag?.name !== name || !isUnchanged()) return false
      await pinFromDraft(session, editor, shiftRange(tag, offset))
      return true
    })

  const hasTags = preview !== undefined && preview.tags.length > 0
  const notes =
    isPaused || !preview
      ? []
      : createPreviewNotes(
          preview,
          t,
          (word) => void rewriteDraft(word),
          (markIndex) => markForExpansion(session, input, markIndex),
        )
  if (preview && preview.live.length > 0 && !isPaused) {
    const tone = !run.result && preview.live.some(({ approvalId }) => approvalId) ? 'warning' : 'note'
    notes.push({
      tone,
      isFooter: true,
      content: <PlannedValuesNote session={session} plannedValues={preview.live} run={run} t={t} />,
    })
    for (const liveValue of run.result?.liveResults ?? [])
      notes.push({
        tone: hasLiveValueWarning(liveValue) ? 'warning' : 'note',
        content: <LiveValueLine liveValue={liveValue} t={t} />,
      })
    if (run.errorMessage) notes.push({ tone: 'error', content: run.errorMessage })
  }
  if (trustOffer)
    notes.unshift({ tone: 'warning', content: <DraftTrustNote session={session} offer={trustOffer} t={t} /> })
  if (preview?.secret) notes.unshift({ tone: 'warning', content: t('secretInDraft') })
  if (terms.length > 0) notes.push({ tone: 'note', content: t('willExplain', { terms: terms.join(t('comma')) }) })
  if (failure?.draft === input.draft) notes.unshift({ tone: 'error', content: failure.text })
  const warnings = notes.filter(({ tone }) => tone !== 'note')
  const isOpen = !isCollapsed && !isPaused
  const visibleNotes = hasTags && !isOpen ? (warnings.length > 0 ? warnings : notes.slice(0, 1)) : notes

  // The menu would cover this row, so it is shifted up while a warning is shown.
  useLayoutEffect(() => {
    const card = warnings.length > 0 ? editor.getElement()?.closest<HTMLElement>('[data-composer-card]') : undefined
    if (!card || !root.current) return undefined
    const menuOffset = card.getBoundingClientRect().top - root.current.getBoundingClientRect().top
    card.style.setProperty('--steno-menu-offset', `${menuOffset}px`)
    return () => void card.style.removeProperty('--steno-menu-offset')
  }, [editor, preview, isOpen, notes.length, warnings.length])

  // A screen reader announces changes only in a live region that already exists.
  const announcement = notes.length > 0 ? t('notes', { count: notes.length }) : ''
  const statusRegion = (
    <div key="status" ref={anchor} role="status" className="steno-visually-hidden">
      {announcement}
    </div>
  )
  if (!hasTags && notes.length === 0) return [statusRegion]
  return [
    statusRegion,
    <section key="row" ref={root} className="steno-dock" aria-label={t('preview')} data-steno="preview">
      {hasTags && (
        <div className="steno-dock-head">
          <button
            type="button"
            className="steno-dock-toggle"
            aria-expanded={isOpen}
            aria-controls={id}
            disabled={isPaused}
            onClick={toggleCollapsed}
          >
            <HashIcon paused={isPaused} />
            <span className="steno-dock-title">{t(isPaused ? 'pausedDraft' : 'willSend')}</span>
            <span className="steno-fill steno-dim">{preview.tags.map((tag) => `#${tag}`).join(' ')}</span>
            {!isPaused && <ChevronIcon open={isOpen} />}
          </button>
          {!isPaused &&
            preview.pinnable.map((pinnableTag, index, { length }) => (
              <button
                key={index}
                type="button"
                className="steno-button steno-pin"
                aria-label={t('pin', { name: pinnableTag.name })}
                title={t('pin', { name: pinnableTag.name })}
                onClick={({ detail }) => detail < 2 && void pinTag(pinnableTag.name, index)}
              >
                <PinIcon />
                {length > 1 && <span className="steno-fill">#{pinnableTag.name}</span>}
              </button>
            ))}
          <button
            type="button"
            className="steno-button"
            hidden={isPaused || preview.live.length > 0}
            onClick={({ detail }) => detail < 2 && void rewriteDraft()}
          >
            {t('expandInPlace')}
          </button>
        </div>
      )}
      {hasTags && isOpen && (
        <div id={id} className="steno-dock-text" tabIndex={0}>
          <PreviewSegments parts={run.result?.parts ?? preview.parts} t={t} />
        </div>
      )}
      {[false, true].map((isFooter) => (
        <ul key={String(isFooter)} className="steno-notes" data-footer={isFooter}>
          {visibleNotes
            .filter((note) => (note.isFooter ?? false) === isFooter)
            .map(({ tone, content }, index) => (
              <li key={index} data-tone={tone}>
                <span>{content}</span>
              </li>
            ))}
        </ul>
      ))}
    </section>,
  ]
}

const PreviewSegments = memo(function PreviewSegments({ parts, t }: Pick<DraftPreview, 'parts'> & LocalizedProps) {
  return parts.map(({ text, expanded, gap }, index) => (
    <span key={index} className={expanded ? 'steno-expanded' : undefined}>
      {text}
      {gap && <span className="steno-gap">{t('gap', { count: gap.length.toLocaleString() })}</span>}
      {gap?.after}
    </span>
  ))
})

interface PreviewNote {
  tone: 'error' | 'warning' | 'note'
  content: ReactNode
  /** Renders the note below the scrolling list, so that its button is never clipped. */
  isFooter?: boolean
}

function createPreviewNotes(
  preview: Rendered<DraftPreview>,
  t: LocalizedProps['t'],
  correctWord: (word: string) => void,
  expandTag: (markIndex: number) => void,
): PreviewNote[] {
  const example = `#${preview.incompleteTag}(${preview.unresolved[0]}=…)`
  const missingValueWarnings =
    preview.unresolved.length > 0 ? [t('missing', { names: preview.unresolved.join(', '), example })] : []
  const overflowTags = [
    ...new Set(preview.suppressedTags.slice(MAX_SKIPPED_TAG_NOTES).map(({ name }) => `#${name}`)),
  ].join(' ')
  return [
    ...preview.diagnostics.map((diagnostic): PreviewNote => ({
      tone: diagnostic.severity,
      content: <DiagnosticLine diagnostic={diagnostic} />,
    })),
    ...preview.typoCorrections.map(({ word, tag }): PreviewNote => ({
      tone: 'warning',
      content: (
        <>
          {t('unknownTag', { word })}{' '}
          <button type="button" className="steno-link" onClick={() => correctWord(word)}>
            {t('didYouMean', { tag })}
          </button>
        </>
      ),
    })),
    ...[...missingValueWarnings, ...preview.warnings].map((content): PreviewNote => ({ tone: 'warning', content })),
    ...preview.suppressedTags
      .slice(0, MAX_SKIPPED_TAG_NOTES)
      .map(({ name, line, markIndex, isPasted }): PreviewNote => ({
        tone: 'note',
        content: (
          <>
            {t(isPasted ? 'pastedTag' : 'skippedTag', { name, line })}{' '}
            {/* The next tag moves to this position, so the second click of a double click is ignored. */}
            <button type="button" className="steno-link" onClick={({ detail }) => detail < 2 && expandTag(markIndex)}>
              {t('expandAnyway')}
            </button>
          </>
        ),
      })),
    ...(overflowTags ? [{ tone: 'note', content: t('moreSkippedTags', { names: overflowTags }) } as const] : []),
    ...preview.shadowed.map(({ name, file, line }): PreviewNote => ({
      tone: 'note',
      content: (
        <>
          {t('shadowed', { name })} <FileLocationLabel file={file} line={line} />
        </>
      ),
    })),
  ]
}
