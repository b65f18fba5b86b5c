import { join, relative } from 'node:path'
import z from '@deepseek-ai/schemastery'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { ProjectIdentity, type ProjectKey } from '../git/project-identity.ts'
import { SavedEntrySet } from '../sources/entry-fingerprints.ts'
import { StateFile } from './state-file.ts'

/** Trust in a whole project or, with `folder` and `source`, in one entry of a `use` list that the user named. */
export interface TrustGrant extends ProjectKey {
  /** The real path of the `.dsh/steno` directory that has the list. */
  folder?: string
  source?: string
}

/** The entries that the user saved in a project. */
export interface SavedEntriesRecord extends ProjectKey {
  /** Oldest first, separated by spaces. */
  fingerprints: string
}

/** The last `trust` or `untrust`. */
export interface TrustChange {
  root: string
  isTrusted: boolean
  /** The highest step of the change history at that time. */
  step: number
}

interface StoredTrust {
  projects: TrustGrant[]
  savedEntries: SavedEntriesRecord[]
  /** The grants of removed sources, which an undo or a redo restores with their source. */
  suspended: TrustGrant[]
  lastChange?: TrustChange | undefined
}

/** One entry of a project's `use` list. */
interface SourceReference {
  /** The `.dsh/steno` directory that has the list. */
  directory: string
  source: string
}

export const PROJECT_KEY_FIELDS = { root: z.string().required(), instance: z.string() }
const GRANTS_SCHEMA = z.array(z.object({ ...PROJECT_KEY_FIELDS, folder: z.string(), source: z.string() }))
const TRUST_SCHEMA: z<Partial<StoredTrust>, StoredTrust> = z.object({
  projects: GRANTS_SCHEMA,
  savedEntries: z.array(z.object({ ...PROJECT_KEY_FIELDS, fingerprints: z.string().required() })),
  suspended: GRANTS_SCHEMA,
  lastChange: z.union([
    z.object({ root: z.string().required(), isTrusted: z.boolean().required(), step: z.natural().required() }),
  ]),
})

/** Earlier versions of an entry stay trusted up to this count, for `undo` and for other branches. */
const MAX_FINGERPRINTS = 50_000
const MAX_SUSPENDED_GRANTS = 50

export const createTrustFile = (home: string): StateFile<StoredTrust> =>
  new StateFile(home, 'trust', 'projects.json', TRUST_SCHEMA)

const getSavedEntrySet = memoizeByIdentity(({ fingerprints }: SavedEntriesRecord) => new SavedEntrySet(fingerprints))

/** Returns `records` with `fingerprints` added to the record of `project`. */
export function addSavedEntries(
  records: readonly SavedEntriesRecord[],
  project: ProjectIdentity,
  fingerprints: readonly string[],
): SavedEntriesRecord[] {
  const addedFingerprints = new Set(fingerprints)
  const earlierFingerprints = records.find((record) => project.matches(record))?.fingerprints.split(' ')
  const allFingerprints = [...new Set(earlierFingerprints).difference(addedFingerprints), ...addedFingerprints]
  return [
    ...records.filter(({ root }) => root !== project.key.root),
    { ...project.key, fingerprints: allFingerprints.slice(-MAX_FINGERPRINTS).join(' ') },
  ]
}

/** Stores what may shadow the user's snippets and terms in each project. */
export class TrustStore {
  private readonly file: StateFile<StoredTrust>

  constructor(home: string) {
    this.file = createTrustFile(home)
  }

  getProjectTrust(root: string): ProjectTrust {
    return new ProjectTrust(this.file, root)
  }

  /** Returns the root of each project that has a grant or saved entries. */
  listRoots(): string[] {
    const { projects, savedEntries } = this.file.read()
    return [...projects, ...savedEntries].map(({ root }) => root)
  }
}

/** The trust in one project, as of the first read. */
export class ProjectTrust {
  private readonly file: StateFile<StoredTrust>
  private readonly root: string
  private cachedIdentity: ProjectIdentity | undefined
  private cachedState: StoredTrust | undefined

  constructor(file: StateFile<StoredTrust>, root: string) {
    this.file = file
    this.root = root
  }

