import z from '@deepseek-ai/schemastery'
import { foldText } from '../../core/text.ts'
import { redactSourceCredentials } from '../../formats/packs/address.ts'
import type { LockChange } from '../../formats/packs/lock.ts'
import { normalizePackSectionName } from '../../formats/rules/pack-section.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { getErrorReason, StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { describeMissingImports } from '../agents/rule-imports.ts'
import { applyChange } from '../history/change.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import type { Workspace } from '../workspace.ts'
import {
  addLockedTags,
  fetchPack,
  createLockEdit,
  findApprovedEntry,
  findLockEntry,
  listStaleLockSources,
  type UpdateApproval,
} from './lock.ts'
import { lintOrphanedPackRules, readPackRules, type PackRulesProposal, proposePackRules } from './rules.ts'
import { confirmPackUpdate, describePackUpdate, findReplacedLock, type PackUpdate } from './update.ts'

export interface SyncInput {
  update?: boolean
  /** Reports the updates, and writes no lock file and no rules. */
  dryRun?: boolean
  approval?: UpdateApproval
  /** The packs to sync. Defaults to all packs. */
  names?: string[]
  /** Approves or rejects all rule proposals, or lists the approved IDs. If omitted, `host.confirm` is called. */
  rules?: boolean | string[]
}

export interface SyncedPack {
  name: string
  /** The source with credentials redacted. */
  source: string
  scope: ConfiguredSource['scope']
  /** `pending` means that `update` was not applied. */
  state: 'current' | 'fetched' | 'pinned' | 'pending' | 'updated' | 'failed'
  commit?: string | undefined
  update?: PackUpdate | undefined
  /** The cause of the `failed` state. */
  cause?: LocalizedMessage
  notes: LocalizedMessage[]
  rules?: PackRulesProposal & { written: boolean }
  /** The reason that the pack's rules cannot be written. */
  rulesCause?: LocalizedMessage
}

export interface SyncResult {
  packs: SyncedPack[]
  warnings: Diagnostic[]
  /** Set if any requested step failed. Rules that await approval are not a failure. */
  failure?: LocalizedMessage | undefined
}

/** The intermediate state of one pack during a sync. */
interface PackSyncState {
  configuredSource: ConfiguredSource
  result: SyncedPack
  directory?: string
  lockChanges?: LockChange[]
}

function selectPacks(packs: readonly ConfiguredSource[], names: readonly string[]): ConfiguredSource[] {
  const matchesPack = (name: string, configuredSource: ConfiguredSource): boolean =>
    foldText(name) === foldText(configuredSource.name) || name === configuredSource.source
  const unknownName = names.find((name) => !packs.some((configuredSource) => matchesPack(name, configuredSource)))
  if (unknownName !== undefined) {
    const knownNames = packs.map(({ name }) => name)
    throw new StenoError(
      'not-found',
      createMessage('sync.unknown', { name: redactSourceCredentials(unknownName), names: knownNames }),
    )
  }
  return packs.filter(
    (configuredSource) => names.length === 0 || names.some((name) => matchesPack(name, configuredSource)),
  )
}

