import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

export const toPosixPath = (path: string): string => path.replaceAll('\\', '/')

export function expandTilde(path: string): string {
  return /^~(?:$|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path
}

/** Returns dsh's home directory, resolved as dsh resolves it. */
export function resolveDshHome(defaultHome = join(homedir(), '.dsh')): string {
  const home = process.env['DSH_HOME']
  return resolve(home?.trim() ? expandTilde(home) : defaultHome)
}

/** Returns the directory that dsh shares with other agents. */
export function resolveAgentsHome(): string {
  const home = process.env['DSH_AGENTS_HOME']
  return resolve(home?.trim() ? expandTilde(home) : join(homedir(), '.agents'))
}

export function resolveClaudeHome(environment = process.env, userHome = homedir()): string {
  return resolve(environment['CLAUDE_CONFIG_DIR'] || join(userHome, '.claude'))
}

export function resolveCodexHome(): string {
  return process.env['CODEX_HOME'] || join(homedir(), '.codex')
}

export function getPersonalDirectory(home: string): string {
  return join(home, 'steno')
}

export function getStateRoot(home: string): string {
  return join(getPersonalDirectory(home), 'state')
}

export function getProjectStenoDirectory(directory: string): string {
  return join(directory, '.dsh', 'steno')
}

/** Returns `cwd` and its ancestors up to the git root, nearest first. Outside a repository, it returns only `cwd`. */
export function listProjectDirectories(cwd: string): string[] {
  const directories: string[] = []
  for (let directory = cwd; directory !== directories.at(-1); directory = dirname(directory)) {
    directories.push(directory)
    if (existsSync(join(directory, '.git'))) return directories
  }
  return [cwd]
}

/** Resolves the symlinks in the longest prefix of `path` that exists. */
export function resolveRealPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  const parent = dirname(path)
  return parent === path ? path : join(resolveRealPath(parent), basename(path))
}

export function isPathInside(directory: string, path: string): boolean {
  if (path.startsWith(directory + sep) && !path.includes('..', directory.length)) return true
  const relativePath = relative(directory, path)
  return relativePath !== '..' && !relativePath.startsWith(`..${sep}`) && !isAbsolute(relativePath)
}

export function getPersonalSettingsFile(home: string): string {
  return join(getPersonalDirectory(home), 'settings.json')
}
