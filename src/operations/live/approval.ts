import type { LiveValueRequest } from '../../core/snippets/live.ts'
import type { Snippet } from '../../core/snippets/tokens.ts'
import {
  toEnvironmentName,
  isFileMention,
  getLiveSource,
  findReferencedVariables,
  type SnippetVar,
  isReservedEnvironmentName,
} from '../../core/snippets/vars.ts'
import { getPersonalDirectory } from '../../store/fs/paths.ts'
import { ProjectIdentity } from '../../store/git/project-identity.ts'
import type { CatalogEntry, LoadedLibrary } from '../../store/libraries/catalog.ts'
import { DIRECTORY_SOURCE_ID, type Provenance } from '../../store/sources/provenance.ts'
import { type Approval, type ApprovalStore, hashApproval, type SourceApproval } from '../../store/state/approvals.ts'
import type { ProjectTrust } from '../../store/state/trust.ts'

/** Returns the library of `snippet`, or `undefined` if it was not loaded from a file. */
export const findSnippetLibrary = (snippet: Snippet | CatalogEntry): LoadedLibrary | undefined =>
  'library' in snippet ? snippet.library : undefined

export const isProjectSnippet = (snippet: Snippet): boolean =>
  findSnippetLibrary(snippet)?.provenance.owner === 'project'
const isThirdPartySnippet = (snippet: Snippet): boolean => findSnippetLibrary(snippet)?.provenance.isThirdParty === true
const isUntrustedSnippet = (snippet: Snippet | CatalogEntry): boolean => 'library' in snippet && !snippet.isTrusted

const getSnippetSourceId = (snippet: Snippet | undefined): string =>
  (snippet && findSnippetLibrary(snippet)?.provenance.sourceId) ?? DIRECTORY_SOURCE_ID

type NamedValues = readonly (readonly [name: string, value: string])[]

function prependAssignments(values: NamedValues, text: string): string {
  return [...values.map(([name, value]) => `${name}=${JSON.stringify(value)}`), text].join('\n')
}

/**
 * Creates the approval for the third-party command or path `raw`. It covers the referenced defaults, so a changed
 * default requires a new approval. It also covers reserved variables in `env`, such as `BASH_ENV`, since they control
 * the command's behaviour.
 */
function createApproval(vars: readonly SnippetVar[], kind: Approval['kind'], raw: string, env: NamedValues): Approval {
  const referencedNames = findReferencedVariables(raw)
  const isReferenced = (name: string): boolean =>
    kind === 'run' ? referencedNames.has(toEnvironmentName(name)) : raw.includes(name)
  const defaults = vars.flatMap(({ name, default: value }) =>
    value && isReferenced(name) && !isReservedEnvironmentName(name) ? [[name, value] as const] : [],
  )
  const sensitiveValues = env.filter(([name, value]) => isReservedEnvironmentName(name) && value !== '')
  return { kind, text: prependAssignments([...sensitiveValues, ...defaults], raw) }
}

/** Returns the approval that `request` requires, or `undefined`. */
function getRequiredApproval(request: LiveValueRequest, projectValues: readonly string[]): Approval | undefined {
  const { kind, raw, target, env, argumentNames, snippet, includedBy } = request
  if (kind === 'skill') return undefined
  // A mention attaches only files that the project would commit, as in the tool that it was imported from.
  if (kind === 'file' && isFileMention(raw) && !isProjectSnippet(snippet) && !includedBy.some(isProjectSnippet))
    return undefined
  if (isThirdPartySnippet(snippet)) {
    const userArgumentNames = includedBy.some(isThirdPartySnippet) ? [] : argumentNames
    const otherValues = Object.entries(env).filter(([name]) => !userArgumentNames.includes(name))
    return createApproval(snippet.vars ?? [], kind, raw, otherValues)
  }
  // A third-party snippet that includes a user's snippet can control its path or arguments. So can project variables.
  const values = Object.entries(env)
  const usesProjectValue = projectValues.some(
    (value) => value !== '' && ((target !== raw && target.includes(value)) || Object.values(env).includes(value)),
  )
  const hasThirdPartyInput =
    usesProjectValue || (includedBy.some(isThirdPartySnippet) && (target !== raw || values.length > 0))
  return hasThirdPartyInput || includedBy.some(isUntrustedSnippet)
    ? { kind, text: prependAssignments(values, target) }
    : undefined
}

export function deduplicateApprovals<T extends Approval>(approvals: readonly T[]): T[] {
  return [...new Map(approvals.map((approval) => [approval.kind + approval.text, approval])).values()]
}

/** Lists the approvals for every command and file that `snippets` declare. */
export function listDeclaredApprovals(snippets: readonly Pick<Snippet, 'vars'>[]): Approval[] {
  return deduplicateApprovals(
    snippets.flatMap(({ vars = [] }) => vars.flatMap((variable) => listVariableApprovals(vars, variable))),
  )
}

