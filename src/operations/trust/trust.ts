import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { toSingleLine } from '../../core/text.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { expandTilde, getProjectStenoDirectory } from '../../store/fs/paths.ts'
import type { CatalogEntry } from '../../store/libraries/catalog.ts'
import { isPerProjectEntry } from '../../store/sources/configured-sources.ts'
import { isPersonalDirectory } from '../../store/sources/provenance.ts'
import type { Approval } from '../../store/state/approvals.ts'
import { getVocabulary } from '../glossaries/vocabulary.ts'
import { deduplicateApprovals, isProjectSnippet, listSourceApprovals } from '../live/approval.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'

/** Returns whether the project is trusted, or `undefined` if it has nothing to trust. Reads none of its libraries. */
export function isProjectTrusted({ paths, trust, configuredSources }: Workspace): boolean | undefined {
  const directories = paths.directories
    .map(getProjectStenoDirectory)
    .filter((directory) => existsSync(directory) && !isPersonalDirectory(directory, paths))
  const states = [
    ...directories.map(() => trust.isTrusted),
    ...configuredSources
      .filter(isPerProjectEntry)
      .flatMap(({ path, provenance }) => (path && existsSync(path) ? provenance.isTrusted : [])),
  ]
  return states.length > 0 ? states.every(Boolean) : undefined
}

const getHistoryStep = ({ runtime }: Workspace): number => runtime.writer.history.listRecords()[0]?.step ?? 0

/** Returns the project's tags and terms that override the user's only when the project is trusted. */
function listOverridingNames(workspace: Workspace): string[] {
  const { withheldNames: withheld } = workspace.catalog
  const terms = getVocabulary(workspace).withheldTerms
  return [...[...withheld.values()].flat().map((name) => `#${name}`), ...terms.map(({ name }) => name)]
}

/** A skill in the personal directory has no `use` entry to approve its commands, so each project approves them. */
function isApprovedByTrust(entry: CatalogEntry): boolean {
  const { configuredSource, provenance } = entry.library.parentSource
  return isProjectSnippet(entry) || (provenance.isThirdParty && !configuredSource)
}

export interface TrustProjectResult {
  root: string
  files: string[]
  /** The project's names that were withheld before this grant. */
  replacing: string[]
  /** The approvals granted for the commands and files of the project's snippets. */
  live: Approval[]
}

/** Returns the lines that name the trusted root, its files, and the user's names that it now overrides. */
export function describeTrustGrant({ root, files, replacing }: TrustProjectResult): (string | LocalizedMessage)[] {
  return [
    createMessage('trust.granted', { root }),
    ...files.map((file) => toSingleLine(`  ${file}`)),
    ...(replacing.length > 0 ? [createMessage('trust.replacing', { names: replacing })] : []),
  ]
}

/** Trusts the project. With `live`, it also approves the currently declared commands and files. */
export const trustProject: Operation<{ live?: boolean }, TrustProjectResult> = {
  input: z.object({ live: z.boolean() }),
  async run(workspace, input) {
    const { paths, trust } = workspace
    const approvals = input.live ? listSourceApprovals(workspace.catalog.entries.filter(isApprovedByTrust)) : []
    if (isProjectTrusted(workspace) === undefined && approvals.length === 0)
      throw new StenoError('not-found', createMessage('trust.no-folder', { root: paths.root }))
    const overridingNames = listOverridingNames(workspace)
    await trust.grantProject(getHistoryStep(workspace))
    await workspace.approvalPolicy.grantForProject(approvals)
    // The diagnostics of the untrusted project would advise the user to trust it.
    const { catalog, glossaries, configuredSources } = workspace.reopenAfterChange()
    const files = [...catalog.libraries, ...glossaries.all].flatMap(({ provenance, file }) =>
      provenance.kind === 'project-directory' ? file : [],
    )
    for (const { provenance, name } of configuredSources) if (provenance.isSelectedByProject) files.push(name)
    return { root: trust.identity.key.root, files, replacing: overridingNames, live: deduplicateApprovals(approvals) }
  },
}

/** Revokes a project's trust and approvals. `root` selects another project, which need not exist. */
export const untrustProject: Operation<{ root?: string }, { root: string; changed: boolean }> = {
  input: z.object({ root: z.string() }),
  async run(workspace, input) {
    const { paths, runtime } = workspace
    const trust = runtime.trust.getProjectTrust(
      input.root === undefined ? paths.root : resolve(paths.cwd, expandTilde(input.root)),
    )
    const { root } = trust.identity.key
    const changes = await Promise.all([
      trust.revoke(getHistoryStep(workspace)),
      runtime.approvals.revoke((record) => record.root === root),
    ])
    return { root, changed: changes.includes(true) }
  },
}
