export interface ShellCommand {
  command: string
  cwd: string
  env: Record<string, string>
  stdin?: string | undefined
  timeoutMs: number
  /** How much of the end of stdout must be kept. */
  maxBytes: number
  signal: AbortSignal
}

export interface CommandResult {
  stdout: string
  /** Present if `stdout` is only the end of the output. It is the start, or empty if that is lost too. */
  outputHead?: string | undefined
  stderr: string
  /** Null if a signal ended it. */
  exitCode: number | null
  timedOut: boolean
}

/** Where live values come from: dsh's services in a dsh session, and this machine anywhere else. */
export interface LiveHost {
  runCommand(command: ShellCommand): Promise<CommandResult>
  /** The path with its links followed. */
  resolveRealPath(path: string): Promise<string>
  /** Undefined if no ordinary file is there. */
  readFile(path: string, signal: AbortSignal): Promise<Uint8Array | undefined>
  /** Undefined if there is no such skill. */
  readSkill?(name: string, signal: AbortSignal): Promise<string | undefined>
}
