import { basename, join, resolve } from 'node:path'
import type { BuiltInName } from '../../core/snippets/placeholders.ts'
import { FileError } from '../../i18n/error.ts'
import { readTextIfExists, statIfExists } from '../fs/files.ts'

const padTwoDigits = (value: number): string => String(value).padStart(2, '0')

/** Formats the local date `daysBefore` days before `now` as YYYY-MM-DD. */
function formatDate(now: Date, daysBefore = 0): string {
  const day = new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBefore)
  return `${day.getFullYear()}-${padTwoDigits(day.getMonth() + 1)}-${padTwoDigits(day.getDate())}`
}

const BUILT_IN_READERS: Record<BuiltInName, (root: string, now: Date) => string | undefined> = {
  'now.date': (_, now) => formatDate(now),
  'now.yesterday': (_, now) => formatDate(now, 1),
  'now.weekStart': (_, now) => formatDate(now, (now.getDay() + 6) % 7),
  'now.weekday': (_, now) => now.toLocaleDateString('en', { weekday: 'long' }),
  'now.time': (_, now) => `${padTwoDigits(now.getHours())}:${padTwoDigits(now.getMinutes())}`,
  'project.name': (root) => basename(root),
  'project.path': (root) => root,
  'git.branch': readGitBranch,
}

/** Returns the current value of the built-in placeholder `name` for the project at `root`. */
export function readBuiltInValue(name: BuiltInName, root: string): string | undefined {
  return BUILT_IN_READERS[name](root, new Date())
}

/**
 * Returns the branch name, or the short commit hash if HEAD is detached. It reads HEAD directly, because git would run
 * programs from the repository's configuration.
 */
function readGitBranch(root: string): string | undefined {
  try {
    let gitDirectory = join(root, '.git')
    // In a worktree or a submodule, `.git` is a file that contains the path of the git directory.
    if (statIfExists(gitDirectory)?.isFile())
      gitDirectory = resolve(root, /^gitdir: (.+)/.exec(readTextIfExists(gitDirectory) ?? '')?.[1] ?? '.git')
    const [, branch, commit] =
      /^(?:ref: refs\/heads\/([^.\s]\S*)|([\da-f]{7})[\da-f]{33})/.exec(
        readTextIfExists(join(gitDirectory, 'HEAD')) ?? '',
      ) ?? []
    return branch ?? commit
  } catch (error) {
    if (error instanceof FileError) return undefined
    throw error
  }
}
