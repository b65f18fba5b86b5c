import { existsSync } from 'node:fs'
import { orderByBitReversal } from '../../core/habits/digest.ts'
import type { DigestLine } from '../../core/habits/prompt-collector.ts'
import type { HabitProposal } from '../../core/habits/proposals.ts'
import { toRuleKey } from '../../core/rules/compare.ts'
import { toRuleSignature } from '../../core/rules/signature.ts'
import { normalizeTag } from '../../core/tags.ts'
import { normalizeRuleText } from '../../formats/rules/rule-text.ts'
import { StenoError } from '../../i18n/error.ts'
import { listProjectDirectories } from '../../store/fs/paths.ts'
import type { SuggestionContent } from '../../store/state/suggestions.ts'
import { findTermByName } from '../glossaries/terms.ts'
import { getVocabulary } from '../glossaries/vocabulary.ts'
import type { RequestContext } from '../request-context.ts'
import { loadRuleTargets } from '../rules/targets.ts'
import { type ListedSuggestion, toListedSuggestion } from '../suggestions/review.ts'
import { Workspace } from '../workspace.ts'

const MAX_EXAMPLES = 3

export type HabitSuggestion = ListedSuggestion & {
  examples: Pick<DigestLine, 'text' | 'isExternal'>[]
  /** The root of the project that stores the suggestion, if it is not the current project. */
  elsewhere?: string
}

/** Returns the project root that all `lines` share, if their directories still exist. */
function findCommonProjectRoot(lines: readonly DigestLine[]): string | undefined {
  const roots = new Set(
    lines.map(({ directory }) => directory && existsSync(directory) && listProjectDirectories(directory).at(-1)),
  )
  const [root] = roots
  return roots.size === 1 && root ? root : undefined
}

/** Returns whether any line of a rule file matches `rule`. All lines count, since users also add rules manually. */
async function hasRule(workspace: Workspace, rule: string, context: RequestContext): Promise<boolean> {
  const signature = toRuleSignature(rule)
  const targets = await loadRuleTargets(workspace, context)
  return targets.some(({ content }) => content.source.split('\n').some((line) => toRuleSignature(line) === signature))
}

/** Returns the tag for a proposed snippet, or `undefined` if the tag or `text` exists. Never shadows a starter. */
function findAvailableTag({ catalog }: Workspace, { name, text }: HabitProposal): string | undefined {
  const key = toRuleKey(text)
  if (catalog.entries.some(({ body }) => body.length < 2 * text.length && toRuleKey(body) === key)) return undefined
  const tag = catalog.tags.get(normalizeTag(name))?.isStarter ? `my-${name}` : name
  return catalog.tags.get(normalizeTag(tag)) ? undefined : tag
}

/** Converts `proposal` to suggestion content. Returns `undefined` if it is already saved. */
async function toUnsavedSuggestion(
  workspace: Workspace,
  proposal: HabitProposal,
  context: RequestContext,
): Promise<SuggestionContent | undefined> {
  const { kind, name, text } = proposal
  if (kind === 'term') return findTermByName(getVocabulary(workspace), name) ? undefined : { kind, term: name, text }
  if (kind === 'rule')
    return (await hasRule(workspace, text, context)) ? undefined : { kind, text: normalizeRuleText(text) }
  const tag = findAvailableTag(workspace, proposal)
  return tag === undefined ? undefined : { kind, tag, text }
}

/** Adds `proposal` to the pending suggestions, unless it is already saved or was skipped. */
export async function suggestHabit(
  currentWorkspace: Workspace,
  proposal: HabitProposal,
  context: RequestContext,
): Promise<HabitSuggestion | undefined> {
  const { runtime } = currentWorkspace
  const projectRoot = proposal.scope === 'project' ? findCommonProjectRoot(proposal.citedLines) : undefined
  const otherProjectRoot = projectRoot === currentWorkspace.paths.root ? undefined : projectRoot
  const workspace = otherProjectRoot ? new Workspace(runtime, otherProjectRoot) : currentWorkspace
  const content = await toUnsavedSuggestion(workspace, proposal, context).catch((error: unknown) => {
    if (error instanceof StenoError) return undefined
    throw error
  })
  const origin = { root: workspace.paths.root, session: context.session?.id ?? '', said: proposal.text }
  const suggestion =
    content &&
    (await runtime.suggestions.add({
      ...content,
      ...origin,
      scope: projectRoot ? 'project' : 'global',
      days: proposal.days,
    }))
  if (!suggestion) return undefined
  const examples = orderByBitReversal(proposal.citedLines)
    .slice(0, MAX_EXAMPLES)
    .map(({ text, isExternal }) => ({ text, isExternal }))
  runtime.habitSearch.examples.delete(suggestion.id)
  runtime.habitSearch.examples.getOrCreate(suggestion.id, () => examples.map(({ text }) => text))
  return { ...toListedSuggestion(suggestion), examples, ...(otherProjectRoot && { elsewhere: otherProjectRoot }) }
}
