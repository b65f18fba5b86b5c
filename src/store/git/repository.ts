import { existsSync } from 'node:fs'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { splitNulRecords } from '../../formats/git/diff.ts'
import { quoteShellArgument } from '../../formats/shell-quoting.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { CommandResult, LiveHost } from '../live/host.ts'

/** The maximum number of leading bytes that are kept of one git command's output. */
export const MAX_OUTPUT_BYTES = 4 * 1024 * 1024

const EMPTY_TREES = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
}

const GIT_SETTINGS = [
  // A subdirectory of a clone can be a bare repository with its own configuration.
  'safe.bareRepository=explicit',
  'core.fsmonitor=false',
  `core.hooksPath=${devNull}`,
  'core.quotePath=false',
  'diff.suppressBlankEmpty=false',
  // Without it, a file that was only touched is listed as changed.
  'diff.autoRefreshIndex=true',
]

const GIT_ENVIRONMENT = {
  // A partial clone would fetch missing objects. Older git supports only the second variable, which disables every
  // transport.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  // Errors are recognised by their English text.
  LC_ALL: 'C',
}

export interface GitAccess {
  host: LiveHost
  signal: AbortSignal
  /** The timeout of each command. `signal` limits the total time. */
  timeoutMs: number
}

async function runGit(
  access: GitAccess,
  cwd: string,
  settings: readonly string[],
  args: readonly string[],
  stdin?: string,
) {
  const gitArguments = ['--no-pager', ...[...GIT_SETTINGS, ...settings].flatMap((setting) => ['-c', setting]), ...args]
  const { host, signal, timeoutMs } = access
  const shell = process.platform === 'win32' ? 'powershell' : 'posix'
  const command = `git ${gitArguments.map((argument) => quoteShellArgument(argument, shell)).join(' ')}`
  const result = await host.runCommand({
    command,
    cwd,
    env: GIT_ENVIRONMENT,
    stdin,
    timeoutMs,
    maxBytes: MAX_OUTPUT_BYTES,
    signal,
  })
  signal.throwIfAborted()
  return result
}

function createGitError({ stderr }: CommandResult): StenoError {
  const lines = stderr.trim().split('\n')
  const cause = lines.findLast((line) => line.startsWith('fatal: ')) ?? lines.at(-1) ?? ''
  return new StenoError('refused', createMessage('diff.git-failed', { cause }))
}

/** Returns the settings that disable each filter and hook in `configKeys`, whichever file defines it. */
function disablePrograms(configKeys: readonly string[]): string[] {
  const sections = new Set(configKeys.flatMap((key) => /^(?:filter|hook)\..*(?=\.[^.]+$)/s.exec(key)?.[0] ?? []))
  return [...sections].flatMap((section) => {
    // `-c` ends a key at its first `=`, and a name that is not UTF-8 cannot be passed back.
    if (/[=\ufffd]/.test(section))
      throw new StenoError('refused', createMessage('diff.unsafe-setting', { key: section }))
    const values = section.startsWith('hook') ? ['enabled=false'] : ['clean=', 'smudge=', 'process=', 'required=false']
    return values.map((value) => `${section}.${value}`)
  })
}

/** A git work tree. Its commands start no program from the git configuration and contact no remote. */
export class Repository {
  readonly access: GitAccess
  /** The root directory of the work tree. */
  readonly root: string
  /** `HEAD`'s commit, or `undefined` before the first one. */
  readonly head: string | undefined
  readonly emptyTree: string
  private readonly settings: readonly string[]

  /** `revParseOutput` has the root, the object format and the commit of `HEAD`, one on each line. */
  constructor(access: GitAccess, revParseOutput: string, settings: readonly string[]) {
    const [, root = '', format, head] = /^(.*)\n(sha1|sha256)\n(\w+)?\n?$/s.exec(revParseOutput) ?? []
    this.access = access
    this.root = root
    this.head = head
    this.emptyTree = EMPTY_TREES[format === 'sha256' ? format : 'sha1']
    this.settings = settings
  }

  /** Runs git at the root. It throws unless the exit code is 0 or one of `options.exitCodes`. */
  async run(args: readonly string[], options: { stdin?: string; exitCodes?: number[] } = {}): Promise<CommandResult> {
    const result = await runGit(this.access, this.root, this.settings, args, options.stdin)
    if (result.exitCode !== 0 && !options.exitCodes?.includes(result.exitCode ?? -1)) throw createGitError(result)
    return result
  }
}

/** Opens the repository that contains `cwd`. Returns `undefined` outside a work tree. */
export async function openRepository(
  access: GitAccess,
  { cwd, root: projectRoot }: { cwd: string; root: string },
): Promise<Repository | undefined> {
  const [location, config] = await Promise.all([
    runGit(access, cwd, [], ['rev-parse', '--show-toplevel', '--show-object-format', '--verify', '--quiet', 'HEAD']),
    runGit(access, cwd, [], ['config', '--list', '--name-only', '--null']),
  ])
  if (location.stdout === '') {
    const isOutside = /not a git repository|bare repository|in a work tree/.test(location.stderr)
    if (isOutside || !existsSync(join(projectRoot, '.git'))) return undefined
    throw createGitError(location)
  }
  if (config.exitCode !== 0 || config.outputHead !== undefined) throw createGitError(config)
  const configKeys = splitNulRecords(config.stdout)
  const repository = new Repository(access, location.stdout, disablePrograms(configKeys))
  // An extracted archive could set its work tree to the user's home directory.
  if (configKeys.includes('core.worktree')) {
    const [actual, expected] = await Promise.all(
      [repository.root, projectRoot].map((path) => access.host.resolveRealPath(path)),
    )
    if (actual !== expected)
      throw new StenoError('refused', createMessage('diff.unsafe-setting', { key: 'core.worktree' }))
  }
  return repository
}
