export interface ShellCommand {
    command: string;
    cwd: string;
    env: Record<string, string>;
    stdin?: string | undefined;
    timeoutMs: number;
    /** The number of trailing bytes of stdout that must be kept. */
    maxBytes: number;
    signal: AbortSignal;
}
export interface CommandResult {
    stdout: string;
    /** Set if `stdout` is only the tail of the output. It is the head, or `''` if that was discarded too. */
    outputHead?: string | undefined;
    stderr: string;
    /** `null` if a signal terminated the process. */
    exitCode: number | null;
    timedOut: boolean;
}
/** Provides live values: through dsh's services in a session, and from the local machine otherwise. */
export interface LiveHost {
    runCommand(command: ShellCommand): Promise<CommandResult>;
    resolveRealPath(path: string): Promise<string>;
    /** Returns `undefined` unless `path` is a regular file. */
    readFile(path: string, signal: AbortSignal): Promise<Uint8Array | undefined>;
    /** Returns `undefined` if the skill `name` does not exist. */
    readSkill?(name: string, signal: AbortSignal): Promise<string | undefined>;
}
