import { quoteShellArgument, type ShellKind } from '../shell-quoting.ts'

/** Formats `cliCommand` and `args` as a command line of `shell`. A plain word, such as `hook`, stays unquoted. */
export function formatHookCommand(
  cliCommand: readonly string[],
  args: readonly string[],
  shell: ShellKind = 'posix',
): string {
  const words = [...cliCommand, ...args].map((word) =>
    /^[a-z][a-z-]*$/.test(word) ? word : quoteShellArgument(word, shell),
  )
  // Without the call operator, PowerShell evaluates a quoted path as a string.
  return (shell === 'powershell' ? '& ' : '') + words.join(' ')
}
