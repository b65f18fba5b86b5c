import z from '@deepseek-ai/schemastery'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { maskOutputSecrets } from '../../core/secrets/masking.ts'
import { truncateMiddle } from '../../core/snippets/truncate-middle.ts'
import type { ProjectIdentity, ProjectKey } from '../git/project-identity.ts'
import { computeSha256 } from '../hash.ts'
import { StateFile } from './state-file.ts'
import { PROJECT_KEY_FIELDS } from './trust.ts'

const APPROVAL_KINDS = ['run', 'file', 'diff'] as const

/** A command, a path or a diff, identified by its exact text. */
export interface Approval {
  kind: (typeof APPROVAL_KINDS)[number]
  text: string
}

/** An approval for the source that has `Provenance.sourceId`. */
export interface SourceApproval extends Approval {
  sourceId: string
}

/** One approved text in one project. Under the personal directory as `root`, it applies in every project. */
export interface ApprovalRecord extends ProjectKey {
  hash: string
  sourceIds: string[]
  /** For display: masked and truncated. It is absent from a record that was migrated from a bare hash. */
  display?: Approval | undefined
}

interface StoredApprovals {
  approvals: ApprovalRecord[]
  /** The hashes of format 2, by project root. A migration moves them to `approvals`. */
  projects: Record<string, string[]>
}

const APPROVALS_SCHEMA: z<Partial<StoredApprovals>, StoredApprovals> = z.object({
  approvals: z.array(
    z.object({
      ...PROJECT_KEY_FIELDS,
      hash: z.string().required(),
      sourceIds: z.array(z.string().required()),
      display: z.union([z.object({ kind: z.union(APPROVAL_KINDS).required(), text: z.string().required() })]),
    }),
  ),
  projects: z.dict(z.array(z.string().required())),
})

const MAX_DISPLAY_CHARS = 1000

export const createApprovalFile = (home: string): StateFile<StoredApprovals> =>
  new StateFile(home, 'trust', 'allowed.json', APPROVALS_SCHEMA)

export function hashApproval({ kind, text }: Approval): string {
  return computeSha256(`${kind}\n${text}`, 'base64url')
}

/** The text of an approval can include values, such as another command's output. */
export function toDisplayedApproval({ kind, text }: Approval): Approval {
  const { start, end } = truncateMiddle(maskOutputSecrets(text).text, MAX_DISPLAY_CHARS)
  return { kind, text: end === '' ? start : `${start}…${end}` }
}

const indexByHash = memoizeByIdentity((records: ApprovalRecord[]) => Map.groupBy(records, ({ hash }) => hash))

/** Stores the commands and reads that the user has approved. */
export class ApprovalStore {
  private readonly file: StateFile<StoredApprovals>

  constructor(home: string) {
    this.file = createApprovalFile(home)
  }

  listRecords(): ApprovalRecord[] {
    return this.file.read().approvals
  }

  findRecords(hash: string): ApprovalRecord[] {
    return indexByHash(this.listRecords()).get(hash) ?? []
  }

  async grant(project: ProjectIdentity, approvals: readonly SourceApproval[]): Promise<void> {
    if (approvals.length === 0) return
    await this.file.update(({ approvals: records }) => {
      const recordsByHash = new Map(
        records.filter((record) => project.matches(record)).map((record) => [record.hash, record]),
      )
      for (const approval of approvals) {
        const hash = hashApproval(approval)
        const sourceIds = [...new Set([...(recordsByHash.get(hash)?.sourceIds ?? []), approval.sourceId])]
        recordsByHash.set(hash, { ...project.key, hash, sourceIds, display: toDisplayedApproval(approval) })
      }
      return { approvals: [...records.filter(({ root }) => root !== project.key.root), ...recordsByHash.values()] }
    })
  }

  /** Revokes the approvals for which `isRevoked` returns true. Returns whether there were any. */
  async revoke(isRevoked: (record: ApprovalRecord, sourceId: string) => boolean): Promise<boolean> {
    if (!this.listRecords().some((record) => record.sourceIds.some((id) => isRevoked(record, id)))) return false
    await this.file.update(({ approvals }) => ({
      approvals: approvals
        .map((record) => ({ ...record, sourceIds: record.sourceIds.filter((id) => !isRevoked(record, id)) }))
        .filter(({ sourceIds }) => sourceIds.length > 0),
    }))
    return true
  }
}
