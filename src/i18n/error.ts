import type { Diagnostic } from './diagnostic.ts'
import { diagnosticToMessage, type LocalizedMessage } from './message.ts'
import { renderMessage } from './render.ts'

/** An expected error that the user or the model can act on. Each adapter renders `reason` once, with no stack trace. */
export class StenoError extends Error {
  override readonly name = 'StenoError'
  readonly code: 'usage' | 'config' | 'not-found' | 'refused' | 'secret' | 'doubt' | 'changed'
  readonly reason: LocalizedMessage | Diagnostic

  constructor(code: StenoError['code'], reason: StenoError['reason']) {
    // `message` is always in English, for API callers and the model.
    super(renderMessage(reason, 'en'))
    this.code = code
    this.reason = reason
  }
}

/** An error that makes all of `file` unusable. */
export class FileError extends StenoError {
  readonly diagnostic: Diagnostic

  constructor(file: string, line: number | undefined, message: Diagnostic['message']) {
    const diagnostic: Diagnostic = { severity: 'error', file, ...(line !== undefined && { line }), message }
    super('refused', diagnostic)
    this.diagnostic = diagnostic
  }
}

/** Returns the `reason` of a `StenoError` as a message. Rethrows any other `error`. */
export function getErrorReason(error: unknown): LocalizedMessage {
  if (!(error instanceof StenoError)) throw error
  return 'code' in error.reason ? error.reason : diagnosticToMessage(error.reason)
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
