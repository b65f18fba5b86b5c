import { existsSync, readlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { expandBraces } from '../../formats/globs.ts'
import { splitWritePattern } from '../../formats/guards/pattern.ts'
import type { ActiveGuard } from '../../formats/rules/guarded-rules.ts'
import type { ToolCall } from '../../pipeline/tool-call.ts'
import { ignoreSystemErrors } from '../../store/fs/files.ts'
import {
  expandTilde,
  isPathInside,
  listProjectDirectories,
  resolveRealPath,
  toPosixPath,
} from '../../store/fs/paths.ts'
import { GuardMatcher } from '../../store/guards/matcher.ts'
import { resolveShellWrites } from '../../store/guards/shell-writes.ts'

const MAX_SYMLINK_DEPTH = 8

/** Returns the file that a write to `path` changes. A dangling symlink resolves to the file that it would create. */
function resolveWriteDestination(path: string, depth = 0): string {
  const realPath = ignoreSystemErrors(() => resolveRealPath(path)) ?? path
  const linkTarget = depth < MAX_SYMLINK_DEPTH ? ignoreSystemErrors(() => readlinkSync(realPath)) : undefined
  return linkTarget ? resolveWriteDestination(resolve(dirname(realPath), linkTarget), depth + 1) : realPath
}

const listPathVariants = (path: string): string[] => [...new Set([path, resolveWriteDestination(path)])]

/** Returns `path` relative to each of the `roots` that contains it. */
const listRelativePaths = (roots: readonly string[], path: string): string[] =>
  roots.filter((root) => isPathInside(root, path)).map((root) => toPosixPath(relative(root, path)))

/** Returns `guard` with only its `~/` alternatives, if it has any. The others must not match above the project. */
function selectHomePatterns(guard: ActiveGuard): ActiveGuard[] {
  const patterns =
    guard.target === 'write' ? splitWritePattern(guard.pattern).filter((glob) => /^!?~\//.test(glob)) : []
  return patterns.some((glob) => glob.startsWith('~'))
    ? [{ ...guard, pattern: patterns.join('|'), declaredPattern: guard.pattern }]
    : []
}

/**
 * Returns each glob of `guard` as an absolute path, which that glob matches. A glob without a slash is taken at `root`
 * only, so that removing `node_modules` does not count as a change to the `*.lock` files in it.
 */
const listGlobPaths = ({ target, pattern }: ActiveGuard, root: string): string[] =>
  (target === 'write' ? splitWritePattern(pattern) : [])
    .filter((glob) => !glob.startsWith('!'))
    .flatMap(expandBraces)
    .map((glob) => resolve(root, expandTilde(toPosixPath(glob).replace(/^\/+/, ''))))

/** The guards that apply in one project. */
export class GuardSet {
  private readonly roots: string[]
  private readonly homeRoots: string[]
  private readonly hasWriteGuards: boolean
  private readonly globPaths: string[]
  private readonly projectMatcher: GuardMatcher<ActiveGuard>
  private readonly globalMatcher: GuardMatcher<ActiveGuard>
  private readonly homeMatcher: GuardMatcher<ActiveGuard>

  /** `globalGuards` is the subset of `guards` that also applies to files outside `root`. */
  constructor(root: string, guards: readonly ActiveGuard[], globalGuards: readonly ActiveGuard[]) {
    this.roots = listPathVariants(root)
    const homeGuards = guards.flatMap(selectHomePatterns)
    this.homeRoots = homeGuards.length > 0 ? listPathVariants(homedir()) : []
    this.hasWriteGuards = guards.some(({ target }) => target === 'write')
    this.globPaths = this.roots.flatMap((variant) => guards.flatMap((guard) => listGlobPaths(guard, variant)))
    this.projectMatcher = new GuardMatcher(guards)
    this.globalMatcher = new GuardMatcher(globalGuards)
    this.homeMatcher = new GuardMatcher(homeGuards)
  }

  /** Returns the guard that stops `call`. A `deny` guard wins over an `ask` guard. */
  findGuard(call: Omit<ToolCall, 'readPaths'>): ActiveGuard | undefined {
    const { command, shell } = call
    const paths = this.hasWriteGuards ? this.listChangedPaths(call) : []
    const matches = [
      command === undefined ? undefined : this.projectMatcher.findForCommand(command, shell),
      ...paths.flatMap((path) => this.matchPath(path)),
    ]
    return matches.find((guard) => guard?.action === 'deny') ?? matches.find(Boolean)
  }

  private listChangedPaths({ command, shell, directory, writePaths }: Omit<ToolCall, 'readPaths'>): string[] {
    if (command === undefined || directory === undefined) return writePaths.flatMap(listPathVariants)
    const { writtenPaths, removedPaths } = resolveShellWrites(command, directory, shell)
    // Removing a symlink leaves its target alone.
    const removedVariants = [...new Set(removedPaths)].flatMap((path) => [
      path,
      join(resolveWriteDestination(dirname(path)), basename(path)),
    ])
    const removedGlobPaths = this.globPaths.filter(
      (globPath) =>
        removedVariants.some((path) => isPathInside(path, globPath)) &&
        existsSync(globPath.replace(/[^\\/]*[*?].*/, '')),
    )
    return [...[...new Set(writtenPaths)].flatMap(listPathVariants), ...removedVariants, ...removedGlobPaths]
  }

  private matchPath(path: string): (ActiveGuard | undefined)[] {
    const homeMatches = listRelativePaths(this.homeRoots, path).map((homePath) =>
      this.homeMatcher.findForWrite(`~/${homePath}`),
    )
    const projectPaths = listRelativePaths(this.roots, path)
    // Outside the project, a global pattern is relative to the file's own repository, or else to its directory.
    const [matcher, relativePaths] =
      projectPaths.length > 0
        ? [this.projectMatcher, projectPaths]
        : [this.globalMatcher, listRelativePaths(listProjectDirectories(dirname(path)).slice(-1), path)]
    return [...relativePaths.map((relativePath) => matcher.findForWrite(relativePath)), ...homeMatches]
  }
}
