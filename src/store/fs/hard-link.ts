import { closeSync, fsyncSync, ftruncateSync, linkSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { statIfExists } from './files.ts'
import { renameWithRetry } from './replace-file.ts'

/**
 * Preserves the hard links of `realPath`, which an atomic rename would break, by adding a temporary link before the
 * file is replaced. The returned function copies the new content into the old inode and renames that back to
 * `realPath`. Until then `realPath` has the complete new content, so a crash loses no data. Returns `undefined` if the
 * file has only one link.
 */
export function preserveHardLink(realPath: string): (() => void) | undefined {
  const stats = statIfExists(realPath)
  if (!stats?.isFile() || stats.nlink < 2) return undefined
  const temporaryLink = join(dirname(realPath), `.${basename(realPath)}.${crypto.randomUUID().slice(0, 8)}.steno-link`)
  linkSync(realPath, temporaryLink)
  return () => {
    try {
      const currentStats = statIfExists(realPath)
      if (currentStats && currentStats.ino !== stats.ino) restoreHardLink(realPath, temporaryLink)
    } finally {
      rmSync(temporaryLink, { force: true })
    }
  }
}

function restoreHardLink(realPath: string, temporaryLink: string): void {
  const oldBytes = readFileSync(temporaryLink)
  try {
    overwriteInPlace(temporaryLink, readFileSync(realPath))
  } catch (error) {
    // On a full disk the old content still fits, so the save is rolled back.
    overwriteInPlace(temporaryLink, oldBytes)
    renameWithRetry(temporaryLink, realPath)
    throw error
  }
  renameWithRetry(temporaryLink, realPath)
}

/** Truncates `file` last, so that its disk blocks stay allocated until `bytes` is written. */
function overwriteInPlace(file: string, bytes: Buffer): void {
  const descriptor = openSync(file, 'r+')
  try {
    writeFileSync(descriptor, bytes)
    ftruncateSync(descriptor, bytes.length)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}
