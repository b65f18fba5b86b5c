// Queues the uses of entries. Keys and tokens are computed when the queue is written, after the message is sent.
import { createTermRenderer } from '../../core/glossaries/injection-message.ts'
import type { Term } from '../../core/glossaries/terms.ts'
import { estimateTokens } from '../../core/usage/token-estimate.ts'
import type { ActiveGuard } from '../../formats/rules/guarded-rules.ts'
import type { Vocabulary } from '../../store/glossaries/glossaries.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import type { ScopedRule } from '../../store/rules/scoped-rules.ts'
import type { EntryUse } from '../../store/usage/usage-store.ts'
import type { FetchedValue } from '../live/resolve.ts'
import type { Workspace } from '../workspace.ts'
import { computeGuardKey, computeRuleKey, computeSnippetKey, computeTermKey } from './keys.ts'
import { estimateSnippetCost } from './snippet-cost.ts'

/** A prompt or a pin. `tags` has its includes too, by the name that invoked each. */
interface ExpandedText {
  tags: readonly string[]
  fetchedValues?: readonly FetchedValue[] | undefined
}

/** A catalog's entries are replaced when any library changes, so the cost of their includes is current. */
const staticUses = new WeakMap<CatalogEntry, EntryUse>()

function describeSnippetUse(
  workspace: Workspace,
  entry: CatalogEntry,
  fetchedValues: readonly FetchedValue[] = [],
): EntryUse {
  const liveTokens = fetchedValues
    .filter(({ request }) => request.snippet === entry || request.includedBy.includes(entry))
    .reduce((sum, { text }) => sum + estimateTokens(text), 0)
  const use = staticUses.get(entry) ?? {
    key: computeSnippetKey(workspace, entry),
    tokens: estimateSnippetCost(workspace, entry).tokens,
  }
  staticUses.set(entry, use)
  return { key: use.key, tokens: use.tokens + liveTokens }
}

/** Counts each snippet once for each of `expandedTexts` that contains it. */
export function recordSnippetUses(workspace: Workspace, expandedTexts: readonly ExpandedText[]): void {
  for (const { tags, fetchedValues } of expandedTexts.filter((expanded) => expanded.tags.length > 0))
    workspace.runtime.usage.record(() =>
      Array.from(new Set(tags.flatMap((name) => workspace.catalog.tags.get(name) ?? [])), (entry) =>
        describeSnippetUse(workspace, entry, fetchedValues),
      ),
    )
}

/** A term that exceeded the budget was only named, so it has a use and no tokens. */
export function recordTermUses(
  workspace: Workspace,
  vocabulary: Vocabulary,
  { injectedTerms, omittedTerms }: Record<'injectedTerms' | 'omittedTerms', readonly Term[]>,
): void {
  workspace.runtime.usage.record(() => {
    const renderTerm = createTermRenderer(workspace.config.glossary)
    return [...injectedTerms, ...omittedTerms].flatMap((term, index) => {
      const glossary = vocabulary.terms.get(term)
      const tokens = index < injectedTerms.length ? estimateTokens(renderTerm(term)) : 0
      return glossary ? { key: computeTermKey(workspace, term, glossary), tokens } : []
    })
  })
}

function describeRuleUse(workspace: Workspace, rule: ScopedRule, isSent = true): EntryUse {
  return { key: computeRuleKey(workspace, rule), tokens: isSent ? estimateTokens(rule.text) : 0 }
}

/** Those of `rules` that are not in `sentRules` were only named or are copies, so they have a use and no tokens. */
export function recordRuleUses(
  workspace: Workspace,
  rules: readonly ScopedRule[],
  sentRules: readonly ScopedRule[],
): void {
  workspace.runtime.usage.record(() => rules.map((rule) => describeRuleUse(workspace, rule, sentRules.includes(rule))))
}

/** Counts the scoped rule or the snippet in `file`, which the host loaded as a skill. */
export function recordSkillUse(workspace: Workspace, file: string): void {
  workspace.runtime.usage.record(() => {
    const rule = workspace.scopedRules.rules.find((candidate) => candidate.file === file)
    if (rule) return [describeRuleUse(workspace, rule)]
    const entry = workspace.catalog.entries.find(({ library }) => library.file === file)
    return entry ? [describeSnippetUse(workspace, entry)] : []
  })
}

/** Counts a call that `guard` denied or held for approval. */
export function recordGuardStop(workspace: Workspace, guard: ActiveGuard): void {
  workspace.runtime.usage.record(() => [{ key: computeGuardKey(workspace, guard), tokens: 0 }])
}
