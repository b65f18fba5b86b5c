import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { LruCache } from '../../core/lru-cache.ts'
import {
  isLocalPackUrl,
  type PackAddress,
  parsePackAddress,
  redactSourceCredentials,
  validatePackAddress,
} from '../../formats/packs/address.ts'
import { type LockConflict, type LockFile, parseLockFile } from '../../formats/packs/lock-conflict.ts'
import { COMMIT_HASH, type PackLock, type LockEntry } from '../../formats/packs/lock.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { type FileState, CachedFile } from '../fs/cached-file.ts'
import { getErrorCode } from '../fs/files.ts'
import { expandTilde, isPathInside, getPersonalDirectory, resolveRealPath } from '../fs/paths.ts'
import { BareRepository, type ResolvedRef } from './bare-repository.ts'
import { CheckoutStore } from './checkouts.ts'
import type { GitOptions } from './git.ts'

const LOCK_FILE_NAME = 'packs.lock.json'

export const getPackLockFile = (settingsFile: string): string => join(dirname(settingsFile), LOCK_FILE_NAME)

interface PackLocation {
  commit?: string
  /** Set only if the checkout of `commit` exists. */
  directory?: string
  diagnostics: Diagnostic[]
}

/** In a merge conflict, `value` has the entries that are not in conflict, and `failure` reports the markers. */
interface LockState extends FileState<PackLock> {
  conflict?: LockConflict | undefined
}

interface ProposedLockEntry {
  /** The id of the update. */
  id: string
  settingsFile: string
  source: string
  lockEntry: LockEntry
}

export interface PackCheckout {
  lockEntry: LockEntry
  directory: string
  /** The symlinks and submodules that this fetch skipped. */
  skippedPaths: string[]
}

/** Reads the pack lock files, and manages the local checkouts of their commits. */
export class PackStore {
  readonly checkouts: CheckoutStore
  private readonly home: string
  private readonly locks = new LruCache<string, CachedFile<LockFile>>(64)
  private readonly proposedEntries = new LruCache<string, ProposedLockEntry>(64)

  constructor(home: string) {
    this.home = home
    this.checkouts = new CheckoutStore(home)
  }

  /** Returns the locked commit of `source` and its checkout directory. It does not run git and never throws. */
  locate(settingsFile: string, source: string): PackLocation {
    const { value, failure } = this.readLock(settingsFile)
    const diagnostics = failure ? [failure] : []
    const lockEntry = value?.get(redactSourceCredentials(source))
    if (!lockEntry) return { diagnostics }
    const directory = this.findCheckout(settingsFile, source, lockEntry)
    if (directory === undefined) return { commit: lockEntry.commit, diagnostics }
    // A second clone of the project finds the checkout and never calls `fetch`, so its lock file is registered here.
    this.checkouts.registerLockFile(getPackLockFile(settingsFile))
    return { commit: lockEntry.commit, directory, diagnostics }
  }

  /** Returns the checkout directory of `lockEntry`, if it exists. */
  findCheckout(settingsFile: string, source: string, lockEntry: LockEntry): string | undefined {
    const address = parsePackAddress(source)
    if (!address) return undefined
    const url = this.resolveUrl(settingsFile, address)
    const directory = this.checkouts.getCheckoutPath(url, getPackSubdirectory(address, lockEntry), lockEntry.commit)
    return existsSync(directory) ? directory : undefined
  }

  /** Returns the most recently used checkout directory of `source`, at any commit. */
  findLatestCheckout(settingsFile: string, source: string): string | undefined {
    const address = parsePackAddress(source)
    if (!address) return undefined
    const [lockEntry] = this.listLockEntries(settingsFile, source)
    const url = this.resolveUrl(settingsFile, address)
    return this.checkouts.findLatestCheckout(url, getPackSubdirectory(address, lockEntry))
  }

  /** Returns the lock entries of `source`: none, one, or both sides of its merge conflict. */
  listLockEntries(settingsFile: string, source: string): readonly LockEntry[] {
    const { value, conflict } = this.readLock(settingsFile)
    const key = redactSourceCredentials(source)
    return conflict?.entries.get(key) ?? [value?.get(key) ?? []].flat()
  }

