import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeFixtureFile } from './fixture.ts'

/** Initializes a git repository on `main` in `directory`, isolated from the system and user git config. */
export function createRepository(directory: string) {
  const env = { PATH: process.env.PATH, HOME: directory, GIT_CONFIG_NOSYSTEM: '1' }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  const runGit = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], {
      cwd: directory,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    })
  function writeFiles(files: Record<string, string | Uint8Array>) {
    for (const [path, content] of Object.entries(files)) writeFixtureFile(join(directory, path), content)
  }
  function stageFiles(files: Record<string, string | Uint8Array>) {
    writeFiles(files)
    runGit('add', '--all', '--force')
  }
  function commitFiles(files: Record<string, string | Uint8Array>) {
    stageFiles(files)
    runGit('commit', '--quiet', '--message', 'Change files')
  }
  rmSync(join(directory, '.git'), { recursive: true, force: true })
  runGit('init', '--quiet', '--initial-branch', 'main')
  return { runGit, writeFiles, stageFiles, commitFiles }
}

/** Returns `count` distinct lines that start with `prefix`. */
export function createLines(count: number, prefix = 'line') {
  return Array.from({ length: count }, (_, index) => `${prefix} ${index + 1}\n`).join('')
}
