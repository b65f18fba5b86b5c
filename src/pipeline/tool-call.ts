import { resolve } from 'node:path'
import type { ShellKind } from '../formats/shell-quoting.ts'
import { resolveShellWrites } from '../store/guards/shell-writes.ts'

/** What a tool call of the model runs, reads and changes. Paths are absolute. */
export interface ToolCall {
  command: string | undefined
  /** The language of `command`. Defaults to Bash. */
  shell?: ShellKind
  /** The directory in which `command` starts. Without it, the files that `command` changes are not resolved. */
  directory?: string
  readPaths: string[]
  writePaths: string[]
}

const PATCH_PATH = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm

/** Lists the files that a patch in the `apply_patch` format adds, changes, deletes or moves to. */
export function listPatchPaths(patch: string): string[] {
  return Array.from(patch.matchAll(PATCH_PATH), ([, path = '']) => path.trim())
}

export const describeShellCall = (command: string, directory: string, shell: ShellKind = 'posix'): ToolCall => ({
  command,
  shell,
  directory,
  readPaths: [],
  writePaths: [],
})

/** Resolves `paths` against `cwd`, and omits the empty ones. */
export const describeFileCall = (access: 'readPaths' | 'writePaths', paths: string[], cwd: string): ToolCall => ({
  command: undefined,
  readPaths: [],
  writePaths: [],
  [access]: paths.filter((path) => path !== '').map((path) => resolve(cwd, path)),
})

/** Returns the files whose content `call` writes, with a file tool or in the shell. */
export function listWrittenPaths({ command, directory, shell, writePaths }: ToolCall): string[] {
  if (command === undefined || directory === undefined) return writePaths
  return resolveShellWrites(command, directory, shell).writtenPaths
}