async function syncPackCheckout(
  workspace: Workspace,
  configuredSource: ConfiguredSource,
  { update: shouldUpdate, dryRun: isDryRun, approval }: SyncInput,
  context: RequestContext,
): Promise<PackSyncState> {
  const { name, scope, settingsFile, source, path } = configuredSource
  const result: SyncedPack = { name, source: redactSourceCredentials(source), scope, state: 'current', notes: [] }
  try {
    if (!configuredSource.provenance.isTrusted) throw new StenoError('refused', createMessage('sync.untrusted'))
    const { value: mergedEntries, conflict } = workspace.runtime.packs.readLock(settingsFile)
    const currentLockEntry =
      shouldUpdate && conflict ? mergedEntries?.get(result.source) : findLockEntry(workspace, configuredSource)
    const isFetched = path !== undefined && workspace.runtime.packs.checkouts.isComplete(path)
    if (currentLockEntry && !shouldUpdate && isFetched)
      return { configuredSource, directory: path, result: { ...result, commit: currentLockEntry.commit } }

    const requestedEntry =
      (shouldUpdate ? undefined : currentLockEntry) ?? findApprovedEntry(workspace, configuredSource, approval)
    const fetchedPack = await fetchPack(workspace, configuredSource, requestedEntry, context)
    const { lockEntry, directory, notes } = fetchedPack
    const { commit } = lockEntry
    if (commit === currentLockEntry?.commit) {
      const state = isFetched ? 'current' : 'fetched'
      return { configuredSource, directory, result: { ...result, state, commit, notes } }
    }

    const previousLock = findReplacedLock(workspace, configuredSource, commit)
    // If neither side of a conflict parses, the entry that would be replaced is unknown.
    const isEntryUnreadable =
      conflict !== undefined && workspace.runtime.packs.listLockEntries(settingsFile, source).length === 0
    const update =
      previousLock || isDryRun || isEntryUnreadable
        ? await describePackUpdate(workspace, configuredSource, previousLock, fetchedPack, context)
        : undefined
    return {
      configuredSource,
      directory,
      lockChanges: [
        [previousLock?.source ?? source, undefined],
        [source, addLockedTags(workspace, lockEntry, directory, configuredSource.declaredFormat)],
      ],
      result: {
        ...result,
        state: update ? 'pending' : 'pinned',
        commit,
        update,
        notes: [...notes, ...(update?.notes ?? [])],
      },
    }
  } catch (error) {
    return {
      configuredSource,
      result: { ...result, state: 'failed', commit: configuredSource.commit, cause: getErrorReason(error) },
    }
  }
}

/**
 * Writes the lock entries of `states` as a single change. With `shouldPrune`, also removes the stale entries. With
 * `shouldRepair`, also writes each lock file that has a merge conflict.
 */
async function writeLockEntries(
  workspace: Workspace,
  states: readonly PackSyncState[],
  { shouldPrune, shouldRepair }: Record<'shouldPrune' | 'shouldRepair', boolean>,
  context: RequestContext,
): Promise<void> {
  const findConflict = (settingsFile: string) => workspace.runtime.packs.readLock(settingsFile).conflict
  const changedStates = states.filter(
    ({ lockChanges, configuredSource }) => lockChanges ?? (shouldRepair && findConflict(configuredSource.settingsFile)),
  )
  if (changedStates.length === 0) return
  const statesByFile = Map.groupBy(changedStates, ({ configuredSource }) => configuredSource.settingsFile)
  const edits = Array.from(statesByFile, ([settingsFile, fileStates]) => {
    // No update can resolve the conflict of a stale entry.
    const removals = listStaleLockSources(workspace, settingsFile)
      .filter((source) => shouldPrune || findConflict(settingsFile)?.entries.has(source))
      .map((source): LockChange => [source, undefined])
    const changes = fileStates.flatMap(({ lockChanges = [] }) => lockChanges)
    return createLockEdit(settingsFile, [...removals, ...changes], shouldRepair)
  })
  await applyChange(workspace, context, {
    summary: createMessage('did.sync', { names: changedStates.map(({ configuredSource }) => configuredSource.name) }),
    edits,
  })
}

async function confirmPackRules(
  { id, name, file, text }: PackRulesProposal,
  approval: SyncInput['rules'],
  context: RequestContext,
): Promise<boolean> {
  if (context.signal?.aborted) return false
  if (approval !== undefined) return Array.isArray(approval) ? approval.includes(id) : approval
  const confirmation = createMessage(text === '' ? 'pack-rules.ask-remove' : 'pack-rules.ask', { name, file })
  return (await context.host.confirm?.({ ask: confirmation, text })) ?? false
}

/** Returns whether another pack in `scope` has the same section name, so that each would overwrite the other. */
function hasSectionConflict({ configuredSources }: Workspace, { name, scope, source }: ConfiguredSource): boolean {
  return configuredSources.some(
    (other) =>
      other.pack &&
      other.scope === scope &&
      other.source !== source &&
      normalizePackSectionName(other.name) === normalizePackSectionName(name),
  )
}

