import { devNull } from 'node:os'
import { dirname } from 'node:path'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { getErrorCode } from '../fs/files.ts'
import { killProcessTree } from '../process-tree.ts'

/** The options for all git commands of one request. */
export interface GitOptions {
  signal?: AbortSignal | undefined
  /** The process has an interactive terminal, so git may prompt for a password. */
  hasTerminal?: boolean | undefined
  /** The inactivity timeout: how long git may produce no output. */
  stallSeconds?: number
}

export interface GitCallOptions {
  input?: string
  /** Polled while git runs. Git is killed if it returns a reason. */
  getAbortReason?(): LocalizedMessage | undefined
}

export interface GitResult {
  ok: boolean
  stdout: Buffer
  stderr: string
}

const MAX_OUTPUT_BYTES = 96 * 1024 * 1024
const POLL_INTERVAL_MS = 250
const IS_WINDOWS = process.platform === 'win32'

/** Matches the variables that Steno inherits when a git hook runs it. They would point git at the user's repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|SHALLOW|GRAFT)_FILE|\w*OBJECT_DIRECTOR\w+|(?:COMMON|TEMPLATE)_DIR|NAMESPACE|\w*PREFIX|CONFIG|QUARANTINE_PATH|REPLACE_REF_BASE|DEFAULT_HASH)$/i
const GIT_SETTING_ARGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'protocol.ext.allow=never',
  'gc.auto=0',
  'maintenance.auto=false',
  // Keeps the fetched objects in one packfile, whose size is cheap to poll.
  'fetch.unpackLimit=1',
].flatMap((setting) => ['-c', setting])

function createGitEnvironment(hasTerminal: boolean | undefined): NodeJS.ProcessEnv {
  return {
    // If Steno is killed, these limits terminate a git process whose server has stalled.
    GIT_HTTP_LOW_SPEED_LIMIT: '1',
    GIT_HTTP_LOW_SPEED_TIME: '300',
    ...(!hasTerminal && { GCM_INTERACTIVE: 'never', SSH_ASKPASS_REQUIRE: 'never' }),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name))),
    ...(!hasTerminal && { GIT_TERMINAL_PROMPT: '0' }),
  }
}

/** Runs the system's git without a shell or hooks. Throws if git is not installed or is aborted. */
export async function spawnGit(
  args: readonly string[],
  { signal, hasTerminal, stallSeconds = hasTerminal ? 300 : 60 }: GitOptions,
  callOptions: GitCallOptions = {},
): Promise<GitResult> {
  const { spawn } = await import('node:child_process')
  if (signal?.aborted) throw new StenoError('refused', createMessage('pack.interrupted'))
  // In a new session, git and ssh have no controlling terminal to prompt on.
  const isDetached = !hasTerminal && !IS_WINDOWS
  // Windows searches the working directory first, where a cloned repository could supply its own git.
  const cwd = dirname(process.execPath)
  const child = spawn('git', [...GIT_SETTING_ARGS, ...args], {
    cwd,
    env: createGitEnvironment(hasTerminal),
    detached: isDetached,
    windowsHide: true,
  })
  let abortReason: LocalizedMessage | undefined
  const abortGit = (reason: LocalizedMessage | undefined): void => {
    if (!reason || abortReason || child.pid === undefined) return
    abortReason = reason
    killProcessTree(child, isDetached)
    for (const stream of [child.stdout, child.stderr]) stream.destroy()
  }
  const onAbort = (): void => abortGit(createMessage('pack.interrupted'))
  const stallTimer = setTimeout(
    () => abortGit(createMessage('pack.stalled', { seconds: stallSeconds })),
    stallSeconds * 1000,
  )
  const pollTimer = setInterval(() => abortGit(callOptions.getAbortReason?.()), POLL_INTERVAL_MS)
  signal?.addEventListener('abort', onAbort)
  try {
    const closed = new Promise<number | null>((resolve, reject) => child.once('close', resolve).once('error', reject))
    const chunks: Buffer[] = []
    let [byteCount, stderr] = [0, '']
    child.stdout.on('data', (chunk: Buffer) => {
      stallTimer.refresh()
      chunks.push(chunk)
      byteCount += chunk.length
      if (byteCount > MAX_OUTPUT_BYTES) abortGit(createMessage('pack.too-large'))
    })
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stallTimer.refresh()
      stderr = (stderr + chunk).slice(-4000)
    })
    // Git may exit before reading stdin. Its exit code then reports the failure.
    child.stdin.on('error', () => {}).end(callOptions.input)
    const exitCode = await closed
    if (exitCode !== 0 && signal?.aborted) abortReason ??= createMessage('pack.interrupted')
    abortReason ??= callOptions.getAbortReason?.()
    if (abortReason) throw new StenoError('refused', abortReason)
    return { ok: exitCode === 0, stdout: Buffer.concat(chunks), stderr }
  } catch (error) {
    throw ['ENOENT', 'EACCES'].includes(getErrorCode(error) ?? '')
      ? new StenoError('refused', createMessage('pack.no-git'))
      : error
  } finally {
    clearTimeout(stallTimer)
    clearInterval(pollTimer)
    signal?.removeEventListener('abort', onAbort)
  }
}
