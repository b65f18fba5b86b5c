import type { Snippet } from './tokens.ts'
import type { DiffRequest, LiveKind } from './vars.ts'

/** One command to run, file to read, skill to load or diff to compute. */
export interface LiveValueRequest {
  /** Equal needs have the same key, and are fetched once. */
  key: string
  kind: LiveKind
  /** The command, the path or the skill's name, as the snippet has it. A person's yes is for this text. */
  raw: string
  /** The same, with a path's placeholders filled in. */
  target: string
  /** For a command, the snippet's other values. */
  env: Record<string, string>
  /** The names in `env` whose values are arguments. */
  argumentNames: string[]
  diff: DiffRequest | undefined
  /** In seconds. */
  timeout: number | undefined
  /** The var and the snippet that ask for it. */
  name: string
  description: string | undefined
  snippet: Snippet
  /** The snippets through which that one was included. */
  includedBy: readonly Snippet[]
  /** It is in a section that hangs on another need. It must not be fetched before that one is known. */
  isTentative: boolean
}

/**
 * The live values of one message. The engine runs and reads nothing: it lists what it lacks in `needs`.
 * Whoever can fetch those puts them in `values` and expands the message again, until it lacks nothing.
 */
export class LiveValues {
  readonly values = new Map<string, string>()
  /** The values with masked secrets, as they were. They go into other commands and paths, never into the message. */
  readonly unmaskedValues = new Map<string, string>()
  requests: LiveValueRequest[] = []
  /** What stands in the place of a value that is not there yet. */
  readonly formatPendingValue: (request: LiveValueRequest) => string

  constructor(formatPendingValue: LiveValues['formatPendingValue'] = ({ name }) => `{{${name}}}`) {
    this.formatPendingValue = formatPendingValue
  }

  /** Whether a text ends in a value of several lines. Words after it would read as part of its last line. */
  endsWithMultilineValue(text: string): boolean {
    for (const value of this.values.values()) if (value.includes('\n') && text.endsWith(value)) return true
    return false
  }
}

export function createLiveRequestKey(kind: LiveKind, target: string, env: Record<string, string>): string {
  return JSON.stringify([kind, target, Object.entries(env).toSorted(([a], [b]) => (a < b ? -1 : 1))])
}

/** One of each set of equal needs. */
export function deduplicateLiveRequests(requests: readonly LiveValueRequest[]): LiveValueRequest[] {
  return [...new Map(requests.map((request) => [request.key, request])).values()]
}
