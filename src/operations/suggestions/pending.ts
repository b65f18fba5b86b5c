import { mayContainTag } from '../../core/snippets/tag-classifier.ts'
import { normalizeTag } from '../../core/tags.ts'
import { findPackRule } from '../../formats/rules/pack-section.ts'
import { findRule } from '../../formats/rules/section.ts'
import type { SentMessageRecord } from '../../store/state/sessions.ts'
import { isEquivalentSuggestion, type SuggestionContent, type Suggestion } from '../../store/state/suggestions.ts'
import { findTermByName } from '../glossaries/terms.ts'
import { getVocabulary } from '../glossaries/vocabulary.ts'
import type { RequestContext } from '../request-context.ts'
import { tryPrepareRuleText } from '../rules/expand-tags.ts'
import { findEquivalentScopedRules } from '../rules/similar.ts'
import { loadRuleTargets } from '../rules/targets.ts'
import type { Workspace } from '../workspace.ts'

/** Returns the global suggestions and those that originated in the current project. */
function listStoredSuggestions({ runtime, paths }: Workspace): Suggestion[] {
  return runtime.suggestions.pending.filter(({ scope, root }) => scope === 'global' || root === paths.root)
}

/**
 * Returns the pending suggestions, oldest first. Omits those that a file already contains, even through a manual edit.
 * A rule has the text that would be saved.
 */
export async function listPendingSuggestions(
  workspace: Workspace,
  context: RequestContext,
  sessionId?: string,
): Promise<Suggestion[]> {
  const storedSuggestions = listStoredSuggestions(workspace)
    .filter((suggestion) => sessionId === undefined || suggestion.session === sessionId)
    .map((suggestion) =>
      suggestion.kind === 'rule' && mayContainTag(suggestion.text)
        ? { ...suggestion, text: tryPrepareRuleText(workspace, suggestion.text, context).text }
        : suggestion,
    )
  const targets = storedSuggestions.some(({ kind }) => kind === 'rule') ? await loadRuleTargets(workspace, context) : []
  return storedSuggestions.filter((suggestion) => {
    if (suggestion.kind === 'term') return !findTermByName(getVocabulary(workspace, context.session), suggestion.term)
    if (suggestion.kind === 'snippet') return !workspace.catalog.tags.get(normalizeTag(suggestion.tag))
    if (findEquivalentScopedRules(workspace, suggestion.text).length > 0) return false
    return !targets.some(
      ({ content, packRules }) => findRule(content, suggestion.text) ?? findPackRule(packRules, suggestion.text),
    )
  })
}

/**
 * Removes `suggestion` from the pending list. If it came from "Edit first…", the record of that message gets `outcome`,
 * with the `file` that has the rule.
 */
export async function resolveSuggestion(
  { runtime }: Workspace,
  suggestion: Suggestion,
  outcome: 'saved' | 'known' | 'pinned' | 'skipped',
  file = '',
): Promise<void> {
  const { id, session, toEdit } = suggestion
  // A skip can be reverted, so its record may be updated again.
  const updateRecord = (record: SentMessageRecord): SentMessageRecord =>
    record.rule?.suggestionId === id && ['editing', 'skipped'].includes(record.rule.outcome)
      ? { ...record, rule: { ...record.rule, outcome, detail: file } }
      : record
  try {
    if (toEdit && runtime.sessions.has(session))
      await runtime.sessions.update(session, ({ sent }) => ({ sent: sent.map(updateRecord) }))
  } finally {
    await runtime.suggestions.resolvePending(suggestion, outcome === 'skipped')
  }
}

/** Removes the suggestions equivalent to `savedContent`. Errors are ignored, so they cannot fail the save. */
export async function removeSavedSuggestions(
  workspace: Workspace,
  savedContent: SuggestionContent,
  file?: string,
): Promise<void> {
  const duplicates = listStoredSuggestions(workspace).filter((suggestion) =>
    isEquivalentSuggestion(suggestion, savedContent),
  )
  await Promise.allSettled(duplicates.map((suggestion) => resolveSuggestion(workspace, suggestion, 'saved', file)))
}
