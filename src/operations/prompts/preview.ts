import z from '@deepseek-ai/schemastery'
import { hasPromptSecret } from '../../core/rules/prompt-secrets.ts'
import { createEmptyExpansion } from '../../core/snippets/engine.ts'
import {
  type Expansion,
  isUnfetchedTagsWarning,
  type SuppressedTag,
  type TagReplacement,
} from '../../core/snippets/expansion.ts'
import { countHashes, findHashOffsets, isPastedMark, HASH_MARKS } from '../../core/snippets/hash-marks.ts'
import { isDirectiveOrHexColor, listUnknownTagWords } from '../../core/snippets/lint.ts'
import { createPromptTagClassifier } from '../../core/snippets/prompt-tag-classifier.ts'
import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import type { Splice } from '../../core/splices.ts'
import { normalizeTag } from '../../core/tags.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { truncateText } from '../../core/text.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { processPrompt } from '../../pipeline/process-prompt.ts'
import type { PromptRequest } from '../../pipeline/types.ts'
import type { Operation } from '../operation.ts'
import type { RpcOperation } from '../page-context.ts'
import { validatePinnedSnippet } from '../pins/snippet.ts'
import { requireSession } from '../sessions/switches.ts'
import { findTagTypo } from '../snippets/indexes.ts'
import { migrateStarters } from '../snippets/starters.ts'
import type { TrustOffer } from '../trust/offer.ts'
import type { Workspace } from '../workspace.ts'
import { type PlannedLiveValue, planLiveValues } from './draft-values.ts'
import { createDraftPrompt, MARKED_DRAFT_FIELDS, type MarkedDraft } from './marked-draft.ts'
import { buildPreviewParts, type PreviewPart } from './preview-parts.ts'

export interface DraftPreview {
  /** The known tags that were typed. */
  tags: string[]
  /** The tags that can be pinned, which removes them from the draft. Excludes tags that consume trailing text. */
  pinnable: (TextRange & { name: string })[]
  parts: PreviewPart[]
  live: PlannedLiveValue[]
  unresolved: string[]
  warnings: LocalizedMessage[]
  /** The typed tag that has an unresolved placeholder. */
  incompleteTag: string
  /** `markIndex` is the index of the tag's `#` among those of the draft. */
  suppressedTags: (SuppressedTag & { markIndex: number; isPasted: boolean })[]
  /** The user's snippets that project snippets shadow. */
  shadowed: { name: string; file: string; line: number }[]
  typoCorrections: { word: string; tag: string }[]
  diagnostics: Diagnostic[]
  /** Whether the draft is a `remember:` prompt that may contain a secret. */
  secret: boolean
  /** The terms that would be injected. */
  terms: string[]
  /** Set if the user would be notified of an untrusted project. */
  trustOffer: TrustOffer | null
}

const MAX_NOTICES = 5
const MAX_PINNABLE_TAGS = 3
/** Each unknown `#word` costs a typo search, so later ones get no correction. */
const MAX_UNKNOWN_TAGS = 1000

/** Returns the `#words` in `text` that match no snippet, excluding those marked as pasted or literal. */
function findUnknownTags(workspace: Workspace, { text, marks }: MarkedDraft) {
  if (!mayContainTag(text)) return []
  const { engine, config } = workspace
  const literalOffsets = new Set(
    findHashOffsets(text).filter((_, index) => isPastedMark(marks[index]) || marks[index] === HASH_MARKS.literal),
  )
  return listUnknownTagWords(text, engine.tags, createPromptTagClassifier(text, config.skipCode), {
    maxCount: MAX_UNKNOWN_TAGS,
    isIgnored: (offset) => literalOffsets.has(offset),
  })
}

function findTypoCorrections(
  workspace: Workspace,
  text: string,
  unknownWords: ReturnType<typeof findUnknownTags>,
): (Splice & { word: string })[] {
  const corrections: (Splice & { word: string })[] = []
  const typoCache = new Map<string, ReturnType<typeof findTagTypo>>()
  for (const { start, word: unknownWord } of unknownWords) {
    if (!typoCache.has(unknownWord)) typoCache.set(unknownWord, findTagTypo(workspace.catalog, unknownWord))
    const typo = typoCache.get(unknownWord)
    if (!typo) continue
    const end = start + 1 + typo.word.length
    const isIncomplete = end === text.length && typo.tag.startsWith(normalizeTag(typo.word))
    if (!isIncomplete) corrections.push({ start: start + 1, end, text: typo.tag, word: typo.word })
  }
  return corrections
}

