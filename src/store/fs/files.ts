import { isUtf8 } from 'node:buffer'
import { readFileSync, type Stats, statSync } from 'node:fs'
import { createLineNumberLookup } from '../../core/text.ts'
import { checkTextLimits, MAX_FILE_BYTES } from '../../formats/limits.ts'
import { FileError, StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'

export function getErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** Returns the path in a system `error`. For a lock or a staged file, it returns the file that they belong to. */
export function getFailedPath(error: unknown): string | undefined {
  if (!(error instanceof Error && 'path' in error && typeof error.path === 'string')) return undefined
  return error.path.replace(/(?<=[/\\])\.([^/\\]+)\.steno-(?:new|lock)(?:[/\\].*)?$/, '$1')
}

/**
 * Returns the result of `operation`, or `undefined` if it throws an error whose code is in `codes`.
 * Without `codes`, every error that has a code is ignored.
 */
export function ignoreSystemErrors<T>(operation: () => T, codes?: readonly string[]): T | undefined {
  try {
    return operation()
  } catch (error) {
    const code = getErrorCode(error)
    if (code === undefined || (codes && !codes.includes(code))) throw error
    return undefined
  }
}

const MESSAGE_CODE_BY_ERROR_CODE = new Map(
  Object.entries({
    EACCES: 'file.no-permission',
    EPERM: 'file.no-permission',
    ELOOP: 'file.link-loop',
    ENAMETOOLONG: 'file.long-path',
    ENOENT: 'file.gone',
    EBUSY: 'file.busy',
    EMFILE: 'file.too-many-open',
    ENFILE: 'file.too-many-open',
    EIO: 'file.disk-error',
  } as const),
)

/** Runs `operation`, and rethrows a system error as a `FileError` for `file`. */
export function withFileErrors<T>(file: string, operation: () => T): T {
  try {
    return operation()
  } catch (error) {
    const code = getErrorCode(error)
    if (error instanceof StenoError || code === undefined) throw error
    throw new FileError(
      file,
      undefined,
      createMessage(MESSAGE_CODE_BY_ERROR_CODE.get(code) ?? 'file.unreadable', { cause: code }),
    )
  }
}

export function statIfExists(file: string): Stats | undefined {
  return withFileErrors(file, () => ignoreSystemErrors(() => statSync(file, { throwIfNoEntry: false }), ['ENOTDIR']))
}

/** Returns the text of `file` with its BOM and line endings unchanged, or `undefined` if it does not exist. */
export function readTextIfExists(file: string, stats = statIfExists(file)): string | undefined {
  if (!stats) return undefined
  if (!stats.isFile()) throw new FileError(file, undefined, createMessage('file.not-ordinary'))
  if (stats.size > MAX_FILE_BYTES) {
    throw new FileError(file, undefined, createMessage('file.too-large'))
  }
  return decodeText(
    withFileErrors(file, () => readFileSync(file)),
    file,
  )
}

export function decodeText(bytes: Uint8Array, file: string): string {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()
  checkTextLimits(text, file, ['lines'])
  // Steno's parsers and the external format readers allocate a token for each match.
  if (/\.(?:md|ya?ml)$/i.test(file)) checkTextLimits(text, file, ['tagsAndPlaceholders', 'variables'])
  if (isUtf8(bytes)) return text
  throw new FileError(file, createLineNumberLookup(text)(text.indexOf('\ufffd')), createMessage('file.not-utf8'))
}
