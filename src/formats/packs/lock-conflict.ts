// Reads and repairs a lock file that contains git's merge conflict markers.
import { preserveLineEndings } from '../../core/splices.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { FileError } from '../../i18n/error.ts'
import { stripBom } from '../line-endings.ts'
import {
  applyLockChanges,
  formatPackLock,
  type LockChange,
  type LockEntry,
  type PackLock,
  parsePackLock,
  updateLockEntries,
} from './lock.ts'

export interface LockConflict {
  diagnostic: Diagnostic
  /** The sources that the two sides lock to different commits, each with our entry and then theirs. */
  entries: ReadonlyMap<string, readonly [LockEntry, LockEntry]>
}

export interface LockFile {
  /** The entries that are not in conflict. An entry that only one side has is among them. */
  entries: PackLock
  conflict?: LockConflict
}

const REGIONS_BY_MARKER: Record<string, string> = { '<': 'ours', '|': 'base', '=': 'theirs', '>': 'both' }

/** Parses one `side` of the conflicts in `text`. A side that is not a valid lock has no entries. */
function parseConflictSide(text: string, file: string, side: 'ours' | 'theirs'): PackLock {
  let region: string | undefined = 'both'
  const lines = text.split(/\r\n?|\n/).filter((line) => {
    const marker = /^([<|=>])\1{6}/.exec(line)?.[1]
    if (marker) region = REGIONS_BY_MARKER[marker]
    return !marker && (region === side || region === 'both')
  })
  try {
    return parsePackLock(lines.join('\n'), file)
  } catch (error) {
    if (error instanceof FileError && error.diagnostic.message.code !== 'lock.newer') return new Map()
    throw error
  }
}

/** Parses a lock file like `parsePackLock`, but returns a merge conflict instead of throwing it. */
export function parseLockFile(text: string, file: string): LockFile {
  try {
    return { entries: parsePackLock(text, file) }
  } catch (error) {
    if (!(error instanceof FileError) || error.diagnostic.message.code !== 'lock.conflict') throw error
    const ourLock = parseConflictSide(stripBom(text), file, 'ours')
    const theirLock = parseConflictSide(stripBom(text), file, 'theirs')
    const entries = new Map([...theirLock, ...ourLock])
    const conflictingEntries = new Map<string, [LockEntry, LockEntry]>()
    for (const [source, ourEntry] of ourLock) {
      const theirEntry = theirLock.get(source)
      if (!theirEntry || theirEntry.commit === ourEntry.commit) continue
      entries.delete(source)
      conflictingEntries.set(source, [ourEntry, theirEntry])
    }
    return { entries, conflict: { diagnostic: error.diagnostic, entries: conflictingEntries } }
  }
}

/**
 * Applies `changes` like `updateLockEntries`, and resolves the conflict of each changed source. If any other source is
 * in conflict, the result still has conflict markers, so that neither of its commits is chosen for the user.
 */
export function repairLockEntries(
  text: string | undefined,
  file: string,
  changes: readonly LockChange[],
): string | undefined {
  const { entries, conflict } = parseLockFile(text ?? '', file)
  if (!conflict) return updateLockEntries(text, file, changes)
  const [ourLines = [], theirLines = []] = ([0, 1] as const).map((sideIndex) => {
    const sideEntries = Array.from(conflict.entries, ([source, sides]): LockChange => [source, sides[sideIndex]])
    return formatPackLock(applyLockChanges(entries, [...sideEntries, ...changes])).split(/^/m)
  })
  const start = ourLines.findIndex((line, index) => line !== theirLines[index])
  if (start < 0) return preserveLineEndings(text ?? '', ourLines.join(''))
  const suffixLength = ourLines.toReversed().findIndex((line, index) => line !== theirLines.at(-1 - index))
  const lines = [
    ...ourLines.slice(0, start),
    '<<<<<<< ours\n',
    ...ourLines.slice(start, -suffixLength),
    '=======\n',
    ...theirLines.slice(start, -suffixLength),
    '>>>>>>> theirs\n',
    ...ourLines.slice(-suffixLength),
  ]
  return preserveLineEndings(text ?? '', lines.join(''))
}