/** Returns the distinct misspelt tags of a prompt that had no preview, each with its correction. */
export function listTypoCorrections(workspace: Workspace, text: string): DraftPreview['typoCorrections'] {
  // The space ends the last word, which would otherwise count as incomplete.
  const draft = { text: `${text} `, marks: '' }
  return toUniqueCorrections(findTypoCorrections(workspace, draft.text, findUnknownTags(workspace, draft)))
}

function toUniqueCorrections(corrections: ReturnType<typeof findTypoCorrections>): DraftPreview['typoCorrections'] {
  return [...new Map(corrections.map(({ word, text: tag }) => [word, { word, tag }])).values()].slice(0, MAX_NOTICES)
}

/**
 * Omits the diagnostics that the user need not act on for this draft: those that repeat a warning about an unfetched
 * pack, and the warnings of a read-only library that the draft does not use.
 */
function listDraftDiagnostics({ catalog, diagnostics }: Workspace, { touched, warnings }: Expansion): Diagnostic[] {
  const unusedFiles = new Set(catalog.libraries.flatMap(({ file, provenance }) => (provenance.isWritable ? [] : file)))
  for (const name of touched) unusedFiles.delete(catalog.tags.get(name)?.library.file ?? '')
  const repeatedCodes = warnings.some(isUnfetchedTagsWarning) ? ['use.not-fetched', 'use.not-fetched-untrusted'] : []
  return diagnostics.filter(
    ({ severity, file, message }) =>
      severity === 'error' ||
      (severity === 'warning' &&
        !(touched.length > 0 && unusedFiles.has(file)) &&
        !repeatedCodes.includes(message.code)),
  )
}

