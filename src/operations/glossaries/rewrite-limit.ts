import { toTermKey } from '../../core/glossaries/terms.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'

const MAX_REWRITES = 2

/**
 * Runs `save`, or throws if the model has rewritten the term `name` `MAX_REWRITES` times in a row since the last user
 * prompt. A model that keeps rewording one term is guessing, and should ask. A user's saves have no limit.
 */
export async function enforceRewriteLimit<T extends { action: 'created' | 'updated' | 'unchanged' }>(
  { runtime }: Workspace,
  { isModel, session }: RequestContext,
  name: string,
  save: () => Promise<T>,
): Promise<T> {
  if (!isModel) return save()
  const counter = runtime.termRewrites.getOrCreate(session?.owner ?? '', () => ({ count: 0 }))
  const key = toTermKey(name.trim()).toLowerCase()
  if (counter.term === key && counter.count >= MAX_REWRITES)
    throw new StenoError('refused', createMessage('tool.rewritten', { name }))
  const result = await save()
  counter.count = (counter.term === key ? counter.count : 0) + (result.action === 'created' ? 0 : 1)
  counter.term = key
  return result
}
