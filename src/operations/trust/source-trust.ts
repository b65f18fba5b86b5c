import { dirname } from 'node:path'
import { resolveRealPath } from '../../store/fs/paths.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import type { Workspace } from '../workspace.ts'

export const toSourceReference = ({ settingsFile, source }: Pick<ConfiguredSource, 'settingsFile' | 'source'>) => ({
  directory: dirname(settingsFile),
  source,
})

/** Lists the entries of the `use` lists in `settingsFiles`. */
export function listSourcesIn(workspace: Workspace, settingsFiles: readonly string[]): ConfiguredSource[] {
  if (settingsFiles.length === 0) return []
  const realPaths = new Set(settingsFiles.map(resolveRealPath))
  return workspace.configuredSources.filter(({ settingsFile }) => realPaths.has(resolveRealPath(settingsFile)))
}

const listMissingSources = (sources: readonly ConfiguredSource[], others: readonly ConfiguredSource[]) =>
  sources.filter(
    ({ source, settingsFile }) =>
      !others.some((other) => other.source === source && other.settingsFile === settingsFile),
  )

/**
 * Ends the trust and the approvals of the sources that a change removed. An undo or a redo that lists a source again
 * restores its trust, but not its approvals.
 */
export async function updateSourceTrust(
  { trust, approvalPolicy }: Workspace,
  { before, after, isRevert }: { before: ConfiguredSource[]; after: ConfiguredSource[]; isRevert: boolean },
): Promise<void> {
  for (const removedSource of listMissingSources(before, after)) {
    const { provenance, scope } = removedSource
    await trust.suspendSource(toSourceReference(removedSource))
    // A pack that moves to another ref keeps its id.
    if (after.every((other) => other.provenance.sourceId !== provenance.sourceId))
      await approvalPolicy.revokeSource(provenance, scope)
  }
  if (isRevert)
    for (const restoredSource of listMissingSources(after, before))
      await trust.restoreSource(toSourceReference(restoredSource))
}
