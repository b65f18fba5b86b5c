// A lock is a directory with one empty file, whose name identifies the holder. A process acquires the lock if it
// creates its file and then finds no other. A takeover cannot race: it removes only the dead holder's file, whose name
// is never reused, and a non-empty directory cannot be removed.
//
// Libraries such as proper-lockfile remove a stale lock and recreate it. If two processes do so concurrently, the
// slower one removes the lock that the faster one has just created. OS file locks require a native addon.
import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { getErrorCode, ignoreSystemErrors } from './files.ts'
import { isLockAbandoned, isHolderName, createHolderName } from './lock-holder.ts'

const LOCK_TIMEOUT_MS = 60_000
const HEARTBEAT_INTERVAL_MS = 1000
/** Windows cannot recreate a removed directory while another process still has it open. */
const PENDING_DELETE_TIMEOUT_MS = 2000

/** Runs `operation` under the cross-process locks of the real `paths`. Their parent directories must exist. */
export async function withLocks<T>(paths: readonly string[], operation: () => T | Promise<T>): Promise<T> {
  using locks = new DisposableStack()
  for (const path of new Set(paths.toSorted())) locks.defer(await acquireLock(path))
  return await operation()
}

/**
 * Runs the synchronous `operation` under the lock of the real path `path`. Returns `false` without waiting if the lock
 * is held.
 */
export function tryWithLock(path: string, operation: () => void): boolean {
  const [lockDirectory, holder] = [getLockDirectory(path), createHolderName()]
  if (!tryAcquireLock(lockDirectory, holder)) return false
  try {
    operation()
    return true
  } finally {
    releaseLock(lockDirectory, holder)
  }
}

const getLockDirectory = (path: string): string => join(dirname(path), `.${basename(path)}.steno-lock`)

async function acquireLock(path: string): Promise<() => void> {
  const lockDirectory = getLockDirectory(path)
  const startTime = performance.now()
  for (let lastBusyTime = startTime; performance.now() - startTime < LOCK_TIMEOUT_MS;) {
    const holder = createHolderName()
    try {
      if (tryAcquireLock(lockDirectory, holder)) return startHeartbeat(lockDirectory, holder)
      lastBusyTime = performance.now()
    } catch (error) {
      const isTransient = process.platform === 'win32' && getErrorCode(error) === 'EPERM'
      if (!isTransient || performance.now() - lastBusyTime > PENDING_DELETE_TIMEOUT_MS) throw error
    }
    await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 40))
  }
  throw new FileError(path, undefined, createMessage('write.locked', { lock: lockDirectory }))
}

function tryAcquireLock(lockDirectory: string, holder: string): boolean {
  const isNew = ignoreSystemErrors(() => {
    mkdirSync(lockDirectory)
    return true
  }, ['EEXIST'])
  // The directory can be removed at any time, and one that another user created may deny access.
  const isAcquired = isNew
    ? ignoreSystemErrors(() => tryRegisterHolder(lockDirectory, holder, []), ['ENOENT'])
    : ignoreSystemErrors(() => tryTakeOverLock(lockDirectory, holder), ['ENOENT', 'EACCES', 'ESTALE'])
  return isAcquired ?? false
}

function tryTakeOverLock(lockDirectory: string, holder: string): boolean {
  if (!lstatSync(lockDirectory).isDirectory()) return false
  // The mtime is read after the names, so a holder that has just registered is never treated as stale.
  const holders = listHolders(lockDirectory)
  return isLockAbandoned(holders, lstatSync(lockDirectory).mtimeMs) && tryRegisterHolder(lockDirectory, holder, holders)
}

/** Adds `holder` and removes `deadHolders`. The lock is acquired if no other holder remains. */
function tryRegisterHolder(lockDirectory: string, holder: string, deadHolders: readonly string[]): boolean {
  writeFileSync(join(lockDirectory, holder), '', { flag: 'wx' })
  let isAcquired = false
  try {
    for (const name of deadHolders) rmSync(join(lockDirectory, name), { force: true })
    isAcquired = listHolders(lockDirectory).join() === holder
    return isAcquired
  } finally {
    if (!isAcquired) releaseLock(lockDirectory, holder)
  }
}

function startHeartbeat(lockDirectory: string, holder: string): () => void {
  const timer = setInterval(
    () => ignoreSystemErrors(() => utimesSync(lockDirectory, new Date(), new Date())),
    HEARTBEAT_INTERVAL_MS,
  ).unref()
  return () => {
    clearInterval(timer)
    releaseLock(lockDirectory, holder)
  }
}

/**
 * If the `holder` file is missing, the lock was taken over and its directory stays. A lock that cannot be removed
 * expires.
 */
function releaseLock(lockDirectory: string, holder: string): void {
  ignoreSystemErrors(() => {
    rmSync(join(lockDirectory, holder))
    rmdirSync(lockDirectory)
  })
}

function listHolders(lockDirectory: string): string[] {
  return readdirSync(lockDirectory).filter(isHolderName)
}
