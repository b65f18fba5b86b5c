// Locates the dsh that the tests, the benchmark and `npm run dev` start, and installs the packed plugin for it.
import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { readUtf8File, REPOSITORY_ROOT, writeFixtureFile } from './fixture.ts'

export const CACHE_DIRECTORY = join(REPOSITORY_ROOT, '.cache')
const PINNED_HOST_DIRECTORY = join(REPOSITORY_ROOT, 'test', 'host')
const PINNED_DSH_PATH = join(PINNED_HOST_DIRECTORY, 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')
/** The pinned host provides the pnpm that `dsh plugin` starts, for every dsh version. */
const PATH = [dirname(process.execPath), join(PINNED_HOST_DIRECTORY, 'node_modules', '.bin'), process.env.PATH].join(
  delimiter,
)

export interface TestHost {
  /** The program and the leading arguments that start dsh. */
  command: string[]
  version: string
  tarball: string
  /** The `profiles` directory of a home in which Steno is installed for headless and web. */
  profiles: string
}

export function runNpm(args: string[], cwd: string, env = process.env) {
  return execFileSync('npm', args, { cwd, env, encoding: 'utf8', shell: process.platform === 'win32' })
}

/** Runs `action` unless `markerFile` records that it already ran for `input`. */
export function runOncePerInput(markerFile: string, input: Uint8Array, action: () => void) {
  const digest = hash('sha256', input)
  if (existsSync(markerFile) && readUtf8File(markerFile) === digest) return
  action()
  writeFixtureFile(markerFile, digest)
}

/** Returns the complete environment of a dsh process. Only PATH is inherited, and telemetry is off. */
export function createDshEnvironment(userHome: string, dshHome: string) {
  return {
    PATH,
    HOME: userHome,
    USERPROFILE: userHome,
    DSH_HOME: dshHome,
    DSH_AGENTS_HOME: join(dshHome, 'agents'),
    DSH_TELEMETRY_DISABLED: '1',
    DSH_TELEMETRY_MODE: 'DISABLED',
  }
}

/** Runs a dsh command that starts no agent. pnpm records its store in each profile, so HOME is the same for all. */
function runDsh([program, ...leadingArgs]: string[], dshHome: string, args: string[]) {
  const env = createDshEnvironment(join(CACHE_DIRECTORY, 'user'), dshHome)
  mkdirSync(env.HOME, { recursive: true })
  return execFileSync(program, [...leadingArgs, ...args], { env, cwd: env.HOME, stdio: 'pipe', encoding: 'utf8' })
}

/** Runs `dsh plugin <subcommand> <packageSpec>` for `profile`. */
export function runDshPluginCommand(
  host: TestHost,
  dshHome: string,
  profile: string,
  subcommand: 'add' | 'remove',
  packageSpec: string,
) {
  runDsh(host.command, dshHome, ['plugin', '--profile', profile, subcommand, packageSpec])
}

/** Returns the dsh at `STENO_TEST_DSH`, or the pinned one. `scripts/test.ts` passes its result to the test files. */
export function prepareHost(): TestHost {
  if (process.env.STENO_TEST_HOST) return JSON.parse(process.env.STENO_TEST_HOST)
  const lockfile = readFileSync(join(PINNED_HOST_DIRECTORY, 'package-lock.json'))
  runOncePerInput(join(PINNED_HOST_DIRECTORY, 'node_modules', '.installed'), lockfile, () =>
    runNpm(['ci', '--ignore-scripts', '--loglevel=error'], PINNED_HOST_DIRECTORY),
  )
  // npm runs scripts in the package root, and INIT_CWD is where the user typed the relative path.
  const executable = realpathSync(resolve(process.env.INIT_CWD ?? '.', process.env.STENO_TEST_DSH || PINNED_DSH_PATH))
  const command = /\.[cm]?js$/.test(executable) ? [process.execPath, executable] : [executable]
  const version = runDsh(command, join(CACHE_DIRECTORY, 'user', '.dsh'), ['--version']).trim()

  const tarball = join(
    CACHE_DIRECTORY,
    runNpm(['pack', '--silent', '--pack-destination', CACHE_DIRECTORY], REPOSITORY_ROOT).trim(),
  )
  const dshHome = join(CACHE_DIRECTORY, 'installed', `${version}-${hash('sha256', executable).slice(0, 8)}`)
  const host = { command, version, tarball, profiles: join(dshHome, 'profiles') }
  runOncePerInput(join(dshHome, '.installed'), readFileSync(tarball), () => {
    rmSync(dshHome, { recursive: true, force: true })
    for (const profile of ['headless', 'web']) runDshPluginCommand(host, dshHome, profile, 'add', tarball)
  })
  return host
}
