import type { LocalizedMessage } from './message.ts'

/** Something to fix in one of the user's files. The message gives the cause and then the fix. */
export interface Diagnostic {
  /** An `error` means that something was not loaded, a `warning` that it may be misread. A `note` is neither. */
  severity: 'error' | 'warning' | 'note'
  file: string
  line?: number
  message: LocalizedMessage
}
