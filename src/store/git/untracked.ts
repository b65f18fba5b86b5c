import { isUtf8 } from 'node:buffer'
import { createAdditionHunks } from '../../core/diff/hunks.ts'
import type { Repository } from './repository.ts'
import { readWorktreeFile } from './worktree-file.ts'

export type UntrackedContent = { hunks: string; lineCount: number } | { omission: 'binary' | 'symlink' | 'unreadable' }

/**
 * Reads the untracked file at `path` as a patch that adds it. Only the leading lines that may fit `maxChars` are kept.
 */
export async function readUntrackedFile(
  repository: Repository,
  path: string,
  maxChars: number,
): Promise<UntrackedContent> {
  const bytes = await readWorktreeFile(repository, path)
  if (typeof bytes === 'string') return { omission: bytes }
  if (bytes.includes(0) || !isUtf8(bytes)) return { omission: 'binary' }
  let lineCount = bytes.length > 0 && bytes.at(-1) !== 0x0a ? 1 : 0
  for (let offset = bytes.indexOf(0x0a); offset >= 0; offset = bytes.indexOf(0x0a, offset + 1)) lineCount++
  // A UTF-16 code unit takes up to three bytes in UTF-8.
  const end = bytes.length > 3 * maxChars ? bytes.lastIndexOf(0x0a, 3 * maxChars) + 1 : bytes.length
  const leadingText = new TextDecoder().decode(bytes.subarray(0, end))
  return { hunks: createAdditionHunks(leadingText, lineCount), lineCount }
}