  get identity(): ProjectIdentity {
    return (this.cachedIdentity ??= new ProjectIdentity(this.root))
  }

  get grants(): TrustGrant[] {
    return this.state.projects.filter((grant) => this.identity.matches(grant))
  }

  /** Whether the user has run `trust`. */
  get isTrusted(): boolean {
    return this.grants.some(({ folder }) => folder === undefined)
  }

  get savedEntries(): SavedEntrySet | undefined {
    const record = this.state.savedEntries.find((candidate) => this.identity.matches(candidate))
    return record && getSavedEntrySet(record)
  }

  get lastChange(): TrustChange | undefined {
    const { lastChange } = this.state
    return lastChange && this.identity.matches(lastChange) ? lastChange : undefined
  }

  private get state(): StoredTrust {
    return (this.cachedState ??= this.file.read())
  }

  isSourceTrusted(reference: SourceReference): boolean {
    return this.isTrusted || this.grants.some(this.createSourceMatcher(reference))
  }

  /** `step` is the highest step of the change history. */
  async grantProject(step: number): Promise<void> {
    const { key } = this.identity
    await this.file.update(({ projects }) => ({
      projects: this.replaceGrant(projects, key, ({ root, folder }) => root === key.root && folder === undefined),
      lastChange: { root: key.root, isTrusted: true, step },
    }))
  }

  async grantSource(reference: SourceReference): Promise<void> {
    const grant = this.createSourceGrant(reference)
    await this.file.update(({ projects }) => ({
      projects: this.replaceGrant(projects, grant, this.createSourceMatcher(reference)),
    }))
  }

  async grantEntries(fingerprints: readonly string[]): Promise<void> {
    await this.file.update(({ savedEntries }) => ({
      savedEntries: addSavedEntries(savedEntries, this.identity, fingerprints),
    }))
  }

  /** Ends the trust in a source that was removed from its list. */
  async suspendSource(reference: SourceReference): Promise<void> {
    const isMatch = this.createSourceMatcher(reference)
    if (![...this.state.projects, ...this.state.suspended].some(isMatch)) return
    await this.file.update(({ projects, suspended }) => ({
      projects: projects.filter((grant) => !isMatch(grant)),
      suspended: [...suspended.filter((grant) => !isMatch(grant)), ...projects.filter(isMatch)].slice(
        -MAX_SUSPENDED_GRANTS,
      ),
    }))
  }

  /** Restores the trust that a source had when it was last removed. */
  async restoreSource(reference: SourceReference): Promise<void> {
    if (this.state.suspended.some(this.createSourceMatcher(reference))) await this.grantSource(reference)
  }

  /** Removes all trust in the project. Returns whether there was any. */
  async revoke(step: number): Promise<boolean> {
    const { root } = this.identity.key
    const isOtherProject = (record: ProjectKey): boolean => record.root !== root
    const isUntrusted = [...this.state.projects, ...this.state.savedEntries].every(isOtherProject)
    if (isUntrusted && this.state.suspended.every(isOtherProject)) return false
    await this.file.update(({ projects, savedEntries, suspended }) => ({
      projects: projects.filter(isOtherProject),
      savedEntries: savedEntries.filter(isOtherProject),
      suspended: suspended.filter(isOtherProject),
      lastChange: { root, isTrusted: false, step },
    }))
    return !isUntrusted
  }

  private createSourceGrant({ directory, source }: SourceReference): TrustGrant {
    const { key, worktree } = this.identity
    return { ...key, folder: join(key.root, relative(worktree, resolveRealPath(directory))), source }
  }

  private createSourceMatcher(reference: SourceReference): (grant: TrustGrant) => boolean {
    const { folder, source } = this.createSourceGrant(reference)
    return (grant) => this.identity.matches(grant) && grant.folder === folder && grant.source === source
  }

  private replaceGrant(
    grants: readonly TrustGrant[],
    grant: TrustGrant,
    isReplaced: (grant: TrustGrant) => boolean,
  ): TrustGrant[] {
    return [...grants.filter((other) => !isReplaced(other) && !this.identity.supersedes(other)), grant]
  }
}
