import type { Term } from '../../core/glossaries/terms.ts'
import { tokenizeBody } from '../../core/snippets/tokens.ts'
import { truncateText } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { Vocabulary } from '../../store/glossaries/glossaries.ts'
import { findTermByName } from '../glossaries/terms.ts'
import { isGlossaryActive, getVocabulary, matchUnmutedTerms } from '../glossaries/vocabulary.ts'
import type { SessionContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { isProjectTrusted } from './trust.ts'

const MAX_LISTED_NAMES = 10

const limitNames = (names: readonly string[]): string[] =>
  [...new Set(names)].slice(0, MAX_LISTED_NAMES).map((name) => truncateText(name, 65))

/** Returns whether the project is untrusted and the session has not been notified. */
export function needsTrustNotice(workspace: Workspace, { id }: SessionContext): boolean {
  return (
    isProjectTrusted(workspace) === false && workspace.runtime.sessions.read(id).toldUntrusted !== workspace.paths.root
  )
}

/** The names from an untrusted project that a message used, and those that were withheld. */
interface TrustEffect {
  used: string[]
  withheld: string[]
}

function computeTagTrustEffect(workspace: Workspace, tags: readonly string[]): TrustEffect {
  const effect: TrustEffect = { used: [], withheld: [] }
  for (const tag of tags) {
    const { catalog, config } = workspace
    const entry = catalog.tags.get(tag)
    if (entry?.isTrusted === false) effect.used.push(`#${tag}`)
    if (!entry) continue
    const { includable } = entry
    const blockedIncludes = (includable ? [entry.body, entry.prepend, entry.append] : [])
      .flatMap((text) => tokenizeBody(text ?? '', catalog.tags, config.skipCode))
      .flatMap((token) => (token.kind === 'tag' && !includable?.get(token.name) ? token.name : []))
    effect.withheld.push(
      ...limitNames([...(catalog.withheldNames.get(entry) ?? []), ...blockedIncludes]).map((name) => `#${name}`),
    )
  }
  return effect
}

function computeTermTrustEffect(workspace: Workspace, session: SessionContext, text: string): TrustEffect {
  const vocabulary = getVocabulary(workspace, session)
  return toTrustEffect(vocabulary, matchUnmutedTerms(workspace, vocabulary, text), vocabulary.matchWithheld(text))
}

function toTrustEffect(vocabulary: Vocabulary, matchedTerms: readonly Term[], withheld: readonly Term[]): TrustEffect {
  const used = matchedTerms.filter((term) => vocabulary.untrustedTerms.has(term))
  return { used: used.map(({ name }) => name), withheld: withheld.map(({ name }) => name) }
}

/** Creates a notice of how an untrusted project affected the expanded `tags` and the terms in `terms.text`. */
export function createTrustNotice(
  workspace: Workspace,
  tags: readonly string[],
  terms?: { session: SessionContext; text: string },
): LocalizedMessage | undefined {
  const effects = [computeTagTrustEffect(workspace, tags)]
  if (terms && isGlossaryActive(workspace, terms.session))
    effects.push(computeTermTrustEffect(workspace, terms.session, terms.text))
  return describeTrustEffects(effects)
}

/** Creates a notice of how an untrusted project affected the term `name`, or all terms if `name` is omitted. */
export function createTermsTrustNotice(
  workspace: Workspace,
  session?: SessionContext,
  name?: string,
): LocalizedMessage | undefined {
  const vocabulary = getVocabulary(workspace, session)
  const displayedTerms =
    name === undefined ? [...vocabulary.terms.keys()] : [findTermByName(vocabulary, name) ?? []].flat()
  const withheld = name === undefined ? vocabulary.withheldTerms : vocabulary.matchWithheld(name)
  return describeTrustEffects([toTrustEffect(vocabulary, displayedTerms, withheld)])
}

function describeTrustEffects(effects: readonly TrustEffect[]): LocalizedMessage | undefined {
  const used = limitNames(effects.flatMap((effect) => effect.used))
  const withheld = limitNames(effects.flatMap((effect) => effect.withheld))
  if (used.length === 0) return withheld.length > 0 ? createMessage('trust.withheld', { withheld }) : undefined
  return withheld.length > 0
    ? createMessage('trust.used-and-withheld', { used, withheld })
    : createMessage('trust.used', { used })
}
