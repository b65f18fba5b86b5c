import { type LocalizedMessage } from '../../i18n/message.ts';
/** The options for all git commands of one request. */
export interface GitOptions {
    signal?: AbortSignal | undefined;
    /** The process has an interactive terminal, so git may prompt for a password. */
    hasTerminal?: boolean | undefined;
    /** The inactivity timeout: how long git may produce no output. */
    stallSeconds?: number;
}
export interface GitCallOptions {
    input?: string;
    /** Polled while git runs. Git is killed if it returns a reason. */
    getAbortReason?(): LocalizedMessage | undefined;
}
export interface GitResult {
    ok: boolean;
    stdout: Buffer;
    stderr: string;
}
/** Runs the system's git without a shell or hooks. Throws if git is not installed or is aborted. */
export declare function spawnGit(args: readonly string[], { signal, hasTerminal, stallSeconds }: GitOptions, callOptions?: GitCallOptions): Promise<GitResult>;
