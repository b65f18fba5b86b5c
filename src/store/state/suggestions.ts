import z from '@deepseek-ai/schemastery'
import type { ProposedScope } from '../../core/model-response.ts'
import { toRuleKey } from '../../core/rules/compare.ts'
import { toLegacySignature, toRuleSignature } from '../../core/rules/signature.ts'
import { hasSecret } from '../../core/secrets/secrets.ts'
import { hashText } from '../hash.ts'
import { StateFile } from './state-file.ts'

const MAX_PENDING_SUGGESTIONS = 50
const MAX_COUNTED_TERMS = 500
const MAX_SKIPPED_HASHES = 5000

/** The content of a suggestion. `text` is the rule, the term's definition or the snippet's body. */
export type SuggestionContent =
  | { kind: 'rule'; text: string }
  | { kind: 'term'; term: string; text: string }
  | { kind: 'snippet'; tag: string; text: string }

/** Returns the term or `#tag`, or `undefined` for a rule. */
export function getSuggestionName(content: SuggestionContent): string | undefined {
  if (content.kind === 'rule') return undefined
  return content.kind === 'term' ? content.term : `#${content.tag}`
}

/** Formats `content` for display. */
export const formatSuggestion = (content: SuggestionContent): string =>
  content.kind === 'rule' ? content.text : `${getSuggestionName(content)}: ${content.text}`

type NewSuggestion = SuggestionContent & {
  /** The scope that the classifier proposed. */
  scope: ProposedScope
  /** `root` and `session` are the project root and the ID of the session in which it was detected. */
  root: string
  session: string
  /** The source prompt, stored as a hash. It identifies a repeat that the classifier words differently. */
  said: string
  /** The user stated the rule explicitly, and chose to edit it before saving. */
  toEdit?: true
  /** For a habit, the number of distinct days on which it occurred. */
  days?: number
}

/** A detected rule, term or snippet. It is written to the user's files only after approval. */
export type Suggestion = NewSuggestion & {
  id: string
  /** The identifier that the user sees. It is stable while the suggestion is pending. */
  number: number
}

interface StoredSuggestions {
  /** The pending suggestions, oldest first. */
  waiting: Suggestion[]
  /** The ID, prompt and signature hashes of skipped suggestions. */
  skipped: string[]
  /** The highest number assigned so far. Numbers are never reused. */
  lastNumber: number
  /** The number of the most recently skipped suggestion. */
  skippedNumber: number
  /** The most recently skipped suggestion, which only earlier versions stored. A migration empties it. */
  lastSkipped: Suggestion[]
  /** Term occurrence counts: each term's hash, with the hashes of the sessions in which it occurred. */
  counted: { id: string; sessions: string[] }[]
}

const REQUIRED_STRING = z.string().required()
const STORED_SUGGESTION_SCHEMA = z.object({
  id: REQUIRED_STRING,
  number: z.natural().required(),
  term: z.string(),
  tag: z.string(),
  text: REQUIRED_STRING,
  scope: z.union(['project', 'global'] as const).required(),
  root: REQUIRED_STRING,
  session: REQUIRED_STRING,
  said: REQUIRED_STRING,
  toEdit: z.boolean(),
  days: z.natural(),
})
// Format version 1 has no `kind`. There a rule has an empty `term`.
const SUGGESTION_SCHEMA = z.transform(STORED_SUGGESTION_SCHEMA, ({ term, tag, ...fields }) => {
  if (tag) return { ...fields, kind: 'snippet', tag }
  return term ? { ...fields, kind: 'term', term } : { ...fields, kind: 'rule' }
})
const STORE_SCHEMA: z = z.object({
  waiting: z.array(SUGGESTION_SCHEMA),
  skipped: z.array(REQUIRED_STRING),
  lastNumber: z.natural().default(0),
  skippedNumber: z.natural().default(0),
  lastSkipped: z.array(SUGGESTION_SCHEMA),
  counted: z.array(z.object({ id: REQUIRED_STRING, sessions: z.array(REQUIRED_STRING) })),
})

const computeShortHash = (kind: string, text: string): string => hashText(`${kind}:${toRuleKey(text)}`).slice(0, 12)

const computeSuggestionId = (content: SuggestionContent): string =>
  computeShortHash(content.kind, getSuggestionName(content) ?? content.text)

/** Returns a hash that is equal for paraphrases of `content`. */
const computeSignatureHash = (content: SuggestionContent): string =>
  content.kind === 'term' ? computeSuggestionId(content) : computeShortHash('ordered', toRuleSignature(content.text))

/** Returns the signature hash that earlier versions stored for a skip, unless it may be that of the reverse rule. */
function listLegacyHashes({ kind, text }: SuggestionContent): string[] {
  const signature = kind === 'term' ? undefined : toLegacySignature(text)
  return signature === undefined ? [] : [computeShortHash('gist', signature)]
}

export const isEquivalentSuggestion = (first: SuggestionContent, second: SuggestionContent): boolean =>
  computeSignatureHash(first) === computeSignatureHash(second)

