import { hostname, uptime } from 'node:os'
import { getErrorCode } from './files.ts'

/** A holder updates the mtime of its lock every second, unless it is blocked or suspended. */
const STALE_LOCK_AGE_MS = 5000
/** Process IDs are reused, so a lock without a heartbeat expires even if its process ID is in use. */
const MAX_LOCK_AGE_MS = 10 * 60_000

const HOLDER_NAME = /^holder-(\d+)-[a-z\d]+-(\w*)$/

/** Includes the platform, because Windows and WSL share a hostname and files but not process IDs. */
const getMachineId = (): string => `${process.platform}_${hostname()}`.replaceAll(/\W/g, '_').slice(0, 64)

/** Returns a unique name for one attempt of this process to acquire a lock. */
export function createHolderName(): string {
  const uniqueId = Date.now().toString(36) + Math.random().toString(36).slice(2)
  return `holder-${process.pid}-${uniqueId}-${getMachineId()}`
}

export function isHolderName(name: string): boolean {
  return HOLDER_NAME.test(name)
}

/** Returns whether a lock with `holders` and the mtime `touchedAt` was left by a crashed process. */
export function isLockAbandoned(holders: readonly string[], touchedAt: number): boolean {
  const ageMs = Date.now() - touchedAt
  return (
    ageMs > MAX_LOCK_AGE_MS ||
    (ageMs > STALE_LOCK_AGE_MS && !holders.some((holder) => isHolderRunningLocally(holder, ageMs)))
  )
}

function isHolderRunningLocally(holder: string, ageMs: number): boolean {
  const [, pid, machineId] = HOLDER_NAME.exec(holder) ?? []
  // Process IDs restart at boot, and each run in a container may get the same ID.
  const uptimeSeconds = Number(pid) === process.pid ? process.uptime() : uptime()
  if (machineId !== getMachineId() || ageMs > uptimeSeconds * 1000) return false
  try {
    return process.kill(Number(pid), 0)
  } catch (error) {
    return getErrorCode(error) === 'EPERM'
  }
}
