// Decides whether a pack's lock entry may move to another commit. Both `sync` and `use` go through here.
import { abbreviateCommit } from '../../core/text.ts'
import { parsePackAddress, redactSourceCredentials } from '../../formats/packs/address.ts'
import type { LockChange, LockEntry } from '../../formats/packs/lock.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { hashText } from '../../store/hash.ts'
import type { FileEdit } from '../../store/history/writer.ts'
import type { ExternalFormat } from '../../store/import/external-formats.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import { comparePackCheckouts, formatPackReview, type PackChanges } from './changes.ts'
import {
  addLockedTags,
  createLockEdit,
  type FetchedPack,
  fetchPack,
  listStaleLockSources,
  type PackReference,
  type UpdateApproval,
} from './lock.ts'

export interface PackUpdate {
  /** A hash of the pack and both commits, so that an approval by id covers only the displayed changes. */
  id: string
  name: string
  /** The locked commit before the update, if any. */
  from: string | undefined
  commit: string
  changes: PackChanges
  notes: LocalizedMessage[]
}

/** A lock entry and its key in the lock file. */
interface PreviousLock {
  source: string
  lockEntry: LockEntry
}

/** Thrown if `use` would move a lock entry without approval. The page catches it and displays `update`. */
export class UnapprovedUpdateError extends StenoError {
  readonly update: PackUpdate

  constructor(update: PackUpdate) {
    super('refused', createMessage('pack.not-replaced', { name: update.name, from: abbreviateCommit(update.from) }))
    this.update = update
  }
}

/**
 * Returns the lock entry that `commit` would replace, or `undefined` if no entry moves. After a manual edit of the ref,
 * it is the stale entry of the same repository. In a merge conflict, it is the first side with another commit.
 */
export function findReplacedLock(
  workspace: Workspace,
  { settingsFile, source }: PackReference,
  commit: string,
): PreviousLock | undefined {
  const toAddressKey = (text: string): string =>
    JSON.stringify({ ...parsePackAddress(redactSourceCredentials(text)), ref: undefined })
  const staleSources = listStaleLockSources(workspace, settingsFile)
  for (const candidate of [source, ...staleSources.filter((other) => toAddressKey(other) === toAddressKey(source))]) {
    const lockEntries = workspace.runtime.packs.listLockEntries(settingsFile, candidate)
    if (lockEntries.length === 0) continue
    const lockEntry = lockEntries.find((entry) => entry.commit !== commit)
    return lockEntry && { source: candidate, lockEntry }
  }
  return undefined
}

/** Returns the update of `pack` from `previousLock` to the fetched commit. It fetches the previous commit if necessary. */
export async function describePackUpdate(
  workspace: Workspace,
  pack: ConfiguredSource,
  previousLock: PreviousLock | undefined,
  { settingsFile, source, lockEntry, directory }: FetchedPack,
  context: RequestContext,
): Promise<PackUpdate> {
  const { name } = pack
  const { packs } = workspace.runtime
  const notes: LocalizedMessage[] = []
  let previousDirectory: string | undefined
  try {
    if (previousLock) {
      const reference = { settingsFile, source: previousLock.source }
      previousDirectory = packs.findCheckout(settingsFile, reference.source, previousLock.lockEntry)
      if (previousDirectory === undefined || !packs.checkouts.isComplete(previousDirectory))
        previousDirectory = (await fetchPack(workspace, reference, previousLock.lockEntry, context)).directory
      packs.checkouts.touch(previousDirectory)
    }
  } catch (error) {
    if (!(error instanceof StenoError)) throw error
    if (previousDirectory === undefined) notes.push(createMessage('sync.not-compared', { name }))
  }
  const from = previousLock?.lockEntry.commit
  const id = hashText([settingsFile, source, from, lockEntry.commit].join('\0'))
  packs.recordProposedEntry({ id, settingsFile, source, lockEntry })
  const changes = comparePackCheckouts(workspace, pack, previousDirectory, directory)
  return { id, name, from, commit: lockEntry.commit, changes, notes }
}

/** Returns whether `update` may be applied. Without `approval`, it asks the user, unless the caller is a script. */
export async function confirmPackUpdate(
  { id, name, from, commit, changes, notes }: PackUpdate,
  approval: UpdateApproval,
  { host, language, signal }: RequestContext,
): Promise<boolean> {
  if (approval !== undefined) return approval === true || approval === id
  // Only the CLI sets `hasTerminal`.
  if (host.hasTerminal === false) return true
  if (signal?.aborted) return false
  const params = { name, from: abbreviateCommit(from), commit: abbreviateCommit(commit) }
  const text = formatPackReview(changes, notes, { language, hasTerminal: host.hasTerminal === true }).join('\n')
  const question = createMessage(from ? 'sync.ask-update' : 'sync.ask-lock', params)
  return (await host.confirm?.({ ask: question, text })) ?? false
}

interface PackLockOptions {
  format: ExternalFormat | undefined
  /** The entry of the same pack that is already in the `use` list. It may have another ref. */
  existingSource: ConfiguredSource | undefined
  approval: UpdateApproval
}

/** Returns the edit that locks a pack for `use`. Throws an `UnapprovedUpdateError` if it may not replace a commit. */
export async function createApprovedLockEdit(
  workspace: Workspace,
  pack: FetchedPack,
  { format, existingSource, approval }: PackLockOptions,
  context: RequestContext,
): Promise<FileEdit> {
  const { settingsFile, source, lockEntry, directory } = pack
  const previousLock = existingSource && findReplacedLock(workspace, existingSource, lockEntry.commit)
  if (existingSource && previousLock) {
    const updatedSource = { ...existingSource, declaredFormat: format }
    const update = await describePackUpdate(workspace, updatedSource, previousLock, pack, context)
    if (!(await confirmPackUpdate(update, approval, context))) throw new UnapprovedUpdateError(update)
  }
  const replacedSources = [existingSource?.source ?? [], previousLock?.source ?? []].flat()
  // An entry from an earlier release has no tags, and `use` of the same commit must change nothing.
  const isUnchanged = workspace.runtime.packs
    .listLockEntries(settingsFile, source)
    .some(({ commit, tags }) => commit === lockEntry.commit && tags === undefined)
  return createLockEdit(settingsFile, [
    ...replacedSources.map((replacedSource): LockChange => [replacedSource, undefined]),
    [source, isUnchanged ? lockEntry : addLockedTags(workspace, lockEntry, directory, format)],
  ])
}
