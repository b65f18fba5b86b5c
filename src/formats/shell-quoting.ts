export type ShellKind = 'posix' | 'powershell'

/** Quotes `argument` as one literal word of `shell`. PowerShell also treats curly quotes as delimiters. */
export function quoteShellArgument(argument: string, shell: ShellKind): string {
  const escaped =
    shell === 'powershell' ? argument.replace(/['‘’‚‛]/g, '$&$&') : argument.replaceAll("'", String.raw`'\''`)
  return `'${escaped}'`
}
