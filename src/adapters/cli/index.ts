import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { resolveLanguage, getSystemLanguage } from '../../operations/request-context.ts'
import { StenoRuntime } from '../../operations/runtime.ts'
import { getErrorCode } from '../../store/fs/files.ts'
import { resolveDshHome } from '../../store/fs/paths.ts'
import { version } from '../../version.ts'
import { runCommandLine } from '../commands/command-line.ts'
import { runHook } from '../hooks/run-hook.ts'
import { createLiveAccess } from './live-access.ts'
import { createTerminalAccess } from './terminal.ts'

let hasReadStdin = false

async function readStdin(): Promise<string> {
  hasReadStdin = true
  const bytes = await (await import('node:stream/consumers')).buffer(process.stdin)
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    throw new StenoError('refused', createMessage('usage.stdin-not-utf8'))
  }
}

/** Runs the command in `process.argv` and prints its output. */
async function main(): Promise<void> {
  const workspace = new StenoRuntime({ home: resolveDshHome(), readSettings: true }).openWorkspace(process.cwd())
  const language = resolveLanguage(workspace.config, getSystemLanguage())
  const { signal, ...terminalHost } = createTerminalAccess(language)
  const context = { language, signal, host: { ...terminalHost, live: createLiveAccess() } }
  const argv = process.argv.slice(2)
  const { exitCode, result, diagnostics } =
    argv[0] === '--version' || argv[0] === '-v'
      ? { exitCode: 0, result: version, diagnostics: [] }
      : await runCommandLine(argv, { program: 'dsh-steno', workspace, context, stdin: readStdin })

  // A reader such as `head` may close the pipe early, which is not an error.
  process.stdout.on('error', (error) => {
    if (getErrorCode(error) !== 'EPIPE') throw error
  })
  // `expand -` is a filter, so it appends no trailing newline.
  const isVerbatimOutput = hasReadStdin && argv[0] === 'expand' && !argv.includes('--json')
  if (result !== '') process.stdout.write(isVerbatimOutput ? result : `${result}\n`)
  if (diagnostics.length > 0) process.stderr.write(`${diagnostics.join('\n')}\n`)
  process.exitCode = exitCode || Number(signal.aborted)
}

void (process.argv[2] === 'hook' ? runHook(process.argv[3], process.argv[4]) : main())
