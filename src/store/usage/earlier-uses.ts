// Session records name the tags and terms that were sent before counting started, without a time or a project.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { toTermKey } from '../../core/glossaries/terms.ts'
import { normalizeTag } from '../../core/tags.ts'
import { computeFingerprint } from '../../core/text.ts'
import { readJsonFile } from '../fs/json.ts'
import { getStateDirectory } from '../state/state-directory.ts'
import { MAX_COUNTED_ENTRIES } from './counts.ts'
import { UsageStore } from './usage-store.ts'

const NAME_LIST_SCHEMA = z.array(z.string().required())
const SENT_NAMES_SCHEMA = z.object({ sent: z.array(z.object({ tags: NAME_LIST_SCHEMA, terms: NAME_LIST_SCHEMA })) })

/** The qualifier of `library:tag` is ignored. */
export const computeEarlierTagKey = (name: string): string =>
  computeFingerprint(`#${normalizeTag(name.slice(name.indexOf(':') + 1))}`)
export const computeEarlierTermKey = (name: string): string => computeFingerprint(toTermKey(name))

/** Starts counting, with the names in the session records. Does nothing if counting has started. */
export function seedUsageCounts(home: string): void {
  const store = new UsageStore(home)
  if (store.read().since !== undefined) return
  const directory = getStateDirectory(home, 'sessions')
  const keys = new Set<string>()
  for (const name of readdirSync(directory))
    for (const { tags, terms } of readJsonFile(join(directory, name), SENT_NAMES_SCHEMA)?.sent ?? [])
      for (const key of [...tags.map(computeEarlierTagKey), ...terms.map(computeEarlierTermKey)]) keys.add(key)
  if (keys.size > 0)
    store.writeBatch({ since: Date.now(), entries: {}, earlierKeys: [...keys].slice(0, MAX_COUNTED_ENTRIES) })
}
