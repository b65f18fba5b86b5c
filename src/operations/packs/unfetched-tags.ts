import type { Expansion, ExpansionWarning, UnfetchedTagsWarning } from '../../core/snippets/expansion.ts'
import { isDirectiveOrHexColor, listUnknownTagWords } from '../../core/snippets/lint.ts'
import { createPromptTagClassifier } from '../../core/snippets/prompt-tag-classifier.ts'
import { MAX_UNFETCHED_TAGS } from '../../core/snippets/unfetched-tags.ts'
import { MAX_TAG_LENGTH, normalizeTag } from '../../core/tags.ts'
import { truncateText } from '../../core/text.ts'
import { canShadowEntry } from '../../store/packs/unfetched-packs.ts'
import type { Workspace } from '../workspace.ts'

/**
 * Returns warnings for the tags of the prompt `text` that the engine has no stub for: those of an untrusted pack, and
 * those that a pack with an unknown tag list may define.
 */
export function diagnoseUnfetchedTags(workspace: Workspace, text: string, { touched }: Expansion): ExpansionWarning[] {
  const { unfetchedPacks, catalog, engine, config, configuredSources } = workspace
  if (unfetchedPacks.length === 0) return []
  const unknownWords = listUnknownTagWords(text, engine.tags, createPromptTagClassifier(text, config.skipCode))
    .filter(({ start }) => text[start - 1] !== '\\')
    .map(({ word }) => normalizeTag(truncateText(word, MAX_TAG_LENGTH)))
  return unfetchedPacks.flatMap(({ configuredSource, tags: packTags, hasLockedTags }): ExpansionWarning[] => {
    const createWarnings = (code: UnfetchedTagsWarning['code'], names: string[]): ExpansionWarning[] => {
      const tags = [...new Set(names)].slice(0, MAX_UNFETCHED_TAGS)
      // The model receives the warning, so it omits the name that an untrusted project chose.
      const pack = configuredSource.provenance.isTrusted ? configuredSource.name : ''
      return tags.length > 0 ? [{ code, params: { tags, pack } }] : []
    }
    if (!configuredSource.provenance.isTrusted)
      return createWarnings(
        'pack-tags.untrusted',
        unknownWords.flatMap((word) => packTags.matchAt(word, 0)?.name ?? []),
      )
    if (hasLockedTags) return []
    const shadowableTags = touched.filter((name) => {
      const entry = name.includes(':') ? undefined : catalog.tags.get(name)
      return entry && canShadowEntry(configuredSource, entry, configuredSources)
    })
    const possibleTags = unknownWords.filter((word) => !isDirectiveOrHexColor(word))
    return createWarnings('pack-tags.unknown', [...shadowableTags, ...possibleTags])
  })
}