/** Lists the approvals that `variable` requires when the other `vars` have their default values. */
function listVariableApprovals(vars: readonly SnippetVar[], variable: SnippetVar): Approval[] {
  const source = getLiveSource(variable)
  if (!source || source.kind === 'skill') return []
  const { kind, raw } = source
  const referencedNames = findReferencedVariables(kind === 'run' ? raw : '')
  const env = vars
    .map((other) => [toEnvironmentName(other.name), other.default ?? ''] as const)
    .filter(([name]) => referencedNames.has(name))
  // An argument overrides a default, in which case the approval omits that default's `env` value.
  return [createApproval(vars, kind, raw, env), createApproval(vars, kind, raw, [])]
}

/** Lists the approvals that `snippets` declare, each for its snippet's source. */
export function listSourceApprovals(snippets: readonly Snippet[]): SourceApproval[] {
  return [...Map.groupBy(snippets, getSnippetSourceId)].flatMap(([sourceId, sourceSnippets]) =>
    listDeclaredApprovals(sourceSnippets).map((approval) => ({ ...approval, sourceId })),
  )
}

/** A mention is the last line of its approval. The lines before it are default values. */
const isMentionApproval = ({ kind, text }: Approval): boolean =>
  kind === 'file' && isFileMention(text.slice(text.lastIndexOf('\n') + 1))

/** Decides which live values require approval, and where each approval applies. Use `workspace.approvalPolicy`. */
export class ApprovalPolicy {
  private readonly store: ApprovalStore
  private readonly trust: ProjectTrust
  private readonly home: string
  /** The placeholder values from the project's settings. */
  private readonly projectValues: readonly string[]
  private cachedPersonalScope: ProjectIdentity | undefined

  constructor(store: ApprovalStore, trust: ProjectTrust, home: string, projectValues: readonly string[]) {
    this.store = store
    this.trust = trust
    this.home = home
    this.projectValues = projectValues
  }

  /** Returns the scope of the approvals for the sources of `owner`. The user's scope covers every project. */
  getScope(owner: Provenance['owner']): ProjectIdentity {
    return owner === 'project'
      ? this.trust.identity
      : (this.cachedPersonalScope ??= new ProjectIdentity(getPersonalDirectory(this.home)))
  }

  /** Returns the approval that `request` requires and the user has not granted, or `undefined`. */
  findMissingApproval(request: LiveValueRequest): SourceApproval | undefined {
    const approval = getRequiredApproval(request, this.projectValues)
    if (!approval) return undefined
    const includeChain = [...request.includedBy, request.snippet]
    const sourceApproval = { ...approval, sourceId: getSnippetSourceId(includeChain.findLast(isThirdPartySnippet)) }
    return this.isGranted(sourceApproval, includeChain.some(isProjectSnippet) ? 'project' : 'user')
      ? undefined
      : sourceApproval
  }

  /** Returns one request for each key. Of equal requests from several sources, it prefers an approved one. */
  deduplicateRequests(requests: readonly LiveValueRequest[]): LiveValueRequest[] {
    return [...Map.groupBy(requests, ({ key }) => key).values()].flatMap(
      (equalRequests) =>
        equalRequests.findLast((request) => !this.findMissingApproval(request)) ?? equalRequests.slice(-1),
    )
  }

  /** Returns whether every command and file that `entry` declares is approved. */
  isSnippetApproved(entry: CatalogEntry): boolean {
    return listSourceApprovals([entry]).every((approval) => this.isGranted(approval, entry.library.provenance.owner))
  }

  /** Lists the missing approvals for the `snippets` of one source. A file mention in a user's source requires none. */
  listMissingApprovals({ owner, sourceId }: Provenance, snippets: readonly Snippet[]): Approval[] {
    return listDeclaredApprovals(snippets).filter(
      (approval) =>
        !this.isGranted({ ...approval, sourceId }, owner) && (owner === 'project' || !isMentionApproval(approval)),
    )
  }

  /** Stores `approvals` for one source, in the scope of its owner. */
  grantForSource(
    { owner, sourceId }: Pick<Provenance, 'owner' | 'sourceId'>,
    approvals: readonly Approval[],
  ): Promise<void> {
    return this.store.grant(
      this.getScope(owner),
      approvals.map((approval) => ({ ...approval, sourceId })),
    )
  }

  /** Stores `approvals` for the current project only. */
  grantForProject(approvals: readonly SourceApproval[]): Promise<void> {
    return this.store.grant(this.getScope('project'), approvals)
  }

  /** Revokes the approvals of a source: in this project if the project lists it, else in all projects. */
  async revokeSource({ sourceId }: Provenance, listScope: 'personal' | 'project'): Promise<void> {
    await this.store.revoke(
      (record, id) => id === sourceId && (listScope === 'personal' || this.getScope('project').matches(record)),
    )
  }

  private isGranted(approval: SourceApproval, owner: Provenance['owner']): boolean {
    return this.store
      .findRecords(hashApproval(approval))
      .some(
        (record) =>
          record.sourceIds.includes(approval.sourceId) &&
          (this.getScope('project').matches(record) || this.getScope(owner).matches(record)),
      )
  }
}
