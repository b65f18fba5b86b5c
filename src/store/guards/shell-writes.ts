// Resolves the files that a shell command would change. It follows `cd`, literal variables, braces and globs.
import { existsSync, globSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, isAbsolute, join, resolve } from 'node:path'
import { expandBraces, validateGlob } from '../../formats/globs.ts'
import { type FileOperands, findFileOperands } from '../../formats/guards/file-operands.ts'
import { type Invocation, listShellSteps, type Shell } from '../../formats/guards/invocations.ts'
import type { ShellKind } from '../../formats/shell-quoting.ts'
import { lazy } from '../../lazy.ts'
import { ignoreSystemErrors } from '../fs/files.ts'
import { expandTilde } from '../fs/paths.ts'

/** The paths are absolute. */
export interface ShellWrites {
  writtenPaths: string[]
  /** Each is deleted or moved, with everything below it. */
  removedPaths: string[]
}

/** A directory is `undefined` if only the running shell can know it. */
interface ShellState {
  parent: ShellState | undefined
  directory: string | undefined
  previousDirectory: string | undefined
  pushedDirectories: (string | undefined)[]
  /** The variable of a `for` loop has several values. */
  variables: Map<string, string[]>
}

const MAX_PATH_LENGTH = 4096
const MAX_VALUES = 100
const VARIABLE = /\$(?:(?:env:)?(\w+)|\{(\w+)\})/
/** An expansion whose value may be any path, or the placeholder of `find` and `xargs`. */
const UNKNOWN_PATH = /^[$`]|^[<>]\(|\{\}/
/** A write to one of these changes no file. */
const DEVICE_PATH = /^\/dev\/(?:null|std(?:out|err)|tty|fd\/\d+)$/

function findVariable(name: string, state: ShellState): string[] | undefined {
  if (name === 'PWD') return state.directory === undefined ? undefined : [state.directory]
  return (
    state.variables.get(name) ??
    (state.parent ? findVariable(name, state.parent) : name === 'HOME' ? [homedir()] : undefined)
  )
}

/** Replaces the known variables of `word`, and expands its braces. Other expansions stay as text. */
function expandWord(word: string, state: ShellState): string[] {
  if (word.length > MAX_PATH_LENGTH) return ['$']
  let [prefixes, rest] = [[''], word]
  for (let match = VARIABLE.exec(rest); match; match = VARIABLE.exec(rest)) {
    const text = rest.slice(0, match.index)
    const values = findVariable(match[1] ?? match[2] ?? '', state) ?? [match[0]]
    prefixes = prefixes.flatMap((prefix) => values.map((value) => prefix + text + value)).slice(0, MAX_VALUES)
    if (prefixes.some(({ length }) => length > MAX_PATH_LENGTH)) return ['$']
    rest = rest.slice(match.index + match[0].length)
  }
  return prefixes.flatMap((prefix) => expandBraces(prefix + rest)).slice(0, MAX_VALUES)
}

/** A glob without a match stays as it is, as in Bash. */
function resolvePaths(word: string, directory: string | undefined): string[] {
  const path = expandTilde(word)
  if (word === '' || UNKNOWN_PATH.test(word) || (directory === undefined && !isAbsolute(path))) return []
  const cwd = directory ?? '/'
  const isGlob = /[*?[]/.test(path) && !/[{(]/.test(path) && !validateGlob(path) && !existsSync(resolve(cwd, path))
  // Without the option `globstar`, `**` is `*`.
  const matches = isGlob ? ignoreSystemErrors(() => globSync(path.replace(/\*+/g, '*'), { cwd })) : undefined
  return (matches?.length ? matches : [path]).map((match) => resolve(cwd, match))
}

/** Applies `cd` and its relatives, which are assumed to succeed. */
function changeDirectory({ program, args }: Invocation, state: ShellState): void {
  const isPush = /^(?:pushd|push-location)$/i.test(program)
  const isPop = /^(?:popd|pop-location)$/i.test(program)
  if (!isPush && !isPop && !/^(?:cd|chdir|set-location|sl)$/i.test(program)) return
  const { directory, previousDirectory, pushedDirectories } = state
  const [target = '~'] = args.filter((word) => !/^-./.test(word))
  const [path, otherPath] = expandWord(target, state).flatMap((word) => resolvePaths(word, directory))
  if (isPush) pushedDirectories.push(directory)
  if (isPop) state.directory = pushedDirectories.pop()
  else state.directory = target === '-' ? previousDirectory : otherPath === undefined ? path : undefined
  state.previousDirectory = directory
}

function addWrites(writes: ShellWrites, operands: FileOperands, state: ShellState): void {
  const directory =
    operands.directory === undefined ? state.directory : resolvePaths(operands.directory, state.directory)[0]
  const resolveAll = (words: string[] = []): string[] => words.flatMap((word) => resolvePaths(word, directory))
  for (const path of resolveAll(operands.removed)) writes.removedPaths.push(path)
  const names = operands.copied?.flatMap((word) =>
    /^\.\.?$/.test(basename(word)) ? [] : resolveAll([word]).map((path) => basename(path)),
  )
  for (const path of resolveAll(operands.written?.filter((word) => !DEVICE_PATH.test(word)))) {
    const isDirectory = names?.length && ignoreSystemErrors(() => statSync(path).isDirectory())
    for (const name of isDirectory ? names : ['']) writes.writtenPaths.push(join(path, name))
  }
}

/** `directory` is where `command` starts. A path that depends on a command's output is omitted. */
export function resolveShellWrites(command: string, directory: string, shellKind: ShellKind = 'posix'): ShellWrites {
  const writes: ShellWrites = { writtenPaths: [], removedPaths: [] }
  const states = new Map<Shell, ShellState>()
  /** A subshell inherits at its first step. Its parent has no step between its start and that one. */
  const getState = (shell: Shell): ShellState => {
    let state = states.get(shell)
    if (state) return state
    const parent = shell.parent && getState(shell.parent)
    const inherited = parent ?? { directory, previousDirectory: undefined }
    states.set(shell, (state = { ...inherited, parent, pushedDirectories: [], variables: new Map() }))
    return state
  }

  for (const step of listShellSteps(command, lazy('unbash'), shellKind)) {
    const state = getState(step.shell)
    const expandAll = (words: readonly string[]): string[] => words.flatMap((word) => expandWord(word, state))
    if (step.kind === 'assignment') state.variables.set(step.name, expandAll(step.values).slice(0, MAX_VALUES))
    else if (step.kind === 'redirection') addWrites(writes, { written: expandAll([step.path]) }, state)
    else if (step.kind === 'directory') changeDirectory({ program: 'cd', args: [step.path] }, state)
    else {
      changeDirectory(step, state)
      const invocation = { program: step.program, args: expandAll(step.args) }
      addWrites(writes, findFileOperands(invocation, step.shell.kind === 'powershell'), state)
    }
  }
  return writes
}