const getHighestNumber = ({ waiting, lastNumber, skippedNumber }: StoredSuggestions): number =>
  Math.max(lastNumber, skippedNumber, ...waiting.map(({ number }) => number))

export const createSuggestionFile = (home: string): StateFile<StoredSuggestions> =>
  new StateFile(home, 'suggestions', 'suggestions.json', STORE_SCHEMA)

/** The bounded store of suggestions. */
export class SuggestionStore {
  private readonly file: StateFile<StoredSuggestions>
  /** Kept for `unskip`, in memory only. */
  private lastSkipped: Suggestion | undefined

  constructor(home: string) {
    this.file = createSuggestionFile(home)
  }

  /** Oldest first. */
  get pending(): Suggestion[] {
    return this.file.read().waiting
  }

  /**
   * Adds `candidate` and returns it, or returns `undefined` if it was skipped before or may contain a secret. A pending
   * duplicate moves to the candidate's session.
   */
  async add(candidate: NewSuggestion): Promise<Suggestion | undefined> {
    if (hasSecret(formatSuggestion(candidate))) return undefined
    const id = computeSuggestionId(candidate)
    const promptHash = candidate.kind === 'term' ? id : computeShortHash('said', candidate.said)
    const { waiting: updatedPending } = await this.file.update((stored) => {
      const { waiting, skipped } = stored
      const hashes = [id, promptHash, computeSignatureHash(candidate), ...listLegacyHashes(candidate)]
      if (!candidate.toEdit && hashes.some((hash) => skipped.includes(hash))) return {}
      const highestNumber = getHighestNumber(stored)
      const number =
        waiting.find((other) => other.id === id && other.text === candidate.text)?.number ?? highestNumber + 1
      const otherSuggestions = waiting.filter(
        (other) =>
          other.id !== id && other.said !== promptHash && !(candidate.days && isEquivalentSuggestion(other, candidate)),
      )
      return {
        waiting: [...otherSuggestions, { ...candidate, id, number, said: promptHash }].slice(-MAX_PENDING_SUGGESTIONS),
        lastNumber: Math.max(highestNumber, number),
      }
    })
    return updatedPending.find((suggestion) => suggestion.id === id && suggestion.said === promptHash)
  }

  /** Records that `term` occurred in `sessionId`. Returns the number of sessions in which it has occurred. */
  async recordTermOccurrence(term: string, sessionId: string): Promise<number> {
    const id = computeShortHash('term', term)
    const { counted: updatedCounts } = await this.file.update(({ counted }) => {
      const knownSessions = counted.find((entry) => entry.id === id)?.sessions ?? []
      const sessions = [...new Set([...knownSessions, computeShortHash('session', sessionId)])].slice(-100)
      return { counted: [...counted.filter((entry) => entry.id !== id), { id, sessions }].slice(-MAX_COUNTED_TERMS) }
    })
    return updatedCounts.at(-1)?.sessions.length ?? 0
  }

  /** Makes the most recently skipped suggestion pending again if it has `id`. Returns whether `id` is now pending. */
  async unskip(id: string): Promise<boolean> {
    const lastSkipped = this.lastSkipped
    const { waiting: updatedPending } = await this.file.update(({ waiting, skipped, skippedNumber }) =>
      lastSkipped?.id === id && lastSkipped.number === skippedNumber && skipped.includes(id)
        ? {
            waiting: [...waiting, lastSkipped],
            skipped: skipped.filter(
              (hash) => ![id, lastSkipped.said, computeSignatureHash(lastSkipped)].includes(hash),
            ),
          }
        : {},
    )
    return updatedPending.some((suggestion) => suggestion.id === id)
  }

  /**
   * Removes `suggestion` from the pending list. With `isSkipped`, it and its paraphrases are suppressed, even if it was
   * never pending.
   */
  async resolvePending(suggestion: Suggestion | SuggestionContent, isSkipped: boolean): Promise<void> {
    const storedSuggestion = 'number' in suggestion ? suggestion : undefined
    // A listed rule's text differs from the stored one if it has a tag.
    const id = storedSuggestion?.id ?? computeSuggestionId(suggestion)
    const hashes = [id, storedSuggestion?.said ?? id, computeSignatureHash(suggestion)]
    await this.file.update((stored) => ({
      waiting: stored.waiting.filter(
        (other) => other.id !== id && !(isSkipped && isEquivalentSuggestion(other, suggestion)),
      ),
      counted: stored.counted.filter((entry) => entry.id !== id),
      skipped: isSkipped ? [...new Set([...stored.skipped, ...hashes])].slice(-MAX_SKIPPED_HASHES) : stored.skipped,
      lastNumber: getHighestNumber(stored),
      ...(isSkipped && storedSuggestion && { skippedNumber: storedSuggestion.number }),
    }))
    if (isSkipped && storedSuggestion) this.lastSkipped = storedSuggestion
  }
}
