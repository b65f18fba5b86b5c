import {
  hasCredentials,
  parsePackAddress,
  derivePackName,
  redactSourceCredentials,
} from '../../formats/packs/address.ts'
import { repairLockEntries } from '../../formats/packs/lock-conflict.ts'
import { type LockChange, type LockEntry, updateLockEntries } from '../../formats/packs/lock.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import { type PackCheckout, getPackLockFile } from '../../store/packs/packs.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { type PackRulesOwner, createSectionRemovalEdits } from './rules.ts'

/** Identifies a pack entry in a settings file. */
export interface PackReference {
  settingsFile: string
  source: string
}

/** `true` approves any update. A string is the `id` of the one update that the user has read. */
export type UpdateApproval = true | string | undefined

export interface FetchedPack extends PackReference, PackCheckout {
  /** Lists the skipped paths. */
  notes: LocalizedMessage[]
}

/** The edit throws on a merge conflict, unless `repairsConflict` is set. */
export function createLockEdit(
  settingsFile: string,
  changes: readonly LockChange[],
  repairsConflict = false,
): FileEdit {
  const file = getPackLockFile(settingsFile)
  const updateEntries = repairsConflict ? repairLockEntries : updateLockEntries
  return { file, kind: 'lock', edit: (text) => updateEntries(text, file, changes) }
}

/** Returns the pack's lock entry, if any. Throws if the lock file fails to load. */
export function findLockEntry({ runtime }: Workspace, { settingsFile, source }: PackReference): LockEntry | undefined {
  const { value: lockEntries, failure } = runtime.packs.readLock(settingsFile)
  if (failure) throw new StenoError('refused', failure)
  return lockEntries?.get(redactSourceCredentials(source))
}

/** Fetches the commit of `lockEntry`, or the latest commit if it is `undefined`. */
export async function fetchPack(
  { runtime }: Workspace,
  { settingsFile, source }: PackReference,
  lockEntry: LockEntry | undefined,
  context: RequestContext,
): Promise<FetchedPack> {
  const address = parsePackAddress(source)
  const displaySource = redactSourceCredentials(source)
  if (!address) throw new StenoError('refused', createMessage('pack.bad-url', { url: displaySource }))
  if (hasCredentials(source) && !runtime.packs.isPersonal(settingsFile))
    throw new StenoError('refused', createMessage('pack.credentials', { source: displaySource }))
  const name = derivePackName(address)
  context.host.reportProgress?.(createMessage('pack.fetching', { name, source: displaySource }))
  const checkout = await runtime.packs.fetch(settingsFile, address, lockEntry, {
    signal: context.signal,
    hasTerminal: context.host.hasTerminal,
  })
  const skippedPaths = checkout.skippedPaths.slice(0, 5)
  const notes =
    skippedPaths.length > 0
      ? [createMessage('pack.skipped', { name, paths: skippedPaths, count: checkout.skippedPaths.length })]
      : []
  return { ...checkout, settingsFile, source, notes }
}

/** Returns the lock entry of the update that `approval` names, if this process displayed it. */
export function findApprovedEntry(
  { runtime }: Workspace,
  { settingsFile, source }: PackReference,
  approval: UpdateApproval,
): LockEntry | undefined {
  return typeof approval === 'string' ? runtime.packs.findProposedEntry(settingsFile, source, approval) : undefined
}

/** Fetches `pack` for `use`: at the commit of its lock entry, else of `approval`, else at the latest commit. */
export async function fetchPackForUse(
  workspace: Workspace,
  pack: PackReference,
  approval: UpdateApproval,
  context: RequestContext,
): Promise<FetchedPack> {
  const lockEntry = findLockEntry(workspace, pack) ?? findApprovedEntry(workspace, pack, approval)
  const fetchedPack = await fetchPack(workspace, pack, lockEntry, context)
  workspace.runtime.packs.checkouts.prune()
  return fetchedPack
}

/** Returns `lockEntry` with the tags and aliases of its checkout in `directory`. */
export function addLockedTags(
  workspace: Workspace,
  lockEntry: LockEntry,
  directory: string,
  format: ExternalFormat | undefined,
): LockEntry {
  const names = [...workspace.isolateSource(directory, format).catalog.tags.names()]
  return { ...lockEntry, tags: names.toSorted().join(' ') }
}

/** Lists the sources that have a lock entry but are no longer in `settingsFile`. */
export function listStaleLockSources({ runtime, configuredSources }: Workspace, settingsFile: string): string[] {
  const listedSources = new Set(
    configuredSources
      .filter((configuredSource) => configuredSource.settingsFile === settingsFile)
      .map(({ source }) => redactSourceCredentials(source)),
  )
  const { value, conflict } = runtime.packs.readLock(settingsFile)
  return [...(value?.keys() ?? []), ...(conflict?.entries.keys() ?? [])].filter((source) => !listedSources.has(source))
}

/**
 * Returns the edits that remove the lock entry and rules of `pack`. Manually edited rules are retained, and
 * `describeRemainingPackRules` reports them.
 */
export async function createPackRemovalEdits(
  workspace: Workspace,
  pack: PackReference & PackRulesOwner,
  context: RequestContext,
): Promise<FileEdit[]> {
  const lockEdits = findLockEntry(workspace, pack)
    ? [createLockEdit(pack.settingsFile, [[pack.source, undefined]])]
    : []
  return [...lockEdits, ...(await createSectionRemovalEdits(workspace, pack, context))]
}
