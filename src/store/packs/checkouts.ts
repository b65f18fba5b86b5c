import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { redactSourceCredentials } from '../../formats/packs/address.ts'
import { COMMIT_HASH } from '../../formats/packs/lock.ts'
import { FileError } from '../../i18n/error.ts'
import { readTextIfExists, ignoreSystemErrors } from '../fs/files.ts'
import { renameWithRetry, writeStateFile } from '../fs/replace-file.ts'
import { computeSha256 } from '../hash.ts'
import { runSynchronously } from '../pausable.ts'
import { getCheckoutFormatSuffix } from '../rules/scoped-rule-layout.ts'
import { findComponents } from '../skills/find-components.ts'
import { ensureStateDirectory, getStateDirectory } from '../state/state-directory.ts'

const DAY_MS = 24 * 60 * 60 * 1000
/**
 * Checkouts that no lock file references are kept for `undo` and other branches, up to this count per pack and this
 * TTL.
 */
const MAX_UNUSED_CHECKOUTS = 5
const UNUSED_CHECKOUT_TTL_MS = 30 * DAY_MS

const hashToFileName = (text: string): string => computeSha256(text, 'hex').slice(0, 20)

const listChildPaths = (directory: string): string[] =>
  existsSync(directory) ? readdirSync(directory).map((name) => join(directory, name)) : []

const listCheckoutPaths = (packDirectory: string): string[] =>
  listChildPaths(packDirectory).filter((path) => COMMIT_HASH.test(basename(path)))

/** This file exists if the checkout at `path` has its executable bits. Earlier releases dropped them. */
const getModeMarkerFile = (path: string): string => `${path}.modes`

/**
 * Stores the fetched commits. Each checkout is added and removed by an atomic rename, so an existing one is complete.
 */
export class CheckoutStore {
  private readonly home: string
  readonly root: string

  constructor(home: string) {
    this.home = home
    this.root = getStateDirectory(home, 'packs')
  }

  /**
   * Returns the path of a checkout. It depends on `url`, so an untrusted lock file cannot select another pack by its
   * commit.
   */
  getCheckoutPath(url: string, subdirectory: string, commit: string): string {
    return join(this.getPackDirectory(url, subdirectory), commit)
  }

  /** Returns the most recently used checkout of a pack, at any commit. */
  findLatestCheckout(url: string, subdirectory: string): string | undefined {
    let latestPath: string | undefined
    ignoreSystemErrors(() => {
      latestPath = listCheckoutPaths(this.getPackDirectory(url, subdirectory))
        .toSorted((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs)
        .at(-1)
    })
    return latestPath
  }

  /** Calls `operation` with an empty directory on the checkouts' file system, and removes the directory afterwards. */
  async withTempDirectory<T>(operation: (directory: string) => Promise<T>): Promise<T> {
    const directory = this.createTempDirectory()
    try {
      return await operation(directory)
    } finally {
      ignoreSystemErrors(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }))
    }
  }

  hasFileModes(path: string): boolean {
    return existsSync(getModeMarkerFile(path))
  }

  /** Returns whether the checkout at `path` exists and needs no new fetch. Only skills and plugins need file modes. */
  isComplete(path: string): boolean {
    return (
      existsSync(path) && (this.hasFileModes(path) || runSynchronously(findComponents(path)).components.length === 0)
    )
  }

  /** Moves `stagedDirectory` to `path`. If that checkout exists, it only gets the modes of `executablePaths`. */
  publish(stagedDirectory: string, path: string, executablePaths: readonly string[]): void {
    mkdirSync(dirname(path), { recursive: true })
    const directory = existsSync(path) ? path : stagedDirectory
    for (const file of executablePaths.map((executablePath) => join(directory, executablePath))) {
      const { mode } = statSync(file)
      chmodSync(file, mode | ((mode & 0o444) >> 2))
    }
    try {
      if (directory !== path) renameWithRetry(stagedDirectory, path)
    } catch (error) {
      // A concurrent process has already published the same checkout.
      if (!existsSync(path)) throw error
    }
    writeFileSync(getModeMarkerFile(path), '')
  }

  /** Updates the mtime of the checkout at `path`, which `prune` reads as its last use. */
  touch(path: string): void {
    ignoreSystemErrors(() => utimesSync(path, new Date(), new Date()))
  }

  /** Registers `lockFile`, so that `prune` keeps its commits in whichever project it runs. */
  registerLockFile(lockFile: string): void {
    const registrationFile = join(this.root, 'locks', hashToFileName(lockFile))
    if (existsSync(registrationFile)) return
    ignoreSystemErrors(() => {
      mkdirSync(dirname(registrationFile), { recursive: true })
      writeStateFile(registrationFile, lockFile)
    })
  }

  /** Removes expired checkouts that no lock file references, and the temporary directories of killed fetches. */
  prune(): void {
    ignoreSystemErrors(() => {
      const getAgeMs = (path: string): number => Date.now() - statSync(path).mtimeMs
      for (const leftoverPath of listChildPaths(join(this.root, 'scratch')))
        if (getAgeMs(leftoverPath) > DAY_MS) rmSync(leftoverPath, { recursive: true, force: true })
      const lockedCommits = new Set(
        listChildPaths(join(this.root, 'locks')).flatMap((registrationFile) =>
          this.readLockedCommits(registrationFile, getAgeMs(registrationFile)),
        ),
      )
      for (const packDirectory of listChildPaths(this.root).filter((path) =>
        /^[\da-f]{20}(?:$|-)/.test(basename(path)),
      )) {
        const checkouts = listCheckoutPaths(packDirectory)
        for (const path of checkouts) if (lockedCommits.has(basename(path))) this.touch(path)
        const unusedCheckouts = checkouts
          .filter((path) => !lockedCommits.has(basename(path)))
          .map((path) => ({ path, ageMs: getAgeMs(path) }))
          .toSorted((a, b) => a.ageMs - b.ageMs)
        for (const { path } of unusedCheckouts.filter(
          ({ ageMs }, index) => index >= MAX_UNUSED_CHECKOUTS || ageMs > UNUSED_CHECKOUT_TTL_MS,
        ))
          this.removeCheckout(path)
      }
    })
  }

  /**
   * Returns the commit hashes in a registered lock file. The file is not parsed, so both sides of a merge conflict
   * count.
   */
  private readLockedCommits(registrationFile: string, ageMs: number): string[] {
    try {
      const text = readTextIfExists(readTextIfExists(registrationFile) ?? '')
      if (text === undefined && ageMs > UNUSED_CHECKOUT_TTL_MS) rmSync(registrationFile)
      return text?.toLowerCase().match(/[\da-f]{40,64}/g) ?? []
    } catch (error) {
      if (error instanceof FileError) return []
      throw error
    }
  }

  private getPackDirectory(url: string, subdirectory: string): string {
    const hash = hashToFileName(`${redactSourceCredentials(url)}\0${subdirectory}`)
    return join(this.root, hash + getCheckoutFormatSuffix(subdirectory))
  }

  private removeCheckout(path: string): void {
    const trashDirectory = this.createTempDirectory()
    rmSync(getModeMarkerFile(path), { force: true })
    renameWithRetry(path, join(trashDirectory, 'old'))
    rmSync(trashDirectory, { recursive: true, force: true })
  }

  private createTempDirectory(): string {
    const parent = join(ensureStateDirectory(this.home, 'packs'), 'scratch')
    mkdirSync(parent, { recursive: true })
    return mkdtempSync(join(parent, 'fetch-'))
  }
}
