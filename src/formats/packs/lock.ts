import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser'
import { preserveLineEndings } from '../../core/splices.ts'
import { truncateText, createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { getBom, normalizeLineEndings, stripBom } from '../line-endings.ts'
import { isRecord } from '../settings/config.ts'
import { setJsonValue } from '../settings/settings.ts'
import { isUnsafeRepositoryPath, redactSourceCredentials } from './address.ts'

export interface LockEntry {
  commit: string
  /** For a browser URL, the directory as resolved against the remote's branches. */
  folder?: string
  /** The tags and aliases at `commit`, separated by spaces. They identify the pack's tags before it is fetched. */
  tags?: string
}

/** An `undefined` entry deletes its source. */
export type LockChange = readonly [source: string, lockEntry: LockEntry | undefined]

/** Lock entries keyed by source, as returned by `redactSourceCredentials`. */
export type PackLock = ReadonlyMap<string, LockEntry>

export const COMMIT_HASH = /^(?:[\da-f]{40}|[\da-f]{64})$/i

function tryParseTree(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true })
  } catch (error) {
    // Deeply nested brackets overflow the parser's stack.
    if (error instanceof RangeError) return undefined
    throw error
  }
}

/** Parses a lock file. Throws unless every entry is valid, because a commit hash becomes part of a path. */
export function parsePackLock(source: string, file: string): PackLock {
  const text = stripBom(source)
  const createLockError = (offset: number, cause: LocalizedMessage): FileError =>
    new FileError(file, createLineNumberLookup(text)(offset), cause)
  const conflict = /^(?:<{7}|={7}|>{7})/m.exec(text)
  if (conflict) throw createLockError(conflict.index, createMessage('lock.conflict'))
  const lockEntries = new Map<string, LockEntry>()
  if (text.trim() === '') return lockEntries
  const errors: ParseError[] = []
  const root = tryParseTree(text, errors)
  if (!root || errors[0]) throw createLockError(errors[0]?.offset ?? 0, createMessage('lock.damaged'))
  const [version, packs] = ['version', 'packs'].map((key) => findNodeAtLocation(root, [key]))
  if (version?.type === 'number' && version.value > 1)
    throw createLockError(version.offset, createMessage('lock.newer'))
  if (packs?.type !== 'object') throw createLockError(packs?.offset ?? 0, createMessage('lock.damaged'))
  for (const { offset, children = [] } of packs.children ?? []) {
    const [name, value]: unknown[] = children.map(getNodeValue)
    const key = redactSourceCredentials(String(name))
    const { commit, folder: directory, tags } = isRecord(value) ? value : {}
    const isValidDirectory = typeof directory === 'string' && (directory === '' || !isUnsafeRepositoryPath(directory))
    if (typeof commit !== 'string' || !COMMIT_HASH.test(commit) || (directory !== undefined && !isValidDirectory))
      throw createLockError(offset, createMessage('lock.bad-pin', { source: truncateText(key, 200) }))
    const lockEntry = {
      commit: commit.toLowerCase(),
      ...(isValidDirectory && { folder: directory }),
      ...(typeof tags === 'string' && { tags }),
    }
    if ((lockEntries.get(key) ?? lockEntry).commit !== lockEntry.commit)
      throw createLockError(offset, createMessage('lock.twice', { source: truncateText(key, 200) }))
    lockEntries.set(key, lockEntry)
  }
  return lockEntries
}

export function applyLockChanges(lock: PackLock, changes: Iterable<LockChange>): PackLock {
  const lockEntries = new Map(lock)
  for (const [source, lockEntry] of changes) {
    if (lockEntry) lockEntries.set(redactSourceCredentials(source), lockEntry)
    else lockEntries.delete(redactSourceCredentials(source))
  }
  return lockEntries
}

/** Applies `changes` to the lock `text`. Returns `undefined` if no entry remains. */
export function updateLockEntries(
  text: string | undefined,
  file: string,
  changes: Iterable<LockChange>,
): string | undefined {
  const oldLock = parsePackLock(text ?? '', file)
  const lockEntries = applyLockChanges(oldLock, changes)
  if (formatPackLock(lockEntries) === formatPackLock(oldLock)) return text
  if (lockEntries.size === 0) return undefined
  return (
    editLockInPlace(text ?? '', oldLock, lockEntries) ?? preserveLineEndings(text ?? '', formatPackLock(lockEntries))
  )
}

/**
 * Edits a lock that has comments, custom keys or a layout of its own. Returns `undefined` if it must be regenerated,
 * which sorts a generated lock and removes duplicate sources and credentials.
 */
function editLockInPlace(source: string, oldLock: PackLock, newLock: PackLock): string | undefined {
  let text = stripBom(source)
  const root = tryParseTree(text, [])
  const packs = root && findNodeAtLocation(root, ['packs'])?.children
  const hasExactKeys =
    packs?.length === oldLock.size && packs.every(({ children }) => oldLock.has(children?.[0]?.value))
  if (!hasExactKeys || oldLock.size === 0 || normalizeLineEndings(text) === formatPackLock(oldLock)) return undefined
  for (const key of new Set([...oldLock.keys(), ...newLock.keys()])) {
    const [oldEntry, newEntry] = [oldLock.get(key), newLock.get(key)]
    if (!oldEntry || !newEntry) text = setJsonValue(text, ['packs', key], newEntry)
    else
      for (const field of ['commit', 'folder', 'tags'] as const)
        if (oldEntry[field] !== newEntry[field]) text = setJsonValue(text, ['packs', key, field], newEntry[field])
  }
  return getBom(source) + text
}

/**
 * Reverts the change from `before` to `after` in `current`, per entry. Returns `undefined` if an affected entry has
 * changed since.
 */
export function revertLockEntries(before: string, after: string, current: string, file: string): string | undefined {
  const [beforeLock, afterLock, currentLock] = [
    parsePackLock(before, file),
    parsePackLock(after, file),
    parsePackLock(current, file),
  ]
  const hasDifferentCommit = (lock: PackLock, source: string): boolean =>
    lock.get(source)?.commit !== afterLock.get(source)?.commit
  const changedSources = [...beforeLock.keys(), ...afterLock.keys()].filter((source) =>
    hasDifferentCommit(beforeLock, source),
  )
  if (changedSources.some((source) => hasDifferentCommit(currentLock, source))) return undefined
  const changes = changedSources.map((source) => [source, beforeLock.get(source)] as const)
  return updateLockEntries(current, file, changes) ?? formatPackLock(new Map())
}

/** Entries are sorted and on separate lines, so that git can merge changes to different packs. */
export function formatPackLock(lockEntries: PackLock): string {
  const packs = Object.fromEntries([...lockEntries].toSorted(([a], [b]) => (a < b ? -1 : 1)))
  return `${JSON.stringify({ version: 1, packs }, null, 2)}\n`
}
