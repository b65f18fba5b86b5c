import type { CategoryChanges } from '../../operations/packs/changes.ts'
import type { SyncedPack, syncPacks } from '../../operations/packs/sync.ts'
import { type DiagnosticJson, toDiagnosticJson, type MessageText, type OperationResult, pickKeys } from './mapping.ts'

interface NameDiffJson {
  added: string[]
  changed: string[]
  removed: string[]
}

interface ItemDiffJson {
  category: string
  name: string
  type: 'added' | 'changed' | 'removed'
  lines: string[]
  shadows: { name: string; file: string }[]
}

const toNameDiffJson = (changes: CategoryChanges): NameDiffJson => pickKeys(changes, 'added', 'changed', 'removed')

const toItemDiffsJson = ({ category, diffs }: CategoryChanges): ItemDiffJson[] =>
  diffs.map((diff) => ({
    category,
    ...pickKeys(diff, 'name', 'type', 'lines'),
    shadows: diff.shadows.map((shadowedName) => pickKeys(shadowedName, 'name', 'file')),
  }))

interface PackJson {
  name: string
  source: string
  scope: 'personal' | 'project'
  state: 'current' | 'fetched' | 'pinned' | 'pending' | 'updated' | 'failed'
  notes: MessageText[]
  commit: string | undefined
  from: string | undefined
  /** By category: `snippets`, `skills`, `terms`, `rules`, `scopedRules` and `commands`. */
  changes: Record<string, NameDiffJson> | undefined
  diffs: ItemDiffJson[] | undefined
  cause: MessageText | undefined
  rules: { id: string; name: string; file: string; text: string; written: boolean } | undefined
  rulesCause: MessageText | undefined
}

const toPackJson = (pack: SyncedPack): PackJson => ({
  ...pickKeys(pack, 'name', 'source', 'scope', 'state', 'notes', 'commit'),
  from: pack.update?.from,
  changes:
    pack.update &&
    Object.fromEntries(pack.update.changes.map((changes) => [changes.category, toNameDiffJson(changes)])),
  diffs: pack.update?.changes.flatMap(toItemDiffsJson),
  cause: pack.cause,
  rules: pack.rules && pickKeys(pack.rules, 'id', 'name', 'file', 'text', 'written'),
  rulesCause: pack.rulesCause,
})

export interface SyncJson {
  packs: PackJson[]
  warnings: DiagnosticJson[]
  failure: MessageText | undefined
}

export const toSyncJson = (result: OperationResult<typeof syncPacks>): SyncJson => ({
  packs: result.packs.map(toPackJson),
  warnings: result.warnings.map(toDiagnosticJson),
  failure: result.failure,
})
