import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { getErrorCode, statIfExists, ignoreSystemErrors } from './files.ts'

export interface StagedWrite {
  /** Atomically replaces the file with the staged text. */
  commit(): void
  discard(): void
}

/**
 * Writes `text` to a temporary file beside `realPath`, with the same mode and owner. The caller holds the file's lock,
 * so the temporary name is fixed and the next save removes the leftover of a killed process. (write-file-atomic ignores
 * short writes, so on a full disk it commits a truncated file.)
 */
export function stageWrite(realPath: string, text: string, modeIfNew = 0o666): StagedWrite {
  const stats = statIfExists(realPath)
  // A rename would bypass the permissions of a read-only file.
  if (stats) accessSync(realPath, constants.W_OK)
  const temporaryPath = join(dirname(realPath), `.${basename(realPath)}.steno-new`)
  return stageTemporaryFile(realPath, temporaryPath, stats?.mode ?? modeIfNew, (descriptor) => {
    writeFileSync(descriptor, text)
    if (stats) {
      // Only root may change the owner, and some file systems have no owners.
      ignoreSystemErrors(() => fchownSync(descriptor, stats.uid, stats.gid), ['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'])
      fchmodSync(descriptor, stats.mode)
    }
    fsyncSync(descriptor)
  })
}

/**
 * Atomically replaces `path` with a file of mode 0600. It runs for every prompt, so it does not flush.
 */
export function writeStateFile(path: string, content: string | Uint8Array): void {
  const stagedWrite = stageTemporaryFile(path, `${path}.${process.pid}`, 0o600, (descriptor) =>
    writeFileSync(descriptor, content),
  )
  try {
    stagedWrite.commit()
  } finally {
    stagedWrite.discard()
  }
}

function stageTemporaryFile(
  path: string,
  temporaryPath: string,
  mode: number,
  write: (descriptor: number) => void,
): StagedWrite {
  const discard = (): void => rmSync(temporaryPath, { force: true })
  discard()
  const descriptor = openSync(temporaryPath, 'wx', mode)
  try {
    write(descriptor)
  } catch (error) {
    discard()
    // An error on a file descriptor, such as ENOSPC, has no path.
    throw error instanceof Error ? Object.assign(error, { path }) : error
  } finally {
    closeSync(descriptor)
  }
  return { commit: () => renameWithRetry(temporaryPath, path), discard }
}

/**
 * Renames `oldPath` to `newPath`. Retries on Windows, where a virus scanner or an indexer can briefly hold the file
 * open.
 */
export function renameWithRetry(oldPath: string, newPath: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(oldPath, newPath)
    } catch (error) {
      if (
        process.platform !== 'win32' ||
        attempt === 10 ||
        !['EPERM', 'EACCES', 'EBUSY'].includes(getErrorCode(error) ?? '')
      )
        throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * attempt)
    }
  }
}
