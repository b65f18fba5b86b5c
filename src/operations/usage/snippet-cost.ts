import { LiveValues } from '../../core/snippets/live.ts'
import { estimateTokens } from '../../core/usage/token-estimate.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import type { Workspace } from '../workspace.ts'

export interface EntryCost {
  /** The estimated tokens of one use, without live values. */
  tokens: number
  hasLiveValues?: boolean
}

/** Estimates `entry` with its includes, its defaults and its text before and after the message. It runs nothing. */
export function estimateSnippetCost({ engine }: Workspace, entry: CatalogEntry): EntryCost {
  const liveValues = new LiveValues(() => '')
  const { expansion } = engine.previewUnsaved(entry, liveValues)
  return { tokens: estimateTokens(expansion.text), hasLiveValues: liveValues.requests.length > 0 }
}
