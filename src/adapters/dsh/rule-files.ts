import { dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { FileSystem } from '@deepseek-ai/dsh-fs'
import type { Session } from '@deepseek-ai/dsh-session'
import { MAX_FILE_BYTES } from '../../formats/limits.ts'
import { FileError, getErrorMessage, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { decodeText, getErrorCode } from '../../store/fs/files.ts'
import type { FileWriter } from '../../store/history/writer.ts'
import { createGuardedWrite, type GuardedFile } from '../../store/rules/guarded-write.ts'
import { type HostRuleFiles, localRuleFiles, type RuleFiles } from '../../store/rules/rule-files.ts'
import { writeGuardedText } from './host.ts'

async function wrapFileErrors<T>(path: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action()
  } catch (error) {
    throw error instanceof StenoError
      ? error
      : new FileError(path, undefined, createMessage('file.unreadable', { cause: getErrorMessage(error) }))
  }
}

async function readGuardedFile(ctx: Context, session: Session, fs: FileSystem, path: string): Promise<GuardedFile> {
  const target = await fs.resolve(path)
  const stats = await fs.stat(target)
  if (!stats && (await fs.lstat(path))?.type === 'symlink')
    throw new FileError(path, undefined, createMessage('write.dead-link'))
  const guard = stats
    ? ({ kind: 'replaceIfVersion', version: stats.version } as const)
    : ({ kind: 'createIfAbsent' } as const)
  return {
    // `readText` would drop a BOM.
    text: stats && decodeText(await fs.readBytes(target, undefined, MAX_FILE_BYTES), path),
    async writeIfUnchanged(text) {
      const policy = ctx.get('sandboxPolicy')?.resolve({ session })
      try {
        // The sandbox's root is the working directory. For this one call it is the directory of the confirmed file.
        await writeGuardedText(
          fs,
          target,
          text,
          guard,
          undefined,
          policy && { ...policy, workspaceRoot: dirname(path) },
        )
        return true
      } catch (error) {
        if (['FS_STALE_VERSION', 'FS_NOT_OBSERVED'].includes(getErrorCode(error) ?? '')) return false
        throw new FileError(path, undefined, createMessage('write.host-failed', { cause: getErrorMessage(error) }))
      }
    },
  }
}

/** Accesses rule files through dsh's file service, so that a remote workspace works and dsh's permission mode holds. */
export function createSessionRuleFiles(ctx: Context, session: Session, writer: FileWriter): RuleFiles | HostRuleFiles {
  const fs = ctx.get('fs')
  if (!fs) return localRuleFiles
  const readFile = (path: string) => wrapFileErrors(path, () => readGuardedFile(ctx, session, fs, path))
  const exists = async (path: string) => (await fs.stat(await fs.resolve(path))) !== undefined
  return {
    exists: (path) => exists(path).catch(() => false),
    resolveRealPath: (path) => wrapFileErrors(path, async () => fs.processPath(await fs.resolve(path))),
    read: async (path) => (await readFile(path)).text,
    write: createGuardedWrite(writer, readFile),
  }
}
