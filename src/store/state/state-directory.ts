import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { getErrorCode, getFailedPath } from '../fs/files.ts'
import { getPersonalDirectory, getStateRoot, isPathInside, resolveRealPath } from '../fs/paths.ts'

/** Returns the directory for state files of `kind`. */
export function getStateDirectory(home: string, kind: string): string {
  return join(getStateRoot(home), kind)
}

/**
 * Creates the state directory for `kind` with mode 0700 and a `.gitignore`, since users keep the personal directory in
 * git.
 */
export function ensureStateDirectory(home: string, kind: string): string {
  const directory = getStateDirectory(home, kind)
  mkdirSync(getPersonalDirectory(home), { recursive: true })
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  const gitignorePath = join(directory, '..', '.gitignore')
  if (!existsSync(gitignorePath)) writeFileSync(gitignorePath, '*\n', { mode: 0o600 })
  return directory
}

/**
 * Converts a system `error` to a `FileError` for the path that failed, which may be Steno's state and not the user's
 * file. Returns any other error unchanged.
 */
export function toWriteError(error: unknown, home: string, defaultPath: string): unknown {
  const cause = getErrorCode(error)
  if (error instanceof StenoError || cause === undefined) return error
  const path = getFailedPath(error) ?? defaultPath
  const stateDirectory = getStateDirectory(home, '')
  const isStatePath = [stateDirectory, resolveRealPath(stateDirectory)].some(
    (directory) => isPathInside(directory, path) || isPathInside(path, directory),
  )
  return new FileError(path, undefined, createMessage(isStatePath ? 'write.state-failed' : 'write.failed', { cause }))
}
