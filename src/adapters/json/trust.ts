import type { ListedTrust } from '../../operations/trust/list.ts'
import type { TrustProjectResult, untrustProject } from '../../operations/trust/trust.ts'
import { getProjectStenoDirectory } from '../../store/fs/paths.ts'
import type { Approval } from '../../store/state/approvals.ts'
import { type OperationResult, pickKeys } from './mapping.ts'

export interface ApprovalJson {
  kind: 'run' | 'file' | 'diff'
  text: string
}

export const toApprovalJson = (approval: Approval): ApprovalJson => pickKeys(approval, 'kind', 'text')

export interface TrustJson {
  root: string
  files: string[]
  replacing: string[]
  live: ApprovalJson[]
}

export const toTrustJson = (result: TrustProjectResult): TrustJson => ({
  ...pickKeys(result, 'root', 'files', 'replacing'),
  live: result.live.map(toApprovalJson),
})

export interface TrustGrantJson {
  root: string
  folder?: string | undefined
  source?: string | undefined
  /** The tags and terms that the user saved in `folder`. */
  entries?: string[]
  liveOnly?: true
  isPersonal?: true | undefined
  /** In the first row of each `root`. */
  approvals?: (Partial<ApprovalJson> & { id: string; sources: string[] })[]
}

export function toTrustGrantsJson({ root, isPersonal, grants, entries, approvals }: ListedTrust): TrustGrantJson[] {
  const rows: TrustGrantJson[] = grants.map((grant) => pickKeys(grant, 'root', 'folder', 'source'))
  if (entries.length > 0) rows.push({ root, folder: getProjectStenoDirectory(root), entries })
  const [firstRow = { root, liveOnly: true, isPersonal: isPersonal || undefined }, ...otherRows] = rows
  const approvalRows = approvals.map(({ id, approval, sources }) => ({
    id,
    ...(approval && toApprovalJson(approval)),
    sources,
  }))
  return [{ ...firstRow, approvals: approvalRows }, ...otherRows]
}

export interface UntrustJson {
  root: string
  changed: boolean
}

export const toUntrustJson = (result: OperationResult<typeof untrustProject>): UntrustJson =>
  pickKeys(result, 'root', 'changed')
