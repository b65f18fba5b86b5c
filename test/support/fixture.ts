import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const REPOSITORY_ROOT = join(import.meta.dirname, '..', '..')

const tempDirectories: string[] = []
process.on('exit', () => {
  for (const directory of tempDirectories) rmSync(directory, { recursive: true, force: true })
})

/** Creates a directory that is removed when the process exits. */
export function createTempDirectory(parentDirectory = tmpdir()) {
  mkdirSync(parentDirectory, { recursive: true })
  const directory = realpathSync(mkdtempSync(join(parentDirectory, 'steno-')))
  tempDirectories.push(directory)
  return directory
}

export function writeFixtureFile(file: string, content: string | Uint8Array) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content)
  return file
}

export const readUtf8File = (file: string) => readFileSync(file, 'utf8')

/** Returns the YAML of a library. `snippets` maps each tag to its body. */
export function createLibraryYaml(snippets: Record<string, string>) {
  const entries = Object.entries(snippets).map(([tag, body]) => `  - tag: ${tag}\n    body: ${JSON.stringify(body)}\n`)
  return `entries:\n${entries.join('')}`
}

/** Creates a dsh home and a git project as sibling temporary directories. */
export function createFixture(parentDirectory?: string) {
  const base = createTempDirectory(parentDirectory)
  const home = join(base, 'home')
  const project = join(base, 'project')
  mkdirSync(home)
  writeFixtureFile(join(project, '.git', 'HEAD'), 'ref: refs/heads/trunk\n')
  return {
    base,
    home,
    project,
    writePersonalFile: (name: string, content: string | Uint8Array) =>
      writeFixtureFile(join(home, 'steno', name), content),
    writeProjectFile: (name: string, content: string | Uint8Array) =>
      writeFixtureFile(join(project, '.dsh', 'steno', name), content),
    /** Records that the user trusts the project at `root`. */
    trustProject: (root = project) =>
      writeFixtureFile(join(home, 'steno/state/trust/projects.json'), JSON.stringify({ projects: [{ root }] })),
    /** Runs the built CLI. */
    runCli(args: string[], options: { input?: string | Uint8Array; cwd?: string; env?: Record<string, string> } = {}) {
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
        cwd: options.cwd ?? project,
        input: options.input,
        encoding: 'utf8',
        maxBuffer: Infinity,
        env: { PATH: process.env.PATH, HOME: base, USERPROFILE: base, DSH_HOME: home, ...options.env },
      })
      return { status, stdout, stderr }
    },
  }
}

export type Fixture = ReturnType<typeof createFixture>
export const CLI_PATH = join(REPOSITORY_ROOT, 'dist', 'cli.cjs')
