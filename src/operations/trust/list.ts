import { existsSync } from 'node:fs'
import z from '@deepseek-ai/schemastery'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { ProjectIdentity } from '../../store/git/project-identity.ts'
import { hashText } from '../../store/hash.ts'
import { serializeTerm } from '../../store/sources/entry-fingerprints.ts'
import { getSourceLocation, isEntryTrusted } from '../../store/sources/provenance.ts'
import { type Approval, type ApprovalRecord, hashApproval, toDisplayedApproval } from '../../store/state/approvals.ts'
import type { TrustGrant } from '../../store/state/trust.ts'
import { listSourceApprovals } from '../live/approval.ts'
import { escapeInvisibleCharacters } from '../live/labels.ts'
import type { Operation } from '../operation.ts'
import type { Workspace } from '../workspace.ts'

export interface ListedApproval {
  id: string
  /** Absent if only a hash was stored, and no loaded snippet declares its text. */
  approval: Approval | undefined
  /** The paths and URLs of the sources that it applies to. */
  sources: string[]
}

/** All that the user has trusted and approved in one project or, with `isPersonal`, for the personal sources. */
export interface ListedTrust {
  root: string
  isPersonal: boolean
  grants: TrustGrant[]
  /** The tags and terms that are trusted because the user saved them. */
  entries: string[]
  approvals: ListedApproval[]
}

/** Hexadecimal, so that an id on a command line never starts with a dash. */
const getApprovalId = ({ root, hash }: ApprovalRecord): string =>
  Buffer.from(hashText(root + hash), 'base64url').toString('hex', 0, 4)

function listApprovals(workspace: Workspace, scope: ProjectIdentity): ListedApproval[] {
  const records = workspace.runtime.approvals.listRecords().filter((record) => scope.matches(record))
  const declarationsByHash = Map.groupBy(
    records.every(({ display }) => display) ? [] : listSourceApprovals(workspace.catalog.entries),
    hashApproval,
  )
  return records.map((record) => {
    const declarations = (declarationsByHash.get(record.hash) ?? []).filter(({ sourceId }) =>
      record.sourceIds.includes(sourceId),
    )
    const approval = record.display ?? (declarations[0] && toDisplayedApproval(declarations[0]))
    const sourceIds = record.display ? record.sourceIds : declarations.map(({ sourceId }) => sourceId)
    return {
      id: getApprovalId(record),
      approval: approval && { kind: approval.kind, text: escapeInvisibleCharacters(approval.text) },
      sources: sourceIds.map(getSourceLocation).map(escapeInvisibleCharacters),
    }
  })
}

function listSavedEntryNames(workspace: Workspace): string[] {
  if (workspace.trust.isTrusted || !workspace.trust.savedEntries) return []
  return [
    ...workspace.catalog.entries.flatMap(({ tag, isTrusted, library }) =>
      isTrusted && !library.provenance.isTrusted ? `#${tag}` : [],
    ),
    ...workspace.glossaries.all.flatMap(({ provenance, terms }) =>
      provenance.isTrusted
        ? []
        : terms.flatMap((term) => (isEntryTrusted(provenance, term, serializeTerm) ? term.name : [])),
    ),
  ]
}

function describeTrust(currentWorkspace: Workspace, root: string): ListedTrust {
  const { approvalPolicy, runtime, trust } = currentWorkspace
  const isPersonal = root === approvalPolicy.getScope('user').key.root
  const workspace =
    isPersonal || root === trust.identity.key.root
      ? currentWorkspace
      : currentWorkspace.openDirectory(existsSync(root) ? root : undefined)
  const { grants, identity } = runtime.trust.getProjectTrust(root)
  return {
    root,
    isPersonal,
    grants,
    entries: isPersonal ? [] : listSavedEntryNames(workspace),
    approvals: listApprovals(workspace, identity),
  }
}

/** Lists the trust and the approvals of every project. */
export const listTrustedProjects: Operation<object, ListedTrust[]> = {
  input: z.object({}),
  run(workspace) {
    const { trust, approvals } = workspace.runtime
    return [...new Set([...trust.listRoots(), ...approvals.listRecords().map(({ root }) => root)])]
      .map((root) => describeTrust(workspace, root))
      .filter((listed) => listed.grants.length + listed.entries.length + listed.approvals.length > 0)
  },
}

/** Lists the approvals that apply in the workspace. */
export const listWorkspaceApprovals: Operation<object, ListedApproval[]> = {
  input: z.object({}),
  run: (workspace) =>
    (['project', 'user'] as const).flatMap((owner) =>
      listApprovals(workspace, workspace.approvalPolicy.getScope(owner)),
    ),
}

/** Revokes the approval `id`, in whichever project it was granted. */
export const revokeApproval: Operation<{ id: string }, { root: string }> = {
  input: z.object({ id: z.string().max(100).required() }),
  async run({ runtime: { approvals } }, { id }) {
    const isRequested = (record: ApprovalRecord): boolean => getApprovalId(record) === id.trim().toLowerCase()
    const record = approvals.listRecords().find(isRequested)
    if (!record) throw new StenoError('not-found', createMessage('trust.no-approval', { id }))
    await approvals.revoke(isRequested)
    return { root: record.root }
  },
}
