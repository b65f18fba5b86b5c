import { truncateText, computeFingerprint, toSingleLine, escapeWrapperTags } from '../text.ts'
import { type GlossaryLimits, GlossaryBudget, type TermCost } from './budget.ts'
import { toFieldId, getTermField, type Term, toTermKey } from './terms.ts'

interface GlossaryInjectionOptions extends GlossaryLimits {
  fields: readonly string[]
  maxCharsPerTerm?: number | undefined
}

/** One term of an injection. The message id lists these records, so the history is the only state. */
interface InjectedTermRecord extends TermCost {
  nameHash: string
  /** Empty for a term that was omitted and only named. */
  entryHash: string
}

/** The project glossary that defines a term. */
interface ProjectGlossaryOrigin {
  file: string
  trusted: boolean
}

const MAX_OMITTED_NAMES = 30

function parseInjectedTerms(payload: string): InjectedTermRecord[] {
  return payload.split(',').map((serialized) => {
    const [nameHash = '', entryHash = '', size, originFlag, trustFlag] = serialized.split('.')
    return {
      nameHash,
      entryHash,
      size: Number(size) || 0,
      isFromReply: originFlag === 'r',
      isUntrusted: trustFlag === 'x',
    }
  })
}

function formatPayload(records: readonly InjectedTermRecord[]): string {
  const serializedRecords = records.map(({ nameHash, entryHash, size, isFromReply, isUntrusted }) =>
    [nameHash, entryHash, size, isFromReply ? 'r' : 'u', ...(isUntrusted ? ['x'] : [])].join('.'),
  )
  return serializedRecords.join(',')
}

/** The maximum length of an injected definition that comes from prose documentation. */
const MAX_PROSE_CHARS = 500
export const TRUNCATION_MARK = '[…]'

/** Truncates `text` at the last sentence end within `maxChars`, or at `maxChars` if that would keep under a tenth. */
function truncateAtSentence(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const sentenceEnds = [
    ...text
      .slice(0, maxChars + 1)
      .matchAll(/(?<!\b(?:e\.g|i\.e|vs|etc|\d))[.!?]["')*`]*(?=\s)|[。！？][”）]*|.(?=\n\n)/g),
  ]
  const end =
    sentenceEnds
      .map(({ index, 0: punctuation }) => index + punctuation.length)
      .findLast((offset) => offset <= maxChars) ?? 0
  return `${end > maxChars / 10 ? text.slice(0, end) : truncateText(text, maxChars).slice(0, -1)} ${TRUNCATION_MARK}`
}

/** Renders `term` for the model. Continuation lines are indented, so that a value cannot imitate another term. */
export function renderTerm(
  term: Term,
  fieldIds: readonly string[],
  maxChars = Infinity,
  maxProseChars = Infinity,
): string {
  const lines = fieldIds.flatMap((id) => {
    const fullValue = getTermField(term, id)
    const value = fullValue !== undefined && term.isProse ? truncateAtSentence(fullValue, maxProseChars) : fullValue
    return value === undefined
      ? []
      : [`- ${term.fields.findLast((field) => field.id === id)?.key}: ${value.replaceAll('\n', '\n  ')}`]
  })
  const aliases = term.aliases.length > 0 ? ` (${term.aliases.join(', ')})` : ''
  return [
    `## ${toSingleLine(term.name + aliases)}`,
    ...(lines.length > 0 ? [truncateText(lines.join('\n'), maxChars)] : []),
  ].join('\n')
}

/** Returns the function that renders a term as it is injected with `options`. */
export function createTermRenderer({ fields, maxCharsPerTerm }: GlossaryInjectionOptions): (term: Term) => string {
  const fieldIds = [...new Set(fields.map(toFieldId))]
  const maxProseChars = Math.max(MAX_PROSE_CHARS, maxCharsPerTerm ?? 0)
  return (term) => escapeWrapperTags(renderTerm(term, fieldIds, maxCharsPerTerm, maxProseChars))
}

export interface GlossaryMessage {
  /** What the message injects, for its id. */
  payload: string
  /** The user's terms, rendered for the model. */
  entries: string[]
  /** The project's terms, rendered for the model, by file. */
  projectEntries: Map<string, string[]>
  /** The first `MAX_OMITTED_NAMES` names of `omittedTerms`. */
  omittedNames: string[]
  injectedTerms: Term[]
  omittedTerms: Term[]
}

/**
 * Returns the message that defines the terms that the model cannot see, or `undefined` if there are none.
 * `visiblePayloads` are those of the earlier messages that are still in its history, oldest first.
 */
export function createGlossaryMessage(
  promptTerms: readonly Term[],
  replyTerms: readonly Term[],
  visiblePayloads: readonly string[],
  options: GlossaryInjectionOptions,
  getOrigin: (term: Term) => ProjectGlossaryOrigin | undefined = () => undefined,
): GlossaryMessage | undefined {
  const visibleRecords = new Map<string, InjectedTermRecord>()
  const omittedNameHashes = new Set<string>()
  for (const record of visiblePayloads.flatMap(parseInjectedTerms)) {
    if (record.entryHash === '') omittedNameHashes.add(record.nameHash)
    else visibleRecords.set(record.nameHash, record)
  }
  const budget = new GlossaryBudget(options, visibleRecords.values())

  const renderInjectedTerm = createTermRenderer(options)
  const records: InjectedTermRecord[] = []
  const entries: string[] = []
  const projectEntries = new Map<string, string[]>()
  const injectedTerms: Term[] = []
  const omittedTerms: Term[] = []
  const promptTermSet = new Set(promptTerms)
  for (const term of new Set([...promptTerms, ...replyTerms])) {
    const text = renderInjectedTerm(term)
    const origin = getOrigin(term)
    const file = escapeWrapperTags(toSingleLine(origin?.file ?? ''))
    const record = {
      nameHash: computeFingerprint(toTermKey(term.name)),
      entryHash: computeFingerprint(file + text),
      size: text.length,
      isFromReply: !promptTermSet.has(term),
      isUntrusted: origin?.trusted === false,
    }
    const previousRecord = visibleRecords.get(record.nameHash)
    if (previousRecord?.entryHash === record.entryHash || !text.includes('\n')) continue
    // An edited term reuses the budget of its old definition, or a full budget would leave the outdated one in force.
    if (budget.tryReserve(record, previousRecord)) {
      records.push(record)
      if (file === '') entries.push(text)
      else if (!projectEntries.get(file)?.push(text)) projectEntries.set(file, [text])
      injectedTerms.push(term)
      continue
    }
    if (!omittedNameHashes.has(record.nameHash) && omittedTerms.push(term) <= MAX_OMITTED_NAMES)
      records.push({ ...record, entryHash: '', size: 0 })
  }
  if (records.length === 0) return undefined

  const omittedNames = omittedTerms.slice(0, MAX_OMITTED_NAMES).map(({ name }) => escapeWrapperTags(toSingleLine(name)))
  return { payload: formatPayload(records), entries, projectEntries, omittedNames, injectedTerms, omittedTerms }
}
