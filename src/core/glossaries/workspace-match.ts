import { foldText } from '../text.ts'

const splitPathSegments = (path: string): string[] =>
  foldText(path)
    .split(/[/\\]/)
    .filter((segment) => !['', '.', '*', '**'].includes(segment))

/** Whether a `workspace` value matches consecutive whole segments of a directory, ignoring case. */
export function matchesWorkspaceDirectory(pattern: string, directory: string): boolean {
  return `/${splitPathSegments(directory).join('/')}/`.includes(`/${[...splitPathSegments(pattern), ''].join('/')}`)
}

/** Whether the value matches only as a substring, which dsh-term-dict accepts. */
export function matchesOnlyAsSubstring(pattern: string, directory: string): boolean {
  return (
    !matchesWorkspaceDirectory(pattern, directory) &&
    splitPathSegments(directory).join('/').includes(splitPathSegments(pattern).join('/'))
  )
}
