type Name = { name: string }

/** Messages of the `diff` var. */
export const DIFF_EN = {
  'diff.staged': 'staged changes',
  'diff.worktree': 'uncommitted changes',
  'diff.branch': 'branch changes',
  'diff.since': ({ name, base }: Name & { base: string }) => `${name} since ${base}`,
  'diff.summary': (counts: Name & { count: number; omittedCount: number; truncatedCount: number }) =>
    [
      `${counts.name}: ${counts.count} ${counts.count === 1 ? 'file' : 'files'}`,
      ...(counts.omittedCount > 0 ? [`${counts.omittedCount} left out`] : []),
      ...(counts.truncatedCount > 0 ? [`${counts.truncatedCount} truncated`] : []),
    ].join(', '),
  'diff.no-changes': ({ name }: Name) => `${name}: none`,
  'diff.no-repository': ({ name }: Name) => `${name}: not in a git repository`,
  'diff.no-base': ({ name }: Name) => `${name}: no base branch was found`,
  'diff.truncated': ({ name, max, paths, count }: Name & { max: number; paths: string[]; count: number }) =>
    `The ${name} exceed ${max} characters (maxValueChars), so these files were truncated: ${paths.join(', ')}${count > paths.length ? `, and ${count - paths.length} more that are marked in the message` : ''}`,
  'diff.too-many-files': ({ max }: { max: number }) =>
    `More than ${max} files have changed. Add build output to .gitignore, or choose a nearer base.`,
  'diff.unknown-base': ({ base, similar }: { base: string; similar: string }) =>
    `The base "${base}" is not a branch or commit of this repository.${similar && ` Did you mean "${similar}"?`}`,
  'diff.no-merge-base': ({ base }: { base: string }) => `HEAD has no commit in common with the base "${base}".`,
  'diff.unsafe-setting': ({ key }: { key: string }) =>
    `The git setting "${key}" could make git run a program or read outside the project. Remove it from the repository's config.`,
  'diff.git-failed': ({ cause }: { cause: string }) => `git failed: ${cause}`,
}
