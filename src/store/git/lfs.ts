// Filters are disabled, so git compares the content of a touched Git LFS file with its committed pointer.
import type { ChangedFile } from '../../formats/git/diff.ts'
import { computeSha256 } from '../hash.ts'
import type { Repository } from './repository.ts'
import { readWorktreeFile } from './worktree-file.ts'

const SHA1_HEX_LENGTH = 40

/** Returns whether the old object of `file` is the Git LFS pointer of its content in the work tree. */
export async function isUnchangedLfsFile(
  repository: Repository,
  { path, oldObjectId, newMode }: ChangedFile,
): Promise<boolean> {
  if (oldObjectId === undefined || newMode !== undefined) return false
  const bytes = await readWorktreeFile(repository, path)
  if (typeof bytes === 'string') return false
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${computeSha256(bytes, 'hex')}\nsize ${bytes.length}\n`
  const algorithm = oldObjectId.length === SHA1_HEX_LENGTH ? 'sha1' : 'sha256'
  return process.getBuiltinModule('node:crypto').hash(algorithm, `blob ${pointer.length}\0${pointer}`) === oldObjectId
}