function findPinnableTags(
  workspace: Workspace,
  text: string,
  edits: readonly TagReplacement[],
): DraftPreview['pinnable'] {
  return edits
    .flatMap(({ start, end, name }) =>
      name && /^\S+$|^[^\s(（]+[(（].*[)）]$/s.test(text.slice(start, end)) ? { start, end, name } : [],
    )
    .slice(0, MAX_PINNABLE_TAGS)
    .filter(({ start, end }) => !validatePinnedSnippet(workspace, `#${text.slice(start + 1, end)}`))
}

/** Processes `input` with stand-in values, and commits nothing. */
async function traceDraft(
  workspace: Workspace,
  input: MarkedDraft,
  request: Omit<PromptRequest, 'prompts'>,
  isPaused = false,
) {
  const prompts = [{ ...createDraftPrompt(workspace, input), isPaused }]
  const {
    prompts: [prompt],
    injectedTermNames,
    trustNotice,
  } = await processPrompt(workspace, { ...request, prompts, isTraced: true }, {})
  const { edits = [], ...expansion } = prompt?.expansions[0] ?? { ...createEmptyExpansion(input.text), edits: [] }
  return { expansion, edits, standInRequests: prompt?.standInRequests ?? [], injectedTermNames, trustNotice }
}

/** Returns the expansion, terms and diagnostics that the client displays for a draft. */
export const previewDraft: RpcOperation<MarkedDraft, DraftPreview> = {
  input: z.object(MARKED_DRAFT_FIELDS),
  async run(initialWorkspace, input, context) {
    const { text, marks } = input
    const workspace = mayContainTag(text) ? await migrateStarters(initialWorkspace) : initialWorkspace
    const session = requireSession(context)
    const visibleMessageIds = context.listVisibleMessageIds()
    const conversation = {
      visibleMessageIds,
      lastAssistantText: '',
      hasIncomingMessages: false,
      listInstructions: () => [],
    }
    const request = { language: context.language, session, conversation }
    const { paused: isPaused } = workspace.runtime.sessions.read(session.id)
    const traced = await traceDraft(workspace, input, request)
    const { expansion, edits, standInRequests } = traced
    // A paused draft still lists its tags, but its terms are those of the typed text.
    const { injectedTermNames, trustNotice } = isPaused ? await traceDraft(workspace, input, request, isPaused) : traced
    const markIndexes = new Map(findHashOffsets(expansion.heldBack ? text : '').map((offset, index) => [offset, index]))
    const usedTags = new Set(expansion.touched)
    const shadowed = (usedTags.size > 0 ? workspace.catalog.entries : []).flatMap(
      ({ shadowed: names, library: { file, provenance }, line }) =>
        names
          .filter(
            ({ name, shadowingEntry }) =>
              usedTags.has(normalizeTag(name)) &&
              shadowingEntry.library.provenance.owner === 'project' &&
              provenance.owner !== 'project',
          )
          .map(({ name }) => ({ name, file, line })),
    )
    const unknownWords = findUnknownTags(workspace, input)
    return {
      tags: [...new Set(edits.flatMap(({ name }) => name ?? []))],
      pinnable: findPinnableTags(workspace, text, edits),
      parts: buildPreviewParts(text, edits),
      live: planLiveValues(workspace, standInRequests),
      unresolved: expansion.unresolved.slice(0, 20).map((name) => truncateText(name, 64)),
      warnings: expansion.warnings,
      secret: hasPromptSecret(text, workspace.config.rules.prefixes),
      terms: injectedTermNames,
      trustOffer: trustNotice ? { trusted: false, text: trustNotice, button: createMessage('trust.grant') } : null,
      incompleteTag: expansion.incompleteTag ?? '',
      suppressedTags: (expansion.heldBack ?? []).map((tag) => {
        const markIndex = markIndexes.get(tag.start) ?? 0
        return { ...tag, markIndex, isPasted: isPastedMark(marks[markIndex]) }
      }),
      shadowed: shadowed.slice(0, MAX_NOTICES),
      typoCorrections: toUniqueCorrections(findTypoCorrections(workspace, text, unknownWords)),
      // An invalid library can explain an unknown tag, but not a directive such as `#include`.
      diagnostics:
        edits.length > 0 || unknownWords.some(({ word }) => !isDirectiveOrHexColor(normalizeTag(word)))
          ? listDraftDiagnostics(workspace, expansion).slice(0, MAX_NOTICES)
          : [],
    }
  },
}

export interface DraftRewrite {
  edits: Splice[]
  /** The marks of the draft after the edits. */
  marks: string
}

/** Returns the marks of the draft after `edits`. Each inserted `#` is marked literal, so that it is not expanded. */
function markExpansions(
  { text, marks }: MarkedDraft,
  edits: readonly Splice[],
  suppressedTags: readonly SuppressedTag[],
): string {
  const suppressedOffsets = new Set(suppressedTags.map(({ start }) => start))
  const oldMarks = findHashOffsets(text).map((offset, index) => {
    // A suppressed tag remains suppressed, regardless of its new context.
    const mark = suppressedOffsets.has(offset) ? HASH_MARKS.pasted : (marks[index] ?? HASH_MARKS.unknown)
    return { offset, mark }
  })
  let [newMarks, index] = ['', 0]
  for (const { start, end, text: insertedText } of [...edits, { start: text.length, end: text.length, text: '' }]) {
    for (let oldMark = oldMarks[index]; oldMark && oldMark.offset < end; oldMark = oldMarks[++index])
      if (oldMark.offset < start) newMarks += oldMark.mark
    newMarks += HASH_MARKS.literal.repeat(countHashes(insertedText))
  }
  return newMarks
}

/** Returns the edits that expand the draft's tags inline. With `word`, returns those that correct that typo instead. */
export const rewriteDraft: Operation<MarkedDraft & { word?: string }, DraftRewrite> = {
  input: z.object({ ...MARKED_DRAFT_FIELDS, word: z.string() }),
  async run(workspace, { word, ...input }, { language }) {
    if (word !== undefined)
      return {
        edits: findTypoCorrections(workspace, input.text, findUnknownTags(workspace, input)).filter(
          (correction) => correction.word === word,
        ),
        marks: input.marks,
      }
    const { expansion, edits, standInRequests } = await traceDraft(workspace, input, { language })
    if (standInRequests.length > 0) throw new StenoError('refused', createMessage('live.not-in-place'))
    const replacements = edits.filter(({ name }) => name).map(({ start, end, text }) => ({ start, end, text }))
    return { edits: replacements, marks: markExpansions(input, replacements, expansion.heldBack ?? []) }
  },
}