  /** Returns the current state of the lock file beside `settingsFile`. */
  readLock(settingsFile: string): LockState {
    const path = getPackLockFile(settingsFile)
    const file = this.locks.getOrCreate(path, () => new CachedFile(path, parseLockFile))
    // A symlink in a cloned repository could otherwise redirect a lock entry into another of the user's files.
    if (
      file.refresh() &&
      !this.isPersonal(settingsFile) &&
      !isPathInside(resolveRealPath(this.getBaseDirectory(settingsFile)), file.realPath)
    )
      return { value: undefined, failure: new FileError(path, undefined, createMessage('lock.link')).diagnostic }
    const { value, failure } = file.read()
    const conflict = failure ? undefined : value?.conflict
    return { value: value?.entries, failure: failure ?? conflict?.diagnostic, conflict }
  }

  /** Keeps the lock entry of a displayed update in memory, so that its approval does not resolve the ref again. */
  recordProposedEntry(proposal: ProposedLockEntry): void {
    this.proposedEntries.getOrCreate(proposal.id, () => proposal)
  }

  /** Returns the lock entry of the update `id`, if that is an update of `source`. */
  findProposedEntry(settingsFile: string, source: string, id: string): LockEntry | undefined {
    return [...this.proposedEntries.values()].find(
      (proposal) => proposal.id === id && proposal.settingsFile === settingsFile && proposal.source === source,
    )?.lockEntry
  }

  isPersonal(settingsFile: string): boolean {
    return dirname(settingsFile) === getPersonalDirectory(this.home)
  }

  /**
   * Ensures a checkout of the commit in `lockEntry`, or without one, of the commit that `address` currently resolves
   * to.
   */
  async fetch(
    settingsFile: string,
    address: PackAddress,
    lockEntry: LockEntry | undefined,
    options: GitOptions,
  ): Promise<PackCheckout> {
    const unsafeReason = validatePackAddress(address)
    if (unsafeReason) throw new StenoError('refused', unsafeReason)
    const { checkouts } = this
    const url = this.resolveUrl(settingsFile, address)
    try {
      return await checkouts.withTempDirectory(async (tempDirectory) => {
        const repository = new BareRepository(join(tempDirectory, 'git'), url, options)
        const resolvedRef: ResolvedRef = lockEntry
          ? { commit: lockEntry.commit, subdirectory: getPackSubdirectory(address, lockEntry) }
          : await repository.resolveRef(address)
        const hasCheckout = (commit: string): boolean =>
          COMMIT_HASH.test(commit) &&
          checkouts.isComplete(checkouts.getCheckoutPath(url, resolvedRef.subdirectory, commit))
        const commit = hasCheckout(resolvedRef.commit) ? resolvedRef.commit : await repository.download(resolvedRef)
        const directory = checkouts.getCheckoutPath(url, resolvedRef.subdirectory, commit)
        let skippedPaths: string[] = []
        if (!hasCheckout(commit)) {
          const extraction = await repository.extract(commit, resolvedRef.subdirectory, join(tempDirectory, 'files'))
          checkouts.publish(join(tempDirectory, 'files'), directory, extraction.executablePaths)
          skippedPaths = extraction.skippedPaths
        }
        checkouts.touch(directory)
        checkouts.registerLockFile(getPackLockFile(settingsFile))
        return {
          lockEntry: {
            commit,
            ...(resolvedRef.subdirectory !== (address.folder ?? '') && { folder: resolvedRef.subdirectory }),
          },
          directory,
          skippedPaths,
        }
      })
    } catch (error) {
      const cause = getErrorCode(error)
      if (error instanceof StenoError || cause === undefined) throw error
      throw new FileError(checkouts.root, undefined, createMessage('pack.not-stored', { cause }))
    }
  }

  /** Returns the base directory for the relative paths in `settingsFile`. */
  private getBaseDirectory(settingsFile: string): string {
    return this.isPersonal(settingsFile) ? dirname(settingsFile) : resolve(settingsFile, '../../..')
  }

  private resolveUrl(settingsFile: string, { url }: PackAddress): string {
    return isLocalPackUrl(url) ? resolve(this.getBaseDirectory(settingsFile), expandTilde(url)) : url
  }
}

function getPackSubdirectory(
  { folder: subdirectory = '', isBrowserUrl }: PackAddress,
  lockEntry: LockEntry | undefined,
): string {
  return isBrowserUrl ? (lockEntry?.folder ?? subdirectory) : subdirectory
}
