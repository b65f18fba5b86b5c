// Selects the scoped rules that apply to files.
import { existsSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { findPathMentions } from '../../core/rules/path-mentions.ts'
import { ignoreSystemErrors } from '../../store/fs/files.ts'
import { expandTilde, isPathInside, resolveRealPath, toPosixPath } from '../../store/fs/paths.ts'
import { getRulePathInSource, type ScopedRule, type ScopedRuleSnapshot } from '../../store/rules/scoped-rules.ts'
import type { WorkspacePaths } from '../../store/sources/sources.ts'

const MAX_MENTIONS = 100

/** Returns the absolute paths that `text` names. A relative one is resolved against the working directory and the root. */
export function resolveMentionedPaths({ cwd, root }: WorkspacePaths, text: string): string[] {
  return findPathMentions(text, MAX_MENTIONS).flatMap(({ path, isFileName }) => {
    const candidates = [...new Set([cwd, root].map((directory) => resolve(directory, expandTilde(path))))]
    return candidates.find((candidate) => existsSync(candidate)) ?? (isFileName ? candidates : [])
  })
}

/** Returns the POSIX paths of `files` relative to `root`, as given and with symlinks resolved. It omits those outside. */
function toProjectPaths(root: string, files: readonly string[]): string[] {
  const realRoot = resolveRealPath(root)
  const toRelativePaths = (directory: string, file: string): string[] =>
    file !== directory && isPathInside(directory, file) ? [toPosixPath(relative(directory, file))] : []
  const projectPaths = files.flatMap((file) => [
    ...toRelativePaths(root, file),
    ...toRelativePaths(realRoot, ignoreSystemErrors(() => resolveRealPath(file)) ?? file),
  ])
  return [...new Set(projectPaths)]
}

/** Returns whether `rule` applies regardless of any file. An always-on rule of a subdirectory applies only inside it. */
export const isAlwaysOn = ({ mode, ownerDirectory }: ScopedRule, { cwd }: WorkspacePaths): boolean =>
  mode === 'always' && (ownerDirectory === undefined || isPathInside(ownerDirectory, cwd))

/** Returns the rules that apply to any of the absolute paths `files`, highest priority first. */
export function matchScopedRules(
  { scopedRules, paths: { root } }: ScopedRuleSnapshot,
  files: readonly string[],
): ScopedRule[] {
  if (scopedRules.rules.length === 0 || files.length === 0) return []
  const projectPaths = toProjectPaths(root, files)
  return scopedRules.rules.filter(({ mode, ownerDirectory = root, matchesPath }) => {
    if (mode === 'description') return false
    const isNested = ownerDirectory.length > root.length
    if (!isNested) return mode === 'paths' && projectPaths.some(matchesPath)
    // The globs of a subdirectory's rule are written relative to either that directory or the root.
    const prefix = `${toPosixPath(relative(root, ownerDirectory))}/`
    return projectPaths.some(
      (path) =>
        path.startsWith(prefix) && (mode === 'always' || matchesPath(path.slice(prefix.length)) || matchesPath(path)),
    )
  })
}

/** Returns the path by which the model can read the file of `rule`. */
export function getRuleDisplayPath({ file, parentSource }: ScopedRule, { root }: WorkspacePaths): string {
  return parentSource.provenance.isConfinedToProject ? toPosixPath(relative(root, file)) : file
}

/** Returns the path of `rule` inside its source, without the rule directory and the extension. */
export const getRuleName = (rule: ScopedRule): string =>
  getRulePathInSource(rule).replace(/^(?:rules|instructions)\/|(?:\/rule|\.instructions)?\.mdc?$/gi, '')