async function writePackRules(
  workspace: Workspace,
  { configuredSource, directory, result }: PackSyncState,
  approval: SyncInput['rules'],
  context: RequestContext,
): Promise<void> {
  if (directory === undefined) return
  const { name, scope } = configuredSource
  try {
    if (hasSectionConflict(workspace, configuredSource)) {
      if (readPackRules(directory) !== '') result.rulesCause = createMessage('pack-rules.same-name', { name })
      return
    }
    const pendingChange = await proposePackRules(workspace, { name, scope, directory }, context)
    if (!pendingChange) return
    const { offer: proposal, edit } = pendingChange
    result.rules = { ...proposal, written: false }
    if (!(await confirmPackRules(proposal, approval, context))) return
    await applyChange(workspace, context, {
      summary: createMessage('did.pack-rules', { name }),
      edits: [edit],
      text: proposal.text,
    })
    result.rules.written = true
  } catch (error) {
    result.rulesCause = getErrorReason(error)
  }
}

/**
 * Fetches and locks the configured packs, and proposes their rules. A lock entry moves only if its update is approved.
 * A failure in one pack does not abort the others.
 */
export const syncPacks: Operation<SyncInput, SyncResult> = {
  input: z.object({
    update: z.boolean(),
    dryRun: z.boolean(),
    approval: z.union([z.const(true), z.string()]),
    names: z.array(z.string()),
    rules: z.union([z.boolean(), z.array(z.string())]),
  }),
  async run(initialWorkspace, input, context) {
    const { update: shouldUpdate = false, dryRun: isDryRun = false, approval, names = [], rules } = input
    // The request's snapshot would keep reporting the packs as not fetched.
    const workspace = initialWorkspace.reopen()
    const packs = workspace.configuredSources.filter(({ pack }) => pack)
    const hasNoErrors = workspace.loadedDiagnostics.every(
      ({ severity, message }) => severity !== 'error' || (shouldUpdate && message.code === 'lock.conflict'),
    )
    const states: PackSyncState[] = []
    for (const configuredSource of selectPacks(packs, names))
      states.push(await syncPackCheckout(workspace, configuredSource, input, context))
    for (const { result } of isDryRun ? [] : states)
      if (result.update && (await confirmPackUpdate(result.update, approval, context)))
        result.state = result.update.from ? 'updated' : 'pinned'

    const completedStates = isDryRun ? [] : states.filter(({ result }) => !['failed', 'pending'].includes(result.state))
    const isFullSync = hasNoErrors && names.length === 0 && completedStates.length === states.length
    await writeLockEntries(workspace, completedStates, { shouldPrune: isFullSync, shouldRepair: shouldUpdate }, context)
    workspace.runtime.packs.checkouts.prune()
    for (const state of completedStates) await writePackRules(workspace, state, rules, context)
    const lastWritten = completedStates.findLast(({ result }) => result.scope === 'project' && result.rules?.written)
    lastWritten?.result.notes.push(...(await describeMissingImports(workspace, context)))

    const results = states.map(({ result }) => result)
    const failedNames = results.filter(({ cause, rulesCause }) => cause ?? rulesCause).map(({ name }) => name)
    const remainingConflicts = [...new Set(shouldUpdate ? packs.map(({ settingsFile }) => settingsFile) : [])].flatMap(
      (settingsFile) => workspace.runtime.packs.readLock(settingsFile).conflict?.diagnostic ?? [],
    )
    const warnings = [...remainingConflicts, ...(isFullSync ? await lintOrphanedPackRules(workspace, context) : [])]
    if (failedNames.length > 0)
      return { packs: results, warnings, failure: createMessage('sync.incomplete', { names: failedNames }) }
    const hasErrors = !hasNoErrors || (remainingConflicts.length > 0 && !isDryRun)
    return { packs: results, warnings, ...(hasErrors && { failure: createMessage('sync.unsound') }) }
  },
}
