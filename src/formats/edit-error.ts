import { FileError } from '../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../i18n/message.ts'

/** Returns the error for an edit that was refused because of `cause`, leaving `file` unchanged. */
export function createRefusedEditError(file: string, cause: LocalizedMessage, line?: number): FileError {
  return new FileError(file, line, createMessage('file.left-alone', { cause }))
}
