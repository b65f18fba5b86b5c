import { readFileSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { MAX_FILE_BYTES } from '../../formats/limits.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { withFileErrors, statIfExists } from '../fs/files.ts'
import { resolveRealPath } from '../fs/paths.ts'
import { killProcessTree } from '../process-tree.ts'
import type { ShellCommand, CommandResult, LiveHost } from './host.ts'

const IS_WINDOWS = process.platform === 'win32'
/** How long a process that has left the process group may keep the output pipes open. */
const PIPE_GRACE_MS = 200

/** Captures the head and the tail of `stream`, so that memory use is bounded by a multiple of `maxBytes`. */
function captureStream(stream: Readable, maxBytes: number): () => { text: string; outputHead?: string } {
  const chunks: Buffer[] = []
  let byteCount = 0
  let leadingText: string | undefined
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    byteCount += chunk.length
    if (byteCount <= 2 * maxBytes) return
    const buffer = Buffer.concat(chunks.splice(0))
    leadingText ??= buffer.subarray(0, maxBytes).toString()
    chunks.push(buffer.subarray(-maxBytes))
    byteCount = maxBytes
  })
  return () => ({
    text: Buffer.concat(chunks).toString(),
    ...(leadingText !== undefined && { outputHead: leadingText }),
  })
}

/** Runs `command` in the shell that dsh would use. Its process tree is killed when it exits. */
async function runCommand({
  command,
  cwd,
  env,
  stdin,
  timeoutMs,
  maxBytes,
  signal,
}: ShellCommand): Promise<CommandResult> {
  const { spawn } = await import('node:child_process')
  signal.throwIfAborted()
  const child = spawn(command, {
    shell: IS_WINDOWS ? 'powershell.exe' : 'bash',
    cwd,
    env: { ...process.env, ...env },
    detached: !IS_WINDOWS,
    windowsHide: true,
  })
  // The command may exit before reading stdin.
  child.stdin.on('error', () => {}).end(stdin)
  const [getStdout, getStderr] = [captureStream(child.stdout, maxBytes), captureStream(child.stderr, maxBytes)]
  const killCommand = (): void => killProcessTree(child, !IS_WINDOWS)
  let hasTimedOut = false
  const timer = setTimeout(() => {
    hasTimedOut = true
    killCommand()
  }, timeoutMs)
  signal.addEventListener('abort', killCommand)
  child.once('exit', () => {
    clearTimeout(timer)
    killCommand()
    setTimeout(() => setImmediate(() => [child.stdout.destroy(), child.stderr.destroy()]), PIPE_GRACE_MS).unref()
  })
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) =>
      child.once('close', resolve).once('error', reject),
    )
    const { text, outputHead } = getStdout()
    return { stdout: text, outputHead, stderr: getStderr().text, exitCode, timedOut: hasTimedOut }
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', killCommand)
  }
}

/** The host outside dsh. It has no `readSkill`, because only dsh provides skills. */
export const localHost: LiveHost = {
  runCommand,
  resolveRealPath: async (path) => resolveRealPath(path),
  async readFile(path) {
    const stats = statIfExists(path)
    if (!stats?.isFile()) return undefined
    if (stats.size > MAX_FILE_BYTES) throw new FileError(path, undefined, createMessage('file.too-large'))
    return withFileErrors(path, () => readFileSync(path))
  },
}
